// Loaded through BUN_OPTIONS into a Bun that no shim stands before. Each `bun test` writes its report to the same
// path, so this moves the last one out of the way, and leaves a mark by which gov can tell that none was lost.
const { renameSync, writeFileSync } = require('node:fs');
const { guarded, isWanted, runFile } = require('./journal.cjs');

function makeRoom() {
  // This throws unless Bun is running tests.
  require('bun:test').afterAll(() => {});
  const name = `direct-bun-${process.pid}-${Date.now()}`;
  writeFileSync(runFile(`${name}.began`), '');
  renameSync(runFile('direct-bun.xml'), runFile(`${name}.xml`));
}

if (isWanted()) guarded(makeRoom)();
