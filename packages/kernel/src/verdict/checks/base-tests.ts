import type { Coverage, Finding } from '@gov/protocol';
import { failsAlike } from '../change/base-run';
import type { Overlay } from '../change/overlay/overlay';
import { runOf } from '../change/rerun';
import { failuresOf, hasRun, without } from '../runs/inventory';
import type { ProofRun } from '../runs/result';
import type { SuiteRun } from '../runs/suite';
import { type IdKey, keyForUnsteadyIds, withoutNumbers } from '../runs/test-ids';
import type { TestCase } from '../test-reports/cases';
import { compareRuns } from './compare-runs';
import { keptResult } from './kept-result';
import { completeOverlay, partOfOverlay } from './partial-overlay';
import { withDiffs } from './test-diffs';
import { baseRequest, type Check, type CheckResult, type Trial } from './trial';

/** The base's tests must still pass on the changed code, and must all still run. */
export const check: Check = (trial) => {
  if (trial.tests.length === 0) {
    return { unchecked: [{ check: 'tests', reason: 'No required proof of kind `test` ran.' }] };
  }
  const isWhole = ({ unchecked = [] }: CheckResult) => !unchecked.some(({ check }) => check === 'inventory');
  return keptResult(trial, { name: 'base-tests', isWhole }, () => holdToBaseTests(trial));
};

interface Suites {
  base: SuiteRun;
  overlay?: SuiteRun;
  again?: SuiteRun;
}

async function holdToBaseTests(trial: Trial): Promise<CheckResult> {
  const { context, change, tests } = trial;
  const overlay = await withMovesFollowed(trial, await trial.overlay());
  const { review, ...suites } = await runBaseAndOverlay(trial, overlay);
  const key = await keyForIds(trial, suites, overlay.key);
  // An approval is bound to these. Where no test was edited, it is the source that hid them.
  const edited = overlay.paths.length > 0 ? overlay.paths : change.paths;

  const findings: Finding[] = review ? [{ code: 'expectations_changed', message: review }] : [];
  const flaky: Record<string, string[]> = {};
  for (const candidate of tests) {
    const compared = compare(candidate, suites, key);
    flaky[candidate.name] = compared.flaky.map(({ id }) => id);
    const shown = new Set<string>();
    for (const { fewer, ...concern } of compared.concerns) {
      if (fewer) {
        const { isOnlyReorganised } = await import('./reorganised-tests');
        if (await isOnlyReorganised(trial, candidate, { count: fewer, lost: concern.tests })) continue;
      }
      const paths = concern.code === 'test_aware_source' ? change.paths : edited;
      const named = await withDiffs(context, change, { tests: concern.tests, editedPaths: paths, shown });
      findings.push({ ...concern, tests: named, paths });
    }
  }
  return { findings, flaky, ...coverageOf(tests, suites.base.failedSetup) };
}

function compare(candidate: ProofRun, { base, overlay, again }: Suites, key: IdKey) {
  const { name } = candidate;
  return compareRuns({
    name,
    candidate,
    base: runOf(base, name),
    overlay: runOf(overlay, name) ?? { status: 'failed' },
    overlayAgain: runOf(again, name),
    key,
  });
}

async function withMovesFollowed(trial: Trial, overlay: Overlay): Promise<Overlay & { key: IdKey }> {
  const { context, change } = trial;
  const mayMove = change.files.some(({ before }) => !before) && change.files.some(({ after }) => !after);
  if (!mayMove) return { ...overlay, key: withoutNumbers };
  const { followMoves } = await import('../change/renames/follow-moves');
  return followMoves(context, change, await trial.testEdits(), overlay);
}

async function runBaseAndOverlay(
  trial: Trial,
  overlay: Overlay & { key: IdKey },
): Promise<Suites & { review?: string }> {
  const { change, tests, runOn, runOnBase } = trial;
  if (overlay.tree === change.tree || (await addsFirstTests(trial))) {
    return { base: await runOnBase(), overlay: trial.run?.suite };
  }
  // Where only tests changed, the base's own run is the overlay's.
  const isBase = overlay.tree === change.baseTree;
  const part = isBase ? undefined : await partOfOverlay(trial);
  const onOverlay = { tree: overlay.tree, progress: "Running the base's tests on the change" };
  const selected = { ...onOverlay, leaveOut: part?.selection.leaveOut };
  if (!isBase) await trial.runAhead([baseRequest(change), selected]);
  const base = await runOnBase();
  const compared = (suite: SuiteRun) =>
    tests.map((test) => ({ name: test.name, ...compare(test, { base, overlay: suite }, overlay.key) }));
  const brokenIn = (suite: SuiteRun) => compared(suite).filter(({ hasFailure }) => hasFailure);

  // A partial run can clear a change. Only a whole one can stop it.
  const quick = part && completeOverlay(trial, part, await runOn(overlay.tree, selected));
  if (quick && compared(quick).every(({ concerns }) => concerns.length === 0))
    return { base, overlay: quick };
  const first = await runOn(overlay.tree, onOverlay);
  const names = brokenIn(first).map(({ name }) => name);
  if (names.length === 0) return { base, overlay: first };

  const { explainByRenames } = await import('./renamed');
  const renamed = await explainByRenames(trial, overlay, (suite) => brokenIn(suite).length === 0);
  if (renamed) return { base, overlay: renamed.undone, review: renamed.review };
  const failedTwice = (proof: ProofRun | undefined) =>
    proof && failuresOf(proof).length > 0 && failsAlike(proof, runOf(quick, proof.name));
  if (names.every((name) => failedTwice(runOf(first, name)))) return { base, overlay: first };
  const progress = "Running the base's tests once more";
  return { base, overlay: first, again: await runOn(overlay.tree, { progress, names, again: true }) };
}

/** Where tests seem to be missing and others have appeared, a second run of the base shows which ids are random. */
async function keyForIds({ change, tests, runOn }: Trial, suites: Suites, key: IdKey): Promise<IdKey> {
  const casesIn = (suite?: SuiteRun) => tests.flatMap(({ name }) => runOf(suite, name)?.cases ?? []);
  const seemsMissing = tests.some((test) =>
    compare(test, suites, key).concerns.some(({ code }) => code === 'tests_missing'),
  );
  const gained = without(casesIn(suites.overlay), casesIn(suites.base), ({ id }) => key(id));
  if (!seemsMissing || gained.length === 0) return key;
  const again = await runOn(change.baseTree, { progress: 'Running the base once more', again: true });
  return keyForUnsteadyIds(casesIn(suites.base), casesIn(again), key);
}

/** A runner fails when it finds no test, which must not hold up a project's first ones. */
async function addsFirstTests({ change, testEdits, runOnBase }: Trial): Promise<boolean> {
  const { whole, basePaths } = await testEdits();
  const { isTest } = change.conventions;
  const onlyAdds = whole.some(({ path }) => isTest(path)) && whole.every(({ before }) => !before);
  if (!onlyAdds || basePaths.some(isTest)) return false;
  return !(await runOnBase()).proofs.some(({ status, cases }) => cases?.some(hasRun) ?? status === 'passed');
}

function coverageOf(tests: ProofRun[], baseSetupFailure: unknown): Coverage {
  const blind = tests.filter(({ cases }) => !cases).map(({ name }) => `"${name}"`);
  const isInline = ({ file }: TestCase) => file?.endsWith('.rs') === true;
  const hasRust = tests.some(({ run, cases }) => /\bcargo\b/.test(run) || cases?.some(isInline));
  const gaps = {
    tests:
      blind.length > 0 &&
      `${blind.join(', ')} gave no per-test results, so only exit codes were read: an early exit or a dropped passing test is not seen.`,
    inventory: baseSetupFailure && 'Setup fails on the base, so its tests could not be counted.',
    'inline tests':
      hasRust &&
      'In Rust source files, doc tests and tests nested in other modules are covered by the inventory alone: an edit to one is not seen.',
  };
  const hasInventory = blind.length < tests.length && !baseSetupFailure;
  return {
    checked: ['overlay', ...(hasInventory ? ['inventory'] : [])],
    unchecked: Object.entries(gaps).flatMap(([check, reason]) =>
      reason ? [{ check, reason: String(reason) }] : [],
    ),
  };
}
