import { join } from 'node:path';
import { cachePath } from '../files/paths';
import { installationPath } from '../installation';
import { compiledName, fitsShippedModules, headersOf, shippedNames } from './module-files';

export interface ModuleFile {
  path: string;
  isShipped: boolean;
}

export function moduleFolder(): string {
  return installationPath('dist', 'sqlite');
}

/** Where this Node's compiled module is kept: in the installation, or in the cache if that is read-only. */
export function* compiledPaths(): Generator<string> {
  yield join(moduleFolder(), compiledName());
  yield cachePath(process.env, 'sqlite', compiledName());
}

/** Each file that this Node might load, the best first. Lazy, since a user with no home has no cache to name. */
export function* moduleFiles(): Generator<ModuleFile> {
  if (fitsShippedModules())
    for (const name of shippedNames()) yield { path: join(moduleFolder(), name), isShipped: true };
  for (const path of compiledPaths()) yield { path, isShipped: false };
}

let isInAHurry = false;

/** For a caller that cannot wait the minutes that a compile takes, such as a host's hook. */
export function neverCompileSqlite(): void {
  isInAHurry = true;
}

/** Without this Node's headers node-gyp would download them, and gov uses the network only when asked. */
export function mayCompileUnasked(): boolean {
  return !isInAHurry && headersOf(process.execPath) !== undefined;
}
