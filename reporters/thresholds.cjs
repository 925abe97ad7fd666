// A coverage threshold is met by all of a change's tests on its own code. No other run can be held to it.
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { runFile } = require('./journal.cjs');
const { notePartial } = require('./selection.cjs');

/** Ask only where there is a threshold: the run then no longer stands for the whole proof. */
function liftsThreshold({ isSelecting = false } = {}) {
  const lifts =
    isSelecting || ['journals/left-out', 'no-thresholds'].some((name) => existsSync(runFile(name)));
  if (lifts) notePartial();
  return lifts;
}

function unlessLifted(owner, method) {
  const check = owner[method];
  owner[method] = function checkUnlessLifted(...args) {
    return liftsThreshold() ? Promise.resolve() : check.apply(this, args);
  };
}

/** These check once the runner that they wrap has ended. */
function followCoverageTool(script) {
  const [, folder, tool] = /^(.*\/node_modules\/(nyc|c8))\/bin\/\2\.js$/.exec(script) ?? [];
  if (!tool || !['leave-out', 'no-thresholds'].some((name) => existsSync(runFile(name)))) return;
  if (tool === 'c8') unlessLifted(require(join(folder, 'lib/commands/check-coverage')), 'checkCoverages');
  else unlessLifted(require(join(folder, 'index.js')).prototype, 'checkCoverage');
}

module.exports = { followCoverageTool, liftsThreshold };
