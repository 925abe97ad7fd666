import { runOf } from '../change/rerun';
import type { Selection } from '../change/selection/selector';
import { failuresOf, hasFailed, without } from '../runs/inventory';
import { isPartial, type ProofRun } from '../runs/result';
import type { SuiteRun } from '../runs/suite';
import { withoutNumbers } from '../runs/test-ids';
import type { TestCase } from '../test-reports/cases';
import type { Trial } from './trial';

/** The test files of the overlay that must run, and how the change's own versions of them did. */
export interface Part {
  selection: Selection;
  suite: SuiteRun;
}

/** Undefined where the other files' results cannot be taken from the change's run. */
export async function partOfOverlay({ change, run, tests, runOn }: Trial): Promise<Part | undefined> {
  if (!run || change.fresh || !tests.some(({ cases }) => cases)) return undefined;
  const selection = run.first?.selection ?? (await run.selector.selectChanged());
  if (!selection || (await selection.reachesOthers())) return undefined;
  const { leaveOut } = selection;
  const suite =
    run.first?.suite ?? (await runOn(change.tree, { progress: 'Running the changed tests', leaveOut }));
  const pairs = tests.flatMap((whole) => {
    const part = runOf(suite, whole.name);
    return part && isPartial(part) ? [{ part, whole }] : [];
  });
  return pairs.length > 0 && pairs.every(({ part, whole }) => isPartOf(part, whole))
    ? { selection, suite }
    : undefined;
}

const outcomeOf = ({ id, status }: TestCase) => `${withoutNumbers(id)} ${status}`;
const exactOutcomeOf = ({ id, status }: TestCase) => `${id} ${status}`;

/** The difference of two lists of results, in which ids that hold a time or a random number are paired last. */
function minus(tests: TestCase[], others: TestCase[]): TestCase[] {
  return without(without(tests, others, exactOutcomeOf), without(others, tests, exactOutcomeOf), outcomeOf);
}

/** Whether these files do on their own just what they do among the others, and leave nothing for them to find. */
function isPartOf(part: ProofRun, whole: ProofRun): boolean {
  const isExplained = part.status === 'passed' || failuresOf(part).length > 0;
  const isComplete = !part.incomplete && !whole.incomplete && whole.cases !== undefined;
  return (
    isExplained && isComplete && !part.wroteFiles && minus(part.cases ?? [], whole.cases ?? []).length === 0
  );
}

/**
 * What a whole run of the overlay would give: the change's results, less those of the selected files, plus those of
 * the base's versions of them. No test needs to name its file for that. Undefined if it cannot be told.
 */
export function completeOverlay({ tests }: Trial, own: Part, overlay: SuiteRun): SuiteRun | undefined {
  const proofs: ProofRun[] = [];
  for (const proof of overlay.proofs) {
    const whole = tests.find(({ name }) => name === proof.name);
    const part = runOf(own.suite, proof.name);
    if (!whole || (!isPartial(proof) && proof.status !== 'skipped')) proofs.push(proof);
    else if (!part || !isPartial(part) || !isPartial(proof) || proof.wroteFiles) return undefined;
    else proofs.push(joined(proof, minus(whole.cases ?? [], part.cases ?? []), whole.patched));
  }
  return { ...overlay, proofs };
}

function joined(part: ProofRun, rest: TestCase[], patched: string[] = []): ProofRun {
  return {
    ...part,
    status: part.status === 'passed' && rest.some(hasFailed) ? 'failed' : part.status,
    cases: [...(part.cases ?? []), ...rest],
    patched: [...new Set([...(part.patched ?? []), ...patched])],
  };
}
