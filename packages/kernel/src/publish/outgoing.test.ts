import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '#test/folder';
import {
  follow,
  greenChange,
  makeLintedProject,
  projectFiles,
  startUnit,
  verifiedUnit,
  writeScript,
} from '#test/project';

const token = `ghp_${createHash('sha256').update('seed').digest('base64').replace(/\W/g, '').slice(0, 36)}`;
const publish = (workspace, params) => workspace.call('workspace.publish', params);
const codes = ({ advisories }) => advisories.map(({ code }) => code);
const everything = (repo) => repo.git('log', '--all', '--patch');

function bareRemote(repo, name) {
  const remote = makeFolder();
  remote.git('init', '-q', '--bare');
  repo.git('remote', 'add', name, remote.path);
  return remote;
}

function pushedProject(files = {}) {
  const tools = makeFolder();
  writeScript(tools, 'gh', 'exit 127');
  const repo = makeLintedProject(files, { env: { PATH: `${tools.path}:${process.env.PATH}` } });
  const remote = bareRemote(repo, 'origin');
  repo.git('push', '-qu', 'origin', 'main');
  return { repo, remote };
}

describe('a secret in the history', () => {
  test('fails a check and stops a push, and one commit takes the work out without it', async () => {
    const { repo, remote } = pushedProject();
    const workspace = await startUnit(repo);
    workspace.commit({ 'key.txt': token });
    await workspace.write({ 'key.txt': 'gone' }).ok('workunit.verify');
    expect((await workspace.call('change.check')).interlock.code).toBe('secret_added');
    expect((await publish(workspace, { forReview: true })).interlock.code).toBe('secret_added');
    const { interlock, next } = await publish(workspace);
    expect(interlock.message).toContain('key.txt:1');
    const { data } = await follow(workspace, next[0]);
    expect(data.added).toEqual(['key.txt']);
    expect(remote.git('show', `${workspace.branch}:key.txt`)).toBe('gone');
    expect(everything(remote) + everything(repo)).not.toContain(token);

    workspace.git('commit', '-q', '--allow-empty', '-m', `Use ${token}`);
    expect((await publish(workspace)).interlock.message).toContain('the message');
    await workspace.ok('workspace.publish', { squash: true });
    expect(remote.git('rev-parse', `${workspace.branch}^`)).toBe(data.commit);
  });

  test('does not land from a merge commit, or from what a hook writes in the message', async () => {
    const repo = makeLintedProject();
    const workspace = await startUnit(repo);
    workspace.commit(greenChange);
    repo.commit({ theirs: '' });
    workspace.git('merge', '-q', '--no-commit', 'main');
    workspace.commit({ 'key.txt': token });
    await workspace.write({ 'key.txt': '' }).ok('workunit.verify');
    expect((await publish(workspace)).interlock.message).toContain('key.txt:1');
    writeScript(repo, '.git/hooks/prepare-commit-msg', `echo ${token} >> "$1"`);
    expect((await publish(workspace, { squash: true })).interlock.code).toBe('secret_added');
    expect(repo.git('log', '--patch', 'main')).not.toContain(token);
  });
});

describe("commits that are not the unit's", () => {
  test('stay behind when they were never pushed, with what they ignored, and so do tags', async () => {
    const { repo, remote } = pushedProject();
    repo.git('config', 'push.followTags', 'true');
    repo.git('tag', '-am', 'private', 'private');
    repo.commit({ 'private.txt': 'private', '.gitignore': 'local\n' });
    const workspace = (await startUnit(repo)).write({ 'a.txt': 'a', local: 'private' });
    workspace.git('add', 'a.txt');
    workspace.git('commit', '-qm', 'Add a');
    await workspace.write(greenChange).ok('workunit.verify');
    expect(codes(await publish(workspace))).toContain('commits_left_out');
    await workspace.write({ 'b.txt': 'b' }).ok('workunit.verify');
    const { tree } = await workspace.ok('workspace.publish');
    expect(remote.git('rev-parse', `${workspace.branch}^{tree}`)).toBe(tree);
    expect(remote.git('log', '--format=%s', `main..${workspace.branch}`)).toBe(
      'Round totals\nRound totals\nAdd a',
    );
    expect(everything(remote) + remote.git('tag')).not.toContain('private');
    expect([repo.read('private.txt'), workspace.read('local')]).toEqual(['private', 'private']);
  });

  test('go along only when asked for, if the work needs them', async () => {
    const { repo, remote } = pushedProject(projectFiles);
    repo.commit({ 'src/round.js': 'module.exports = Math.round;\n' });
    const workspace = await verifiedUnit(repo, {
      'src/total.js': `require('./round');\n${greenChange['src/total.js']}`,
    });
    const { interlock, next } = await publish(workspace);
    expect(interlock.code).toBe('proof_failed');
    expect(remote.git('branch', '--list', 'gov/*')).toBe('');
    expect((await follow(workspace, next[2])).data.added).toEqual(['src/round.js']);
    await workspace.write({ more: '' }).ok('workunit.verify');
    expect(codes(await publish(workspace))).toEqual(['no_pull_request']);
  });

  test('are no part of the verdict or the landing once amended away, even with no reflog', async () => {
    const repo = makeLintedProject({ 'payroll.csv': 'pay' });
    const workspace = await startUnit(repo, { scope: ['src'] });
    repo.git('rm', '-q', 'payroll.csv');
    repo.git('commit', '-q', '--amend', '--no-edit');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    await workspace.write(greenChange).ok('workunit.verify');
    await workspace.ok('workspace.publish');
    expect(repo.git('log', '--name-only', 'main')).not.toContain('payroll');
    expect(repo.read('src/total.js')).toBe(greenChange['src/total.js']);
  });

  test('do not come back as the copies that a plain rebase makes', async () => {
    const repo = makeLintedProject();
    repo.commit({ 'notes.txt': 'notes', 'payroll.csv': 'pay' }, 'Add notes');
    const workspace = await startUnit(repo);
    workspace.commit(greenChange, 'Round');
    repo.git('rm', '-q', 'payroll.csv');
    repo.git('commit', '-q', '--amend', '--no-edit');
    workspace.git('rebase', '-q', 'main');
    await workspace.ok('workunit.verify');
    await workspace.ok('workspace.publish');
    expect(repo.git('log', '--name-only', 'main')).not.toContain('payroll');
    expect(repo.read('src/total.js')).toBe(greenChange['src/total.js']);
  });

  test('can be rebased away when the work conflicts without them', async () => {
    const repo = makeLintedProject({ note: 'one\n' });
    const workspace = await startUnit(repo);
    repo.commit({ note: 'two\n', dropped: '' });
    workspace.git('merge', '-q', 'main');
    repo.git('reset', '-q', '--hard', 'HEAD~');
    expect(codes(await workspace.write({ note: 'three\n' }).call('workunit.verify'))).toEqual([
      'merge_conflict',
    ]);
    const { next } = await publish(workspace);
    follow(workspace, next[0]);
    follow(workspace, (await workspace.write({ note: 'three\n' }).call('workunit.verify')).next[0]);
    await follow(workspace, next[1]);
    await workspace.ok('workspace.publish');
    expect([repo.read('note'), existsSync(join(repo.path, 'dropped'))]).toEqual(['three\n', false]);
  });

  test('do not include one that was moved from the target to the adopted branch', async () => {
    const repo = makeLintedProject();
    const moved = repo.commit(greenChange);
    repo.git('switch', '-qc', 'feature');
    repo.git('branch', '-f', 'main', 'HEAD~');
    await (await verifiedUnit(repo, {}, { here: true })).ok('workspace.publish');
    expect(repo.git('rev-parse', 'main^')).toBe(moved);
  });
});

test('files that lay untracked before --here stay out, even from a commit, until they are included', async () => {
  const { repo, remote } = pushedProject();
  repo.git('switch', '-qc', 'feature');
  await startUnit(repo.write({ '.env': 'private', 'new.js': '' }), { here: true });
  repo.commit(greenChange);
  expect((await repo.call('workunit.verify')).advisories[0].message).toContain('.env, new.js');
  await repo.ok('workunit.start', { include: ['new.js'] });
  await repo.ok('workunit.verify');
  const { interlock, next } = await publish(repo);
  expect(interlock).toEqual({ code: 'out_of_scope', message: expect.stringContaining('.env') });
  expect((await follow(repo, next[0])).data.added).toEqual(['new.js']);
  expect(everything(remote)).not.toContain('private');
  expect(repo.git('status', '--porcelain')).toBe('?? .env');
});

test('a nested repository with no commit is refused with a step that lets its files in', async () => {
  const workspace = await startUnit(makeLintedProject());
  workspace.git('init', '-q', 'my web');
  const { interlock, next } = await workspace.write({ 'my web/page.txt': 'page' }).call('workunit.verify');
  expect(interlock.code).toBe('dirty_submodule');
  follow(workspace, next[0]);
  await workspace.ok('workunit.verify');
  expect((await workspace.ok('workspace.publish')).added).toEqual(['my web/page.txt']);
});

test('a nested repository fails the verdict, and its files land once its history is set aside', async () => {
  const repo = makeLintedProject();
  const workspace = await startUnit(repo);
  workspace.git('init', '-q', 'web');
  workspace.write({ 'web/page.js': 'page' }).git('-C', 'web', 'add', '.');
  workspace.git(
    '-C',
    'web',
    '-c',
    'user.name=A',
    '-c',
    'user.email=a@example.invalid',
    'commit',
    '-qm',
    'Generated',
  );
  const { interlock } = await workspace.call('workunit.verify');
  expect(follow(workspace, { cli: interlock.message.split('aside: ')[1] }).status).toBe(0);
  await workspace.ok('workunit.verify');
  await workspace.ok('workspace.publish');
  expect(repo.read('web/page.js')).toBe('page');
});

test('a push goes where git push would, and tells of a conflict with the fetched target', async () => {
  const { repo, remote } = pushedProject();
  const [fork, other] = [bareRemote(repo, 'fork'), bareRemote(repo, 'other')];
  const workspace = (await startUnit(repo)).write({ note: 'mine' });
  repo.commit({ note: 'theirs' });
  repo.git('push', '-q');
  repo.git('config', 'remote.pushDefault', 'fork');
  for (const op of ['repo.status', 'workunit.verify', 'workspace.publish'])
    expect(codes(await workspace.call(op))).toContain('merge_conflict');
  repo.git('config', `branch.${workspace.branch}.pushRemote`, other.path);
  await workspace.ok('workspace.publish');
  const hasBranch = (place) => place.git('branch', '--list', 'gov/*') !== '';
  expect([remote, fork, other].map(hasBranch)).toEqual([false, true, true]);
});

test('a remote that lacks the target gets its history only when asked', async () => {
  const { repo } = pushedProject();
  repo.git('remote', 'remove', 'origin');
  const empty = bareRemote(repo, 'origin');
  const workspace = await verifiedUnit(repo);
  const { next } = await publish(workspace);
  expect(empty.git('for-each-ref')).toBe('');
  expect((await follow(workspace, next[0])).data.workunit.status).toBe('published');
});

describe('hooks', () => {
  test('in an ignored folder see the whole change, every message and the push', async () => {
    const { repo } = pushedProject({ '.gitignore': '.hooks/\n' });
    repo.git('config', 'core.hooksPath', '.hooks');
    writeScript(repo, '.hooks/pre-commit', '! git diff --cached | grep "^+debugger"');
    writeScript(repo, '.hooks/commit-msg', 'grep -q "^Round" "$1"');
    writeScript(repo, '.hooks/pre-push', 'echo no pushes; false');
    const workspace = await startUnit(repo);
    workspace.commit({ 'a.js': 'debugger' });
    await workspace.ok('workunit.verify');
    expect((await publish(workspace)).interlock.message).toContain('pre-commit hook');
    await workspace.write({ 'a.js': '' }).ok('workunit.verify');
    const { interlock, next } = await publish(workspace);
    expect(interlock.message).toContain('commit-msg hook');
    expect((await follow(workspace, next[0])).interlock.message).toContain('no pushes');
  });

  test("run on the queue's merge, and cannot hide a landing by adding to it", async () => {
    const repo = makeLintedProject();
    const workspace = await verifiedUnit(repo);
    repo.commit({ theirs: '' });
    writeScript(repo, '.git/hooks/pre-merge-commit', 'rm "$0"; false');
    writeScript(repo, '.git/hooks/commit-msg', 'grep -q "^Round" "$1"');
    writeScript(repo, '.git/hooks/post-merge', 'git commit -qn --allow-empty -m Changelog');
    expect((await publish(workspace)).interlock.message).toContain('pre-merge-commit');
    expect((await workspace.ok('workspace.publish')).commit).toBe(repo.git('rev-parse', 'main^'));
  });
});
