import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, oneProof, provable } from '#test/proofs';
import {
  follow,
  greenChange,
  makeLintedProject,
  makeProject,
  redChange,
  startUnit,
  totalTest,
  verifiedUnit,
  writeScript,
} from '../../../../test/support/project';

const publish = (workspace, params) => workspace.call('workspace.publish', params);
const trailer = (repo, key) => repo.git('log', '-1', `--format=%(trailers:key=${key},valueonly)`, 'main');

describe('landing', () => {
  test("commits exactly the verified tree on top of the agent's commits, and can be repeated", async () => {
    const repo = makeProject().write({ 'notes.txt': 'mine' });
    const workspace = await startUnit(repo);
    const own = workspace.commit({ 'a.txt': 'a' });
    const { tree } = await workspace.write(greenChange).ok('workunit.verify');
    const { commit, workunit } = await workspace.ok('workspace.publish', { message: 'Round\n\nRefs: 7' });
    expect(workunit.status).toBe('landed');
    expect(repo.git('rev-parse', 'main', 'main^{tree}', 'main^').split('\n')).toEqual([commit, tree, own]);
    expect(['Gov-Unit', 'Gov-Tree', 'Refs'].map((key) => trailer(repo, key))).toEqual([
      workspace.id,
      tree,
      '7',
    ]);
    expect(repo.git('status', '--porcelain')).toBe('?? notes.txt');
    expect(workspace.git('status', '--porcelain')).toBe('');
    expect(await publish(workspace)).toMatchObject({ ok: true, data: { commit }, receipt: null });
  });

  test('refuses code that is unverified, red, or edited since its verdict', async () => {
    const workspace = (await startUnit(makeLintedProject())).write(redChange);
    expect((await publish(workspace)).interlock.code).toBe('not_verified');
    await workspace.call('workunit.verify');
    expect((await publish(workspace)).interlock.code).toBe('not_verified');
    await workspace.write(greenChange).ok('workunit.verify');
    const stale = await publish(workspace.write({ 'late.txt': '' }));
    expect(stale.interlock.code).toBe('stale_proof');
    await follow(workspace, stale.next[0]);
    expect((await publish(workspace)).ok).toBe(true);
  });

  test('a verdict does not carry over to the same tree on another base', async () => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo);
    repo.commit({ 'theirs.txt': '' });
    workspace.git('merge', '-q', '-s', 'ours', '--no-edit', 'main');
    expect((await publish(workspace)).interlock.code).toBe('stale_proof');
  });

  test('moves a target that is checked out nowhere, from an adopted checkout', async () => {
    const repo = makeLintedProject();
    repo.git('switch', '-qc', 'feature');
    const { commit } = await (await verifiedUnit(repo, greenChange, { here: true })).ok('workspace.publish');
    expect(repo.git('rev-parse', 'main')).toBe(commit);
  });

  test('never overwrites an edit in the main checkout, ignored or not', async () => {
    const repo = makeLintedProject({ '.gitignore': 'local\n' });
    const workspace = await verifiedUnit(repo, { ...greenChange, '.gitignore': '', local: 'theirs' });
    repo.write({ 'src/total.js': 'mine', local: 'mine' }).git('config', 'merge.autoStash', 'true');
    const refused = await publish(workspace);
    expect(refused.interlock.code).toBe('base_dirty');
    expect([repo.read('src/total.js'), repo.read('local')]).toEqual(['mine', 'mine']);
    expect(follow(workspace, refused.next[0]).status).toBe(0);
    expect((await follow(workspace, refused.next[1])).interlock).toBeNull();
  });

  test('is refused on a protected branch, with a way out', async () => {
    const workspace = await verifiedUnit(makeLintedProject());
    workspace.git('switch', '-qc', 'release/1');
    const refused = await publish(workspace);
    expect(refused.interlock.code).toBe('protected_branch');
    follow(workspace, refused.next[0]);
    expect((await publish(workspace)).ok).toBe(true);
  });

  test.each(['pre-commit', 'post-commit', 'post-merge'])(
    'ends right after a kill during %s',
    async (hook) => {
      const repo = makeLintedProject();
      const workspace = await verifiedUnit(repo);
      const { child, finished } = workspace.spawnGov(['rpc']);
      writeScript(repo, `.git/hooks/${hook}`, `rm "$0"; kill -9 ${child.pid}`);
      child.stdin.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'workspace.publish', params: {} }));
      expect((await finished).status).toBeNull();
      const { commit, workunit } = await workspace.ok('workspace.publish');
      expect(workunit.status).toBe('landed');
      expect(repo.git('rev-list', 'main').split('\n')).toEqual([commit, expect.any(String)]);
      expect((await repo.call('attest.verify', { commit })).interlock).toBeNull();
      expect(repo.git('status', '--porcelain') + workspace.git('status', '--porcelain')).toBe('');
    },
  );
});

describe('the merge queue', () => {
  test('lands changes that are published at once', async () => {
    const repo = makeLintedProject();
    const names = ['a', 'b', 'c'];
    const workspaces = await Promise.all(names.map((name) => verifiedUnit(repo, { [name]: name })));
    await Promise.all(workspaces.map((workspace) => workspace.ok('workspace.publish')));
    expect(names.map((name) => repo.read(name))).toEqual(names);
    expect(trailer(repo, 'Gov-Tree')).toBe(repo.git('rev-parse', 'main^{tree}'));
  });

  test('of two changes that are red together, one lands and the other can reproduce the failure', async () => {
    const repo = makeProject();
    const first = await verifiedUnit(repo, {
      'test/exact.test.js': totalTest('keeps tenths of a cent', [0.001], 0.001),
    });
    const second = await verifiedUnit(repo);
    const { commit } = await first.ok('workspace.publish');
    const refused = await publish(second);
    expect(refused.interlock.code).toBe('proof_failed');
    expect(refused.data.proofs[0].excerpt).toContain('keeps tenths of a cent');
    expect(repo.git('rev-parse', 'main')).toBe(commit);
    expect(follow(second, refused.next[0]).status).toBe(0);
    expect((await follow(second, refused.next[1])).interlock.code).toBe('proof_failed');
  });

  test('a text conflict leaves the target alone, and the way out leads to a landing', async () => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo, { 'note.txt': 'ours\n' });
    const tip = repo.commit({ 'note.txt': 'theirs\n' });
    const { interlock, next } = await publish(workspace);
    expect(interlock).toMatchObject({ code: 'merge_conflict', message: expect.stringContaining('note.txt') });
    expect(repo.git('rev-parse', 'main')).toBe(tip);
    follow(workspace, next[0]);
    expect((await workspace.call('workunit.verify')).interlock.code).toBe('operation_in_progress');
    follow(workspace.write({ 'note.txt': 'both\n' }), next[1]);
    await follow(workspace, next[2]);
    await workspace.ok('workspace.publish');
    expect(repo.read('note.txt')).toBe('both\n');
  });
});

describe('the commit', () => {
  test.each([
    ['pre-commit', 'echo "lint says no"; exit 1', 'lint says no'],
    ['pre-commit', 'echo formatted > extra.txt; git add extra.txt', 'changed the files'],
    ['commit-msg', 'grep -q "^feat:" "$1"', 'commit-msg hook rejected'],
  ])('is not made when the %s hook runs: %s', async (hook, script, words) => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo);
    writeScript(repo, `.git/hooks/${hook}`, script);
    const { interlock } = await publish(workspace);
    expect(interlock).toEqual({ code: 'commit_rejected', message: expect.stringContaining(words) });
    expect(workspace.git('rev-list', '--count', 'HEAD', 'main')).toBe('1');
  });

  test('leaves out, and alone, an edit that is made while it is being written', async () => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo);
    writeScript(repo, '.git/hooks/pre-commit', 'echo later >> src/total.js');
    await workspace.ok('workspace.publish');
    expect(repo.read('src/total.js')).toBe(greenChange['src/total.js']);
    expect(workspace.git('status', '--porcelain')).toBe(' M src/total.js');
  });

  test('asks for a git identity, and is signed when the repository says so', async () => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo);
    const key = join(repo.path, '../key');
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    const settings = {
      'user.name': '',
      'commit.gpgSign': 'true',
      'gpg.format': 'ssh',
      'user.signingKey': key,
    };
    for (const setting of Object.entries(settings)) repo.git('config', ...setting);
    const refused = await publish(workspace);
    expect(refused.interlock.message).toContain('user.name');
    follow(workspace, { cli: refused.next[0].cli.replace(/<your \w+>/g, 'tester') });
    const { commit } = await workspace.ok('workspace.publish');
    expect(repo.git('cat-file', 'commit', commit)).toContain('BEGIN SSH SIGNATURE');
  });
});

test('edits made after the landing are not said to be published, and can become a new unit', async () => {
  const workspace = await verifiedUnit(makeLintedProject());
  await workspace.ok('workspace.publish');
  const { interlock, next } = await workspace.write({ 'later.txt': '' }).call('workspace.publish');
  expect(interlock.code).toBe('workunit_closed');
  await workspace.ok('workunit.start', { ...next[0].params, title: 'Later', acceptance: ['It is there'] });
  await workspace.ok('workunit.verify');
  await workspace.ok('workspace.publish');
});

test('a change that another unit has landed meanwhile ends in closing its unit', async () => {
  const repo = makeLintedProject();
  const workspace = await verifiedUnit(repo);
  repo.commit(greenChange);
  const { interlock, next } = await workspace.call('workspace.publish');
  expect(interlock.code).toBe('no_change');
  expect((await follow(workspace, next[0])).data.workunit.status).toBe('abandoned');
});

test('a red merge is not recorded against a unit that was given up while it ran', async () => {
  const run =
    'if [ -e theirs ]; then touch $TRACE.met; until [ -e $TRACE.go ]; do sleep .05; done; false; fi';
  const { repo, work } = await provable(oneProof(run, { kind: 'other', timeout: '60s' }));
  await work.ok('workunit.verify');
  repo.commit({ theirs: '' });
  const publishing = work.call('workspace.publish');
  await eventually(() => existsSync(`${work.env.TRACE}.met`));
  await work.ok('workunit.release');
  work.at('/').write({ [`${work.env.TRACE}.go`]: '' });
  expect((await publishing).interlock.code).toBe('claim_required');
  expect((await work.ok('workunit.get')).workunit.verdict.verdict).toBe('verified');
});
