import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Environment } from '../../call/context';
import { stampOfAll } from './stamp-of-all';
import { NO_THROW } from './stamps';

/** With fewer files, starting a process costs more than it saves. */
const FEWEST_FILES = 3000;
const MOST_FOLDERS = 2000;
/** Some file systems, and some builds of `find`, know only whole seconds. */
const SETTLED_MS = 2000;
const TIMEOUT_MS = 10_000;

/** Where a great many files lie, and the one that was changed last. */
export interface FindPlan {
  folders: string[];
  /** Not the names themselves: on a Mac the disk may spell one otherwise than git does. */
  extensions: string[];
  newest: string;
}

/** Undefined where `stampOfAll` is as quick. */
export function planFind(root: string, paths: readonly string[]): FindPlan | undefined {
  const folders = [...new Set(paths.map((path) => `./${posix.dirname(path)}`))];
  if (paths.length < FEWEST_FILES || folders.length > MOST_FOLDERS) return undefined;
  let [newest, newestMs] = ['', 0];
  for (const path of paths) {
    const timeMs = changedMs(join(root, path));
    if (timeMs > newestMs) [newest, newestMs] = [path, timeMs];
  }
  return { folders, extensions: [...new Set(paths.map(extensionOf))], newest };
}

/**
 * Does the job of `stampOfAll` while this thread does something else. Any later change makes a file newer than the
 * plan's newest, so only those and the folders need a stamp. Where `find` cannot tell, each file gets one after all.
 */
export async function stampByFind(
  env: Environment,
  root: string,
  paths: readonly string[],
  { folders, extensions, newest }: FindPlan,
): Promise<string> {
  const prefix = `${root}/`;
  const before = stampOfAll([newest], prefix);
  const isSettled = changedMs(prefix + newest) < Date.now() - SETTLED_MS;
  const args = ['-L', ...folders, '-maxdepth', '1', '-type', 'f', '-newercc', `./${newest}`, '-print0'];
  const output = isSettled ? await find(args, root, env) : undefined;
  if (output === undefined) return stampOfAll(paths, prefix);
  const newer = output.split('\0').filter((path) => extensions.includes(extensionOf(path)));
  return `${before} ${stampOfAll([...folders, ...newer.sort()], prefix)}`;
}

function find(args: string[], cwd: string, env: Environment): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    execFile('find', args, { cwd, env, timeout: TIMEOUT_MS }, (error, output) =>
      resolve(error ? undefined : output),
    );
  }).catch(() => undefined);
}

function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

function changedMs(path: string): number {
  try {
    return statSync(path, NO_THROW)?.ctimeMs ?? 0;
  } catch {
    return 0;
  }
}
