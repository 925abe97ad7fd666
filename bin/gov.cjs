#!/usr/bin/env node
// Keep the syntax here plain: an old Node must get as far as the message.
function unavailable(message) {
  console.error('gov: %s', message);
  process.exit(4);
}

if (parseInt(process.versions.node, 10) < 20) {
  unavailable(`Node 20 or later is needed, and this is ${process.versions.node} at ${process.execPath}.`);
}

if (process.platform === 'win32') {
  unavailable('On Windows, gov needs WSL. Run "wsl --install", then install Node, git and gov inside it.');
}

try {
  require('../dist/launcher.cjs');
} catch (error) {
  const root = require('node:path').dirname(__dirname);
  const exists = (path) => require('node:fs').existsSync(`${root}/${path}`);
  if (exists('dist/launcher.cjs')) throw error;
  const remedy = exists('scripts')
    ? 'Run "npm install" there.'
    : 'An install from git must be allowed to run scripts. One from a tarball ("npm pack" in a clone) needs none.';
  unavailable(`${root} has not been built. ${remedy}`);
}
