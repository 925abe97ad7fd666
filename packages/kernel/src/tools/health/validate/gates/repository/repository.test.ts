import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from '#test/folder';
import { conflict, placesOf, runGate, statusOf } from '#test/gates';
import { follow } from '#test/project';
import { githubToken } from '#test/secrets';
import { createUnit } from '#test/store';

test("state_locations finds a store in the working tree, but not an application's own", async () => {
  const repo = makeRepo({ 'data/state.db': 'x' });
  expect(await statusOf(repo, 'state_locations')).toBe('pass');
  const moved = repo.at('.', { GOV_STATE_DIR: join(repo.path, 'state') });
  await createUnit(moved);
  expect(await placesOf(moved, 'state_locations')).toContain('fail state/state.db');
  expect(await placesOf(repo.write({ '.gov/state.db': 'x' }), 'state_locations')).toEqual([
    'fail .gov/state.db',
  ]);
});

test('ignore_rules finds what git sees and should not, and the reverse', async () => {
  const repo = makeRepo({ '.gov/config.yaml': 'carry: [.env]\n', '.gitignore': 'OVERRIDE.md\n' });
  repo.write({
    '.env': '',
    'node_modules/a/test/node_modules/b.js': '',
    '.gov/OVERRIDE.md': '',
    '.gov/generated/a.md': '',
  });
  expect(await placesOf(repo, 'ignore_rules')).toEqual([
    'fail .gov/OVERRIDE.md',
    'warn .gov/generated',
    'warn node_modules/',
    'warn .env',
  ]);
});

test('tracked_generated finds litter and ignored files, and its step untracks them', async () => {
  const repo = makeRepo({
    'a/__pycache__/x.pyc': '',
    'out/app.js': '',
    'out/.gitkeep': '',
    'test/fixtures/node_modules/a.js': '',
  });
  repo.commit({ '.gitignore': 'out/\n' });
  expect(await placesOf(repo, 'tracked_generated')).toEqual(['warn a/__pycache__/', 'warn out/app.js']);
  for (const step of (await runGate(repo, 'tracked_generated')).steps) follow(repo, step);
  expect(await statusOf(repo, 'tracked_generated')).toBe('pass');
});

test('secrets gives the place and never the secret', async () => {
  const text = `// Settings\nconst token = '${githubToken}';\n`;
  const repo = makeRepo({
    '.gov/config.yaml': 'allowSecrets: [keys]\n',
    '.gitignore': '.env\n',
    'keys/a.js': text,
    '.env': text,
  });
  repo.write({ 'new.js': Buffer.from(`\uFEFF${text}`, 'utf16le') });
  expect(await placesOf(repo, 'secrets')).toEqual(['fail new.js:2']);
  expect(JSON.stringify(await runGate(repo, 'secrets'))).not.toContain(githubToken);
});

test('conflict_markers wants all three markers', async () => {
  const repo = makeRepo({ 'a.txt': `one\n${conflict}`, 'title.md': 'Heading\n=======\n>>>>>>> quoted\n' });
  repo.write({ 'b é.txt': conflict.replaceAll('\n', '\r\n') });
  expect(await placesOf(repo, 'conflict_markers')).toEqual(['fail a.txt:2', 'fail b é.txt:1']);
});

test('agents_block finds an edited block, and damaged marks', async () => {
  const repo = makeRepo({ 'AGENTS.md': '# Ours\n' });
  expect(await statusOf(repo, 'agents_block')).toBe('skip');
  await repo.ok('repo.init');
  const edit = (from) => repo.write({ 'AGENTS.md': repo.read('AGENTS.md').replace(from, '') });
  expect(await statusOf(edit(/(?<=with gov\n)\n/), 'agents_block')).toBe('pass');
  await follow(repo, (await runGate(edit('Never weaken'), 'agents_block')).steps[0]);
  expect(await statusOf(repo, 'agents_block')).toBe('pass');
  expect(await placesOf(edit('<!-- gov:end -->'), 'agents_block')).toEqual(['fail AGENTS.md:3']);
});

test('instruction_links follows links and imports, but not code or addresses', async () => {
  const fine =
    '[a](docs/a%20b.md#top) [b](https://example.invalid/x) `[c](no.md)` [d](#here)\n```\n[e](no.md)\n```\n';
  const repo = makeRepo({
    'docs/a b.md': '',
    'AGENTS.md': `${fine}[f](docs/gone.md)\n`,
    'web/CLAUDE.md': '@../AGENTS.md\n@GONE.md\n',
  });
  expect(await placesOf(repo, 'instruction_links')).toEqual(['warn AGENTS.md:5', 'warn web/CLAUDE.md:2']);
});

test('git_hooks finds a hook that was switched off or overwritten', async () => {
  const repo = makeRepo();
  await repo.ok('hooks.install');
  expect(await statusOf(repo, 'git_hooks')).toBe('pass');
  const hooksOff = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '' };
  expect(await statusOf(repo.at('.', hooksOff), 'git_hooks')).toBe('skip');
  chmodSync(join(repo.path, '.git/hooks/pre-push'), 0o644);
  expect(await statusOf(repo, 'git_hooks')).toBe('warn');
  await follow(
    repo,
    (await runGate(repo.write({ '.git/hooks/pre-push': '#!/bin/sh\n' }), 'git_hooks')).steps[0],
  );
  expect(await statusOf(repo, 'git_hooks')).toBe('pass');
});
