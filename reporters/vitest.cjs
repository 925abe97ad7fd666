// Reads vitest's own state as it exits. A --reporter flag would displace the reporters in the user's config.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { guarded, openJournal } = require('./journal.cjs');
const { isSelecting, leavesOut } = require('./selection.cjs');
const { liftsThreshold } = require('./thresholds.cjs');

const TALLY_MS = 500;
const RUNS_NO_TESTS = /^(list|init|bench|-v|--version|-h|--help|--clearCache)$/;

function follow(script) {
  if (RUNS_NO_TESTS.test(process.argv[2] ?? '')) return;
  const dist = join(script.replace(/\/(vitest\.mjs|dist\/cli\.js)$/, ''), 'dist');
  const journal = openJournal('vitest');
  let vitest;
  const found = (instance) => {
    if (!vitest) guarded(prepare)(instance);
    vitest ??= instance;
  };
  findInstance(dist, found).catch(() => {});
  const tally = () => vitest && journal.tally(countDone(vitest.state.getFiles()));
  setInterval(guarded(tally), TALLY_MS).unref();
  const onExit = () => {
    if (!vitest) return journal.unavailable();
    const files = vitest.state.getFiles();
    const unfinished = files.filter((file) => !record(journal, file, file, []));
    if (unfinished.length > 0) journal.stoppedEarly(unfinished[0].filepath);
    else journal.end();
  };
  process.once('exit', guarded(onExit));
}

/** Vitest's class is not public, and older releases do not export it at all. Their sequencer knows it. */
async function findInstance(dist, found) {
  const load = (...parts) => import(pathToFileURL(join(dist, ...parts)).href);
  const chunks = guarded(readdirSync)(join(dist, 'chunks')) ?? [];
  const chunk = chunks.find((name) => /^cli-api\..*\.js$/.test(name));
  const exported = chunk ? Object.values(await load('chunks', chunk)) : [];
  const Vitest = exported.find((value) => value?.name === 'Vitest');
  if (Vitest) before(Vitest.prototype, 'start', found);
  else before((await load('node.js')).BaseSequencer.prototype, 'sort', ({ ctx }) => found(ctx));
}

function prepare({ config, projects }) {
  const selects = isSelecting() && ![{ config }, ...projects].some(sharesModules);
  if (selects) select(config);
  const { enabled, thresholds } = config.coverage;
  if (enabled && thresholds && liftsThreshold({ isSelecting: selects }))
    config.coverage.thresholds = undefined;
}

/** Sorting comes after vitest's own filters and shards. */
function select(config) {
  config.passWithNoTests = true;
  config.sequence.sequencer = class extends config.sequence.sequencer {
    sort(specifications) {
      return super.sort(specifications.filter((each) => !leavesOut(each.moduleId ?? each[1])));
    }
  };
}

function sharesModules({ config }) {
  return [config, ...Object.values(config.poolOptions ?? {})].some((options) => options?.isolate === false);
}

function before(prototype, method, notice) {
  const original = prototype[method];
  prototype[method] = function watched(...args) {
    notice(this);
    return original.apply(this, args);
  };
}

function countDone(tasks) {
  const isDone = ({ mode, result }) => /^(pass|fail|skip|todo)$/.test(result?.state ?? mode);
  return tasks.reduce((sum, task) => sum + (task.tasks ? countDone(task.tasks) : Number(isDone(task))), 0);
}

/** Returns whether every test at or under the task came to an end. */
function record(journal, file, task, titles) {
  const { state, errors, retryCount } = task.result ?? {};
  const test = {
    file: file.filepath,
    titles: file.projectName ? [file.projectName, ...titles] : titles,
    line: task.location?.line,
    message: state === 'fail' ? errors?.[0]?.message : undefined,
    stack: state === 'fail' ? errors?.[0]?.stack : undefined,
  };
  const isSkipped = [task.mode, state].some((mark) => mark === 'skip' || mark === 'todo');
  const hasEnded = isSkipped || state === 'pass' || state === 'fail';
  if (task.tasks) {
    if (test.message !== undefined) journal.add({ ...test, status: 'failed' });
    const ends = task.tasks.map((child) => record(journal, file, child, [...titles, child.name]));
    return state === 'fail' || isSkipped || (ends.every(Boolean) && (hasEnded || task !== file));
  }
  if (state === 'fail') journal.add({ ...test, status: 'failed' });
  else if (isSkipped || task.fails) journal.add({ ...test, status: 'skipped' });
  else if (hasEnded) journal.add({ ...test, status: 'passed', flaky: retryCount > 0 });
  return hasEnded;
}

module.exports = { follow };
