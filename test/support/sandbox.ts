import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import './built';

export const projectRoot = join(__dirname, '..', '..');
export const govBin = join(projectRoot, 'bin', 'gov.cjs');

const cleanUps = [];

/** Runs after the last test of the file, latest first. */
export function onCleanUp(action) {
  cleanUps.push(action);
}

export function cleanUp() {
  for (const action of cleanUps.splice(0).reverse()) action();
}

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gov-test-')));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

const LEAKY_VARIABLE =
  /^(GIT_|GOV_|GITHUB_|GITLAB_|CI_|CI$|JEST_|npm_|NODE_(ENV|OPTIONS|EXTRA_CA_CERTS)$|(NO|FORCE)_COLOR$)/;

const GIT_CONFIG = `[user]
\tname = Tester
\temail = tester@example.invalid
[init]
\tdefaultBranch = main
# Otherwise each commit, merge and fetch starts one more git.
[maintenance]
\tauto = false
`;

/** With an empty one, Go first compiles its standard library. */
const GOCACHE = process.env.GOCACHE ?? join(homedir(), '.cache', 'go-build');

/** Empty but for gov's compiled code, which the whole run shares: a cold start costs nearly twice as much. */
function makeCache(path) {
  const code = join(process.env.GOV_TEST_RUN_FOLDER, 'code');
  for (const folder of [code, join(path, 'gov')]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  symlinkSync(code, join(path, 'gov', 'code'));
  return path;
}

/** An environment with a cache and a git identity of its own, and nothing from the test runner or CI. */
export function isolatedEnvironment(overrides = {}) {
  const folder = scratchFolder();
  const gitConfig = join(folder, 'gitconfig');
  writeFileSync(gitConfig, GIT_CONFIG);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEAKY_VARIABLE.test(name))),
    XDG_CACHE_HOME: makeCache(join(folder, 'cache')),
    GOCACHE,
    GIT_CONFIG_GLOBAL: gitConfig,
    GIT_CONFIG_NOSYSTEM: '1',
    ...overrides,
  };
}

/** A folder of public test data. Checks that need one are skipped where GOV_FIXTURES is not set. */
export const fixtures = (...parts) => join(process.env.GOV_FIXTURES ?? '', ...parts);
export const describeWithFixtures = process.env.GOV_FIXTURES ? describe : describe.skip;
