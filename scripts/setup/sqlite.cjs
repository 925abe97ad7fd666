const { spawnSync } = require('node:child_process');
const { root, tryNpm } = require('./npm.cjs');

function loads(name) {
  return spawnSync(process.execPath, ['-e', `require('${name}')(':memory:')`], { cwd: root }).status === 0;
}

/** Compiles better-sqlite3 12 where the binaries of 13 do not serve. False if this Node is left with neither. */
function provideSqlite() {
  if (Number(process.versions.napi) >= 10 && loads('better-sqlite3-13')) return true;
  if (loads('better-sqlite3')) return true;
  console.error(`Compiling SQLite for Node ${process.version}. This takes a minute or two, once.`);
  if (tryNpm('run', '--silent', '--prefix', 'node_modules/better-sqlite3', 'build-release')) return true;
  console.error('SQLite was not compiled. Install Python, make and a C++ compiler, or Node 22.14 or later.');
  return false;
}

module.exports = { provideSqlite };
