import { basename } from 'node:path';
import type { Context } from '../call/context';
import { Obstacle, step } from '../call/outcome';
import { ancestors, cachePath, isInside } from './files/paths';
import { canWriteIn } from './machine';

/** Codex keeps .git read-only for its shell, but not for an MCP server. */
const IN_A_SANDBOX = "In an agent's sandbox, ask instead to run gov outside it, or call gov's MCP tools.";

/** The `code` of an error from Node or SQLite. Not `instanceof`, which fails across VM contexts. */
export function errorCode(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : '';
}

export function errorMessage(error: unknown): string {
  return String((error as { message?: unknown } | null)?.message ?? error);
}

/** Recognises errors that come from the machine and not from a fault in gov. */
export function explainSystemError(context: Context, error: unknown): Obstacle | undefined {
  const code = errorCode(error);
  if (context.signal?.aborted) return new Obstacle('cancelled', 'The call was cancelled.');
  if (code.startsWith('SQLITE_')) return explainSqliteError(context, code, errorMessage(error));
  const { path = context.cwd, syscall } = (error ?? {}) as { path?: string; syscall?: string };
  if (code === 'ENOSPC' || code === 'EDQUOT') return diskFull(path);
  if (code === 'EACCES' || code === 'EPERM' || code === 'EROFS') return accessDenied(context, path);
  // Node's recursive mkdir reports a read-only mount as a missing folder.
  if (code === 'ENOENT' && syscall === 'mkdir' && !canWriteIn(path)) return accessDenied(context, path);
  return undefined;
}

function explainSqliteError(context: Context, code: string, message: string): Obstacle | undefined {
  const path = stateFolder(context);
  if (/BUSY|LOCKED|PROTOCOL/.test(code)) {
    return new Obstacle('lock_unavailable', `Another process has held the store in ${path} for too long.`);
  }
  if (/CORRUPT|NOTADB/.test(code) || message.startsWith('no such table')) return storeCorrupt(path, message);
  if (/FULL|IOERR/.test(code)) return diskFull(path);
  return /READONLY|CANTOPEN|PERM/.test(code) ? accessDenied(context, path) : undefined;
}

function stateFolder(context: Context): string {
  try {
    return context.repo().stateDir;
  } catch {
    return context.cwd;
  }
}

export function storeCorrupt(folder: string, cause: string): Obstacle {
  return new Obstacle(
    'store_corrupt',
    `The store in ${folder} is damaged (${cause}). It has not been changed.`,
    step('store.recover', {}, 'Keep the damaged files aside and save every event that can still be read.'),
  );
}

function diskFull(path: string): Obstacle {
  return new Obstacle(
    'not_writable',
    `Cannot write to ${path}: the disk is full or failing. Free some space.`,
  );
}

/** Names the folder to grant, and not whichever file in it was tried first. */
function accessDenied(context: Context, path: string): Obstacle {
  const needs = (folder: string, remedy: string) =>
    new Obstacle('not_writable', `gov needs read and write access to ${folder}. ${remedy}`);
  const [cache, state] = [cachePath(context.env), stateFolder(context)];
  if (isInside(cache, path)) return needs(cache, 'Grant it, or move the cache with XDG_CACHE_HOME.');
  if (state !== context.cwd && isInside(state, path))
    return needs(state, `Grant it, or move the store with GOV_STATE_DIR. ${IN_A_SANDBOX}`);
  const gitFolder = ancestors(path).find((folder) => basename(folder) === '.git');
  return gitFolder ? needs(gitFolder, `Grant it. ${IN_A_SANDBOX}`) : needs(path, 'Grant it.');
}
