import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { shellQuote } from '@gov/protocol';
import { Obstacle, shellStep } from '../../call/outcome';
import { errorMessage } from '../errors';
import { installationPath } from '../installation';
import { type ModuleFile, mayCompileUnasked, moduleFiles, neverCompileSqlite } from './module-places';

export interface NativeModule extends ModuleFile {
  binding: object;
}

let loaded: NativeModule | undefined;

/** Loads the first module that fits this Node. If there is none at all, one is compiled first. */
export function nativeModule(): NativeModule {
  loaded ??= loadFirst() ?? compileAndLoad();
  return loaded;
}

function loadFirst(): NativeModule | undefined {
  let failure: string | undefined;
  for (const file of moduleFiles()) {
    if (!existsSync(file.path)) continue;
    try {
      // Spares the searches that `require` would make on every start.
      const addon = { exports: {} };
      process.dlopen(addon, file.path);
      return { ...file, binding: addon.exports };
    } catch (error) {
      failure ??= errorMessage(error).replace(/\s+/g, ' ');
    }
  }
  if (failure !== undefined) throw unusable(`does not load (${failure})`);
  return undefined;
}

function compileAndLoad(): NativeModule {
  if (!mayCompileUnasked()) throw unusable('has not been compiled for this Node');
  spawnSync(process.execPath, [compiler()], { stdio: ['ignore', 2, 2] });
  // One that failed would take as long to fail again.
  neverCompileSqlite();
  const compiled = loadFirst();
  if (!compiled) throw unusable('could not be compiled, which takes npm, Python, make and a C++ compiler');
  return compiled;
}

function compiler(): string {
  return installationPath('dist', 'compile-sqlite.cjs');
}

function unusable(cause: string): Obstacle {
  // It names this Node, since the user's terminal may select another.
  const command = [process.execPath, compiler()].map(shellQuote).join(' ');
  return new Obstacle(
    'native_module_mismatch',
    `The SQLite module ${cause}. This is Node ${process.version} at ${process.execPath}.`,
    shellStep(command, 'Compile it once for this Node. Other Nodes keep theirs.'),
  );
}
