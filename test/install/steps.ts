import { spawnSync } from 'node:child_process';
import { makeRepo } from '#test/folder';

export function expectTheLoopToRun(command) {
  const repo = makeRepo({
    '.gov/config.yaml': 'proofs:\n  - name: check\n    run: node check.js\n',
    'check.js': "require('node:assert').equal(require('./total')([1, 2]), 3);\n",
    'total.js': 'module.exports = ([a, b]) => a + b;\n',
  });
  const gov = (folder, ...args) => {
    const options = { cwd: folder.path, env: folder.env, encoding: 'utf8' };
    const { error, status, stdout, stderr } = spawnSync(command, [...args, '--json'], options);
    if (status !== 0) throw new Error(`gov ${args[0]} exited ${status}: ${error ?? stdout + stderr}`);
    return JSON.parse(stdout).data;
  };
  const change = 'module.exports = (prices) => prices.reduce((a, b) => a + b, 0);\n';

  const { workspace } = gov(repo, 'start', 'Total any list', '--accept', 'total([]) is 0');
  const worktree = repo.at(workspace.path).write({ 'total.js': change });
  expect(gov(worktree, 'verify').verdict).toBe('verified');
  gov(worktree, 'publish');
  expect(repo.read('total.js')).toBe(change);
}
