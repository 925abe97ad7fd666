import { spawnSync } from 'node:child_process';
import { makeFolder } from '../../../../../../test/support/folder';
import { eventually, oneProof, provable } from '../../../../../../test/support/proofs';
import { KnownSecrets } from '../../secrets/known';
import { runShell } from './shell';

const stubborn = (file) => `sh -c 'trap "" TERM; echo $$ >${file}; exec sleep 60' &`;
const isGone = (pid) =>
  /^Z?$/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()]).stdout.toString().trim().slice(0, 1));

function run(command, { timeoutMs = 60_000, signal = undefined } = {}) {
  const folder = makeFolder();
  const request = { command, cwd: folder.path, env: folder.env, timeoutMs, logPath: `${folder.path}/log` };
  return {
    folder,
    result: runShell({ now: Date.now, signal, cwd: folder.path, secrets: new KnownSecrets() }, request),
  };
}

test('a time limit ends a child that ignores TERM', async () => {
  const { folder, result } = run(`${stubborn('pid')} wait`, { timeoutMs: 1000 });
  expect(await result).toMatchObject({ timedOut: true, exitCode: null });
  await eventually(() => isGone(folder.read('pid')));
});

test('a cancel ends it too', async () => {
  const controller = new AbortController();
  const { folder, result } = run(`${stubborn('pid')} wait`, { signal: controller.signal });
  await eventually(() => folder.has('pid'));
  controller.abort();
  await expect(result).rejects.toMatchObject({ code: 'cancelled' });
  await eventually(() => isGone(folder.read('pid')));
});

test('so does the death of gov, whose room then serves again', async () => {
  const { work, trace } = await provable(oneProof(`test -f $TRACE || { ${stubborn('$TRACE')} wait; }`));
  const { child } = work.spawnGov(['verify']);
  await eventually(() => Boolean(trace()[0]));
  child.kill('SIGKILL');
  await eventually(() => isGone(trace()[0]));
  expect((await work.ok('workunit.verify')).verdict).toBe('verified');
});

test('a command that leaves a server behind still ends, with its own status', async () => {
  expect(await run('sleep 60 & echo out; echo err >&2; exit 7').result).toMatchObject({
    exitCode: 7,
    tail: 'out\nerr',
  });
});

test('the log keeps the start and the end of a flood', async () => {
  const { folder, result } = run('echo first; yes | head -c 20000000; echo last');
  await result;
  expect(folder.read('log').length).toBeLessThan(1_100_000);
  expect(folder.read('log').replaceAll('y\n', '')).toMatch(/^first\n.*bytes left out\].*last\n$/s);
});
