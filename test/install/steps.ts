import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { makeRepo } from '#test/folder';
import { testWith } from '#test/programs';
import { toolAt } from '../../packages/kernel/src/base/system/processes/tool-at';

const CHANGE = 'module.exports = (prices) => prices.reduce((a, b) => a + b, 0);\n';

/** A program by a name that holds its version, such as node22 or yarn1. `.ci/install-tools` makes these. */
export function versioned(name) {
  if (name === `node${Number.parseInt(process.versions.node, 10)}`) return process.execPath;
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = paths.find((path) => toolAt(path));
  return path && realpathSync(path);
}

export function testWithAll(...names) {
  const missing = names.find((name) => !versioned(name));
  return missing ? testWith(missing) : test;
}

/** PATH as a version manager leaves it after it has selected this Node. */
export function selecting(node) {
  return { PATH: dirname(versioned(node)) + delimiter + process.env.PATH };
}

/** Runs a command line that must succeed, and gives its output. */
export function run(folder, [program, ...args], env = {}) {
  const options = { cwd: folder.path, env: { ...folder.env, ...env }, encoding: 'utf8' };
  const { error, status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} exited ${status}: ${error ?? stdout + stderr}`);
  return stdout;
}

/** A project whose test passes only under this Node. */
export function projectFor(node) {
  return makeRepo({
    '.gov/config.yaml': 'proofs:\n  - name: test\n    run: node --test\n',
    'total.js': 'module.exports = ([a, b]) => a + b;\n',
    'total.test.js': testOf(node, '[1, 2]', 3),
  });
}

function testOf(node, prices, total) {
  return `const assert = require('node:assert');
require('node:test')('totals ${prices}', () => {
  assert.equal('node' + parseInt(process.versions.node), '${node}');
  assert.equal(require('./total')(${prices}), ${total});
});
`;
}

/** Takes a unit from start to landed. `gov(folder, args)` runs a command, and verify runs under `node`. */
export function expectTheLoopToRun(repo, node, gov) {
  const data = (folder, ...args) => JSON.parse(gov(folder, [...args, '--json'])).data;
  const { workspace } = data(repo, 'start', 'Total any list', '--accept', 'total([]) is 0');
  const worktree = repo
    .at(workspace.path)
    .write({ 'total.js': CHANGE, 'empty.test.js': testOf(node, '[]', 0) });
  expect(data(worktree, 'verify')).toMatchObject({ verdict: 'verified', findings: [] });
  data(worktree, 'publish');
  expect(repo.read('total.js')).toBe(CHANGE);
}
