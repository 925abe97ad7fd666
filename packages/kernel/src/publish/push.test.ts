import { makeFolder } from '../../../../test/support/folder';
import {
  follow,
  greenChange,
  makeLintedProject,
  verifiedUnit,
  writeScript,
} from '../../../../test/support/project';
import { person } from '../../../../test/support/review';

const ADDRESS = 'https://forge.invalid/shop/pull/7';
const WORKING_GH = `
for last; do :; done
if [ "$2" = view ]; then exec cat "$0.body"; fi
if [ "$2" = edit ]; then exec cp "\${last#*=}" "$0.body"; fi
if [ -f "$0.args" ]; then printf 'a pull request for branch "x" already exists:\\n${ADDRESS}\\n' >&2; exit 1; fi
printf '%s\\n' "$@" > "$0.args"; cp "\${last#*=}" "$0.body"; echo ${ADDRESS}`;

async function withRemote(gh = WORKING_GH) {
  const [remote, tools] = [makeFolder(), makeFolder()];
  remote.git('init', '-q', '--bare');
  writeScript(tools, 'gh', gh);
  const repo = makeLintedProject({}, { env: { PATH: `${tools.path}:${process.env.PATH}` } });
  repo.git('remote', 'add', 'origin', remote.path);
  repo.git('push', '-q', 'origin', 'main');
  const workspace = await verifiedUnit(repo, greenChange, { title: "-x 'Round' $(totals)" });
  return { remote, tools, repo, workspace };
}

test('with a remote, publish pushes the branch and opens a pull request, and more work can follow', async () => {
  const { remote, tools, repo, workspace } = await withRemote();
  const first = await workspace.ok('workspace.publish');
  expect(first).toMatchObject({ mode: 'push', pullRequest: ADDRESS, workunit: { status: 'published' } });
  expect(tools.read('gh.args')).toContain(
    `--head=${workspace.branch}\n--base=main\n--title=-x 'Round' $(totals)\n`,
  );
  expect((await workspace.call('workspace.publish')).receipt).toBeNull();
  await workspace.write({ 'more.txt': '' }).ok('workunit.verify');
  const second = await workspace.ok('workspace.publish');
  expect(second.pullRequest).toBe(ADDRESS);
  expect(remote.git('rev-parse', workspace.branch, `${workspace.branch}^`)).toBe(
    `${second.commit}\n${first.commit}`,
  );
  expect(repo.git('rev-list', '--count', 'main')).toBe('1');
  expect((await repo.ok('attest.show', { commit: second.commit })).manifest.tree).toBe(second.tree);
});

test('without gh it says how to open one, and it never forces a push', async () => {
  const { remote, repo, workspace } = await withRemote('exit 127');
  repo.git('switch', '-qc', 'theirs');
  const theirs = repo.commit({ 'theirs.txt': '' });
  repo.git('push', '-q', 'origin', `theirs:${workspace.branch}`);
  const refused = await workspace.call('workspace.publish');
  expect(refused.interlock.code).toBe('push_rejected');
  expect(remote.git('rev-parse', workspace.branch)).toBe(theirs);
  follow(workspace, refused.next[0]);
  await follow(workspace, refused.next[1]);
  const { data, advisories } = await workspace.call('workspace.publish');
  expect(data.pullRequest).toBeNull();
  expect(advisories[0].message).toContain('gh is not installed');
});

test('a remote that is unknown or gone is named, and the change can land here instead', async () => {
  const { remote, repo, workspace } = await withRemote();
  expect((await workspace.call('workspace.publish', { remote: 'orign' })).interlock.message).toContain(
    'origin',
  );
  repo.git('remote', 'set-url', 'origin', `${remote.path}/gone`);
  const refused = await workspace.call('workspace.publish');
  expect(refused.interlock.code).toBe('remote_unavailable');
  expect((await follow(workspace, refused.next[1])).data.workunit.status).toBe('landed');
});

test('a change that needs review is pushed with its findings on top, and is marked as nothing', async () => {
  const { remote, tools, repo, workspace } = await withRemote();
  await workspace
    .write({ '.gov/config.yaml': `# A note\n${repo.read('.gov/config.yaml')}` })
    .call('workunit.verify');
  expect((await workspace.call('workspace.publish', { forReview: true, mode: 'land' })).interlock.code).toBe(
    'invalid_input',
  );
  const refused = await workspace.call('workspace.publish');
  const { data, receipt } = await follow(workspace, refused.next[1]);
  expect(data).toMatchObject({ pullRequest: ADDRESS, workunit: { status: 'needs_review' } });
  expect(receipt).toBeNull();
  expect(remote.git('log', '-1', '--format=%H %(trailers)', workspace.branch)).toBe(
    `${data.commit} Gov-Unit: ${workspace.id}`,
  );
  expect(tools.read('gh.body')).toMatch(/^## gov: needs review\n\n### `policy_changed`/);

  tools.write({ 'gh.body': `${tools.read('gh.body')}\nWords of a reviewer` });
  await workspace.ok('review.approve', {}, person());
  expect((await workspace.ok('workspace.publish')).workunit.status).toBe('published');
  expect(tools.read('gh.body')).toMatch(/^## gov: verified[\s\S]*Words of a reviewer$/);
  expect(tools.read('gh.body')).not.toContain('needs review');
});
