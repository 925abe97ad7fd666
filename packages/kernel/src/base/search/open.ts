import { dirname } from 'node:path';
import type { Context } from '../call/context';
import { errorCode } from '../system/errors';
import { entryAt, keepNewest, makePrivateFolder, removeTree } from '../system/files/tree';
import { Database } from '../system/sqlite/database';
import { indexFile } from './index-files';
import { SearchIndex } from './search-index';
import { FORMAT, TABLES } from './tables';
import type { IndexDefinition } from './types';

const INDEXES_KEPT = 80;
const IN_MEMORY = ':memory:';

/**
 * Runs `action` on a named index in the cache folder. A damaged index is deleted, and one that cannot be
 * written is replaced by one in memory; `action` then runs again on an empty index, so it must begin with `sync`.
 */
export async function withIndex<Field extends string, Data, Result>(
  context: Pick<Context, 'env'>,
  definition: IndexDefinition<Field>,
  action: (index: SearchIndex<Field, Data>) => Promise<Result>,
): Promise<Result> {
  const { name, family = name, fields } = definition;
  const { path, prefix } = indexFile(context.env, definition);
  const runOn = async (place: string, maySeed = false) => {
    const db = new Database(place);
    try {
      db.execute('pragma synchronous = off');
      if (db.userVersion() !== FORMAT) {
        if (maySeed) (await import('./seed')).seedIndex(db, path, prefix);
        makeTables(db);
      }
      return await action(new SearchIndex(db, fields));
    } finally {
      db.close();
    }
  };
  for (const isRetry of [false, true]) {
    if (!makeRoom(path, isRetry)) break;
    try {
      return await runOn(path, !isRetry && family !== name);
    } catch (error) {
      const isGarbled = (error as Error | null)?.name === 'SyntaxError';
      if (!isGarbled && !errorCode(error).startsWith('SQLITE_')) throw error;
      if (/BUSY|READONLY|FULL/.test(errorCode(error))) break;
    }
  }
  return runOn(IN_MEMORY);
}

/** False when the cache folder cannot be used. */
function makeRoom(path: string, discard: boolean): boolean {
  try {
    if (discard) for (const file of [`${path}-journal`, path]) removeTree(file);
    if (!entryAt(path)) keepNewest(makePrivateFolder(dirname(path)), INDEXES_KEPT);
    return true;
  } catch {
    return false;
  }
}

function makeTables(db: Database): void {
  db.write(() => {
    if (db.pragma('user_version') !== FORMAT) db.execute(`${TABLES} pragma user_version = ${FORMAT};`);
  });
}
