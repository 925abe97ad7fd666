import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from './folder';

/** A node:test file that checks `total` of src/total.js. */
export function totalTest(name, prices, expected) {
  return `const assert = require('node:assert');
const { test } = require('node:test');
const { total } = require('../src/total.js');

test(${JSON.stringify(name)}, () => assert.strictEqual(total(${JSON.stringify(prices)}), ${expected}));
`;
}

export const projectFiles = {
  '.gov/config.yaml': 'proofs:\n  - name: test\n    run: node test/all.js\n',
  'src/total.js': 'exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n',
  // One process for all test files, which is several times quicker than `node --test`.
  'test/all.js': `for (const file of require('node:fs').readdirSync(__dirname)) {
  if (file.endsWith('.test.js')) require(\`./\${file}\`);
}
`,
  'test/total.test.js': totalTest('adds prices', [1, 2], 3),
};

/** Changes to the project: one that keeps its tests green, and one that turns them red. */
export const greenChange = {
  'src/total.js': 'exports.total = (prices) => Math.round(prices.reduce((a, b) => a + b, 0) * 100) / 100;\n',
};
export const redChange = { 'src/total.js': 'exports.total = () => 0;\n' };

/** A repository with a tiny green node:test project on main, plus these files. */
export function makeProject(files = {}, options = {}) {
  return makeRepo({ ...projectFiles, ...files }, options);
}

/** The same, for where the tests are beside the point: its one proof is a grep, so a verify costs less. */
export function makeLintedProject(files = {}, options = {}) {
  const config = 'proofs:\n  - name: lint\n    run: grep -q reduce src/total.js\n';
  return makeProject({ '.gov/config.yaml': config, ...files }, options);
}

/** Starts a unit and returns its workspace as a Folder, which also has `id`, `branch` and `claimToken`. */
export async function startUnit(repo, params = {}) {
  const intent = params.id ? {} : { title: 'Round totals', acceptance: ['total([0.1, 0.2]) is 0.3'] };
  const { workunit, workspace, claimToken } = await repo.ok('workunit.start', { ...intent, ...params });
  return Object.assign(repo.at(workspace.path), { id: workunit.id, branch: workspace.branch, claimToken });
}

/** Starts a unit, makes a change in its workspace and verifies it. */
export async function verifiedUnit(repo, files = greenChange, params = {}) {
  const workspace = (await startUnit(repo, params)).write(files);
  await workspace.ok('workunit.verify');
  return workspace;
}

/** Takes a suggested next step as a caller would: an op is called, and a command is run in a shell. */
export function follow(folder, step) {
  if (step.op) return folder.call(step.op, step.params);
  return spawnSync('sh', ['-c', step.cli], { cwd: folder.path, env: folder.env, encoding: 'utf8' });
}

/** Writes an executable shell script, such as a git hook. */
export function writeScript(folder, name, body) {
  folder.write({ [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(folder.path, name), 0o755);
}
