import type { Context } from '../../base/call/context';
import type { RunPlan } from '../runs/plan';
import type { ProofRun } from '../runs/result';
import { runSuite, type SuiteRequest, type SuiteRun } from '../runs/suite';
import type { Change } from './change';
import type { Selection, Selector } from './selection/selector';

/** A plan, and how it went on the change. */
export interface CandidateRun {
  plan: RunPlan;
  suite: SuiteRun;
  selector: Selector;
  /** The test files that went first, and how they did. */
  first?: { selection: Selection; suite: SuiteRun };
  /** Set if a failure among those ended the run, so that `suite` is partial. */
  leaveOut?: string[];
  /** The proofs that failed, tried on the base. */
  onBase?: SuiteRun;
  /** Runs of other trees that were made beside it, by `keyOf`. */
  ahead?: Map<string, SuiteRun>;
}

export interface Rerun
  extends Pick<SuiteRequest, 'tree' | 'leaveOut' | 'recall' | 'timeoutMs' | 'trace' | 'onStart'> {
  names: string[];
}

export function keyOf({ tree, names, leaveOut }: Rerun): string {
  return JSON.stringify([tree, names, leaveOut]);
}

/** Runs some of the change's proofs on any tree, after the earlier ones that may make what they need. */
export function rerun(
  context: Context,
  { base, fresh, tree, baseTree }: Change,
  { plan, suite }: { plan: RunPlan; suite?: SuiteRun },
  { names, ...request }: Rerun,
): Promise<SuiteRun> {
  const last = plan.proofs.findLastIndex(({ name }) => names.includes(name));
  const prepares = (run: ProofRun) => run.status === 'passed' && run.leftFiles;
  const earlier = suite?.proofs.slice(0, last).filter(prepares) ?? plan.proofs.slice(0, last);
  const only = [...earlier.map(({ name }) => name), ...names];
  const noThresholds = request.tree !== tree && request.tree !== baseTree;
  return runSuite(context, { ...request, base, plan, fresh, only, noThresholds });
}

/** Undefined if that proof did not get to run. */
export function runOf(suite: SuiteRun | undefined, name: string): ProofRun | undefined {
  return suite?.proofs.find((proof) => proof.name === name && proof.status !== 'skipped');
}
