// Stands in for `go test`: runs it with -json, keeps the journal, and prints what go would have printed.
// Where go was called by its path, it stands in for each test program that go starts.
const { execFileSync, spawn } = require('node:child_process');
const { constants } = require('node:os');
const { createInterface } = require('node:readline');
const { withSelectedPackages } = require('./go-packages.cjs');
const { guarded, isWanted, openJournal } = require('./journal.cjs');
const { leaveUntraced, traceGo } = require('./trace-go.cjs');

const STATUSES = { pass: 'passed', fail: 'failed', skip: 'skipped' };
const FRAMING = /^=== (RUN|PAUSE|CONT|NAME) /;
const args = process.argv.slice(2);
const hasFlag = (names) =>
  args.some((arg) => new RegExp(`^--?(test\\.)?(${names})(=(?!false).*)?$`).test(arg));
const wantsJson = hasFlag('json');
const isVerbose = hasFlag('v|bench');
const isProgram = args[0].endsWith('.test');

/** Output so far, by package and then by test that has not ended. */
const packages = new Map();

function print(text) {
  if (!wantsJson) process.stdout.write(text);
}

function onOutput({ Test, Output }, running) {
  if (running.has(Test) && !FRAMING.test(Output)) running.get(Test).push(Output);
  if (isVerbose || (!running.has(Test) && Output !== 'PASS\n')) print(Output);
}

function onTestEnd(journal, { Package, Test, Action }, running) {
  const lines = running.get(Test) ?? [];
  running.delete(Test);
  const hasFailed = Action === 'fail';
  if (hasFailed && !isVerbose) print([...lines.filter(isHeading), ...lines.filter(isDetail)].join(''));
  const message = hasFailed ? lines.filter(isDetail).join('').trim() : undefined;
  journal.add({ group: Package, titles: [Test], status: STATUSES[Action], message });
}

const isHeading = (line) => /^\s*--- FAIL/.test(line);
const isDetail = (line) => !isHeading(line);

function onPackageEnd(journal, { Package, Action }, state) {
  const unfinished = [...state.running.keys()].filter((name) => !name.startsWith('Benchmark'));
  if (Action === 'fail') {
    for (const Test of unfinished) onTestEnd(journal, { Package, Test, Action }, state.running);
    if (!state.hasFailedTest && unfinished.length === 0) {
      journal.add({ group: Package, titles: [], status: 'failed' });
    }
  } else if (unfinished.length > 0) journal.stoppedEarly(Package);
  packages.delete(Package);
}

function onEvent(journal, event) {
  const { Action, Package, Test, Output } = event;
  if (!Package) return print(Output ?? '');
  if (!packages.has(Package)) packages.set(Package, { running: new Map(), hasFailedTest: false });
  const state = packages.get(Package);
  // When a test ends its process, go credits the package's `ok` line and its pass to that test.
  const isOfPackage = !Test || state.hasSaidOk;
  state.hasSaidOk = Output?.startsWith(`ok  \t${Package}\t`);
  if (Action === 'run') state.running.set(Test, []);
  else if (Action === 'output') onOutput(event, state.running);
  else if (Action in STATUSES && isOfPackage) onPackageEnd(journal, event, state);
  else if (Action in STATUSES) {
    state.hasFailedTest ||= Action === 'fail';
    onTestEnd(journal, event, state.running);
  }
}

function onLine(journal, line) {
  const event = guarded(JSON.parse)(line);
  if (wantsJson || !event?.Action) process.stdout.write(`${line}\n`);
  if (event?.Action) return onEvent(journal, event);
  const unbuilt = /^FAIL\s+(\S+) \[(build|setup) failed\]$/.exec(line);
  if (unbuilt) journal.add({ group: unbuilt[1], titles: [], status: 'failed', message: line });
}

/** After `test` and -C, which must be the first flag, on either side of it. */
function firstFreePlace() {
  const flag = args[0] === 'test' ? (args[1] ?? '') : args[0];
  if (/^--?C$/.test(flag)) return 3;
  return /^--?C=/.test(flag) ? 2 : 1;
}

function run(journal, [program, ...words], trace) {
  const go = spawn(program, words, { stdio: ['inherit', journal ? 'pipe' : 'inherit', 'inherit'] });
  if (journal) createInterface({ input: go.stdout }).on('line', (line) => onLine(journal, line));
  go.on('close', (code, signal) => {
    // A program that leaves in the middle of a test never ends its package.
    const [unended] = isProgram && code === 0 ? packages.keys() : [];
    if (unended) journal.stoppedEarly(unended);
    else if (!signal) journal?.end();
    if (trace) guarded(trace.finish)();
    process.exitCode = code ?? 128 + constants.signals[signal];
  });
}

/** The command that turns a test program's output into events. Undefined before Go 1.20, whose programs lack the flag. */
function converterFor(program) {
  const ask = (...words) => execFileSync('go', words, { encoding: 'utf8', stdio: 'pipe' }).trim();
  if (/: go1\.1?\d\b/.test(ask('version', program))) return undefined;
  // This builds the tool where it is not installed, so that a failure to do so is no failure of the tests.
  ask('tool', '-n', 'test2json');
  return ['go', 'tool', 'test2json', '-p', ask('list', '-e', '-find', '.')];
}

function runProgram() {
  const converter = isWanted() && !hasFlag('list|fuzz') && guarded(converterFor)(args[0]);
  if (!converter) return run(undefined, args);
  const journal = openJournal('go test');
  guarded(leaveUntraced)();
  const rest = args.slice(1).filter((arg) => !arg.startsWith('-test.v='));
  run(journal, [...converter, args[0], '-test.v=test2json', ...rest]);
}

function runGo() {
  if (!isWanted() || hasFlag('c|n|h|help|list|fuzz')) return run(undefined, ['go', ...args]);
  const journal = openJournal('go test');
  const start = args.slice(0, firstFreePlace());
  const rest = withSelectedPackages(start, args.slice(start.length));
  const trace = guarded(traceGo)(args);
  // With a count, go replays no earlier pass.
  const hasCount = hasFlag('count') || /-count=/.test(process.env.GOFLAGS);
  const flags = [...(wantsJson ? [] : ['-json']), ...(hasCount ? [] : ['-count=1']), ...(trace?.flags ?? [])];
  if (rest) run(journal, ['go', ...start, ...flags, ...rest], trace);
  else journal.end();
}

if (isProgram) runProgram();
else runGo();
