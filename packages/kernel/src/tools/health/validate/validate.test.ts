import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { makeFolder, makeRepo } from '#test/folder';
import { conflict, runGate } from '#test/gates';
import { follow, makeLintedProject, makeProject, startUnit, verifiedUnit, writeScript } from '#test/project';
import { scratchFolder } from '#test/sandbox';
import { skillFiles } from '#test/skills';
import { editStore } from '#test/store';
import { gates } from './catalog';

const CONFIG = '.gov/config.yaml';
const statuses = ({ gates }) => Object.fromEntries(gates.map(({ name, status }) => [name, status]));

function everyFile({ path }) {
  const names = readdirSync(path, { recursive: true }).sort();
  return names.map((name) => [
    name,
    statSync(join(path, name)).isFile() && readFileSync(join(path, name), 'latin1'),
  ]);
}

async function expectHealthyAndUntouched(repo) {
  repo.kernel.close();
  const cache = { path: scratchFolder() };
  const before = [repo, cache].map(everyFile);
  const data = await repo.at('.', { XDG_CACHE_HOME: cache.path }).ok('validate.run', { strict: true });
  expect([repo, cache].map(everyFile)).toEqual(before);
  return data;
}

test('an empty repository skips every gate, always in the same order', async () => {
  const repo = makeFolder();
  repo.git('init', '-q');
  const data = await expectHealthyAndUntouched(repo);
  expect(data.gates.map(({ name, status }) => [name, status])).toEqual(
    gates.map(({ name }) => [name, 'skip']),
  );
});

test('a fresh repository passes and stays untouched, before and after gov init', async () => {
  const repo = makeRepo({ 'package.json': '{"scripts": {"test": "node --test"}}', 'AGENTS.md': '# Ours\n' });
  await expectHealthyAndUntouched(repo);
  await repo.ok('repo.init');
  expect(statuses(await expectHealthyAndUntouched(repo))).toMatchObject({
    agents_block: 'pass',
    proof_plan: 'pass',
  });
});

test('a shallow clone with a detached HEAD and no main line passes', async () => {
  const origin = makeProject(skillFiles({ tidy: 'Tidies imports. Use when imports are out of order.' }));
  origin.git('switch', '-q', '--detach');
  origin.commit();
  const clone = makeFolder({ env: { GITHUB_BASE_REF: 'main' } });
  clone.git('clone', '-q', '--depth=1', `file://${origin.path}`, '.');
  expect(statuses(await expectHealthyAndUntouched(clone))).toMatchObject({ skills_safe: 'pass' });
});

test("looking at a workspace's edits writes no git object", async () => {
  const repo = makeLintedProject();
  (await verifiedUnit(repo)).write({ 'new.txt': 'More' });
  const objects = repo.at('.git/objects');
  const before = everyFile(objects);
  expect((await runGate(repo, 'stale_verdicts')).status).toBe('warn');
  expect(everyFile(objects)).toEqual(before);
});

describe('deadlines', () => {
  test('a gate that spins is stopped, and the others still report', async () => {
    const repo = makeRepo({ ['a'.repeat(200)]: '' }).write({ [CONFIG]: `tests: ["${'*a'.repeat(20)}*b"]\n` });
    const { data } = await repo.call('validate.run', { only: ['policy_globs,secrets'], gateTimeoutMs: 3000 });
    expect(data.gates).toMatchObject([
      { status: 'fail', findings: [{ message: 'The gate was stopped at its deadline.' }] },
      { status: 'pass' },
    ]);
  });

  test("a gate that waits for git ends at the run's deadline, and so do git's own children", async () => {
    const repo = makeRepo();
    const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    writeScript(repo, '../bin/git', `[ "$1" = grep ] || exec ${git} "$@"\nsleep 600 & echo $! >../pid; wait`);
    const slow = repo.at('.', { PATH: join(repo.path, '../bin') + delimiter + repo.env.PATH });
    const { data } = await slow.call('validate.run', {
      only: ['conflict_markers'],
      timeoutMs: 3000,
      gateTimeoutMs: 600_000,
    });
    expect(statuses(data)).toEqual({ conflict_markers: 'fail' });
    const state = execFileSync(
      'sh',
      ['-c', 'ps -o stat= -p "$1" || true', 'sh', repo.read('../pid').trim()],
      { encoding: 'utf8' },
    );
    expect(state).toMatch(/^\s*(Z.*\s*)?$/);
  });

  test('a gate whose turn never came has failed', async () => {
    const { data } = await makeRepo().call('validate.run', { only: ['store'], timeoutMs: 1 });
    expect(data.counts).toEqual({ pass: 0, warn: 0, fail: 5, skip: 0 });
  });

  test('a gate that throws has failed', async () => {
    const repo = makeLintedProject();
    await startUnit(repo);
    editStore(repo, "update derived_states set state = 'not JSON'");
    expect((await runGate(repo, 'expired_leases')).findings).toMatchObject([
      { level: 'fail', message: expect.stringContaining('could not finish') },
    ]);
  });
});

describe('policy', () => {
  const waiver = (more) =>
    `validate:\n  waive:\n    - gate: conflict_markers\n      reason: A merge tool\n${more}`;

  test('can raise a warning, or waive files or a gate', async () => {
    const repo = makeRepo({
      [CONFIG]: 'tests: [none]\nvalidate:\n  raise: [policy_globs]\n',
      'a/x': conflict,
      'b/x': conflict,
    });
    expect((await runGate(repo, 'policy_globs')).status).toBe('fail');
    repo.commit({ [CONFIG]: waiver('      paths: [a]\n') });
    expect(await runGate(repo, 'conflict_markers')).toMatchObject({
      findings: [{ path: 'b/x' }],
      note: '1 waived by the policy: A merge tool',
    });
    repo.commit({ [CONFIG]: waiver('') });
    expect(await runGate(repo, 'conflict_markers')).toMatchObject({
      status: 'skip',
      note: 'Waived by the policy: A merge tool',
    });
  });

  test("a branch cannot waive for itself, even when CI's variables name it", async () => {
    const repo = makeRepo({ x: conflict }, { env: { GITHUB_BASE_REF: 'mine' } });
    repo.git('switch', '-qc', 'mine');
    repo.commit({ [CONFIG]: waiver('') });
    expect((await runGate(repo, 'conflict_markers')).status).toBe('fail');
  });
});

test('JUnit and SARIF carry the findings, and a warning fails only under --strict', async () => {
  const repo = makeRepo({ 'AGENTS.md': '[a](<a & "b".md>)\n' });
  const print = (...flags) => repo.gov(['validate', '--only', 'repository', '--skip', 'secrets', ...flags]);
  const [junit, sarif] = [print('--format', 'junit', '--strict'), print('--format', 'sarif')];
  expect([junit.status, sarif.status]).toEqual([1, 0]);
  repo.write({ '../report.xml': junit.stdout });
  expect((await repo.ok('report.read', { path: '../report.xml' })).summary).toMatchObject({
    failed: 1,
    skipped: 3,
  });
  expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([
    {
      ruleId: 'instruction_links',
      level: 'warning',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'AGENTS.md' }, region: { startLine: 1 } } }],
    },
  ]);
});

describe('publish', () => {
  test("is stopped by a conflict that its unit adds, but not by the target's or another unit's", async () => {
    const repo = makeLintedProject({ 'sample.txt': conflict });
    const untidy = await verifiedUnit(repo, { 'notes.txt': conflict });
    const { capsule } = await untidy.ok('capsule.create', { query: 'tests', id: untidy.id });
    repo.write({ [`.git/gov/capsules/${capsule.id}.json`]: '{}' });
    const { interlock } = await untidy.call('workspace.publish');
    expect(interlock).toMatchObject({
      code: 'validation_failed',
      message: expect.stringMatching(/capsule_hashes.*\nconflict_markers: notes.txt:1/),
    });
    const tidy = await verifiedUnit(
      repo,
      { 'sample.txt': `${conflict}More\n` },
      { title: 'Extend the sample' },
    );
    await tidy.ok('workspace.publish');
  });

  test('is stopped by a verdict that was written into the store', async () => {
    const repo = makeLintedProject();
    const workspace = (await startUnit(repo)).write({ 'src/total.js': 'exports.total = () => 0;' });
    await workspace.call('workunit.verify');
    editStore(
      repo,
      `update derived_states set state = replace(state, '"verdict":"failed"', '"verdict":"verified"')`,
    );
    const { interlock, next } = await workspace.call('workspace.publish');
    expect(interlock.code).toBe('validation_failed');
    await follow(workspace, next[0]);
    expect((await workspace.call('workspace.publish')).interlock.code).toBe('not_verified');
  });
});
