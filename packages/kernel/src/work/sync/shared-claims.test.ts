import { advisoryCodes, makeRemote } from '#test/clones';
import { follow, startUnit, verifiedUnit } from '#test/project';
import { oneProof } from '#test/proofs';
import { createUnit, stateHash } from '#test/store';

const MINUTE_MS = 60_000;

async function sharedUnit(names, files = {}) {
  const remote = makeRemote(files);
  const clones = await remote.synced(...names);
  const { id } = await createUnit(clones[0]);
  for (const clone of clones) await clone.ok('sync.run');
  return { remote, clones, id };
}

const claimRefusal = async (clone, id) => (await clone.call('workunit.claim', { id })).interlock?.code;

test.each(['workunit.claim', 'workunit.start'])(
  'of clones that race to %s, one wins and the rest learn who',
  async (op) => {
    const { remote, clones, id } = await sharedUnit(['a', 'b', 'c', 'd', 'e']);
    for (const round of ['free', 'lapsed']) {
      const replies = await Promise.all(clones.map((clone) => clone.call(op, { id })));
      const winners = replies.filter((reply) => reply.ok);
      expect(winners).toHaveLength(1);
      expect(advisoryCodes(winners[0]).includes('claim_taken_over')).toBe(round === 'lapsed');
      const message = expect.stringMatching(`^${winners[0].data.workunit.claim.actor} has held`);
      for (const reply of replies.filter(({ ok }) => !ok))
        expect(reply.interlock).toEqual({ code: 'already_claimed', message });
      remote.clock.aheadMs += 31 * MINUTE_MS;
    }
    expect((await clones[0].ok('store.log', { type: 'workunit.claimed' })).total).toBe(2);
  },
);

test('a release, an abandonment and a landing reach other clones with no sync', async () => {
  const {
    clones: [a, b],
    id,
  } = await sharedUnit(['a', 'b']);
  await (await startUnit(a, { id })).ok('workunit.release');
  const { claimToken } = await b.ok('workunit.claim', { id });
  await b.ok('workunit.abandon', { id, claimToken });
  expect(await claimRefusal(a, id)).toBe('workunit_closed');

  const workspace = await verifiedUnit(a);
  expect(await claimRefusal(b, workspace.id)).toBe('already_claimed');
  await workspace.ok('workspace.publish', { mode: 'land' });
  expect(await claimRefusal(b, workspace.id)).toBe('workunit_closed');
});

test('a live holder keeps its claim, and one that was taken over cannot publish', async () => {
  const {
    remote,
    clones: [a, b],
    id,
  } = await sharedUnit(['a', 'b']);
  const workspace = await verifiedUnit(a, undefined, { id });
  remote.clock.aheadMs += 20 * MINUTE_MS;
  await workspace.ok('sync.run');
  remote.clock.aheadMs += 20 * MINUTE_MS;
  expect(await claimRefusal(b, id)).toBe('already_claimed');

  remote.clock.aheadMs += 20 * MINUTE_MS;
  await b.ok('workunit.claim', { id });
  const publish = async () => (await workspace.call('workspace.publish', { mode: 'land' })).interlock.code;
  expect(await remote.whileDown(publish)).toBe('remote_unavailable');
  expect(await publish()).toBe('claim_required');
  expect(await workspace.call('repo.status')).toMatchObject({
    advisories: [{ message: expect.stringContaining(`b has taken ${id} over`) }],
    next: [{ op: 'obligation.ready' }],
  });
  expect((await a.ok('sync.run')).lostClaims).toEqual([
    { id, message: expect.stringContaining('b took it over') },
  ]);
});

test('a long verify renews the lease at the remote while it runs', async () => {
  const config = JSON.stringify(oneProof('until [ -e "$GO_FILE" ]; do sleep 0.05; done', { kind: 'other' }));
  const {
    remote,
    clones: [a, b],
    id,
  } = await sharedUnit(['a', 'b'], { '.gov/config.yaml': config });
  const { path } = (await startUnit(a, { id })).write({ 'notes.txt': 'new' });
  remote.clock.aheadMs += 20 * MINUTE_MS;
  const before = remote.git('for-each-ref', 'refs/gov');
  const verifying = a.at(path, { GO_FILE: `${remote.path}/go` }).call('workunit.verify');
  for (let wait = 0; wait < 300 && remote.git('for-each-ref', 'refs/gov') === before; wait++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  remote.clock.aheadMs += 20 * MINUTE_MS;
  const refusal = await claimRefusal(b, id);
  remote.write({ go: '' });
  await verifying;
  expect(refusal).toBe('already_claimed');
});

test('without the remote a claim must be made offline, and its loser is told once', async () => {
  const { remote, clones, id } = await sharedUnit(['a', 'b']);
  await remote.whileDown(async () => {
    expect(clones[0].gov(['start', 'New work', '--accept', 'It works']).status).toBe(4);
    for (const clone of clones) {
      const refused = await clone.call('workunit.claim', { id });
      expect(refused.interlock.code).toBe('remote_unavailable');
      expect(advisoryCodes(await follow(clone, refused.next[0]))).toEqual(['claimed_offline']);
    }
  });
  const told = [];
  for (const clone of [...clones, ...clones, ...clones]) {
    if ((await clone.ok('sync.run')).lostClaims.length > 0) told.push(clone.env.GOV_ACTOR);
  }
  const { actor } = (await clones[0].ok('workunit.get', { id })).workunit.claim;
  expect(told).toEqual([actor === 'a' ? 'b' : 'a']);
  expect(await stateHash(clones[0])).toBe(await stateHash(clones[1]));
});

test('two clones that hold one unit are each told before they publish', async () => {
  const { remote, clones, id } = await sharedUnit(['a', 'b']);
  const land = async (workspace) => (await workspace.call('workspace.publish', { mode: 'land' })).interlock;
  const workspaces = [];
  await remote.whileDown(async () => {
    for (const clone of clones) workspaces.push(await verifiedUnit(clone, undefined, { id, offline: true }));
    expect((await land(workspaces[0])).message).toContain('never reached the remote');
  });
  for (const clone of clones) await clone.ok('sync.run');
  const told = [await land(workspaces[0]), await land(workspaces[1])];
  expect(told.map(({ message }) => message[0])).toEqual(['b', 'a']);
  const refusals = [await land(workspaces[0]), await land(workspaces[1])];
  expect(refusals.filter((refusal) => refusal === null)).toHaveLength(1);
});

test('reads, create and a stopped clone need no remote, and a release says that it stayed here', async () => {
  const {
    remote,
    clones: [a],
    id,
  } = await sharedUnit(['a']);
  const workspace = await startUnit(a, { id });
  await remote.whileDown(async () => {
    expect((await workspace.call('workunit.get')).advisories).toEqual([]);
    expect((await workspace.call('workunit.create', { title: 'More' })).advisories).toEqual([]);
    await workspace.ok('workunit.start');
    expect(advisoryCodes(await workspace.call('workunit.release'))).toEqual(['not_synced']);
    await a.ok('sync.run', { stop: true });
    await a.ok('workunit.claim', { id });
  });
});

test('next takes a unit that another clone recorded, and a hand-over frees it at once', async () => {
  const [a, b] = await makeRemote().synced('a', 'b');
  const { id } = await createUnit(a);
  await a.ok('sync.run');
  const { workunit, claimToken } = await b.ok('workunit.next');
  expect(workunit.id).toBe(id);
  await b.ok('handoff.compact', { id, claimToken, to: 'a' });
  await a.ok('workunit.claim', { id });
});

test('a holder who has pushed keeps the claim for as long as it is seen', async () => {
  const { remote, clones, id } = await sharedUnit(['a', 'b']);
  const workspace = await verifiedUnit(clones[0], undefined, { id });
  await workspace.ok('workspace.publish');
  remote.clock.aheadMs += 20 * MINUTE_MS;
  await workspace.ok('sync.run');
  remote.clock.aheadMs += 20 * MINUTE_MS;
  expect(await claimRefusal(clones[1], id)).toBe('already_claimed');
});

test("a start says so when a dependency's landing has arrived before its code", async () => {
  const { clones, id } = await sharedUnit(['a', 'b']);
  const [a, b] = clones;
  const workspace = await verifiedUnit(a, undefined, { id });
  await workspace.ok('workspace.publish');
  a.git('merge', '-q', '--squash', workspace.branch);
  a.commit({ 'other.txt': '' }, 'Squashed');
  a.git('push', '-q', 'origin', 'main', `:${workspace.branch}`);
  expect(advisoryCodes(await workspace.call('workspace.publish'))).toEqual(['already_landed']);
  await a.ok('sync.run');

  const start = () => b.call('workunit.start', { title: 'Later', acceptance: ['It works'], dependsOn: [id] });
  expect(advisoryCodes(await start())).toEqual(['dependency_not_fetched']);
  b.git('fetch', '-q');
  expect(advisoryCodes(await start())).toEqual([]);
});
