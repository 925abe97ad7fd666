import { VERSION } from '@gov/protocol';
import type { Context, Repo } from '../call/context';
import { keep, readKept } from './files/kept-file';
import { cachePath } from './files/paths';

/**
 * Keeps a JSON value that can never change for its key, such as a fact about a commit, in the cache folder.
 * A cache that is damaged or cannot be written only costs time.
 */
export async function memoize<Value>(
  context: Pick<Context, 'env' | 'readOnly'>,
  key: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  const path = cachePath(context.env, 'memo', VERSION, `${key}.json`);
  const kept = readKept<{ key: string; value: Value }>(path);
  if (kept?.key === key) return kept.value;
  const value = await compute();
  if (!context.readOnly) keep(path, { key, value });
  return value;
}

/** Computes a value when it is first asked for, and gives that same value afterwards. */
export function once<Value extends object>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

/** As `once`, for a value that holds for one call. Each call finds its repository anew, so that is the key. */
export function oncePerCall<Value extends object>(compute: (context: Context) => Value) {
  const values = new WeakMap<Repo, Value>();
  return (context: Context): Value => {
    const value = values.get(context.repo()) ?? compute(context);
    values.set(context.repo(), value);
    return value;
  };
}
