import { VERSION } from '@gov/protocol';
import type { Environment } from '../call/context';
import { cacheKey } from '../system/files/cache-key';
import { cachePath } from '../system/files/paths';
import { namesIn, removeTree } from '../system/files/tree';
import { FORMAT } from './tables';
import type { IndexDefinition } from './types';

/** Indexes that can be copied from one another share a prefix. */
export function indexFile(
  env: Environment,
  { name, family = name, version, fields }: IndexDefinition<string>,
) {
  const prefix = cacheKey(JSON.stringify([VERSION, FORMAT, family, version, Object.keys(fields)]));
  return { prefix, path: cachePath(env, 'search', `${prefix}-${cacheKey(name)}.db`) };
}

/** Deletes the index of this name, with its journal and what other versions of gov made of it. */
export function deleteIndex(env: Environment, name: string): void {
  const files = namesIn(cachePath(env, 'search')).filter((file) => file.includes(`-${cacheKey(name)}.db`));
  for (const file of files) removeTree(cachePath(env, 'search', file));
}
