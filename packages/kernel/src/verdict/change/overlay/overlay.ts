import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../../base/call/context';
import { jsonValue } from '../../../base/system/formats/json-value';
import { decodeText } from '../../../base/system/formats/text';
import type { ChangedPath } from '../../../base/system/git/diffs';
import { editTree, writeBlob } from '../../../base/system/git/tree-edits';
import { listPaths, readBlobs } from '../../../base/system/git/trees';
import { type NamedHarness, namedHarness } from '../../runners/named-harness';
import type { Change } from '../change';
import { filesOfDroppedTools, type ToolFiles } from './dropped-tools';
import { isMixed, withDecidingKeys } from './mixed-files';
import { testOnlyData } from './test-data';

/** A `mod` line in the source names these, so the crate would not compile without them. */
const RUST_MODULE = /(^|\/)src\/.*\.rs$/;
const PACKAGE_MANIFEST = /\/(package\.json|Cargo\.toml)$/;
/** These reach beyond the package that holds them. */
const FAR_REACHING = /\.py$|\/__mocks__\/|(^|\/)node_modules\//;
/** Setup runs these, with their `pre` and `post`, and they can alter the installed runner. */
const INSTALL_SCRIPTS = ['install', 'prepare'];

/** The part of a change that is tests and harness. */
export interface TestEdits {
  whole: ChangedPath[];
  /** Files of which only some keys are harness. */
  mixed: ChangedPath[];
  /** Files that name a development dependency which the base's tests need, and the change drops. */
  tools: ToolFiles;
  calledScripts: Set<string>;
  named: NamedHarness;
  basePaths: string[];
}

/** One side's code under the other's tests, and the paths that were laid over it. */
export interface Overlay {
  tree: string;
  paths: string[];
}

export async function findTestEdits(
  context: Context,
  change: Change,
  commands: string[],
): Promise<TestEdits> {
  const { base, conventions } = change;
  const basePaths = await listPaths(context, base);
  const named = await namedHarness(context, { base, basePaths: new Set(basePaths), commands });
  const isTest = (path: string) =>
    conventions.isTest(path) || conventions.isHarness(path) || named.files.has(path);
  const others = change.files.filter(({ path, before }) => before && !isTest(path)).map(({ path }) => path);
  const data = new Set(await testOnlyData(context, { base, paths: others, isTest }));

  const isInNewPackage = newPackageTest(change.files, basePaths);
  const files = change.files.filter(
    ({ path, before }) => before || !(RUST_MODULE.test(path) || isInNewPackage(path)),
  );
  const whole = files.filter(({ path }) => isTest(path) || data.has(path));
  return {
    whole,
    tools: await filesOfDroppedTools(context, change, whole),
    mixed: files.filter(({ path, after }) => after && isMixed(path) && !isTest(path)),
    calledScripts: new Set([...named.scripts, ...INSTALL_SCRIPTS]),
    named,
    basePaths,
  };
}

/** A package that the change adds keeps its tests: its test script would fail for want of them. */
function newPackageTest(files: ChangedPath[], basePaths: string[]): (path: string) => boolean {
  const folders = files
    .filter(({ path, before }) => !before && PACKAGE_MANIFEST.test(path))
    .map(({ path }) => `${posix.dirname(path)}/`)
    .filter((folder) => !basePaths.some((path) => path.startsWith(folder)));
  return (path) => !FAR_REACHING.test(path) && folders.some((folder) => path.startsWith(folder));
}

/** The change's code under the base's tests and harness, and the paths in which that differs from the change. */
export function overlayOf(context: Context, change: Change, edits: TestEdits) {
  return graft(context, change.tree, edits, { from: 'before', into: 'after' });
}

/** The base's code under the change's tests and harness. */
export function underlayOf(context: Context, change: Change, edits: TestEdits) {
  return graft(context, change.baseTree, edits, { from: 'after', into: 'before' });
}

async function graft(
  context: Context,
  tree: string,
  { whole, mixed, tools, calledScripts }: TestEdits,
  sides: Record<'from' | 'into', 'before' | 'after'>,
): Promise<Overlay> {
  const entries = [...whole, ...tools.locks].map((file) => ({ path: file.path, entry: file[sides.from] }));
  for (const file of mixed) {
    const [kept, source] = [file[sides.into], file[sides.from]];
    if (!kept) continue;
    const blobs = await readBlobs(context, source ? [kept.oid, source.oid] : [kept.oid]);
    const [into = '', from = ''] = blobs.map((blob) => blob && decodeText(blob));
    const moreKeys = tools.manifests.includes(file) ? ['devDependencies'] : [];
    let merged = await withDecidingKeys(file.path, { into, from }, calledScripts, moreKeys);
    // Where no other key differs, the file is the other side's, whose run may be known already.
    if (moreKeys.length > 0 && isDeepStrictEqual(jsonValue(merged), jsonValue(from))) merged = from;
    if (merged === into) continue;
    entries.push({ path: file.path, entry: { ...kept, oid: await writeBlob(context, merged) } });
  }
  return { tree: await editTree(context, tree, entries), paths: entries.map(({ path }) => path).sort() };
}
