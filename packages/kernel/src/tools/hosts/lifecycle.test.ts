import { makeFolder } from '#test/folder';
import { follow, greenChange, makeProject, redChange, startUnit } from '#test/project';

test('a stop is sent back three times, and only while there are changes', async () => {
  const workspace = await startUnit(makeProject());
  const stop = async (session = 'one') => (await workspace.call('host.on_stop', { session })).ok;
  expect(await stop()).toBe(true);
  workspace.write(greenChange);
  expect([await stop(), await stop(), await stop(), await stop(), await stop()]).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
  expect(await stop('two')).toBe(false);
});

test('a failed verdict does not let the agent stop, and a block does', async () => {
  const workspace = (await startUnit(makeProject())).write(redChange);
  await workspace.call('workunit.verify');
  const { interlock, next } = await workspace.call('host.on_stop');
  expect(interlock.message).toContain('failed');
  await workspace.ok(next[1].op, { ...next[1].params, reason: 'Is the test right?' });
  await workspace.ok('host.on_stop');
});

test('after a compaction the agent gets its intent, handoff and memories in under 2 KB', async () => {
  const acceptance = Array.from(
    { length: 40 },
    (_, index) => `Le total ${index} est arrondi à deux décimales près`,
  );
  const workspace = (await startUnit(makeProject(), { acceptance })).write(greenChange);
  await workspace.ok('memory.add', { type: 'lesson', title: 'Round totals in cents' });
  expect(await workspace.ok('host.before_compact')).toEqual({ workunitId: workspace.id });
  const { text } = await workspace.ok('host.on_start');
  for (const part of [workspace.path, acceptance[0], 'Written by', 'Round totals in cents'])
    expect(text).toContain(part);
  expect(Buffer.byteLength(text)).toBeLessThan(2048);
});

test('with no unit, or no repository, there is nothing to say', async () => {
  for (const folder of [makeProject().write(greenChange), makeFolder()]) {
    expect(await folder.ok('host.on_start')).toEqual({ text: '' });
    expect(await folder.ok('host.on_prompt', { prompt: 'Round the totals of the cart' })).toEqual({
      text: '',
    });
    expect(await folder.ok('host.before_compact')).toEqual({ workunitId: null });
    await folder.ok('host.on_stop');
  }
});

test('a conversation hears each thing once, until it is compacted', async () => {
  const repo = makeProject({
    '.claude/skills/pdf-forms/SKILL.md':
      '---\nname: pdf-forms\ndescription: Fill in PDF forms.\n---\nUse qpdf.\n',
  });
  await repo.ok('memory.add', { type: 'preference', title: 'No new dependencies', priority: 'critical' });
  const heard = async (session, afresh?) => [
    (await repo.ok('host.on_start', { session, afresh })).text,
    (await repo.ok('host.on_prompt', { session, prompt: 'Fill in this PDF form with pdf-forms' })).text,
  ];
  const all = [expect.stringContaining('No new dependencies'), expect.stringContaining('pdf-forms')];
  expect(await heard('one')).toEqual(all);
  expect(await heard('one')).toEqual(['', '']);
  expect(await heard('two')).toEqual(all);
  expect(await heard('one', true)).toEqual(all);
  await repo.ok('host.before_compact', { session: 'two' });
  expect(await heard('two')).toEqual(all);
});

test('a subagent is sent back only from where it has worked', async () => {
  const workspace = (await startUnit(makeProject())).write(greenChange);
  await workspace.ok('host.before_tool', { session: 'writer', writes: [{ path: 'src/total.js' }] });
  const stop = async (session) => (await workspace.call('host.on_stop', { session, isSubagent: true })).ok;
  expect([await stop('reader'), await stop('writer')]).toEqual([true, false]);
});

describe('outside a unit', () => {
  const session = 'one';
  const EDIT = { session, writes: [{ path: 'src/total.js' }] };
  const stop = async (repo) => (await repo.call('host.on_stop', { session })).interlock?.message;
  const clockTick = () => new Promise((resolve) => setTimeout(resolve, 50));

  test('an agent that edited is sent back until a check of its code passes', async () => {
    const repo = makeProject();
    await repo.ok('host.before_tool', EDIT);
    const { next } = await repo.write(redChange).call('host.on_stop', { session });
    await follow(repo, next[0]);
    expect(await stop(repo)).toContain('failed');
    expect(await stop(repo.write(greenChange))).toContain('not been checked');
    await repo.call('change.check');
    expect(await stop(repo)).toBeUndefined();
    expect(await stop(repo.write(redChange))).toBeUndefined();
  });

  test("a person's edits do not count, and a script's do, three times", async () => {
    const repo = makeProject({ '.gitignore': '*.log\n' }).write(redChange);
    await clockTick();
    await repo.ok('host.before_tool', { session, command: 'npm test > out.log' });
    expect(await stop(repo.write({ 'out.log': '' }))).toBeUndefined();
    await repo.ok('host.before_tool', { session, command: 'git status && cat src/total.js' });
    expect(await stop(repo.write({ 'notes.md': 'Mine' }))).toBeUndefined();
    await repo.ok('host.before_tool', { session, command: 'npm run format' });
    repo.write(greenChange);
    for (let times = 0; times < 3; times++) expect(await stop(repo)).toContain('not been checked');
    expect(await repo.call('host.on_stop', { session })).toMatchObject({
      ok: true,
      advisories: [{ code: 'unverified_changes' }],
    });
  });

  test("a person's edit after an interrupted turn does not count", async () => {
    const repo = makeProject();
    await repo.ok('host.before_tool', { session, command: 'npm test' });
    await repo.write(greenChange).ok('host.on_prompt', { session, prompt: 'Why was it slow?' });
    expect(await stop(repo)).toBeUndefined();
  });

  test('the policy can do without the check', async () => {
    const repo = makeProject({ '.gov/config.yaml': 'requireCheck: false\n' });
    await repo.ok('host.before_tool', EDIT);
    expect(await stop(repo.write(greenChange))).toBeUndefined();
  });
});

test("a subagent is held to its parent's unit, and answers for it once it has written there", async () => {
  const repo = makeProject();
  const workspace = (await startUnit(repo)).write(greenChange);
  const writes = (folder) => [{ path: `${folder.path}/src/total.js` }];
  // The parent has gone into the workspace, and leaves it again before it delegates.
  await workspace.ok('host.before_tool', { session: 'one', writes: writes(workspace) });
  const sub = { session: 'one-sub', parent: 'one' };
  const denial = async (call) =>
    (await repo.call('host.before_tool', { ...sub, ...call })).interlock?.message;
  const mayStop = async () =>
    (await repo.call('host.on_stop', { session: sub.session, isSubagent: true })).ok;
  expect(await denial({ writes: writes(repo) })).toContain('main checkout');
  expect(await denial({ command: 'git push -f' })).toContain('force-push');
  expect(await mayStop()).toBe(true);
  expect(await denial({ writes: writes(workspace) })).toBeUndefined();
  expect(await mayStop()).toBe(false);
});
