// gov lists the test files that a run may leave out, one a line. A runner notes each one that it does leave out.
const { appendFileSync, existsSync, readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { guarded, runFile } = require('./journal.cjs');

const listed = new Set(guarded(() => readFileSync(runFile('leave-out'), 'utf8').split('\n'))());

const isSelecting = () => listed.size > 0;

/** Whether gov takes results from a report that the project configures, and not from the journal. */
const readsOwnReport = () => existsSync(runFile('own-report'));

/** Given several files, it leaves out all of them or none. */
function leavesOut(...files) {
  const paths = files.map((file) => resolve(file));
  if (paths.length === 0 || !paths.every((path) => listed.has(path))) return false;
  appendFileSync(runFile('journals/left-out'), `${paths.join('\n')}\n`);
  return true;
}

/** Tells gov that the run is no whole one, even if it leaves no test file out. */
function notePartial() {
  appendFileSync(runFile('journals/left-out'), '\n');
}

module.exports = { isSelecting, leavesOut: guarded(leavesOut), notePartial, readsOwnReport };
