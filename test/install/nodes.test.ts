import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from '#test/folder';
import { INSTALL_TIMEOUT_MS, installedGov } from '#test/installed';
import { onCleanUp } from '#test/sandbox';
import { expectTheLoopToRun, projectFor, run, selecting, testWithAll, versioned } from './steps';

jest.setTimeout(INSTALL_TIMEOUT_MS);

const installation = async () => join(realpathSync(await installedGov()), '..', '..');

describe('one install, with scripts blocked', () => {
  testWithAll(
    'node20',
    'node22',
    'node24',
  )('shares a store and a code cache among three Nodes', async () => {
    const gov = await installedGov();
    const repo = projectFor('node22');
    const nodeOf = { start: 'node20', verify: 'node22', publish: 'node24' };
    const under = (folder, args) => run(folder, [gov, ...args], selecting(nodeOf[args[0]]));
    expectTheLoopToRun(repo, 'node22', under);
    run(repo, [gov, 'store', 'verify'], selecting('node20'));
  });

  test('carries the licenses of what it bundles, and none of its own source', async () => {
    const root = await installation();
    expect(readdirSync(root)).toContain('LICENSE');
    expect(readdirSync(root)).not.toContain('packages');
    const notices = readFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), 'utf8');
    expect(notices).toMatch(/^kysely \S+ \(MIT\)\n\n.*MIT License/m);
    expect(notices.match(/^better-sqlite3 \d+/gm)).toEqual(['better-sqlite3 12', 'better-sqlite3 13']);
  });
});

describe('installed under Node 24, in a project that selects Node 20', () => {
  const testWithBoth = testWithAll('node20', 'node24');
  let gov;
  let repo;

  async function install() {
    const prefix = makeFolder().path;
    const root = join(prefix, 'lib/node_modules/gov');
    const filter = (path) => !/dist\/sqlite\/(source|.*-node\d+-)/.test(path);
    cpSync(await installation(), root, { recursive: true, filter });
    mkdirSync(join(prefix, 'bin'));
    symlinkSync(versioned('node24'), join(prefix, 'bin/node'));
    gov = join(root, 'bin/gov.cjs');
    repo = projectFor('node20').at('.', selecting('node20'));
  }

  testWithBoth('gov runs under 24, and the tests under 20', async () => {
    await install();
    expectTheLoopToRun(repo, 'node20', (folder, args) => run(folder, [gov, ...args]));
    expect(run(repo, [gov, 'doctor'])).toContain(`gov runs under ${dirname(versioned('node24'))}`);
  });

  testWithBoth('input, exit codes and signals pass through', async () => {
    if (!gov) await install();
    const options = { cwd: repo.path, env: repo.env };
    expect(spawnSync(gov, ['workunit', 'show', 'none'], options).status).toBe(2);

    const server = spawn(gov, ['rpc'], options);
    onCleanUp(() => server.kill('SIGKILL'));
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'workunit.list' })}\n`);
    expect(JSON.parse(await once(server.stdout, 'data')).result.ok).toBe(true);
    server.kill('SIGTERM');
    // The pipes close only once both processes have ended.
    expect(await once(server, 'close')).toEqual([null, 'SIGTERM']);
  });
});
