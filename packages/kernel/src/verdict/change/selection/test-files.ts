import { posix } from 'node:path';
import type { Context } from '../../../base/call/context';
import { grammarOf } from '../../../base/syntax/grammars';
import { sha256 } from '../../../base/system/crypto/hash';
import { type FileText, readTexts } from '../../../base/system/git/changed-texts';
import { listTree } from '../../../base/system/git/trees';
import { once } from '../../../base/system/memo';
import { RUNNERS } from '../../runners/list';
import type { NamedHarness } from '../../runners/named-harness';
import { readCached, saveCached } from '../../runs/result-cache';
import type { Change } from '../change';
import { isStateKeptNearby } from './nearby-state';
import type { IsSource } from './shared-state';
import { withUsers } from './users';

const MOST_FILES = 5000;
const SELECTING = [...new Set(RUNNERS.flatMap(({ select }) => select ?? []))];

/** The code of a change's tests and harness, and of the base's. */
export interface TestFiles {
  /** An edited file is here twice: as the change has it, and then as the base has it. */
  texts: FileText[];
  /** The files with tests of their own that a runner can leave out, and what each runs as a part of. */
  units: Map<string, string>;
  /** Whether the command, or a runner's config, loads this file whichever tests run. */
  isSetUp(path: string): boolean;
  sharedState(): Promise<SharedState>;
}

/** Of files that run in one process. */
export interface SharedState {
  /** Those that may change what later files see. */
  leftBy: Set<string>;
  /** Whether a changed file may leave other state than it did on the base. */
  isAlteredBy(path: string): boolean;
  /** Whether these changed files may leave state in the source, through calls that do not show it. */
  mayHideIn(paths: string[]): Promise<boolean>;
}

export async function readTestFiles(
  context: Context,
  change: Change,
  named: NamedHarness,
): Promise<TestFiles> {
  const { isTest, isHarness } = change.conventions;
  const isWanted = ({ path }: { path: string }) =>
    grammarOf(path) !== undefined && (isTest(path) || isHarness(path) || named.files.has(path));
  const entries = await listTree(context, change.tree, { recursive: true });
  const versions = entries.map(({ path, mode, oid }) => ({ path, after: { mode, oid } }));
  const files = versions.filter(isWanted);
  const sides = await Promise.all([
    readTexts(context, files.slice(0, MOST_FILES), 'after'),
    readTexts(context, change.files.filter(isWanted), 'before'),
  ]);
  const isAllRead = files.length <= MOST_FILES && sides.every(({ tooLarge }) => tooLarge.length === 0);
  const texts = isAllRead ? sides.flatMap((side) => side.texts) : [];

  const units = new Map<string, string>();
  for (const file of texts.filter(({ path }) => isTest(path) && !isHarness(path))) {
    const runner = SELECTING.find(({ holdsTests }) => holdsTests(file));
    if (runner) units.set(file.path, runner.unitOf?.(file.path) ?? file.path);
  }
  const isSetUp = (path: string) =>
    !units.has(path) && (named.files.has(path) || named.files.has(path.replace(/\.\w+$/, '')));
  const findSharedState = async (): Promise<SharedState> => {
    const scripts = named.shells.map(({ text }) => text).join('\n');
    const sharesProcess = (path: string) => SELECTING.some((runner) => runner.sharesProcess?.(path, scripts));
    // The harness runs whichever files are chosen.
    const suspects = texts.filter(({ path }) => sharesProcess(path) && !isHarness(path) && !isSetUp(path));
    const sources = versions.filter((file) => sharesProcess(file.path) && !isWanted(file));
    const mayHideIn = async (paths: string[]) => {
      const tests = suspects.filter(({ path }) => paths.includes(path));
      return tests.length > 0 && isStateKeptNearby(context, change, { tests, sources });
    };
    const hashed = await withStateHashes(context, suspects, sourceTest(change, sources));
    return { ...leftState(hashed, units), mayHideIn };
  };
  return { texts, units, isSetUp, sharedState: once(findSharedState) };
}

/** `hash` is that of the code which leaves state, and is empty where there is none. */
type Hashed = FileText & { hash: string };

function leftState(files: Hashed[], units: Map<string, string>): Omit<SharedState, 'mayHideIn'> {
  const culprits = files.filter(({ hash }) => hash).map(({ path }) => path);
  const withImporters = (paths: string[]) => withUsers(paths, files, () => true);
  const throughHelpers = withImporters(culprits.filter((path) => !units.has(path)));
  const leftBy = withImporters(culprits);
  const isAlteredBy = (path: string) => {
    const [after, before] = files.filter((file) => file.path === path);
    const isOwnDoing = culprits.includes(path) && !throughHelpers.has(path);
    return isOwnDoing ? after?.hash !== before?.hash : leftBy.has(path);
  };
  return { leftBy, isAlteredBy };
}

/** Answers are kept by content, so that a verify parses only the files that are new to it. */
async function withStateHashes(
  context: Context,
  files: FileText[],
  isSourceFrom: (path: string) => IsSource,
): Promise<Hashed[]> {
  if (files.length === 0) return [];
  const { codeThatLeavesState } = await import('./shared-state');
  const known = readCached<Record<string, string>>(context, 'state-hashes') ?? {};
  const hashOf = async (file: FileText) => {
    const code = await codeThatLeavesState(file, isSourceFrom(file.path));
    return code && sha256(code);
  };
  const answers: Record<string, string> = {};
  const hashed: Hashed[] = [];
  for (const file of files) {
    const key = sha256(`${file.path}\0${file.text}`);
    const hash = known[key] ?? (await hashOf(file));
    answers[key] = hash;
    hashed.push({ ...file, hash });
  }
  saveCached(context, 'state-hashes', answers);
  return hashed;
}

function sourceTest({ conventions }: Change, sources: { path: string }[]): (from: string) => IsSource {
  const names = new Set(sources.flatMap(({ path }) => path.replace(/\.\w+$/, '').split('/')));
  return (from) => (specifier) => {
    if (from.endsWith('.py')) {
      const parts = specifier.split('.').filter(Boolean);
      return names.has(parts[0] ?? '') && !conventions.isTest(`${parts.join('/')}.py`);
    }
    if (!specifier.startsWith('.'))
      return /^([#~]|@\/)/.test(specifier) || names.has(specifier.split('/')[0] ?? '');
    return !conventions.isTest(
      `${posix.join(posix.dirname(from), specifier).replace(/\.[cm]?[jt]s$/, '')}.js`,
    );
  };
}
