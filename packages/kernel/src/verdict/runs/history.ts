import type { Context } from '../../base/call/context';
import { decodeText } from '../../base/system/formats/text';
import { listPaths, readBlobs } from '../../base/system/git/trees';
import { namedHarness } from '../runners/named-harness';

const SIGNS = [
  /\bgit( -[Cc] [^-\s]\S*| -\S+)* (log|shortlog|show|blame|describe|cherry|rev-list|merge-base|diff-tree)\b/,
  // With nothing to compare with but HEAD, it shows only what the run itself wrote.
  /\bgit( -[Cc] [^-\s]\S*| -\S+)* diff( --?\w[^\s;&|]*| HEAD)* (?!HEAD(?![\w~^.@]))[\w$@({]/,
  /--(changed|changedSince|onlyChanged|lastCommit|changedFilesWithAncestor|affected|since|picked)\b/,
  /--(only-changed|changed-since|last-commit|new-from-[\w-]+|from-ref|compare-branch)\b/,
  /(--filter|-F)[= ]\S*\[/,
  /\b(commitlint|gitlint|gitleaks|diff-(cover|quality)|pretty-quick|lint-staged)\b/,
  /\b(nx (affected|format)|changeset status|cz check|towncrier check|buf breaking)\b/,
];

/** Whether a command, or a script in any language, asks about commits or about what has changed. */
export function speaksOfHistory(text: string): boolean {
  // A program gives git its words as a list.
  const words = text.replace(/["'`] *, *\[?|["'`]/g, ' ').replace(/[ \t]+/g, ' ');
  return SIGNS.some((sign) => sign.test(words));
}

/** Whether the result of a command may differ between two commits of one tree. */
export async function readsHistory(context: Context, tree: string, command: string): Promise<boolean> {
  const paths = new Set(await listPaths(context, tree));
  const { shells, files } = await namedHarness(context, {
    base: tree,
    basePaths: paths,
    commands: [command],
  });
  // Of a makefile, only the recipes that are reached count, and those are among the shells.
  const scripts = [...files].filter((path) => paths.has(path) && !/makefile$|\.mk$/i.test(path));
  const blobs = await readBlobs(
    context,
    scripts.map((path) => `${tree}:${path}`),
  );
  const texts = blobs.flatMap((blob) => (blob ? decodeText(blob) : []));
  return [...shells.map(({ text }) => text), ...texts].some(speaksOfHistory);
}
