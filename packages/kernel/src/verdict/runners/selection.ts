import { join, relative } from 'node:path';
import { readIfPresent, writeAtomically } from '../../base/system/files/atomic';
import { journalFolder } from './environment';
import type { Run } from './runner';

/**
 * Runners are told which files they may leave out, and never which to run. So whatever gov does not know as a test
 * file, such as a compiled copy or a file of hooks, runs as it always does. reporters/selection.cjs is the other side.
 */
export function writeSelection({ root, folder, leaveOut, testsOnly, noThresholds, report }: Run): void {
  if (noThresholds) writeAtomically(join(folder, 'no-thresholds'), '');
  if (!leaveOut) return;
  const paths = leaveOut.filter((path) => !path.includes('\n')).map((path) => `${join(root, path)}\n`);
  writeAtomically(join(folder, 'leave-out'), paths.join(''));
  if (testsOnly) writeAtomically(join(folder, 'tests-only'), '');
  if (report) writeAtomically(join(folder, 'own-report'), '');
}

export function readLeftOut(run: Run): string[] | undefined {
  const paths = readIfPresent(join(journalFolder(run), 'left-out'))?.split('\n');
  return paths && [...new Set(paths.filter(Boolean).map((path) => relative(run.root, path)))].sort();
}
