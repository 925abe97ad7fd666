import { execFileSync } from 'node:child_process';
import { makeFolder } from '#test/folder';
import { writeScript } from '#test/project';
import { withLoaderVariables } from '../../base/system/processes/loader-variables';
import { reportingEnvironment } from './environment';

/** Starts a program as macOS starts /bin/sh, which runs each shim. */
const PURGED = 'env -u DYLD_LIBRARY_PATH';

test.each([
  [{ DYLD_LIBRARY_PATH: "/opt/it's $here" }, `${PURGED} tool`, "/opt/it's $here"],
  [{ DYLD_LIBRARY_PATH: '/a' }, `DYLD_LIBRARY_PATH=$DYLD_LIBRARY_PATH:/b ${PURGED} tool`, '/a:/b'],
  [{}, `export DYLD_LIBRARY_PATH="$(echo /a b)"/lib; ${PURGED} tool`, '/a b/lib'],
  [{}, `sh -c "DYLD_LIBRARY_PATH=$(echo /a) ${PURGED} tool"`, '/a'],
  [{}, `sh -c "export DYLD_LIBRARY_PATH=/a" && tool "b c"`, 'unset'],
])("with %j, the loader's variables reach a tool through its shim in: %s", (inherited, command, seen) => {
  const folder = makeFolder();
  writeScript(folder, 'tool', `printf %s "\${DYLD_LIBRARY_PATH-unset}"`);
  const env = { PATH: `${folder.path}:/usr/bin:/bin`, ...inherited };
  const run = { root: folder.path, folder: folder.path, command, env };
  const { PATH } = reportingEnvironment(run, [{ shims: { tool: '' } }]);
  const script = withLoaderVariables(env, command);
  expect(execFileSync('/bin/sh', ['-c', script], { env: { PATH }, encoding: 'utf8' })).toBe(seen);
});
