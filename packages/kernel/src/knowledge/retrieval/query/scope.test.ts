import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { contextOf } from '#test/context';
import { makeFolder, makeRepo } from '#test/folder';
import { makeProject, startUnit } from '#test/project';
import { effectiveRules } from '../../constitution/rules';
import { briefingFor } from '../briefing';
import { USUAL_EFFORT } from '../effort';
import { scopeWithMemories } from './scope';

const own = ({ fragments }) => fragments.filter(({ authority }) => authority !== 'constitution');
const pathsFor = async (repo, query, params = {}) =>
  own(await repo.ok('context.scope', { query, limit: 20, ...params })).map(({ path }) => path);

test('a question in other words finds its section, with the line and the reasons', async () => {
  const repo = makeRepo({
    'docs/shop.md':
      '# Shop\n\n## Coupons\n\n```sh\n# not a heading\n```\n\n## Removing invoices\n\nCall `voidInvoice`.\n',
  });
  const scope = await repo.ok('context.scope', { query: 'how do I delete an invoice?' });
  expect(scope.fragments[0]).toMatchObject({
    path: 'docs/shop.md',
    heading: 'Removing invoices',
    line: 9,
    why: ['heading has invoice', 'has other words for delete'],
  });
  expect(await repo.ok('context.scope', { query: 'how do I delete an invoice?' })).toEqual(scope);
  expect(
    (await repo.ok('context.scope', { query: 'bake sourdough bread at high altitude' })).fragments,
  ).toEqual([]);
});

test('a phrase finds what its words alone do not', async () => {
  const repo = makeRepo({
    'docs/a.md': '# Disabling\n\nOf the walrus.',
    'docs/b.md': '# Enabling\n\nOf the walrus.',
  });
  expect((await pathsFor(repo, 'turn on the walrus'))[0]).toBe('docs/b.md');
  expect((await pathsFor(repo, 'turn off the walrus'))[0]).toBe('docs/a.md');
  expect((await pathsFor(repo, 'switch the walrus on'))[0]).toBe('docs/b.md');
});

test("the project's own words go first, and a few shipped rules follow", async () => {
  const repo = makeRepo({
    'docs/push.md': '# Force-push\n\nForce-push a branch whenever you like.',
    'docs/clock.md': '# Faking the clock in a test\n\nCall `freezeClock` in the test.',
  });
  const first = async (query) => (await repo.ok('context.scope', { query })).fragments[0];
  const { fragments } = await repo.ok('context.scope', { query: 'force-push a branch' });
  expect(fragments.map(({ authority }) => authority).join()).toMatch(/^docs(,constitution){1,2}$/);
  expect(await first('stub the clock in a test')).toMatchObject({ path: 'docs/clock.md' });
});

test('scripts and detected proofs say how to build, test and lint', async () => {
  const repo = makeRepo({
    'package.json': '{ "scripts": { "lint": "eslint ." } }',
    'pnpm-lock.yaml': '',
    Makefile: 'CC := cc\nbuild: deps\n\t@echo Building\n\t@cc main.c\n',
    'pyproject.toml': '[tool.mypy]\n',
    'tox.ini': '[testenv:format]\n',
    'go.mod': 'module shop\n',
    'shop_test.go': 'package shop\n',
  });
  const answer = async (query) =>
    own(await repo.ok('context.scope', { query, limit: 3 }))
      .map(({ text }) => text)
      .join('\n');
  expect(await answer('how do I lint?')).toContain('`pnpm run lint` runs `eslint .`');
  expect(await answer('how do I build this?')).toContain('`make build` runs `cc main.c`');
  expect(await answer('how do I run the tests?')).toContain('go test');
  expect(await answer('how do I check the types?')).toContain('mypy');
  expect(await answer('how do I format the code?')).toContain('tox -e format');
});

test('an edited, new, ignored or deleted document shows in the next call', async () => {
  const repo = makeRepo({ 'docs/a.md': 'walrus', '.gitignore': '*.log\n' });
  mkdirSync(join(repo.path, 'docs/empty'));
  await new Promise((settled) => setTimeout(settled, 50));
  expect(await pathsFor(repo, 'walrus')).toEqual(['docs/a.md']);
  expect(await pathsFor(repo.write({ 'docs/a.md': 'badger' }), 'walrus')).toEqual([]);
  expect(await pathsFor(repo.write({ 'docs/empty/b.md': 'walrus' }), 'walrus')).toEqual(['docs/empty/b.md']);
  expect(await pathsFor(repo.write({ '.gitignore': 'b.md\n' }), 'walrus')).toEqual([]);
  expect(await pathsFor(repo.write({ 'docs/a.md': null }), 'badger')).toEqual([]);
});

test('each worktree sees its own files, and nobody sees dependencies', async () => {
  const repo = makeProject({ 'node_modules/x/README.md': 'walrus', 'vendor/y/docs/a.md': 'walrus' });
  const workspace = (await startUnit(repo)).write({ 'docs/new.md': 'walrus' });
  expect(await pathsFor(workspace, 'walrus')).toEqual(['docs/new.md']);
  expect(await pathsFor(repo, 'walrus')).toEqual([]);
});

test("a new worktree starts from another's index, and still answers from its own files", async () => {
  const repo = makeRepo({ 'docs/a.md': '# A\nwalrus', 'docs/b.md': '# B\nwalrus' });
  await pathsFor(repo.write({ 'docs/b.md': 'badger', 'docs/c.md': '# C\nwalrus' }), 'walrus');
  const path = join(makeFolder().path, 'other');
  repo.git('worktree', 'add', '-q', path);
  const scopeThere = (env) => repo.at(path, env).ok('context.scope', { query: 'walrus' });
  const seeded = await scopeThere({});
  expect(seeded.fragments.map((fragment) => fragment.path)).toEqual(['docs/a.md', 'docs/b.md']);
  expect(seeded).toEqual(await scopeThere({ XDG_CACHE_HOME: makeFolder().path }));
});

test('the policy adds and removes documents', async () => {
  const config = 'context: { include: ["wiki/**"], exclude: [docs/old] }\n';
  const repo = makeRepo({
    '.gov/config.yaml': config,
    'wiki/a.html': '<p>walrus</p>',
    'docs/old/a.md': 'a walrus',
  });
  expect(await pathsFor(repo, 'walrus')).toEqual(['wiki/a.html']);
});

test('a mark and CRLF are read; UTF-16, binary, huge and outside files are skipped by name', async () => {
  const repo = makeRepo({
    'docs/crlf.md': '\uFEFF# One\r\n\r\nwalrus\r\n',
    'docs/wide.md': Buffer.from('\uFEFF# Two\n\nwalrus', 'utf16le'),
    'docs/plain.txt': 'walrus',
    'docs/broken.md': '---\ntitle: [a\n---\nwalrus',
    'docs/binary.md': Buffer.from('walrus\0\0\x01'),
  }).write({ 'docs/huge.md': 'walrus '.repeat(1_600_000) });
  symlinkSync(
    join(makeFolder().write({ 'a.md': 'far walrus' }).path, 'a.md'),
    join(repo.path, 'docs/link.md'),
  );
  const scope = await repo.ok('context.scope', { query: 'walrus' });
  expect(scope.fragments.map(({ heading }) => heading).sort()).toEqual(['One', '[a', 'plain.txt']);
  expect(scope.skipped).toEqual([
    { path: 'docs/link.md', reason: 'a link out of the repository' },
    { path: 'docs/binary.md', reason: 'binary' },
    { path: 'docs/huge.md', reason: 'larger than 10 MiB' },
    { path: 'docs/wide.md', reason: 'not UTF-8: save it as UTF-8' },
  ]);
});

test('a call indexes only so much, the likeliest first, and never answers from an old text', async () => {
  const repo = makeRepo({ 'docs/a.md': 'seal', 'docs/b.md': 'orca', 'docs/c.md': 'walruses' });
  const effort = { ...USUAL_EFFORT, documentBytes: 1000 };
  const ask = async (query) => {
    const scope = await scopeWithMemories(contextOf(repo), { query, effort });
    return [own(scope).map(({ text }) => text), scope.unreadDocuments];
  };
  expect(await ask('walrus')).toEqual([['walruses'], 2]);
  expect(await ask('orca')).toEqual([['orca'], 1]);
  expect(await ask('seal')).toEqual([['seal'], undefined]);
  repo.write({ 'docs/a.md': 'tern', 'docs/b.md': 'skua', 'docs/c.md': 'walruses' });
  expect(await ask('orca')).toEqual([[], 1]);
  expect(await ask('skua')).toEqual([['skua'], undefined]);
});

test('a small budget cuts the best fragment and names what was left out', async () => {
  const repo = makeRepo({
    'docs/a.md': `# Walrus\n${'tusk '.repeat(200)}`,
    'docs/b.md': `# Walrus\n${'fin '.repeat(200)}`,
  });
  const scope = await repo.ok('context.scope', { query: 'walrus', budgetTokens: 50 });
  expect(scope.tokens).toBeLessThanOrEqual(50);
  expect(scope.fragments).toMatchObject([{ path: 'docs/a.md', truncated: true }]);
  expect(scope).toMatchObject({
    omitted: 1,
    runnersUp: [{ path: 'docs/b.md', heading: 'Walrus', reason: 'budget' }],
  });
});

test('touched paths and the op lift the documents about them', async () => {
  const repo = makeRepo({
    'a/README.md': 'walrus one',
    'b/README.md': 'walrus two',
    'c/README.md': 'walrus sync.run',
  });
  expect((await pathsFor(repo, 'walrus'))[0]).toBe('a/README.md');
  expect((await pathsFor(repo, 'walrus', { paths: ['b/x.ts'] }))[0]).toBe('b/README.md');
  expect((await pathsFor(repo, 'walrus', { op: 'sync.run' }))[0]).toBe('c/README.md');
});

test('on one subject the higher authority comes first', async () => {
  const repo = makeRepo({
    'docs/style.md': '# Indentation\n\nIndentation is tabs.',
    'AGENTS.md': '# Indentation\n\nUse two spaces, in every file.',
  });
  const [first, second] = own(await repo.ok('context.scope', { query: 'indentation' }));
  expect([first.path, second.path]).toEqual(['AGENTS.md', 'docs/style.md']);
  expect(first.why).toContain('outranks docs/style.md on the same subject');
});

test('the constitution is searched outside a repository too', async () => {
  const folder = makeFolder();
  const [{ id, heading }] = await (await effectiveRules(contextOf(folder))).load();
  const { fragments } = await folder.ok('context.scope', { query: heading });
  expect(fragments).toContainEqual(expect.objectContaining({ authority: 'constitution', rule: id }));
});

test('a briefing is about the unit, and is absent when it cannot be had', async () => {
  const repo = makeRepo({ 'docs/a.md': '# Walrus tusks\n\nThey are ivory.' });
  const unit = { id: 'u', intent: { title: 'Measure walrus tusks', acceptance: [], scope: [] } };
  expect((await briefingFor(contextOf(repo), unit)).fragments[0].path).toBe('docs/a.md');
  repo.commit({ '.gov/config.yaml': 'context: [' });
  expect(await briefingFor(contextOf(repo), unit)).toBeUndefined();
});

test('words that stand together beat those far apart, and release notes give way unless asked for', async () => {
  const repo = makeRepo({
    'docs/a.md': '# A\n\nwalrus ice sea cold north fish tide rock tusk',
    'docs/b.rst': 'B\n~~~\n\nice sea cold north fish tide rock tusk walrus',
    'docs/release-notes.md': '# C\n\ntusk walrus ice sea cold north fish tide',
  });
  expect((await pathsFor(repo, 'walrus tusk'))[0]).toBe('docs/b.rst');
  expect((await pathsFor(repo, 'walrus tusk release'))[0]).toBe('docs/release-notes.md');
});
