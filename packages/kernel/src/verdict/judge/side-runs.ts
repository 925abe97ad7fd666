import type { Context } from '../../base/call/context';
import { failsAlike, rerunFailed } from '../change/base-run';
import type { Change } from '../change/change';
import { type CandidateRun, keyOf, type Rerun, rerun, runOf } from '../change/rerun';
import { mayOverlap } from '../change/side-by-side';
import { mayBeDisturbed } from '../runs/disturbed';
import { failuresOf } from '../runs/inventory';
import { isPartial, type ProofRun, wasExecuted } from '../runs/result';
import { readCached, saveCached } from '../runs/result-cache';
import type { SuiteRun } from '../runs/suite';

/** Once the tests of a repository have disturbed each other, they take turns. */
const DISTURBED = 'disturbed-by-side-runs';
/** A side run that takes this many times as long as the whole suite did is given up. */
const PATIENCE = { factor: 3, leastMs: 30_000 };

type Started = Omit<CandidateRun, 'suite'>;

export interface WholeRun {
  /** The required test proofs that are due. */
  names: string[];
  /** How long the tests took last time. */
  expectedMs: number;
  /** Calls `onStart` once it has a room, unless the cache answers. */
  run(onStart?: () => void): Promise<SuiteRun>;
}

/**
 * Runs the change's proofs, and beside them, one at a time, the runs that the checks will ask for. A failure that
 * another run may have caused is never kept: a side run's is dropped, and the change's own is run again alone.
 */
export async function runWithSideRuns(
  context: Context,
  change: Change,
  started: Started,
  whole: WholeRun,
): Promise<CandidateRun> {
  const { names } = whole;
  const early = started.first?.suite.proofs ?? [];
  const ahead = new Map<string, SuiteRun>();
  let isOver = false;
  let hasOverlapped = false;

  const runAside = async () => {
    if (readCached(context, DISTURBED) || !(await mayOverlap(context, change, started))) return;
    const progress: Context['progress'] = (message, count) => {
      if (isOver) context.progress(`Finishing a run beside it: ${message}`, count);
    };
    const onStart = () => {
      hasOverlapped ||= !isOver;
    };
    const options = {
      names,
      onStart,
      timeoutMs: Math.max(PATIENCE.leastMs, PATIENCE.factor * whole.expectedMs),
    };
    // A first run that failed has not shown which of the later proofs are builds.
    const hasStopped = early.some((proof) => isPartial(proof) && proof.status !== 'passed');
    const before = { plan: started.plan, suite: hasStopped ? undefined : started.first?.suite };
    for (const request of await foreseenRuns(change, started)) {
      if (isOver) return;
      const suite = await rerun({ ...context, progress }, change, before, { ...request, ...options });
      const isNew = suite.proofs.some(wasExecuted);
      if (isNew && !suite.failedSetup && !suite.proofs.some(mayBeDisturbed))
        ahead.set(keyOf({ ...request, names }), suite);
    }
  };

  let aside: Promise<void> | undefined;
  const start = () => {
    // Nothing may need these runs. A check that does makes its own, and meets the same obstacle if it lasts.
    aside = runAside().catch(() => {});
  };
  // A side run is left to end by itself: one that is killed may leave a lock or a server in the next one's way.
  const suite = await whole.run(start).finally(() => {
    isOver = true;
    return aside;
  });
  const run = { ...started, suite, ahead };
  const failed = suite.proofs.filter(
    (proof) => proof.required && !early.includes(proof) && mayBeDisturbed(proof),
  );
  const isInDoubt = hasOverlapped && (failed.length > 0 || suite.failedSetup);
  if (!isInDoubt || (await failAlone(context, change, run, failed))) return run;

  const alone = await whole.run();
  if (failed.some(({ name }) => runOf(alone, name)?.status === 'passed')) saveCached(context, DISTURBED, {});
  return { ...run, suite: alone };
}

/** The short ones go first. One that the checks turn out not to need has only cost idle time. */
async function foreseenRuns(change: Change, { selector, first }: Started): Promise<Omit<Rerun, 'names'>[]> {
  const [overlay, underlay] = await Promise.all([selector.overlay(), selector.underlay()]);
  const base = { tree: change.baseTree, recall: 'failures' } as const;
  if (overlay.tree === change.tree || overlay.tree === change.baseTree) return [base];

  const changedTests = first && (await selector.select(underlay.paths));
  const isPartEnough =
    first &&
    !first.suite.proofs.some(({ wroteFiles }) => wroteFiles) &&
    !(await first.selection.reachesOthers());
  return [
    ...(changedTests ? [{ tree: underlay.tree, leaveOut: changedTests.leaveOut }] : []),
    { tree: overlay.tree, leaveOut: isPartEnough ? first.selection.leaveOut : undefined },
    base,
  ];
}

/** Whether the files that failed do the same with nothing beside them. */
async function failAlone(context: Context, change: Change, run: CandidateRun, failed: ProofRun[]) {
  if (
    failed.length === 0 ||
    failed.some((proof) => proof.status === 'timeout' || failuresOf(proof).length === 0)
  )
    return false;
  const alone = await rerunFailed(context, change, run, { tree: change.tree, failed });
  return failed.every((proof) => failsAlike(proof, runOf(alone, proof.name)));
}
