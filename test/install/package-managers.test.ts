import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { makeFolder } from '#test/folder';
import { gitUrl, INSTALL_SETTINGS, INSTALL_TIMEOUT_MS, tarball } from '#test/installed';
import { scratchFolder } from '#test/sandbox';
import { expectTheLoopToRun, projectFor, run, selecting, testWithAll, versioned } from './steps';

jest.setTimeout(INSTALL_TIMEOUT_MS);

const LOCAL_GOV = 'node_modules/.bin/gov';
const registry = execFileSync('npm', ['config', 'get', 'registry'], {
  encoding: 'utf8',
  stdio: 'pipe',
}).trim();

/** An empty project. Each package manager keeps its own files in `home`, and asks the registry that npm does. */
function projectUnder(node) {
  const home = scratchFolder();
  const { PATH } = selecting(node);
  const env = {
    ...INSTALL_SETTINGS,
    PATH: `${home}/bin:${PATH}`,
    PNPM_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    XDG_STATE_HOME: home,
    YARN_GLOBAL_FOLDER: join(home, 'yarn'),
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_ENABLE_TELEMETRY: '0',
  };
  return { home, project: makeFolder({ env }).write({ 'package.json': '{ "name": "shop" }' }) };
}

describe('the tarball installs with no compiler', () => {
  for (const [node, manager, args, command = LOCAL_GOV] of [
    ['node22', 'npm10', 'install --save-dev'],
    ['node24', 'npm11', 'install --save-dev'],
    ['node24', 'pnpm12', 'add --save-dev'],
    ['node22', 'pnpm12', 'add --global', 'gov'],
    // Yarn 1 refuses a dependency whose `engines` leave out this Node.
    ['node20', 'yarn1', 'add --dev'],
  ]) {
    testWithAll(
      node,
      manager,
      'node22',
    )(`${manager} ${args} under ${node}, to run under node22`, async () => {
      const { home, project } = projectUnder(node);
      // Yarn 4 refuses to start where this is set.
      const forYarn1 = { YARN_REGISTRY: registry };
      run(project, [versioned(manager), ...args.split(' '), await tarball()], forYarn1);
      project.git('init', '-q');
      const PATH = `${home}/bin:${selecting('node22').PATH}`;
      expect(run(project, [command, 'doctor'], { PATH })).toMatch(/pass +sqlite/);
    });
  }

  testWithAll('node24', 'yarn4')("yarn4 add --dev, and the loop runs under Plug'n'Play", async () => {
    const { project } = projectUnder('node24');
    const yarn = versioned('yarn4');
    run(project.write({ 'yarn.lock': '' }), [yarn, 'add', '--dev', `gov@${await tarball()}`]);
    expect(project.has('.pnp.cjs')).toBe(true);
    const gov = (folder, args) => run(project, [yarn, 'gov', '-C', folder.path, ...args]);
    expectTheLoopToRun(projectFor('node24'), 'node24', gov);
  });
});

testWithAll('node24', 'npm12')('npm12 installs globally from a git URL, with no compiler', async () => {
  const { home, project } = projectUnder('node24');
  run(project, [
    versioned('npm12'),
    'install',
    '--global',
    '--allow-git=all',
    '--prefix',
    home,
    await gitUrl(),
  ]);
  const repo = projectFor('node24').at('.', { PATH: project.env.PATH });
  expectTheLoopToRun(repo, 'node24', (folder, args) => run(folder, ['gov', ...args]));
});
