import { join, relative } from 'node:path';
import type { Config } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { sha256 } from '../../../base/system/crypto/hash';
import { matcher } from '../../../base/system/files/globs';
import { isInside } from '../../../base/system/files/paths';
import { type FindPlan, planFind } from '../../../base/system/files/stamp-by-find';
import { stampOfAll } from '../../../base/system/files/stamp-of-all';
import { stampOf } from '../../../base/system/files/stamps';
import { realPath } from '../../../base/system/files/tree';
import { visibleFiles } from '../../../base/system/git/visible-files';
import { isCode } from '../code/code-files';
import { isNeverRead, isUsualDocument } from './document-kinds';

const MAX_NEW_CODE = 500;

export interface Listing {
  documents: string[];
  /** Files of code that no commit holds yet. */
  newCode: string[];
  /** Only where there are very many documents. */
  plan: FindPlan | undefined;
  /** A hash of the two lists. */
  hash: string;
  /** While these absolute paths have this stamp, the lists hold. */
  watched: string[];
  stamp: string | undefined;
}

export async function listDocuments(
  context: Context,
  { include = [], exclude = [] }: NonNullable<Config['context']>,
): Promise<Listing> {
  const { root } = context.repo();
  const { paths, added, watched } = await visibleFiles(context, (folder) => !isNeverRead(folder));
  const [isIncluded, isExcluded] = [matcher(include), matcher(exclude)];
  const isDocument = (path: string) =>
    (isUsualDocument(path) || isIncluded(path)) && !isExcluded(path) && !isNeverRead(path);
  const visible = new Set(paths);
  // A link to another document would repeat it, and one to an ignored file would bring that in.
  const addsSomething = (path: string) => {
    const real = realPath(join(root, path));
    if (real === undefined || !isInside(root, real)) return true;
    const target = relative(root, real);
    return target === path || (visible.has(target) && !isDocument(target));
  };
  const documents = paths.filter((path) => isDocument(path) && addsSomething(path));
  const newCode = added.filter(isCode).slice(0, MAX_NEW_CODE);
  const watchedPaths = watched.map(([path]) => path);
  const stamp = stampOfAll(watchedPaths);
  const isStill = watched.every(([path, before]) => stampOf(path) === before);
  const hash = sha256(JSON.stringify([documents, newCode]));
  const plan = planFind(root, documents);
  return { documents, newCode, plan, hash, watched: watchedPaths, stamp: isStill ? stamp : undefined };
}
