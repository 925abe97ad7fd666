// npm runs this after `npm install` in a checkout, before `npm pack`, and for an install from a git URL.
const { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } = require('node:fs');
const { basename, join } = require('node:path');
const { npm, root } = require('./setup/npm.cjs');
const { installMissingPackages, lockedPackages } = require('./setup/packages.cjs');
const { provideSqlite } = require('./setup/sqlite.cjs');

const isTemporaryClone = basename(root).startsWith('git-clone');

/**
 * To install from git, npm runs a second npm in a temporary clone. Under --global that one replaces the
 * package's folder with a link to the clone, which is then deleted. Put the folder and its dependencies back.
 */
function repairGlobalInstallFromGit() {
  const {
    npm_config_global_prefix: prefix,
    npm_package_name: name,
    _PACOTE_NO_PREPARE_: isInner,
  } = process.env;
  if (!prefix || isInner || !isTemporaryClone) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync(root)) return;

  unlinkSync(installed);
  mkdirSync(installed);
  for (const { path, dev, link } of lockedPackages()) {
    if (dev || link || !existsSync(join(root, path))) continue;
    cpSync(join(root, path), join(installed, path), { recursive: true, verbatimSymlinks: true });
  }
}

// In its temporary clone, npm runs this twice.
if (!isTemporaryClone || !existsSync(join(root, 'dist'))) {
  installMissingPackages();
  // A failure is no reason to stop: other Nodes need no compile, and gov tries again when it is used.
  provideSqlite();
  npm('run', '--silent', 'build');
}
repairGlobalInstallFromGit();
