import { chmodSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../../../../test/support/folder';
import { oneProof, provable } from '../../../../../test/support/proofs';

const oneCheck = (run) => oneProof(run, { kind: 'other' });
const verify = (work, env = {}) => work.at('.', env).call('workunit.verify');

/** A PATH whose npm runs this script. */
function withNpm(script) {
  const tools = makeFolder().write({ npm: `#!/bin/sh\n${script}\n` });
  chmodSync(join(tools.path, 'npm'), 0o755);
  return { PATH: `${tools.path}:${process.env.PATH}` };
}

test('a pass holds in another terminal, and not under another variable', async () => {
  const { work } = await provable(oneCheck('true'));
  const isCached = async (env) => (await verify(work, env)).data.proofs[0].cached;
  expect(await isCached({ TZ: 'UTC' })).toBe(false);
  const PATH = `/me/.codex/tmp/arg0-linux/codex-arg0ZKWP2h:${process.env.PATH}:${process.env.PATH}`;
  const terminal = { TMUX_PANE: '%7', SHLVL: '9', CODEX_TOOL_CALL_ID: 'exec-1', CLAUDE_PID: '24', PATH };
  expect(await isCached({ TZ: 'UTC', ...terminal })).toBe(true);
  expect(await isCached({ TZ: 'Asia/Tokyo' })).toBe(false);
});

test('a pass holds on another base, unless its proof reads history', async () => {
  const proofs = [
    { name: 'test', run: 'git diff --quiet' },
    { name: 'lint', run: 'sh messages.sh' },
  ];
  const { repo } = await provable({ proofs }, { 'messages.sh': '! git log --format=%s | grep wip' });
  const check = async () => (await repo.call('change.check', { base: 'main' })).data.proofs;
  repo.write({ 'code.txt': 'new\n' });
  await check();
  expect(await check()).toMatchObject([{ cached: true }, { cached: true }]);
  repo.git('commit', '-q', '--allow-empty', '-m', 'wip');
  expect(await check()).toMatchObject([{ cached: true }, { status: 'failed' }]);
});

test('a generator that writes among the installed files runs again for a second try', async () => {
  const proofs = [
    { name: 'generate', run: 'cp code.txt node_modules/client' },
    { name: 'test', run: 'grep old node_modules/client' },
  ];
  const setup = { run: 'mkdir node_modules', inputs: ['lock'] };
  const { work } = await provable({ setup, proofs }, { '.gitignore': 'node_modules\n' });
  expect((await verify(work)).data.verdict).toBe('failed');
});

test.each([
  ['husky', 'code.txt', 1],
  ['patch-package', 'patches/a.patch', 2],
  ['node generate.js', 'code.txt', 2],
])('with the install script "%s", an edit to %s makes %i installs', async (postinstall, path, count) => {
  const config = { setup: { run: 'npm ci', inputs: ['package-lock.json'] }, ...oneCheck('true') };
  const files = { 'package.json': JSON.stringify({ scripts: { postinstall } }) };
  const { work, trace } = await provable(config, files, withNpm('echo install >>$TRACE'));
  const atStart = trace().length;
  await verify(work);
  await verify(work.write({ [path]: 'edited' }));
  expect(trace().length - atStart).toBe(count);
});

test("a room has the caller's colours and mode, unless that is production", async () => {
  const { work, trace } = await provable(oneCheck('echo "$FORCE_COLOR,$NODE_ENV" >>$TRACE'));
  await verify(work, { FORCE_COLOR: '1', NODE_ENV: 'test' });
  await verify(work, { NODE_ENV: 'production' });
  expect(trace()).toEqual(['1,test', ',']);
});

test('build tools neither share a folder nor replay a task', async () => {
  const { work, trace } = await provable(oneCheck('env >$TRACE'));
  const settings = makeFolder().write({
    'config.toml': '[build]\ntarget-dir = "/shared"\nbuild-dir = "/shared"\n',
    go: 'GOFLAGS=-tags=slow\n',
  });
  await verify(work, { CARGO_HOME: settings.path, GOENV: join(settings.path, 'go'), GOFLAGS: undefined });
  const seen = Object.fromEntries(trace().map((line) => line.split(/=(.*)/)));
  expect(seen).toMatchObject({
    CARGO_TARGET_DIR: `${seen.PWD}/target`,
    CARGO_BUILD_BUILD_DIR: `${seen.PWD}/target`,
    GOFLAGS: '-tags=slow',
    TURBO_FORCE: 'true',
    NX_SKIP_NX_CACHE: 'true',
  });
});

test("the main checkout's install stands in for a setup that cannot run on the same inputs", async () => {
  const config = { setup: { run: 'npm ci' }, ...oneCheck('cat node_modules/dep node_modules/own >>$TRACE') };
  const files = { 'package.json': '{}', '.gitignore': 'node_modules\n' };
  const { repo, start, trace } = await provable(config, files, withNpm('exit 1'));
  repo.write({ 'node_modules/dep': 'installed\n' });
  symlinkSync(join(repo.path, 'code.txt'), join(repo.path, 'node_modules/own'));
  const work = await start();
  expect(readlinkSync(join(work.path, 'node_modules/own'))).toBe(join(work.path, 'code.txt'));

  work.write({ 'node_modules/dep': 'edited\n' });
  for (const cached of [false, true]) {
    const { data } = await verify(work);
    expect(data).toMatchObject({ verdict: 'verified', proofs: [{ cached }] });
    expect(data.coverage.unchecked).toContainEqual(expect.objectContaining({ check: 'setup' }));
  }
  expect(trace()).toEqual(['installed', 'new']);

  const changed = await verify(work.write({ 'package.json': '{ "private": true }' }));
  expect(changed.interlock.code).toBe('proof_unavailable');
  const inMain = await repo
    .write({ 'code.txt': 'other\n' })
    .call('change.check', { base: 'main', fresh: true });
  expect(inMain.interlock.code).toBe('proof_unavailable');
});

test.each([
  ['change.check', { base: 'main' }],
  ['workunit.verify', {}],
])('a request key repeats %s only for the same code', async (op, params) => {
  const { work, start } = await provable(oneCheck('true'));
  const call = (folder) => folder.call(op, { ...params, requestKey: 'one' });
  const first = await call(work);
  expect(first.ok).toBe(true);
  expect(await call(work)).toEqual(first);
  expect((await call((await start()).write({ more: '' }))).interlock.code).toBe('request_key_reused');
  expect((await call(work.write({ 'code.txt': 'broken' }))).interlock.code).toBe('request_key_reused');
});

test.each([
  [
    'Node reads',
    'node make.cjs',
    "fs = require('fs'); fs.writeFileSync('made', fs.readFileSync('code' + '.txt'))",
  ],
  ['a script names', 'sh make.sh', 'cp code.txt made'],
])('a setup runs again for a file that %s, and for no other', async (_, command, script) => {
  const setup = { run: `${command} && echo setup >>$TRACE`, inputs: ['lock'] };
  const files = { [command.split(' ')[1]]: script, '.gitignore': 'made\n' };
  const { work, trace } = await provable({ setup, ...oneCheck('cat made >>$TRACE') }, files);
  const atStart = trace().length;
  for (const edit of [{}, { other: '' }, { 'code.txt': 'newer\n' }]) await verify(work.write(edit));
  expect(trace().slice(atStart)).toEqual(['setup', 'new', 'new', 'setup', 'newer']);
});
