import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isolatedEnvironment, projectRoot } from './sandbox';

/** Give this to any test that may be the first to ask for an install. */
export const INSTALL_TIMEOUT_MS = 300_000;

function run(cwd, command, args, env = {}) {
  const options = { cwd, env: isolatedEnvironment(env), stdio: 'pipe', timeout: INSTALL_TIMEOUT_MS };
  return execFileSync(command, args, options).toString();
}

/** Fills a folder once per test run. Test files in other processes wait for it, and share its failure. */
async function once(name, fill) {
  const folder = join(process.env.GOV_TEST_RUN_FOLDER, name);
  const outcome = `${folder}.outcome`;
  if (claim(folder)) {
    const failure = await fill(folder).then(() => '', String);
    writeFileSync(`${outcome}.draft`, failure);
    renameSync(`${outcome}.draft`, outcome);
  }
  const deadline = Date.now() + INSTALL_TIMEOUT_MS;
  while (!existsSync(outcome) && Date.now() < deadline) await sleep(100);
  const failure = readFileSync(outcome, 'utf8');
  if (failure) throw new Error(failure);
  return folder;
}

function claim(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** For any package manager. There is no compiler, so an install that needs one fails. */
export const INSTALL_SETTINGS = {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
  // The sandbox drops this, but it is needed where the registry's certificate is a private one.
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  CC: 'false',
  CXX: 'false',
};

function npm(cwd, ...args) {
  return run(cwd, 'npm', args, INSTALL_SETTINGS);
}

/** A git URL for the working tree as it is now, uncommitted changes included. */
export async function gitUrl() {
  const folder = await once('source', async (folder) => {
    const listed = run(projectRoot, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    for (const name of listed.split('\0').filter((name) => name && existsSync(join(projectRoot, name)))) {
      cpSync(join(projectRoot, name), join(folder, name));
    }
    run(folder, 'git', ['init', '-q']);
    run(folder, 'git', ['add', '-A']);
    run(folder, 'git', ['commit', '-q', '-m', 'Source']);
  });
  return `git+${pathToFileURL(folder)}`;
}

/** `npm pack` of this build. It packs a copy with another `prepare`: the real one rebuilds dist under the other tests. */
export async function tarball() {
  const folder = await once('packed', async (folder) => {
    const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
    for (const name of [...manifest.files, 'LICENSE', '.npmrc'])
      cpSync(join(projectRoot, name), join(folder, name), { recursive: true });
    manifest.scripts.prepare = 'echo Built';
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    // pre-commit takes the whole output for the name, so this does too.
    renameSync(join(folder, npm(folder, 'pack').trim()), join(folder, 'gov.tgz'));
  });
  return join(folder, 'gov.tgz');
}

/** The `gov` command of a global install from the tarball, with scripts blocked. Tests share it, so leave it unchanged. */
export async function installedGov() {
  const prefix = await once('global', async (folder) => {
    npm(folder, 'install', '--global', '--ignore-scripts', '--prefix', folder, await tarball());
  });
  return join(prefix, 'bin', 'gov');
}
