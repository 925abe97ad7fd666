import type { Coverage, Finding } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { inStage } from '../../base/call/progress';
import { readTexts } from '../../base/system/git/changed-texts';
import { once } from '../../base/system/memo';
import type { Policy } from '../../work/policy/policy';
import { isRequiredTest } from '../../work/policy/proof-kind';
import type { Unit } from '../../work/units/unit';
import { runBase } from '../change/base-run';
import type { Change } from '../change/change';
import { type CandidateRun, keyOf, rerun, runOf } from '../change/rerun';
import { openSelector, type Selector } from '../change/selection/selector';
import { mayOverlap, sideBySide } from '../change/side-by-side';
import type { Judgement } from '../findings/verdict';
import { failuresOf } from '../runs/inventory';
import { WORTH_A_ROOM_MS } from '../runs/last-run';
import { isPartial, type ProofRun, totalMs } from '../runs/result';
import type { SuiteRun } from '../runs/suite';

interface Subject {
  context: Context;
  change: Change;
  policy: Policy;
  unit?: Unit;
  /** How each proof went on the change. */
  proofs: ProofRun[];
  /** Undefined when the proofs did not get to run. */
  run?: CandidateRun;
}

export interface RunOptions {
  /** What to show while it runs. */
  progress: string;
  /** The proofs to run. Default: the trial's `tests`. */
  names?: string[];
  /** Run even if the result is known or cached, to learn whether it repeats. */
  again?: boolean;
  /**
   * Run only these test files, or the tests that use these helpers and fixtures. A proof that did so has `leftOut`.
   * Everything runs where that cannot be trusted.
   */
  files?: string[];
  /** As `files`, for a selection that is already made. */
  leaveOut?: string[];
  /** A time limit for each test proof, where the code may hang. */
  timeoutMs?: number;
}

type RunRequest = Omit<RunOptions, 'files'> & { tree: string };

export function baseRequest({ baseTree }: Change): RunRequest {
  return { tree: baseTree, progress: 'Running the tests of the base' };
}

/** A change under judgement, as a check sees it. What several checks need is worked out once. */
export interface Trial extends Subject, Pick<Selector, 'testEdits' | 'overlay' | 'underlay'> {
  /** The required test proofs that ran on the change. */
  tests: ProofRun[];
  /** A check's only way to run tests. It takes care of clean rooms and cached passes. */
  runOn(tree: string, options: RunOptions): Promise<SuiteRun>;
  /** The trial's `tests`, whole, on the base. */
  runOnBase(): Promise<SuiteRun>;
  /** Makes runs that `runOn` is about to be asked for side by side, where that is safe. */
  runAhead(requests: RunRequest[]): Promise<void>;

  /** The changed files, as the change has them. */
  texts(): ReturnType<typeof readTexts>;
}

export interface CheckResult extends Partial<Coverage> {
  findings?: Finding[];
  /** Ids of the tests that both failed and passed, by proof. */
  flaky?: Record<string, string[]>;
  /** What the verdict shows without being decided by it. */
  evidence?: Pick<Judgement, 'redToGreen'>;
  /** Its part of the verdict's `strength`. */
  strength?: Judgement['strength'];
}

export type Check = (trial: Trial, foundSoFar: Finding[]) => CheckResult | Promise<CheckResult>;

export function openTrial(subject: Subject): Trial {
  const { context, change, run } = subject;
  const tests = (run?.plan.proofs ?? [])
    .filter(isRequiredTest)
    .flatMap(({ name }) => runOf(run?.suite, name) ?? []);
  const selector = run?.selector ?? openSelector(context, change, []);
  const allNames = tests.map(({ name }) => name);
  const suites = new Map<string, SuiteRun | undefined>(run?.ahead);

  const requireRun = () => {
    if (!run) throw new Error('A check ran tests although the proofs did not run on the change.');
    return run;
  };
  const execute = ({ tree, progress, names = allNames, again, leaveOut, timeoutMs }: RunRequest) => {
    const stage = inStage(context, progress);
    const isBase = tree === change.baseTree && !leaveOut && !again;
    if (isBase) return runBase(stage, change, requireRun(), names);
    return rerun(stage, { ...change, fresh: again || change.fresh }, requireRun(), {
      tree,
      names,
      leaveOut,
      timeoutMs,
    });
  };
  const placeOf = (request: RunRequest) => keyOf({ ...request, names: request.names ?? allNames });
  const known = (request: RunRequest) => {
    const { tree, names = allNames, leaveOut, again } = request;
    if (again) return undefined;
    const isTried = tree === change.baseTree && !leaveOut && names.every((name) => runOf(run?.onBase, name));
    return isTried ? run?.onBase : suites.get(placeOf(request));
  };
  const runOn: Trial['runOn'] = async (tree, { files, ...options }) => {
    const leaveOut = files ? (await selector.select(files))?.leaveOut : options.leaveOut;
    const request = { ...options, tree, leaveOut };
    const suite = known(request) ?? (await execute(request));
    suites.set(placeOf(request), suite);
    return files && suite.proofs.some(mayNeedWholeRun) ? runOn(tree, options) : suite;
  };
  const runAhead: Trial['runAhead'] = async (requests) => {
    const due = requests.filter((request) => !known(request));
    const isLong = due.every(({ leaveOut }) => !leaveOut) && totalMs(tests) >= WORTH_A_ROOM_MS;
    if (due.length < 2 || (run?.plan.setup && !isLong) || !(await mayOverlap(context, change, requireRun())))
      return;
    const ran = await sideBySide(due.map((request) => () => execute(request)));
    for (const [index, request] of due.entries()) suites.set(placeOf(request), ran[index]);
  };
  return {
    ...subject,
    tests,
    testEdits: selector.testEdits,
    overlay: selector.overlay,
    underlay: selector.underlay,
    texts: once(() => readTexts(context, change.files, 'after')),
    runOn,
    runOnBase: () => runOn(change.baseTree, baseRequest(change)),
    runAhead,
  };
}

/** A coverage threshold, or a later step of the script, can fail just because the run was partial. */
function mayNeedWholeRun(proof: ProofRun): boolean {
  return isPartial(proof) && proof.status === 'failed' && failuresOf(proof).length === 0;
}
