import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, makeRepo } from '#test/folder';
import { COMPILED_MODULE, copyOfGov } from '#test/gov-copy';
import { startUnit } from '#test/project';
import { govBin } from '#test/sandbox';
import { nativeModule } from '../../packages/kernel/src/base/system/sqlite/native-module';

const LIST = ['workunit', 'list'];
const TOLD = /SQLite module has not been compiled.* Run: .*compile-sqlite\.cjs/;
const testWithCompiledModule = nativeModule().isShipped ? test.skip : test;

test.each([
  ["process.versions, 'node', { value: '18.19.0' }", 'Node 20 or later is needed, and this is 18.19.0'],
  ["process, 'platform', { value: 'win32' }", 'needs WSL'],
])('a machine that cannot run gov is told so: %s', (property, message) => {
  const script = `Object.defineProperty(${property}); require(${JSON.stringify(govBin)})`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 4, stderr: expect.stringContaining(message) });
});

test('an installation that was not built says so', () => {
  const copy = copyOfGov();
  rmSync(join(copy.path, 'dist'), { recursive: true });
  expect(copy.run(makeFolder(), [])).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('has not been built'),
  });
});

describe('under a Node with no SQLite module', () => {
  testWithCompiledModule('the first call that needs one compiles it, and leaves nothing behind', () => {
    const copy = copyOfGov().withoutSqlite().withQuickCompile();
    const repo = makeRepo().at('.', { TMPDIR: makeFolder().path });
    expect(copy.run(repo, ['--help'])).toMatchObject({ status: 0, stderr: '' });
    const first = copy.run(repo, [...LIST, '--json']);
    expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('Compiling SQLite') });
    expect(JSON.parse(first.stdout).ok).toBe(true);
    expect(existsSync(join(copy.path, COMPILED_MODULE))).toBe(true);
    expect(readdirSync(repo.env.TMPDIR).filter((name) => name.startsWith('gov'))).toEqual([]);
    expect(copy.run(repo, LIST)).toMatchObject({ status: 0, stderr: '' });
  });

  test('a compile that fails says what it takes', () => {
    const { status, stdout, stderr } = copyOfGov().withoutSqlite().run(makeRepo(), LIST);
    expect(status).toBe(4);
    expect(stdout + stderr).toMatch(/binding\.gyp not found.*a C\+\+ compiler.*compile-sqlite\.cjs/s);
  });

  test('the doctor gives the command that replaces one that does not load', () => {
    const copy = copyOfGov().withoutSqlite();
    copy.write({ [COMPILED_MODULE]: 'built on another machine' });
    expect(copy.call(makeRepo(), 'doctor.run').data.checks).toContainEqual({
      name: 'sqlite',
      status: 'fail',
      message: expect.stringContaining('does not load'),
      fix: `${process.execPath} '${copy.path}/dist/compile-sqlite.cjs'`,
    });
  });

  test('a hook compiles nothing, denies a force-push, and tells the user', async () => {
    const copy = copyOfGov().withoutSqlite();
    const workspace = await startUnit(makeRepo());
    const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git push -f' } };
    const { status, stdout, stderr } = copy.run(workspace, ['hook', 'claude-code'], JSON.stringify(call));
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.not.stringContaining('Compiling') });
    expect(JSON.parse(stdout)).toMatchObject({
      hookSpecificOutput: { permissionDecision: 'deny' },
      systemMessage: expect.stringMatching(TOLD),
    });
    const stop = copy.run(workspace, ['hook', 'claude-code'], JSON.stringify({ hook_event_name: 'Stop' }));
    expect(JSON.parse(stop.stdout)).toEqual({ systemMessage: expect.stringMatching(TOLD) });
  });
});
