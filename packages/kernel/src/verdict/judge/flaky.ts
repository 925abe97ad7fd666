import type { Context } from '../../base/call/context';
import { inStage } from '../../base/call/progress';
import { failsAlike, rerunFailed } from '../change/base-run';
import type { Change } from '../change/change';
import { traceRequestFor } from '../change/logic/trace-request';
import { type CandidateRun, rerun, runOf } from '../change/rerun';
import { showsCompileError } from '../runs/excerpt';
import { among, failuresOf, hasPassed } from '../runs/inventory';
import type { ProofRun } from '../runs/result';
import { withBaseIds } from '../runs/test-ids';
import type { TestCase } from '../test-reports/cases';

/** More failures than this are no accident, and not worth a second run. */
const MOST_FLAKY = 3;

/** A test that the change wrote or edited gets no second try: if it is flaky, the change made it so. */
export function mayBeFlaky({ paths, conventions }: Change, run: ProofRun, base: ProofRun): boolean {
  if (failuresOf(run).length === 0) {
    const { excerpt = '', objection, lacksTool } = run;
    const namesOwnTest = paths.some((path) => conventions.isTest(path) && excerpt.includes(path));
    return (
      base.status === 'passed' && !objection && !lacksTool && !namesOwnTest && !showsCompileError(excerpt)
    );
  }
  const failedOnBase = among(failuresOf(base));
  const cases = withBaseIds(run.cases ?? [], base.cases ?? []);
  const failed = failuresOf({ cases }).filter((test) => !failedOnBase(test));
  const passedOnBase = among(base.cases?.filter(hasPassed) ?? []);
  const isUntouched = (test: TestCase) => passedOnBase(test) && !paths.includes(test.file ?? '');
  return failed.length > 0 && failed.length <= MOST_FLAKY && failed.every(isUntouched);
}

/** The second run, with what recovered marked as flaky. The first, if nothing did. */
export async function tryAgain(
  context: Context,
  change: Change,
  run: CandidateRun,
  first: ProofRun,
): Promise<ProofRun> {
  const stage = inStage(context, 'Checking for flaky tests');
  const { tree } = change;
  const { leaveOut } = run;
  // What fails alike in its own files is no accident, and not worth another whole run.
  const alone =
    leaveOut || change.fresh ? undefined : await rerunFailed(stage, change, run, { tree, failed: [first] });
  if (alone && failsAlike(first, runOf(alone, first.name))) return first;
  const trace = traceRequestFor(context, change);
  const again = await rerun(stage, change, run, { tree, names: [first.name], leaveOut, trace });
  const second = runOf(again, first.name);
  if (failuresOf(first).length === 0) {
    return second?.status === 'passed' ? { ...second, flaky: [first.name] } : first;
  }
  if (!second?.cases) return first;
  const failedFirst = among(failuresOf(first));
  // A second run that leaves the test out has not passed it.
  const hasRecovered = withBaseIds(second.cases, first.cases ?? []).map(
    (test) => hasPassed(test) && failedFirst(test),
  );
  if (!hasRecovered.includes(true)) return first;
  const cases = second.cases.map((test, index) => (hasRecovered[index] ? { ...test, flaky: true } : test));
  return { ...second, cases };
}
