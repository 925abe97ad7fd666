import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { follow } from '#test/project';
import { makeSkillFolder, skillFiles, skillText } from '#test/skills';

const SKILLS = {
  pdf: 'Fill in, merge and split PDF files, and fix their text line by line.',
  pptx: 'Create and edit presentations, with slides and speaker notes.',
  docx: 'Edit Word documents with tracked changes. Do NOT use for invoices or watermarks.',
  'thanks-io-automation': 'Automate Thanks.io tasks, such as sending postcards.',
  'golang-testing': 'Write table-driven tests, mocks and benchmarks in Go.',
  'python-testing': 'Write parametrized tests, mocks and fixtures in Python.',
};
const MERGE = 'merge these two PDF files';
const withSkills = (files = {}) => makeSkillFolder({ ...skillFiles(SKILLS), ...files });
const routeIn = async (folder, task) => (await folder.call('skill.route', { task })).data;

describe('route', () => {
  test.each([
    [MERGE, 'pdf'],
    ['make me a powerpoint about Q3', 'pptx'],
    ['add mocks to the tests of our Go service', 'golang-testing'],
    ['add mocks to the pytest tests', 'python-testing'],
    [`I have a meeting with my boss soon. Please ${MERGE}.`, 'pdf'],
    ['/docx tidy this up', 'docx'],
    ['use the pptx skill on this PDF', 'pptx'],
    ["don't use the pptx skill, merge these PDF files", 'pdf'],
    ['fix the typo on line 12', null],
    ['thanks, that works', null],
    ['add watermarks to the invoices', null],
    ['', null],
    ['"; drop table postings; -- constructor __proto__ 🙂', null],
  ])('%j selects %s', async (task, skill) => {
    expect((await routeIn(withSkills(), task)).selected).toBe(skill);
  });

  test('silence exits 2, and still lists the candidates and a way on', async () => {
    const folder = withSkills();
    const { interlock, data, next } = await folder.call('skill.route', { task: 'fix the typo on line 12' });
    expect([interlock.code, data.candidates[0].name]).toEqual(['no_confident_route', 'pdf']);
    expect((await follow(folder, next[0])).data.total).toBe(6);
    expect(folder.gov(['skill', 'route', 'fix the typo on line 12']).status).toBe(2);
  });

  test('the body tells near relatives apart, and finds no skill by itself', async () => {
    const skill = (name, body) => ({
      [`.claude/skills/${name}/SKILL.md`]: skillText(name, 'Write components and their stores.', body),
    });
    const folder = withSkills({
      ...skill('alpha', 'Keep state in Redux.'),
      ...skill('beta', 'Keep state in Pinia.'),
    });
    expect((await routeIn(folder, 'give this component a Pinia store')).selected).toBe('beta');
    expect((await routeIn(folder, 'give this component a Redux store')).selected).toBe('alpha');
    expect((await routeIn(folder, 'Pinia')).candidates).toEqual([]);
  });

  test('confidence owes nothing to the other skills', async () => {
    const alone = await routeIn(makeSkillFolder(skillFiles({ pdf: SKILLS.pdf })), MERGE);
    expect((await routeIn(withSkills(), MERGE)).candidates[0].confidence).toBe(
      alone.candidates[0].confidence,
    );
  });

  test.each(['lifecycle: deprecated\n', 'disable-model-invocation: true\n'])(
    '%j is not routed',
    async (line) => {
      const folder = withSkills({ '.claude/skills/pdf/SKILL.md': skillText('pdf', SKILLS.pdf, '', line) });
      expect((await routeIn(folder, MERGE)).selected).toBeNull();
    },
  );

  test('precedence holds under its words, ends in a circle, and makes no route of its own', async () => {
    const rule = (prefer, over) =>
      `[[routing.precedence]]\nprefer = "${prefer}"\nover = "${over}"\nwhen = ["scan"]\nreason = "It has OCR."\n`;
    const folder = withSkills({
      ...skillFiles({ scanner: 'Reads and merges PDF files that hold only pictures.' }),
      'capsule.toml': rule('scanner', 'pdf') + rule('pdf', 'scanner'),
    });
    expect((await routeIn(folder, `${MERGE} from Scandinavia`)).selected).toBe('pdf');
    expect(await routeIn(folder, `${MERGE} of scans`)).toMatchObject({
      selected: 'scanner',
      runnerUp: 'pdf',
      reason: 'A rule prefers it to pdf: It has OCR.',
    });
    expect((await routeIn(folder, 'scan line 12')).selected).toBeNull();
  });

  test('the config sets the confidence needed, intents and domains', async () => {
    const config = `skills:
  minConfidence: 1
  intents: [{ name: combine, keywords: [merge] }]
  domains: [{ name: paper, keywords: [pdf] }]\n`;
    const route = await routeIn(withSkills({ '.gov/config.yaml': config }), MERGE);
    expect(route).toMatchObject({ selected: null, intent: 'combine', domain: 'paper' });
    expect(await routeIn(withSkills(), 'write mocks for testing')).toMatchObject({
      intent: 'create',
      domain: 'testing',
    });
  });
});

describe('the index', () => {
  test('counts only content that changed', async () => {
    const folder = withSkills();
    expect((await folder.ok('skill.index')).changed).toBe(6);
    folder.write(skillFiles({ pdf: SKILLS.pdf, pptx: 'Slides.' }));
    expect((await folder.ok('skill.index')).changed).toBe(1);
  });

  test.each([0, 310])('follows added, edited and deleted skills among %i others', async (others) => {
    const padding = Array.from({ length: others }, (_, number) => [`other-${number}`, 'Unrelated.']);
    const folder = withSkills(skillFiles(Object.fromEntries(padding)));
    const task = 'knit a wool scarf';
    expect((await routeIn(folder, task)).selected).toBeNull();
    folder.write(skillFiles({ yarn: 'Knit a scarf from wool.' }));
    expect((await routeIn(folder, task)).selected).toBe('yarn');
    folder.write(skillFiles({ yarn: 'Install packages.' }));
    expect((await routeIn(folder, task)).selected).toBeNull();
    folder.write({ '.claude/skills/pdf/SKILL.md': null });
    expect((await routeIn(folder, MERGE)).selected).toBeNull();
  });

  test('is made again when damaged', async () => {
    const folder = withSkills();
    await folder.ok('skill.index');
    const cache = join(folder.env.XDG_CACHE_HOME, 'gov/search');
    for (const name of readdirSync(cache)) writeFileSync(join(cache, name), 'no database');
    expect((await routeIn(folder, MERGE)).selected).toBe('pdf');
  });
});

describe('brief', () => {
  test('names the skill and its file', async () => {
    const { text, path } = await withSkills().ok('skill.brief', { task: MERGE });
    expect(text).toMatch(/^Skill for this task: pdf\n/);
    expect(text).toContain(`Read ${path}`);
  });

  test('is empty with no confident route, and prints nothing with no skills', async () => {
    const silence = { selected: null, path: null, text: '' };
    expect(await withSkills().ok('skill.brief', { task: 'thanks, that works' })).toEqual(silence);
    expect(makeSkillFolder().gov(['skill', 'brief', MERGE])).toEqual({ status: 0, stdout: '', stderr: '' });
  });

  test('needs a task or a skill', async () => {
    expect((await withSkills().call('skill.brief')).interlock.code).toBe('invalid_input');
  });
});
