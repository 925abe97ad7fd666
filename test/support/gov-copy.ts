import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compiledName } from '../../packages/kernel/src/base/system/sqlite/module-files';
import { nativeModule } from '../../packages/kernel/src/base/system/sqlite/native-module';
import { makeFolder } from './folder';
import { projectRoot } from './sandbox';

export const COMPILED_MODULE = `dist/sqlite/${compiledName()}`;

/** A copy of the built command, without its dependencies, for a test to break. */
export function copyOfGov() {
  const folder = makeFolder();
  const copy = {
    path: folder.path,
    bin: join(folder.path, 'bin/gov.cjs'),
    write: (files) => folder.write(files),
    restore: (name) => cpSync(join(projectRoot, name), join(folder.path, name), { recursive: true }),

    withoutSqlite() {
      rmSync(join(folder.path, 'dist/sqlite'), { recursive: true });
      mkdirSync(join(folder.path, 'dist/sqlite/source'), { recursive: true });
      return copy;
    },

    /** npm, node-gyp and make run as ever, but they copy the module that this process uses. */
    withQuickCompile() {
      const output = '<(PRODUCT_DIR)/better_sqlite3.node';
      const action = ['cp', nativeModule().path, output];
      const actions = [{ action_name: 'copy', inputs: [], outputs: [output], action }];
      const targets = [{ target_name: 'module', type: 'none', actions }];
      folder.write({ 'dist/sqlite/source/binding.gyp': JSON.stringify({ targets }) });
      return copy;
    },

    run(where, args, input = '') {
      const options = { cwd: where.path, env: where.env, input, encoding: 'utf8' };
      const { status, stdout, stderr } = spawnSync(process.execPath, [copy.bin, ...args], options);
      return { status, stdout, stderr };
    },
    call: (where, op) => JSON.parse(copy.run(where, ['rpc', '--op', op]).stdout),
  };
  for (const name of ['bin', 'dist']) copy.restore(name);
  return copy;
}
