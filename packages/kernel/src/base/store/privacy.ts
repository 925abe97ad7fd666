import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Context, Environment, Repo } from '../call/context';
import { readIfPresent } from '../system/files/atomic';
import { cachePath, homeFolder, isInside } from '../system/files/paths';
import { stampOf } from '../system/files/stamps';

const STORE_FILES = ['state.db', 'state.db-wal', 'state.db-shm'];
const OWNER_ONLY = 0o600;
const STICKY = 0o1000;

/** By store, the stamp of git's config when this process saw to it. It looks again after a write or a new config. */
const restricted = new Map<string, string>();

/** Gives the cache to its owner alone, and the store to those whom git lets into the repository. */
export function restrictAccess({ env, call }: Context, repo: Repo | undefined): void {
  setAccess(cachePath(env), () => OWNER_ONLY);
  if (!repo) return;
  const stamp = stampOf(join(repo.commonDir, 'config'));
  if (call.events.length === 0 && restricted.get(repo.stateDir) === stamp) return;
  let mode: number | undefined;
  const access = () => (mode ??= sharedAccess(env, repo) ?? OWNER_ONLY);
  // GOV_STATE_DIR may name a folder that is not gov's alone.
  const holdsMore = [repo.root, homeFolder(env)].some((folder) => isInside(repo.stateDir, folder));
  if (!holdsMore) setAccess(repo.stateDir, access);
  for (const name of STORE_FILES) setAccess(join(repo.stateDir, name), access);
  if (existsSync(join(repo.stateDir, 'state.db'))) restricted.set(repo.stateDir, stamp);
}

function setAccess(path: string, access: () => number): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || stats.mode & STICKY) return;
    const forOthers = access() & 0o066;
    // Whoever may read a folder must also be able to enter it.
    const wanted = stats.isDirectory() ? forOthers | ((forOthers & 0o044) >> 2) : forOthers;
    if ((stats.mode & 0o077) !== wanted) chmodSync(path, (stats.mode & 0o7700) | wanted);
  } catch {
    // It is another user's, or on a disk that is read-only or has no modes.
  }
}

/** `core.sharedRepository` as a file's mode. It is read without git, since every call comes by here. */
function sharedAccess(env: Environment, { commonDir }: Repo): number | undefined {
  const files = [join(commonDir, 'config'), env.GIT_CONFIG_GLOBAL ?? join(homeFolder(env), '.gitconfig')];
  const [value = ''] = files.flatMap((file) => {
    const settings = (readIfPresent(file) ?? '').matchAll(/^[ \t]*sharedRepository\b[ \t="]*(\w*)/gim);
    return [...settings].map((setting) => setting[1]?.toLowerCase() || 'true').slice(-1);
  });
  if (/^(group|true|yes|on|1)$/.test(value)) return 0o660;
  if (/^(all|world|everybody|2)$/.test(value)) return 0o664;
  return /^0[0-7]{3}$/.test(value) ? Number.parseInt(value, 8) : undefined;
}
