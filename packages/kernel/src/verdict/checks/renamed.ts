import { someOf } from '../../base/call/wording';
import type { FileText } from '../../base/system/git/changed-texts';
import type { Overlay } from '../change/overlay/overlay';
import { readCode, rewriteTree, rewritten } from '../change/renames/edits';
import { findMoves } from '../change/renames/moves';
import { findRenames, type Rename, renamingEdits, type Sides } from '../change/renames/names';
import type { SuiteRun } from '../runs/suite';
import type { Trial } from './trial';

export interface Renamed {
  /** The base's tests, unedited, on the source with the renames undone. */
  undone: SuiteRun;
  /** Set when a public name is among them. */
  review?: string;
}

/**
 * Whether the base's tests fail only because declarations were renamed. They must hold twice: with the new names
 * put into them, and unedited on the source with the old names put back. The first alone would let a rename
 * rewrite their assertions, and the second alone would not run the change's own code.
 */
export async function explainByRenames(
  trial: Trial,
  overlay: Overlay,
  holds: (suite: SuiteRun) => boolean,
): Promise<Renamed | undefined> {
  const { context, change } = trial;
  const testPaths = new Set((await trial.testEdits()).whole.map(({ path }) => path));
  const renames = await findRenames(await changedCode(trial, testPaths));
  if (renames.length === 0) return undefined;
  const renaming = (paths: string[], names: [string, string][]) =>
    rewriteTree(context, overlay.tree, paths, (file) =>
      rewritten(file, (root) => renamingEdits(root, new Map(names))),
    );

  const forward = renames.map(({ from, to }): [string, string] => [from, to]);
  const followed = await renaming(overlay.paths, forward);
  if (followed === overlay.tree) return undefined;
  if (!holds(await trial.runOn(followed, { progress: "Running the base's tests with the new names" }))) {
    return undefined;
  }
  const sources = change.paths.filter((path) => !testPaths.has(path));
  const backward = renames.map(({ from, to }): [string, string] => [to, from]);
  const undone = await trial.runOn(await renaming(sources, backward), {
    progress: "Running the base's tests with the rename undone",
  });
  return holds(undone) ? { undone, review: reviewOf(renames) } : undefined;
}

function reviewOf(renames: Rename[]): string | undefined {
  const named = renames
    .filter(({ isPrivate }) => !isPrivate)
    .map(({ from, to }) => `\`${from}\` to \`${to}\``);
  if (named.length === 0) return undefined;
  return `To the base's tests this is only a rename, but of what others may call: ${someOf(named)}.`;
}

async function changedCode({ context, change }: Trial, testPaths: Set<string>): Promise<Sides[]> {
  const [moves, before, after] = await Promise.all([
    findMoves(context, change),
    readCode(context, change.base, change.paths),
    readCode(context, change.tree, change.paths),
  ]);
  return before.flatMap((file: FileText) => {
    const path = moves.find(({ from }) => from === file.path)?.to ?? file.path;
    const now = after.find((each) => each.path === path);
    return now ? [{ before: file, after: now, isTest: testPaths.has(file.path) }] : [];
  });
}
