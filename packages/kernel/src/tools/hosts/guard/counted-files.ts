import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { ToolWrite } from '@gov/protocol';
import type { Context, Repo } from '../../../base/call/context';
import { entryAt } from '../../../base/system/files/tree';

const MAX_INDEX_BYTES = 16_000_000;
const LONGEST_STORED_LENGTH = 0xfff;

/**
 * The files, from the root, that a write would add to a change. An ignored file is none of them, and
 * neither is an untracked one that is deleted: that is how a stray file is cleared away.
 */
export async function countedFiles(
  context: Context,
  repo: Repo,
  { path, isDeleted }: ToolWrite,
): Promise<string[]> {
  const { root } = repo;
  const name = relative(root, path);
  const isGlob = /[*?]/.test(name);
  if (!isDeleted && !isGlob && isSeenInIndex(repo, name)) return [name];
  const { tryGit } = await import('../../../base/system/git/run');
  if (isDeleted || isGlob) {
    const pathspec = `:(${isGlob ? 'glob' : 'literal'})${name}`;
    const { stdout } = await tryGit(context, root, ['ls-files', '-z', '--', pathspec]);
    return stdout.toString().split('\0').filter(Boolean);
  }
  const { status } = await tryGit(context, root, ['check-ignore', '--quiet', '--', `./${name}`]);
  return status === 0 ? [] : [name];
}

/**
 * Git never ignores a tracked file, so this spares starting it. An entry of the index ends in its name's length, the
 * name and a zero byte. A file that is stored in some other way is not seen, and is left to git.
 */
function isSeenInIndex({ gitDir }: Repo, name: string): boolean {
  const index = join(gitDir, 'index');
  const size = entryAt(index)?.size;
  const entry = Buffer.from(`\0\0${name}\0`);
  entry.writeUInt16BE(Math.min(entry.length - 3, LONGEST_STORED_LENGTH));
  return size !== undefined && size <= MAX_INDEX_BYTES && readFileSync(index).includes(entry);
}
