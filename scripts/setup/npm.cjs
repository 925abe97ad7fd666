const { spawnSync } = require('node:child_process');
const { join } = require('node:path');

const root = join(__dirname, '..', '..');

/** Runs npm on this checkout, even from inside a global install. Tells whether it succeeded. */
function tryNpm(...args) {
  // Its output goes to standard error, because callers of `npm pack` read standard output.
  const { status } = spawnSync('npm', [...args, '--global=false', '--location=project'], {
    cwd: root,
    env: { JOBS: 'max', ...process.env, npm_config_dry_run: 'false' },
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  return status === 0;
}

function npm(...args) {
  if (tryNpm(...args)) return;
  console.error(`"npm ${args.join(' ')}" failed in ${root}.`);
  process.exit(1);
}

module.exports = { npm, root, tryNpm };
