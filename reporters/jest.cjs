// A jest reporter, added after jest has read its config, so that process.argv and other reporters stay.
const { guarded, openJournal } = require('./journal.cjs');
const { isSelecting, leavesOut } = require('./selection.cjs');
const { liftsThreshold } = require('./thresholds.cjs');

let journal;
let isRunning = false;

function withReporter(jestConfig, onAdopted) {
  const addReporter = (read, argv) => {
    const { globalConfig } = read;
    if (journal || globalConfig.listTests || argv?.showConfig || argv?.clearCache) return read;
    onAdopted();
    journal = openJournal('jest');
    process.once('exit', () => isRunning || journal.end());
    const reporters = [...(globalConfig.reporters ?? [['default', {}]]), [__filename, {}]];
    const selecting = guarded(select)(globalConfig);
    const hasThreshold = globalConfig.collectCoverage && globalConfig.coverageThreshold;
    const lifted = hasThreshold &&
      liftsThreshold({ isSelecting: Boolean(selecting) }) && { coverageThreshold: undefined };
    return { ...read, globalConfig: Object.freeze({ ...globalConfig, ...selecting, ...lifted, reporters }) };
  };
  const readConfigs = (argv, ...rest) => {
    const read = jestConfig.readConfigs(argv, ...rest);
    // Older releases of jest expect the config itself, and no promise of it.
    return read.then ? read.then((config) => addReporter(config, argv)) : addReporter(read, argv);
  };
  return new Proxy(jestConfig, { get: (target, key) => (key === 'readConfigs' ? readConfigs : target[key]) });
}

/** Sorting comes after jest's own filters and shards. A project with a sequencer of its own cares about order. */
function select({ testSequencer }) {
  if (!isSelecting() || !testSequencer.includes('/@jest/test-sequencer/')) return undefined;
  const { prototype } = require(testSequencer).default;
  const { sort } = prototype;
  prototype.sort = function sortSelected(tests) {
    const selected = tests.filter(({ path }) => !leavesOut(path));
    return sort.call(this, selected);
  };
  return { passWithNoTests: true };
}

function recordFile({ context }, { testFilePath: file, testResults, testExecError, failureMessage }) {
  const project = context.config.displayName?.name;
  if (testExecError) {
    journal.add({ file, titles: [], status: 'failed', message: failureMessage ?? testExecError.message });
  }
  for (const test of testResults) {
    const isExpectedToFail = test.failing && test.status === 'passed';
    const ran = ['passed', 'failed'].includes(test.status) && !isExpectedToFail;
    journal.add({
      file,
      titles: [...(project ? [project] : []), ...test.ancestorTitles, test.title],
      line: test.location?.line,
      status: ran ? test.status : 'skipped',
      message: test.failureMessages?.[0],
      stack: test.failureMessages?.[0],
      flaky: test.status === 'passed' && test.invocations > 1,
    });
  }
}

module.exports = class JournalReporter {
  static withReporter = withReporter;

  onRunStart() {
    isRunning = true;
  }

  onTestResult(test, result) {
    guarded(recordFile)(test, result);
  }

  onRunComplete() {
    isRunning = false;
  }

  getLastError() {}
};
