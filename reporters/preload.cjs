// Loaded into every Node process of a proof through NODE_OPTIONS. It waits for a test runner to show itself.
const EventEmitter = require('node:events');
const { realpathSync } = require('node:fs');
const Module = require('node:module');
const util = require('node:util');
const { passOverChecker } = require('./checkers.cjs');
const { followChildren } = require('./children.cjs');
const { guarded, isWanted, joinLineage } = require('./journal.cjs');
const { followCoverageTool } = require('./thresholds.cjs');

const script = guarded(realpathSync)(process.argv[1]) ?? '';
let isWatching = true;

/** Only a process's first runner is the project's. A later one is something that its tests drive. */
function adopt(adapter) {
  isWatching = false;
  return require(adapter);
}

function watchEmitters(notice) {
  const { init } = EventEmitter;
  EventEmitter.init = function watchedInit(...args) {
    const result = init.apply(this, args);
    notice(this, this.constructor?.name);
    return result;
  };
}

function noticeEmitter(emitter, className) {
  if (!isWatching) return;
  if (className === 'TestsStream') adopt('./node-test.cjs').follow(emitter, script);
  else if (typeof emitter.runSuite === 'function' && typeof emitter.hookUp === 'function') {
    adopt('./mocha.cjs').follow(emitter);
  }
}

function noticeModule(request, importer, exported) {
  if (request === 'jest-config' && /\/@jest\/core\//.test(importer)) {
    return require('./jest.cjs').withReporter(exported, () => adopt('./jest.cjs'));
  }
  if (importer.includes('/mocha/lib/cli/') && exported?.prototype?.loadFilesAsync) {
    require('./mocha.cjs').beginOnLoading(exported);
  }
  if (request === './runner' && importer.endsWith('/mocha/lib/mocha.js')) {
    watchRun(exported);
  }
  return exported;
}

/** A loader such as `esm` has a `require` of its own. tape and the older mochas still show themselves as they are defined. */
function watchClasses(notice) {
  const { inherits } = util;
  util.inherits = function watchedInherits(child, parent) {
    inherits(child, parent);
    if (isWatching) notice(child);
  };
}

function noticeClass(child) {
  const isFrom = (file) => new Error().stack.includes(file);
  if (child.name === 'Results' && isFrom('/tape/lib/results.js')) {
    onceDefined(child.prototype, 'push', () => adopt('./tape.cjs').follow(child, script));
  }
  if (child.name === 'Runner' && isFrom('/lib/runner.js')) {
    onceDefined(child.prototype, 'run', () => watchRun(child));
  }
}

function onceDefined(prototype, method, action) {
  const set = (value) => {
    Object.defineProperty(prototype, method, { value, writable: true, enumerable: true });
    guarded(action)();
  };
  Object.defineProperty(prototype, method, { set, configurable: true });
}

/** An old mocha's runner never calls EventEmitter's constructor, so it is noticed when it runs. */
function watchRun({ prototype }) {
  const { run } = prototype;
  prototype.run = function watchedRun(...args) {
    guarded(noticeEmitter)(this);
    return run.apply(this, args);
  };
}

function watchModules(notice) {
  const load = Module._load;
  Module._load = function watchedLoad(request, parent, ...rest) {
    const exported = load.call(this, request, parent, ...rest);
    return (isWatching && notice(request, parent?.filename ?? '', exported)) || exported;
  };
}

/** A test file can end before it defines a test, or be a plain script that `node --test` runs. */
function watchExit() {
  let ranDry = false;
  process.once('beforeExit', () => {
    ranDry = true;
  });
  const onExit = (code) => {
    const usesNodeTest = process.moduleLoadList.includes('NativeModule test');
    if (!isWatching || code !== 0 || !(usesNodeTest || process.env.NODE_TEST_CONTEXT)) return;
    require('./node-test.cjs').endWithoutTests(script, { usesNodeTest, ranDry });
  };
  process.once('exit', guarded(onExit));
}

/** The stand-in for node took itself off PATH, but the scripts that npm is about to run need it too. */
function restoreShim() {
  const { GOV_NODE_SHIM: shim, PATH } = process.env;
  delete process.env.GOV_NODE_SHIM;
  if (shim) process.env.PATH = `${shim}:${PATH}`;
}

function start(grants) {
  if (!isWanted()) return;
  guarded(passOverChecker)(script);
  guarded(followCoverageTool)(script);
  joinLineage();
  restoreShim();
  followChildren(grants);
  if (/\/vitest\/(vitest\.mjs|dist\/cli\.js)$/.test(script)) return require('./vitest.cjs').follow(script);
  // Later on, these would go through the project's loader, which may not be able to read them.
  for (const adapter of ['./mocha.cjs', './tape.cjs']) require(adapter);
  watchEmitters(guarded(noticeEmitter));
  watchModules(guarded(noticeModule));
  watchClasses(guarded(noticeClass));
  watchExit();
}

module.exports = { start: guarded(start) };
