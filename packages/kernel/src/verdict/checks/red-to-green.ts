import type { Finding, RedToGreen } from '@gov/protocol';
import { executablePaths } from '../change/logic/executable';
import { isScript } from '../change/logic/reach';
import { findLoneGuards, findUntaken } from '../change/logic/untested';

import { runOf } from '../change/rerun';
import { findingsOf, type Weakness } from '../change/strength/weakness';
import { among, failuresOf, hasPassed, isRealTest, without } from '../runs/inventory';
import { type ProofRun, totalMs } from '../runs/result';
import type { SuiteRun } from '../runs/suite';
import { nameTests } from '../runs/test-names';
import { keptResult } from './kept-result';
import { testsReach } from './tests-reach';
import type { Check, CheckResult, Trial } from './trial';

const CHECK = 'fail-before';
/** The test of a fix may hang on the base's code. */
const PATIENCE = { factor: 5, leastMs: 30_000 };

/** Some test should fail on the base's code: for a fix or a feature, and for a new branch that no test takes. */
export const check: Check = (trial) => {
  if (trial.tests.length === 0) return {};
  const name = `${CHECK} ${trial.unit?.intent.kind}`;
  const isWhole = ({ unchecked = [] }: CheckResult) => unchecked.length === 0;
  return keptResult(trial, { name, isWhole }, () => lookForRedTest(trial));
};

async function lookForRedTest(trial: Trial): Promise<CheckResult> {
  const { context, change, unit } = trial;
  const kind = unit?.intent.kind;
  const { logic, untested } = await testsReach(trial);
  const executable = await executablePaths(context, change, logic);
  if (executable.length === 0 && kind !== 'fix') return {};

  const redToGreen = await runOnBaseCode(trial);
  const evidence = kind === 'fix' ? { redToGreen } : {};
  if (redToGreen.status === 'unknown')
    return { evidence, unchecked: [{ check: CHECK, reason: "The tests could not run on the base's code." }] };
  const isRed = redToGreen.status === 'fails_on_base';
  const redOnBase = isRed ? (redToGreen.tests ?? (await newTests(trial))) : [];
  const result = { evidence, checked: [CHECK], strength: redOnBase && { redOnBase } };
  if (isRed) return result;

  const lead = "No test fails on the base's code";
  const untaken = findingsOf('no_failing_test', `${lead}.`, await untakenBranches(trial));
  const paths = executable.filter((path) => !untested.includes(path) && !isScript(path));
  if (untaken.length > 0 || paths.length === 0 || (kind !== 'fix' && kind !== 'feature'))
    return { ...result, findings: untaken };
  const line = logic.after.find(({ path, age }) => path === paths[0] && age !== 'kept')?.span.line;
  const place = line ? `${paths[0]}:${line}` : paths[0];
  const message = `${lead}, so nothing shows that this ${kind} works. Add a test that fails without the change at ${place}.`;
  const finding: Finding = { code: 'no_failing_test', message, paths, line };
  return { ...result, findings: [finding] };
}

/** Tests that cannot even be built or loaded on the base's code are not named by their runner. */
async function newTests({ tests, runOnBase }: Trial): Promise<string[] | undefined> {
  const base = await runOnBase();
  const added = tests.flatMap(({ name, cases = [] }) => without(cases, runOf(base, name)?.cases ?? []));
  return nameTests(added.filter(hasPassed))?.map(({ id }) => id);
}

/** A guard needs no test. But where it is all that the change adds, a new test is meant for it, and should take it. */
async function untakenBranches(trial: Trial): Promise<Weakness[]> {
  const { logic, ran } = await testsReach(trial);
  const untaken = findUntaken(logic, ran);
  const guards = findLoneGuards(logic, ran);
  if (untaken.length > 0 || guards.length === 0) return untaken;
  const base = await trial.runOnBase();
  const passedIn = (run?: ProofRun) => run?.cases?.filter(hasPassed).length ?? Number.NaN;
  return trial.tests.some((now) => passedIn(now) > passedIn(runOf(base, now.name))) ? guards : [];
}

/** The changed tests are tried first. The change may also turn a test green that was red already. */
async function runOnBaseCode(trial: Trial): Promise<RedToGreen> {
  const changed = await runChangedTestsOnBase(trial);
  const found = changed && redIn(trial, changed);
  if (found) return found;
  const base = await trial.runOnBase();
  return redIn(trial, base) ?? { status: changed ? 'passes_on_base' : 'no_new_tests' };
}

/** Undefined if the change edits no test. */
export async function runChangedTestsOnBase(trial: Trial): Promise<SuiteRun | undefined> {
  const { change, tests, runOn } = trial;
  const { tree, paths } = await trial.underlay();
  if (tree === change.baseTree) return undefined;
  const timeoutMs = Math.max(PATIENCE.leastMs, PATIENCE.factor * totalMs(tests));
  return runOn(tree, { progress: "Running the change's tests on the base's code", files: paths, timeoutMs });
}

function redIn({ tests }: Trial, suite: SuiteRun): RedToGreen | undefined {
  if (suite.failedSetup) return { status: 'unknown' };
  const passesNow = among(tests.flatMap(({ cases = [] }) => cases.filter(hasPassed)));
  const failsNow = among(tests.flatMap(failuresOf));
  // A proof that is red with the change too shows it only by a test, or a whole file, that the change turns green.
  const turnedIn = (run: ProofRun) =>
    failuresOf(run).filter((test) => passesNow(test) || (!isRealTest(test) && !failsNow(test)));
  const red = tests.flatMap((now) => {
    const run = runOf(suite, now.name);
    const isRed = run && (now.status === 'passed' ? run.status !== 'passed' : turnedIn(run).length > 0);
    return isRed ? [run] : [];
  });
  if (red.length === 0) return undefined;
  return { status: 'fails_on_base', tests: nameTests(red.flatMap(turnedIn))?.map(({ id }) => id) };
}
