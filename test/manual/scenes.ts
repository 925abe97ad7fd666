import { delimiter } from 'node:path';
import { makeFolder, makeRepo } from '#test/folder';
import {
  greenChange,
  projectFiles,
  redChange,
  startUnit,
  totalTest,
  verifiedUnit,
  writeScript,
} from '#test/project';
import { govBin, scratchFolder } from '#test/sandbox';
import { skillText } from '#test/skills';

const shop = {
  ...projectFiles,
  'README.md': '# Shop\n\nIt adds up prices.\n',
  'db/schema.sql': 'create table orders (id integer);\n',
  'features/checkout.feature': 'Feature: Checkout\n',
};

const { '.gov/config.yaml': _config, 'test/all.js': _runner, ...code } = projectFiles;
const unconfigured = { ...code, 'package.json': '{ "scripts": { "test": "node --test" } }\n' };

const skills = {
  LICENSE: 'SPDX-License-Identifier: MIT\n',
  'skills/pdf/SKILL.md': skillText(
    'pdf',
    'Merges, splits and fills PDF files. Use when a task involves a PDF.',
  ),
  'skills/pdf/evals.json':
    '{ "cases": [{ "id": "total", "assertions": [{ "kind": "contains", "pattern": "3" }] }] }',
  'skills/house-style/SKILL.md': skillText(
    'house-style',
    'Gives the rules for source code. Use when writing JavaScript.',
    'Never use `console.log`, use `log.info`.',
  ),
  'answer.txt': 'Total: 3\n',
};

const tools = makeFolder().write({ 'edited.js': greenChange['src/total.js'] });
writeScript(tools, 'gov', `exec '${process.execPath}' '${govBin}' "$@"`);
writeScript(tools, 'edit', `cp '${tools.path}/edited.js' "$1"`);

/** A repository whose user has gov on the PATH, an editor that makes the right change, and an npm that stays offline. */
function project(files = {}, base = shop) {
  const env = {
    HOME: scratchFolder(),
    PATH: `${tools.path}${delimiter}${process.env.PATH}`,
    EDITOR: 'edit',
    TOKEN: 'hunter2-hunter2',
  };
  tools.at(env.HOME).write({ '.npmrc': 'offline=true\nupdate-notifier=false\n' });
  return makeRepo({ ...base, ...files }, { env });
}

async function withUnits(...units) {
  const repo = project();
  for (const unit of units) await repo.ok('workunit.create', { acceptance: ['It works'], ...unit });
  return repo;
}

/** What a block can ask for with `<!-- given: NAME -->`. Each gives the folder in which the reader stands. */
export const scenes = {
  'a project': () => project(),

  'a project with no config': () => project({}, unconfigured),

  'a workspace': async () => (await startUnit(project())).write(greenChange),

  'a skipped test': async () => {
    const repo = project({ 'test/empty.test.js': totalTest('totals an empty cart', [], 0) }, unconfigured);
    const skipped = repo.read('test/total.test.js').replace('test(', 'test.skip(');
    return (await startUnit(repo)).write({ ...redChange, 'test/total.test.js': skipped });
  },

  'some history': () => {
    const repo = project({ 'test/empty.test.js': totalTest('totals an empty cart', [], 0) }, unconfigured);
    repo.write({ 'src/total.js': greenChange['src/total.js'] }).git('commit', '-qam', 'Round totals');
    const skipped = repo.read('test/total.test.js').replace('test(', 'test.skip(');
    repo.write({ ...redChange, 'test/total.test.js': skipped }).git('commit', '-qam', 'Skip a test');
    return repo;
  },

  'a branch with a change': () => {
    const repo = project();
    repo.git('switch', '-qc', 'rounding');
    return repo.write(greenChange);
  },

  'a landed unit': async () => {
    const repo = project();
    await (await verifiedUnit(repo)).ok('workspace.publish');
    return repo;
  },

  'tests to seal': async () =>
    (await withUnits({ title: 'Round totals' })).write({
      '../sealed/test/round.test.js': totalTest('rounds to cents', [0.1, 0.2], 0.3),
    }),

  'a leaked token': () => withUnits({ title: 'Log in with hunter2-hunter2' }),

  'a conflict marker': () =>
    project({ 'src/rates.js': `${'<'.repeat(7)} HEAD\n1\n${'='.repeat(7)}\n2\n${'>'.repeat(7)} main\n` }),

  'two remotes': async () => {
    const repo = await withUnits({ title: 'Round totals' });
    for (const name of ['origin', 'backup']) {
      repo.git('clone', '-q', '--bare', '.', `../${name}.git`);
      repo.git('remote', 'add', name, `${repo.path}/../${name}.git`);
    }
    return repo;
  },

  'a long document': () =>
    project().write({ '../rfc9110.html': '<h1>HTTP</h1><p>A server must answer.</p>' }),

  'a test report': () =>
    project({ 'out/junit.xml': '<testsuite><testcase name="adds prices"/></testsuite>' }),

  'Beads issues': () => project({ '.beads/issues.jsonl': '{"id":"bd-a3f8","title":"Round totals"}\n' }),

  'a Decapod project': () =>
    project({ '.decapod/proofs.toml': '[[proof]]\nname = "lint"\ncommand = "sh"\nargs = ["lint.sh"]\n' }),

  skills: () => project(skills),

  'a change that breaks a contract': () => project(skills).write({ 'src/debug.js': 'console.log(1);\n' }),
};
