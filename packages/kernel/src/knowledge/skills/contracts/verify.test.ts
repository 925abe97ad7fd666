import { makeFolder, makeRepo } from '#test/folder';
import { follow, greenChange, makeLintedProject, startUnit } from '#test/project';
import { scratchFolder } from '#test/sandbox';
import { skillText } from '#test/skills';

const SKILL = '.claude/skills/style/SKILL.md';
const RULES = 'Never use `console.log`, use `log.info`.\n\nNever run `npm publish`.\n\nAlways be brief.';
const styleSkill = (rules = RULES) => ({
  [SKILL]: skillText('style', 'House style for logging. Use when adding log statements or a logger.', rules),
});
const ownHome = () => ({ env: { HOME: scratchFolder() } });
const styledRepo = (files = {}) => makeRepo({ ...styleSkill(), ...files }, ownHome());

async function places(repo, params = {}) {
  const { data } = await repo.call('skill.verify', { skill: 'style', ...params });
  return data.violations.map(({ path, line }) => `${path}:${line}`);
}

describe('skill.verify', () => {
  test('gives the file and line, in untracked files too, with exit 5 and the coverage', () => {
    const repo = styledRepo({ 'a.js': 'console.log(0);\none();\n' });
    repo.write({
      'a.js': 'console.log(0);\none();\nconsole.log(1);\n',
      'new é.js': '\r\nconsole.log(2)\r\n',
    });
    const { status, stdout } = repo.gov(['skill', 'verify', '--skill', 'style']);
    expect(status).toBe(5);
    expect(stdout.match(/^.*:\d+(?=:)/gm)).toEqual(['a.js:3', 'new é.js:2']);
    expect(stdout).toContain(
      'Coverage: 1 of 3 directives checked, 1 command ban left to a harness, 1 advisory.',
    );
    expect(repo.git('diff', '--cached')).toBe('');
  });

  test('reads what is staged, a range, a commit, a patch, or some paths', async () => {
    const repo = styledRepo();
    repo.commit({ 'committed.js': 'console.log(1)\n' });
    repo.write({ 'src/staged.js': '\nconsole.log(2)\n' }).git('add', '.');
    repo.write({ 'loose.js': 'console.log(3)\n', 'x.patch': `${repo.git('diff', '--cached')}\n` });
    expect(await places(repo, { staged: true })).toEqual(['src/staged.js:2']);
    expect(await places(repo, { ref: 'HEAD~1...HEAD' })).toEqual(['committed.js:1']);
    expect(await places(repo, { ref: 'HEAD~1' })).toHaveLength(3);
    expect(await places(repo, { diff: 'x.patch' })).toEqual(['src/staged.js:2']);
    expect(await places(repo, { paths: ['src'] })).toEqual(['src/staged.js:2']);
    const { stdout } = repo.gov(['skill', 'verify', '--skill', 'style', '--paths', 'src', 'loose.js']);
    expect(stdout).toContain('2 violations');
  });

  test('reads whole files when asked, which a patch cannot give', async () => {
    const repo = styledRepo({ 'a.js': 'one();\nconsole.log(1)\n', 'b.js': 'console.log(2)\n' });
    expect(await places(repo, { paths: ['a.js'] })).toEqual([]);
    expect(await places(repo, { paths: ['a.js'], whole: true })).toEqual(['a.js:2']);
    const { interlock } = await repo.call('skill.verify', { skill: 'style', diff: 'x.patch', whole: true });
    expect(interlock.code).toBe('invalid_input');
  });

  test('lets a moved line be, but not a copy of it', async () => {
    const repo = styledRepo({ 'a.js': 'console.log(1)\n', 'b.js': 'console.log(2)\n' });
    repo.write({
      'a.js': null,
      'moved.js': '  console.log(1)\n',
      'b.js': 'console.log(2)\nconsole.log(2)\n',
    });
    expect(await places(repo)).toEqual(['b.js:2']);
  });

  test('takes the skill that a task routes to, and never guesses', async () => {
    const repo = styledRepo();
    expect(
      (await repo.ok('skill.verify', { task: 'Add log statements in the house style for logging' })).skill,
    ).toBe('style');
    expect((await repo.call('skill.verify', { task: 'Bake bread' })).interlock.code).toBe(
      'no_confident_route',
    );
  });

  test('works before the first commit', async () => {
    const repo = makeFolder(ownHome()).write({ ...styleSkill(), 'a.js': 'console.log(1)' });
    repo.git('init', '-q');
    expect(await places(repo)).toEqual(['a.js:1']);
  });

  test('only warns of required text that is missing', async () => {
    const repo = styledRepo(styleSkill('Always use `log.info`.')).write({ 'a.js': 'one()' });
    expect(await repo.ok('skill.verify', { skill: 'style' })).toMatchObject({ missing: ['log.info'] });
  });

  test('never passes a change that it could not read', async () => {
    const repo = styledRepo({ 'cut.patch': '--- a/x.js\n+++ b/x.js\n@@ -1,2 +1,3 @@\n a\n' });
    for (const params of [{ diff: 'cut.patch' }, { diff: 'none.patch' }, { ref: '--output=x' }]) {
      const { interlock } = await repo.call('skill.verify', { skill: 'style', ...params });
      expect(interlock.code).toBe('unreadable_diff');
    }
    const { next } = await repo.call('skill.verify', { skill: 'style', staged: true, ref: 'HEAD..HEAD' });
    expect((await follow(repo, next[0])).ok).toBe(true);
  });
});

describe('a unit with a skill', () => {
  const logging = { 'src/debug.js': '\nconsole.log(1);\n' };
  const broken = [{ code: 'skill_contract', paths: ['src/debug.js'], line: 2 }];

  test('fails until it keeps the contract, even if it rewrites the skill', async () => {
    const unit = await startUnit(makeLintedProject(styleSkill(), ownHome()), { skill: 'style' });
    const { interlock, data } = await unit
      .write({ ...logging, ...styleSkill('Do as you like.') })
      .call('workunit.verify');
    expect(interlock.code).toBe('skill_contract');
    expect(data).toMatchObject({ verdict: 'failed', findings: broken });

    unit.write({ 'src/debug.js': 'log.info(1);\n', ...styleSkill() });
    const { coverage } = await unit.ok('workunit.verify');
    expect(coverage.checked).toContain('skill_contract');
    expect(coverage.unchecked).toContainEqual({
      check: 'skill_contract',
      reason: expect.stringMatching(/^2 of 3/),
    });
  });

  test('is held to a rule that the target gained after it started', async () => {
    const repo = makeLintedProject(styleSkill('Be brief.'), ownHome());
    const unit = await startUnit(repo, { skill: 'style' });
    repo.commit(styleSkill());
    expect((await unit.write(logging).call('workunit.verify')).data.findings).toMatchObject(broken);
  });

  test("is held to a skill in the user's folder, which the change cannot shadow", async () => {
    const repo = makeLintedProject({}, ownHome());
    repo.at(repo.env.HOME).write(styleSkill());
    const unit = (await startUnit(repo, { skill: 'style' })).write({
      ...logging,
      ...styleSkill('Anything goes.'),
    });
    expect((await unit.call('workunit.verify')).data.findings).toMatchObject(broken);
  });

  test('says so when the skill is nowhere', async () => {
    const unit = await startUnit(makeLintedProject({}, ownHome()), { skill: 'style' });
    const { coverage } = await unit.write(greenChange).ok('workunit.verify');
    expect(coverage.unchecked).toContainEqual({
      check: 'skill_contract',
      reason: expect.stringContaining('"style"'),
    });
  });
});

test("a skill's brief names its obligations", async () => {
  const { text } = await styledRepo().ok('skill.brief', { skill: 'style' });
  expect(text).toContain('Its contract: never write "console.log"; never run "npm publish".');
});
