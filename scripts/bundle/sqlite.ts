import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { UNUSED_METHODS } from '../../packages/kernel/src/base/system/sqlite/connection';
import { COMPILED_VERSION, compiledName } from '../../packages/kernel/src/base/system/sqlite/module-files';

const SHIPPED = 'node_modules/better-sqlite3-13/prebuilds';
const COMPILED = 'node_modules/better-sqlite3';
const PROGRAMS = {
  'compile-sqlite': 'packages/kernel/src/base/system/sqlite/compile.ts',
  'hand-over': 'packages/kernel/src/base/system/sqlite/hand-over.ts',
};

export const withoutUnusedSqliteMethods: Plugin = {
  name: 'without-unused-sqlite-methods',
  setup({ onLoad }) {
    const filter = new RegExp(`/better-sqlite3[^/]*/lib/methods/(${UNUSED_METHODS.join('|')})\\.js$`);
    onLoad({ filter }, () => ({ contents: 'module.exports = undefined;' }));
  },
};

/** Writes all that gets any Node its SQLite module. See sqlite/module-files.ts in the kernel. */
export async function writeSqliteFiles(root: string, dist: string): Promise<void> {
  const { version } = JSON.parse(readFileSync(join(root, COMPILED, 'package.json'), 'utf8'));
  if (version !== COMPILED_VERSION)
    throw new Error(`Set COMPILED_VERSION to ${version}, as it is installed.`);

  const folder = join(dist, 'sqlite');
  mkdirSync(folder);
  const shipped = readdirSync(join(root, SHIPPED)).filter((name) => !name.startsWith('win32'));
  for (const name of shipped) copyFileSync(join(root, SHIPPED, name), join(folder, name));
  for (const name of ['binding.gyp', 'deps', 'src'])
    cpSync(join(root, COMPILED, name), join(folder, 'source', name), { recursive: true });
  carryCompiledModule(join(root, COMPILED, 'build/Release/better_sqlite3.node'), folder);

  await build({
    absWorkingDir: root,
    entryPoints: PROGRAMS,
    outdir: dist,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
  });
}

/** So that neither this checkout nor a package made from it compiles again. */
function carryCompiledModule(module: string, folder: string): void {
  if (!existsSync(module)) return;
  // Its entry point is named after the Node that it fits, which need not be this one.
  const abi = /node_register_module_v(\d+)/.exec(readFileSync(module, 'latin1'))?.[1];
  if (abi) copyFileSync(module, join(folder, compiledName(abi)));
}
