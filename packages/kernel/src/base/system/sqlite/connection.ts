import type Sqlite from 'better-sqlite3';
import { nativeModule } from './native-module';

/** The bundles leave these out, since every call would load them and none uses them. */
export const UNUSED_METHODS = ['aggregate', 'backup', 'explain', 'function', 'serialize', 'table'] as const;

export type Connection = Omit<Sqlite.Database, (typeof UNUSED_METHODS)[number]>;

export function connect(path: string, options: Sqlite.Options = {}): Connection {
  const { binding, isShipped } = nativeModule();
  // Both are bundled, and only the one that is required runs.
  const Library: typeof Sqlite = isShipped ? require('better-sqlite3-13') : require('better-sqlite3');
  // better-sqlite3 takes a loaded binding as well as a path, though its types do not say so.
  return new Library(path, { ...options, nativeBinding: binding as unknown as string });
}
