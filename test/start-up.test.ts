import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from '#test/folder';
import { startUnit } from '#test/project';
import { projectRoot, scratchFolder } from '#test/sandbox';

const LIST = ['workunit.list', {}];
const CREATE = ['workunit.create', { title: 'Round totals', acceptance: ['It rounds'] }];
/** One bundle holds both versions, and a call runs one. */
const SQLITE = ['better-sqlite3', 'better-sqlite3-13'];
/** With what it loads in its turn. */
const CRYPTO = ['crypto', 'stream', 'stream/promises', 'string_decoder'];

/** Makes one successful call through `gov rpc`, and tells what it loaded. */
function loadsOf(repo, [method, params], env = {}) {
  const loads = loadsOfCommand(repo, ['rpc'], { jsonrpc: '2.0', id: 1, method, params }, env);
  expect(JSON.parse(loads.stdout).result.ok).toBe(true);
  return loads;
}

function loadsOfCommand(repo, args, message, env = {}) {
  const record = join(scratchFolder(), 'loads.json');
  const { status, stdout, stderr } = repo.gov(args, {
    input: `${JSON.stringify(message)}\n`,
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(require.resolve('./support/record-loads.cjs'))}`,
      RECORD_LOADS_IN: record,
      ...env,
    },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const { bundles, builtins } = JSON.parse(readFileSync(record, 'utf8'));
  return {
    stdout,
    bundles,
    builtins,
    uncached: bundles.filter((bundle) => !bundle.cached),
  };
}

function librariesIn(bundles) {
  const sources = JSON.parse(readFileSync(join(projectRoot, 'dist', 'sources.json'), 'utf8'));
  const files = bundles.flatMap(({ name }) => sources[name]);
  return [...new Set(files.flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []))].sort();
}

describe('a hot op', () => {
  test.each([
    [LIST, []],
    [CREATE, CRYPTO],
  ])('%j loads only what it needs', async (call, allowed) => {
    const repo = makeRepo();
    await repo.ok(...CREATE);
    const { bundles, builtins } = loadsOf(repo, call);
    expect(allowed).toEqual(expect.arrayContaining(builtins));
    // Of ajv, only the few helpers that compiled validators call.
    expect(librariesIn(bundles).filter((name) => name !== 'ajv')).toEqual([
      ...SQLITE,
      'kysely',
      'vscode-jsonrpc',
    ]);
    expect(bundles.length).toBeLessThan(15);
    expect(bundles.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(400_000);
  });

  test.each([
    ['context.scope', { query: 'round totals' }],
    ['memory.search', { query: 'roudn totals' }],
  ])('%s of a current index starts no process, and loads no crypto', async (...call) => {
    const repo = makeRepo({ 'docs/totals.md': 'Round totals.', 'src/total.js': 'round()' });
    await repo.ok('memory.add', { type: 'lesson', title: 'Round totals late' });
    loadsOf(repo, call);
    expect(loadsOf(repo, call).builtins).toEqual([]);
  });

  test('gov ready, as text, loads only what it needs', async () => {
    const repo = makeRepo();
    await repo.ok(...CREATE);
    const { stdout, bundles, builtins } = loadsOfCommand(repo, ['ready'], {});
    expect(stdout).toContain('Round totals');
    expect(builtins).toEqual([]);
    expect(librariesIn(bundles).filter((name) => name !== 'ajv')).toEqual([...SQLITE, 'kysely']);
    expect(bundles.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(400_000);
  });
});

describe('the hook before a tool', () => {
  test.each([
    ['Write', { file_path: 'src/total.js', content: '' }, ['picomatch']],
    ['Bash', { command: 'git commit -m Round && npm test' }, ['unbash']],
  ])('passes a %s without SQLite or git', async (tool_name, tool_input, libraries) => {
    const workspace = await startUnit(makeRepo(), { scope: ['src/**'] });
    const payload = { hook_event_name: 'PreToolUse', session_id: 'one', tool_name, tool_input };
    const run = () => loadsOfCommand(workspace, ['hook', 'claude-code'], payload);
    // The first call after the store was written reads it.
    expect(librariesIn(run().bundles)).toContain('better-sqlite3');
    const { stdout, bundles, builtins } = run();
    expect({ reply: JSON.parse(stdout), builtins }).toEqual({ reply: {}, builtins: [] });
    expect(librariesIn(bundles).filter((name) => name !== 'ajv')).toEqual(libraries);
    expect(bundles.length).toBeLessThan(12);
    expect(bundles.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(400_000);
  });

  test('denies a write to a tracked file without SQLite or git', async () => {
    const workspace = await startUnit(makeRepo({ 'NOTES.md': '' }), { scope: ['src/**'] });
    const tool_input = { file_path: 'NOTES.md', content: '' };
    const payload = { hook_event_name: 'PreToolUse', session_id: 'one', tool_name: 'Write', tool_input };
    const run = () => loadsOfCommand(workspace, ['hook', 'claude-code'], payload);
    run();
    const { stdout, bundles, builtins } = run();
    expect(stdout).toContain('"deny"');
    expect(builtins).toEqual([]);
    expect(librariesIn(bundles).filter((name) => name !== 'ajv')).toEqual(['picomatch']);
  });
});

describe('the code cache', () => {
  const cacheFolder = (repo) => join(repo.env.XDG_CACHE_HOME, 'gov', 'code');
  const coldRepo = () => makeRepo().at('.', { XDG_CACHE_HOME: scratchFolder() });

  function warmedUp() {
    const repo = coldRepo();
    expect(loadsOf(repo, LIST).uncached).not.toEqual([]);
    return { repo, file: join(cacheFolder(repo), readdirSync(cacheFolder(repo))[0]) };
  }

  test('grows with each new op, and is then left alone', () => {
    const { repo, file } = warmedUp();
    expect(loadsOf(repo, CREATE).uncached).not.toEqual([]);
    const { ino } = statSync(file);
    expect(loadsOf(repo, LIST).uncached).toEqual([]);
    expect(statSync(file).ino).toBe(ino);
    expect(loadsOf(repo, CREATE).uncached).toEqual([]);
  });

  test.each([
    ['emptied', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['overwritten at the start', (bytes) => bytes.fill(0xff, 0, 64)],
    ['zeroed past the index', (bytes) => bytes.fill(0, bytes.length >> 2)],
    ['changed in one bit', (bytes) => bytes.fill(bytes.at(-99) ^ 1, bytes.length - 99, bytes.length - 98)],
  ])('is replaced when it has been %s', (_, damage) => {
    const { repo, file } = warmedUp();
    writeFileSync(file, damage(readFileSync(file)));
    expect(loadsOf(repo, LIST).uncached).not.toEqual([]);
    expect(loadsOf(repo, LIST).uncached).toEqual([]);
  });

  test('is not run when others could have written it', () => {
    const { repo, file } = warmedUp();
    chmodSync(file, 0o666);
    const { bundles, uncached } = loadsOf(repo, LIST);
    expect(uncached).toEqual(bundles);
  });

  test('is done without where it cannot be written', () => {
    const repo = makeRepo();
    const { bundles, uncached } = loadsOf(repo, LIST, { XDG_CACHE_HOME: join(repo.path, 'README.md') });
    expect(uncached).toEqual(bundles);
  });

  test('keeps only the newest few builds', () => {
    const repo = coldRepo();
    mkdirSync(cacheFolder(repo), { recursive: true });
    for (let day = 1; day <= 9; day++) {
      const file = join(cacheFolder(repo), `old-${day}`);
      writeFileSync(file, '');
      utimesSync(file, day * 86_400, day * 86_400);
    }
    loadsOf(repo, LIST);
    const kept = readdirSync(cacheFolder(repo)).filter((name) => name.startsWith('old-'));
    expect(kept.sort()).toEqual(['old-5', 'old-6', 'old-7', 'old-8', 'old-9']);
  });
});
