import type { Context } from '../../../base/call/context';
import { type FileText, readTexts } from '../../../base/system/git/changed-texts';
import type { ChangedPath } from '../../../base/system/git/diffs';
import { readCached, saveCached } from '../../runs/result-cache';
import type { Change } from '../change';
import { stemOf } from './users';

const MOST_MODULES = 200;
const MOST_REMEMBERED = 2000;
/** What follows `import`, `from` or `require` up to the end of the line, or in Python of the brackets. */
const IMPORT = /\b(?:import \([^)]*|(?:import|from|require)\b.*)/g;

/**
 * Whether a changed test could hide a break from a later file by calling the source: a changed module keeps state,
 * or one does that a changed module or test imports.
 */
export async function isStateKeptNearby(
  context: Context,
  change: Change,
  { tests, sources }: { tests: FileText[]; sources: ChangedPath[] },
): Promise<boolean> {
  const changed = sources.filter(({ path }) => change.paths.includes(path));
  const { texts } = await readTexts(context, changed, 'after');
  const imports = [...tests, ...texts].flatMap(({ text }) => text.match(IMPORT) ?? []);
  const named = new Set(imports.join('\n').match(/[\w$-]+/g));
  const isNamed = (path: string) => named.has(stemOf(path).replace(/\..*/, ''));
  const modules = [...new Set([...changed, ...sources.filter(({ path }) => isNamed(path))])];
  return modules.length > MOST_MODULES || anyKeepsState(context, modules);
}

/** Answers are kept by content. */
async function anyKeepsState(context: Context, modules: ChangedPath[]): Promise<boolean> {
  const known = new Map(readCached<[string, boolean][]>(context, 'module-state'));
  const oids = new Map(modules.map(({ path, after }) => [path, after?.oid ?? '']));
  if ([...oids.values()].some((oid) => known.get(oid))) return true;
  const unread = modules.filter(({ path }) => !known.has(oids.get(path) ?? ''));
  if (unread.length === 0) return false;

  const { keepsState } = await import('./module-state');
  const { texts, tooLarge } = await readTexts(context, unread, 'after');
  let isFound = tooLarge.length > 0;
  for (const file of texts) {
    if (isFound) break;
    isFound = await keepsState(file);
    known.set(oids.get(file.path) ?? '', isFound);
  }
  saveCached(context, 'module-state', [...known].slice(-MOST_REMEMBERED));
  return isFound;
}
