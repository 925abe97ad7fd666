import type { Finding } from '@gov/protocol';
import { someOf } from '../../base/call/wording';

import { runOf } from '../change/rerun';
import { among, hasFailed, isRealTest } from '../runs/inventory';
import type { SuiteRun } from '../runs/suite';
import { listTests } from '../runs/test-names';
import { sealedTestsUnmet } from '../sealed/conceal';
import { shortOf, testsToPass, unreported } from '../sealed/rules';
import { laySeal, pathsOf, type Seal } from '../sealed/seal';
import type { TestCase } from '../test-reports/cases';
import type { Check, CheckResult, Trial } from './trial';

/** Each sealed test must have run and passed, and not through anything that the change did to other tests or the harness. */
export const check: Check = async (trial) => {
  const { seal } = trial.change;
  if (!seal || !trial.run) return {};
  const cases = casesIn(trial, trial.run.suite);
  const { suite, edited } = await runUnderBaseHarness(trial, seal);
  const seen = await sealedIn(trial, suite, seal);
  const wanted = testsToPass(seal.tests, seen);
  const { failed, unrun } = shortOf(wanted, cases);

  const findings: Finding[] = [];
  if (failed.length > 0) findings.push(sealedTestsUnmet('fail', failed));
  if (unrun.length > 0) findings.push(sealedTestsUnmet('were skipped or did not run', unrun));
  if (findings.length === 0) findings.push(...findUnproved(trial, seal, wanted));
  if (findings.length === 0) findings.push(...findReliance(trial, seal, { suite, seen, edited }));
  return { findings, ...coverageOf(seal, wanted) };
};

function casesIn({ tests }: Trial, suite: SuiteRun): TestCase[] {
  return tests.flatMap(({ name }) => runOf(suite, name)?.cases ?? []);
}

/** The change's code and the sealed files, with every other test and the harness as the base has them. */
async function runUnderBaseHarness(trial: Trial, seal: Seal) {
  const { context, change, run } = trial;
  const overlay = await trial.overlay();
  const tree = await laySeal(context, overlay.tree, seal);
  const edited = overlay.paths.filter((path) => !pathsOf(seal).includes(path));
  if (run && tree === change.tree) return { suite: run.suite, edited };
  const progress = "Running the sealed tests under the base's harness";
  const files = [...new Set([...pathsOf(seal), ...seal.tests.flatMap(({ file }) => file ?? [])])];
  return { suite: await trial.runOn(tree, { progress, files }), edited };
}

async function sealedIn(trial: Trial, suite: SuiteRun, seal: Seal): Promise<TestCase[]> {
  const [cases, paths] = [casesIn(trial, suite), pathsOf(seal)];
  const inFiles = cases.filter(({ file }) => file && paths.includes(file));
  if (inFiles.length > 0) return inFiles;
  // The runner names no files, or those of a build.
  const base = await trial.runOnBase();
  const isOnBase = among(casesIn(trial, base));
  return cases.filter((test) => !isOnBase(test));
}

/** Tests that were never seen by name are held to their file, and to the proof that they turned red. */
function findUnproved({ tests }: Trial, seal: Seal, wanted: TestCase[]): Finding[] {
  const unmet = (message: string): Finding[] => [{ code: 'acceptance_unmet', message }];
  const hasPassed = (name: string) => tests.some((test) => test.name === name && test.status === 'passed');
  const [proof] = wanted.length > 0 ? [] : seal.proofs.filter((name) => !hasPassed(name));
  if (proof) return unmet(`The proof "${proof}" runs the sealed tests, and did not pass.`);
  const unloaded = seal.tests.filter((test) => hasFailed(test) && !isRealTest(test));
  const silent = pathsOf(seal).filter(
    (path) =>
      unloaded.some(({ file }) => file === path) &&
      !tests.some(({ cases = [] }) => cases.some(({ file, status }) => file === path && status === 'passed')),
  );
  return silent.length > 0 ? unmet(`No test of these sealed files ran: ${someOf(silent)}.`) : [];
}

/** It may be honest, as when the tests need a new transform, so a person decides. */
function findReliance(
  trial: Trial,
  seal: Seal,
  { suite, seen, edited }: { suite: SuiteRun; seen: TestCase[]; edited: string[] },
): Finding[] {
  if (edited.length === 0) return [];
  const { failed, unrun } = shortOf(testsToPass(seal.tests, seen), casesIn(trial, suite));
  const red = [...failed, ...unrun, ...seen.filter((test) => hasFailed(test) && !isRealTest(test))];
  const isUnseen =
    !seen.some(isRealTest) && seal.proofs.some((name) => runOf(suite, name)?.status !== 'passed');
  if (red.length === 0 && !isUnseen) return [];
  const which = red.length > 0 ? `: ${listTests(red)}` : '';
  const message = `Sealed tests pass only with the change's edits to ${someOf(edited)}${which}.`;
  return [{ code: 'expectations_changed', message, paths: edited }];
}

function coverageOf(seal: Seal, wanted: TestCase[]): CheckResult {
  const silent = unreported(pathsOf(seal), wanted);
  const gaps = [
    wanted.length === 0 && 'No proof reported them by name, so only its exit code was read.',
    silent.length > 0 && `The runner reported no test of ${someOf(silent)}.`,
  ];
  const unchecked = gaps.flatMap((reason) => (reason ? [{ check: 'sealed tests', reason }] : []));
  return { checked: ['sealed tests'], unchecked };
}
