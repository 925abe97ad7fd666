import { rmSync } from 'node:fs';
import { makeRepo } from '#test/folder';
import { runGate, statusOf } from '#test/gates';
import { follow, makeLintedProject, startUnit, verifiedUnit } from '#test/project';
import { carryEvents, createUnit } from '#test/store';

/** The gate has this status, and no longer has once its first step is taken. */
async function expectMendable(repo, gate, status) {
  const report = await runGate(repo, gate);
  expect(report.status).toBe(status);
  await follow(repo, report.steps[0]);
  expect(await statusOf(repo, gate)).toMatch(/pass|skip/);
}

test('unit_evidence and stale_verdicts follow a verified unit', async () => {
  const repo = makeLintedProject();
  const workspace = await verifiedUnit(repo, { 'notes.txt': 'agreed' });
  await workspace.ok('evidence.attach', { path: 'notes.txt' });
  expect([await statusOf(repo, 'unit_evidence'), await statusOf(repo, 'stale_verdicts')]).toEqual([
    'pass',
    'pass',
  ]);
  workspace.write({ 'notes.txt': 'edited' });
  await expectMendable(repo, 'unit_evidence', 'warn');
  await expectMendable(repo, 'stale_verdicts', 'warn');
  repo.git('update-ref', '-d', `refs/gov-local/snapshots/${workspace.id}`);
  repo.git('prune');
  await expectMendable(repo, 'unit_evidence', 'fail');
});

test('dependency_cycles finds one that two clones made apart', async () => {
  const [here, there] = [makeRepo(), makeRepo()];
  const [a, b] = [await createUnit(here), await createUnit(here, 'Other')];
  await carryEvents(here, there);
  await here.ok('workunit.depend', { id: a.id, on: b.id });
  await there.ok('workunit.depend', { id: b.id, on: a.id });
  await carryEvents(there, here);
  await expectMendable(here, 'dependency_cycles', 'fail');
});

test('dangling_dependencies finds a unit that waits for an abandoned one', async () => {
  const repo = makeRepo();
  const { id } = await createUnit(repo);
  await createUnit(repo, 'Later', { dependsOn: [id] });
  expect(await statusOf(repo, 'dangling_dependencies')).toBe('pass');
  await repo.ok('workunit.abandon', { id, reason: 'Not needed' });
  await expectMendable(repo, 'dangling_dependencies', 'warn');
});

test('expired_leases finds a claim whose holder has gone', async () => {
  let now = Date.now();
  const repo = makeRepo(undefined, { now: () => now });
  await repo.ok('workunit.claim', { id: (await createUnit(repo)).id });
  expect(await statusOf(repo, 'expired_leases')).toBe('pass');
  now += 31 * 60_000;
  await expectMendable(repo, 'expired_leases', 'warn');
});

test('orphaned_worktrees finds a lost worktree, and one that outlived its unit', async () => {
  const repo = makeLintedProject();
  const workspace = await startUnit(repo);
  rmSync(workspace.path, { recursive: true });
  await expectMendable(repo, 'orphaned_worktrees', 'warn');
  await workspace.ok('workunit.abandon', { reason: 'Not needed' });
  await expectMendable(repo, 'orphaned_worktrees', 'warn');
});

test('orphaned_worktrees gives the worktree of a landed unit a day', async () => {
  let aheadMs = 0;
  const repo = makeLintedProject({}, { now: () => Date.now() + aheadMs });
  await (await verifiedUnit(repo)).ok('workspace.publish');
  expect(await statusOf(repo, 'orphaned_worktrees')).toBe('pass');
  aheadMs = 25 * 3_600_000;
  await expectMendable(repo, 'orphaned_worktrees', 'warn');
});

test('branch_names and protected_branch_work find work that has left its place', async () => {
  const repo = makeLintedProject();
  const workspace = await startUnit(repo);
  expect([await statusOf(repo, 'branch_names'), await statusOf(repo, 'protected_branch_work')]).toEqual([
    'pass',
    'pass',
  ]);
  workspace.git('switch', '-qc', 'other');
  await expectMendable(repo, 'branch_names', 'warn');
  workspace.git('switch', '-qc', 'release/1');
  await expectMendable(repo, 'protected_branch_work', 'fail');
  repo.write({ 'src/total.js': '' }).git('branch', 'gov/0123456789-lost');
  expect([await statusOf(repo, 'branch_names'), await statusOf(repo, 'protected_branch_work')]).toEqual([
    'warn',
    'warn',
  ]);
});
