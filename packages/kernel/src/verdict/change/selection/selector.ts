import { posix } from 'node:path';
import type { Context } from '../../../base/call/context';
import type { FileText } from '../../../base/system/git/changed-texts';
import { filesMatching } from '../../../base/system/git/grep';
import { once } from '../../../base/system/memo';
import type { TestCase } from '../../test-reports/cases';
import type { Change } from '../change';
import { findTestEdits, type Overlay, overlayOf, type TestEdits, underlayOf } from '../overlay/overlay';
import { readTestFiles, type TestFiles } from './test-files';
import { stemOf, withUsers } from './users';

/** A part that is run twice must cost less than the whole. */
const LARGEST_SHARE = 0.5;
const MOST_CHANGED = 200;
/** Runners load these unasked. */
const REACHES_ALL = /(^|\/)(__mocks__\/|__init__\.py$)/;
const READS_OUTSIDE =
  /\b(readFile|existsSync|readdir|statSync|accessSync|createReadStream|read_text|read_bytes|read_to_string|ReadFile|File::open|os\.(Open|Stat))|\.(exists|isfile|is_file)\(|\bopen\((?![^\n]*['"][wa]b?['"])/g;
const CODE = ['*.js', '*.cjs', '*.mjs', '*.jsx', '*.ts', '*.cts', '*.mts', '*.tsx', '*.py', '*.go', '*.rs'];
const SETTINGS = ['*.json', '*.yml', '*.yaml', '*.toml', '*.ini', '*.cfg', '*.sh', '*.opts', '*rc'];

export interface Selection {
  /** The test files that need not run. */
  leaveOut: string[];
  /** Whether a changed file may alter the results of those that are left out. */
  reachesOthers(): Promise<boolean>;
  /** Whether a changed file has begun to read what one that is left out may write. */
  mayNeedOthers: boolean;
}

/** Chooses test files for one change. Each answer is undefined where everything must run. */
export interface Selector {
  testEdits(): Promise<TestEdits>;
  overlay(): Promise<Overlay>;
  underlay(): Promise<Overlay>;
  /** These test files, helpers or fixtures, with all that uses them or prepares for them. */
  select(paths: string[]): Promise<Selection | undefined>;
  /** The same for all that the change does to the tests, and for `more`. */
  selectChanged(more?: string[]): Promise<Selection | undefined>;
  /** Whether the code of any test, or of the harness, has these words. */
  mention(words: RegExp): Promise<boolean>;
  /** The files that hold these tests. */
  filesOf(tests: Pick<TestCase, 'name' | 'file'>[]): Promise<string[]>;
}

export function openSelector(context: Context, change: Change, commands: string[]): Selector {
  const testEdits = once(() => findTestEdits(context, change, commands));
  const testFiles = once(async () => readTestFiles(context, change, (await testEdits()).named));
  const overlay = once(async () => overlayOf(context, change, await testEdits()));
  const selections = new Map<string, Selection | undefined>();
  const select = async (paths: string[]) => {
    if (paths.length === 0 || paths.length > MOST_CHANGED) return undefined;
    const key = paths.join('\0');
    const facts = { context, change, edits: await testEdits(), files: await testFiles() };
    if (!selections.has(key)) selections.set(key, await selectFrom(facts, paths));
    return selections.get(key);
  };
  return {
    testEdits,
    overlay,
    underlay: once(async () => underlayOf(context, change, await testEdits())),
    select,
    selectChanged: async (more = []) => select([...(await overlay()).paths, ...more]),
    mention: async (words) => (await testFiles()).texts.some(({ text }) => words.test(text)),
    async filesOf(tests) {
      if (tests.length === 0) return [];
      const { texts, units } = await testFiles();
      const holds = ({ name, file }: (typeof tests)[number], path: string, text: string) =>
        file ? file === path : text.includes(` ${name.split('/')[0]?.split('::').at(-1)}(`);
      const holders = texts.filter(
        ({ path, text }) => units.has(path) && tests.some((test) => holds(test, path, text)),
      );
      return [...new Set(holders.map(({ path }) => path))];
    },
  };
}

interface Facts {
  context: Context;
  change: Change;
  edits: TestEdits;
  files: TestFiles;
}

async function selectFrom(facts: Facts, paths: string[]): Promise<Selection | undefined> {
  const { change, edits, files } = facts;
  const { texts, units } = files;
  const holdsTests = (path: string) => units.has(path);
  const isHarness = (path: string) =>
    change.conventions.isHarness(path) ||
    REACHES_ALL.test(path) ||
    edits.mixed.some((file) => file.path === path && !path.endsWith('.rs')) ||
    files.isSetUp(path);
  // Tests inside Rust source run whichever files are chosen.
  const wanted = paths.filter(
    (path) => !edits.mixed.some((file) => file.path === path && path.endsWith('.rs')),
  );
  const reaches = wanted.map((path) => [...withUsers([path], texts, holdsTests)]);
  const reached = [...new Set(reaches.flat())];
  // A file that no test is seen to use is loaded in some other way.
  if (wanted.length === 0 || reached.some(isHarness) || !reaches.every((users) => users.some(holdsTests)))
    return undefined;

  const unitsOf = (chosen: string[]) => new Set(chosen.flatMap((path) => units.get(path) ?? []));
  const isSmall = (chosen: string[]) => unitsOf(chosen).size <= new Set(units.values()).size * LARGEST_SHARE;
  if (!isSmall(reached)) return undefined;
  const { leftBy: stateful, isAlteredBy, mayHideIn } = await files.sharedState();
  const changed = reached.filter((path) => change.paths.includes(path));
  if (!isSmall([...reached, ...stateful]) || (await isNamedElsewhere(facts, changed))) return undefined;

  const running = unitsOf([...reached, ...stateful]);
  const leaveOut = [...units].flatMap(([path, unit]) => (running.has(unit) ? [] : [path]));
  return {
    leaveOut: leaveOut.sort(),
    reachesOthers: async () => changed.some(isAlteredBy) || mayHideIn(changed),
    mayNeedOthers: changed.some((path) => readsMore(texts.filter((file) => file.path === path))),
  };
}

function readsMore([after, before]: FileText[]): boolean {
  const reads = (file: FileText | undefined) => file?.text.match(READS_OUTSIDE)?.length ?? 0;
  return reads(after) > reads(before);
}

/** Whether source or settings name one of these files, so that it may bear on any test. */
async function isNamedElsewhere({ context, change, files }: Facts, paths: string[]): Promise<boolean> {
  const isNamedIn = async (kinds: string[], named: string[]) => {
    if (named.length === 0) return false;
    const patterns = named.flatMap(spellingsOf);
    const matches = await filesMatching(context, change.tree, { patterns, pathspecs: kinds });
    return matches.some((path) => !change.conventions.isTest(path));
  };
  const helpers = paths.filter((path) => !files.units.has(path));
  const answers = await Promise.all([isNamedIn(CODE, paths), isNamedIn(SETTINGS, helpers)]);
  return answers.includes(true);
}

function spellingsOf(path: string): string[] {
  const [name, folder] = [posix.basename(path), posix.basename(posix.dirname(path))];
  const quoted = [`'${name}'`, `"${name}"`];
  return [
    `${folder}/${stemOf(path)}`,
    `./${name}`,
    `${folder}.${stemOf(path)}`,
    `${folder}/${name}`,
    ...quoted,
  ];
}
