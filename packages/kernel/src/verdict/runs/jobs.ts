import type { ProofConfig } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { isProducer, kindOf, mayRunBeside } from '../../work/policy/proof-kind';
import type { Omissions } from '../runners/runner';
import { runCommand } from './command';
import { describeProof, isPartial, type ProofRun } from './result';
import type { Pass } from './result-cache';
import { type Checkout, isEdited, restore, untracked } from './room/checkout';
import { type Room, readRoomState, takeTurn } from './room/pool';
import type { TraceRequest } from './tracing/trace';

export const DEFAULT_PROOF_TIMEOUT = '10m';
const MOST_AT_ONCE = 4;
/** What runners and builds leave, whichever tests they run. */
const BY_PRODUCT =
  /(^|\/)(node_modules|target|dist|build|out|coverage|htmlcov|\.nyc_output|\.coverage[^/]*|\.\w*_?cache|\.(tox|nox|turbo|nx|hypothesis|benchmarks|venv|eggs))(\/|$)|\.(log|tsbuildinfo|lock|xml|lcov)$/;

export interface Job {
  proof: ProofConfig;
  /** Where the result of a whole run is kept. */
  key: string;
  /** Where the result of this request is kept. It differs from `key` if test files may be left out. */
  requestKey: string;
  /** Set when the proof need not run. */
  pass?: Pass;
}

/** What a request asks of its test proofs alone. Once one of them is partial, the run ends with the last. */
export interface TestOptions extends Omissions {
  /** Asks which of these statements run. */
  trace?: TraceRequest;
  /** A time limit that holds where it is shorter than the proof's own. */
  timeoutMs?: number;
}

export interface Bench extends TestOptions {
  room: Room;
  checkouts: Checkout[];
}

/** Groups jobs, in their order, so that neighbours which are not tests run at once. */
export function batchesOf(jobs: Job[]): Job[][] {
  const batches: Job[][] = [];
  for (const job of jobs) {
    const last = batches.at(-1);
    const fits =
      last && last.length < MOST_AT_ONCE && [...last, job].every(({ proof }) => mayRunBeside(proof));
    if (fits) last.push(job);
    else batches.push([job]);
  }
  return batches;
}

/** Runs proofs beside each other, and again one by one if one of them may have disturbed another. */
export async function runBatch(
  context: Context,
  bench: Bench,
  proofs: ProofConfig[],
  isLast = false,
): Promise<ProofRun[]> {
  const exclusive = proofs.some((proof) => proof.exclusive);
  const before = bench.leaveOut && (await untracked(context, bench.checkouts));
  const runs = await takeTurn(context, { room: bench.room, exclusive }, () =>
    runAtOnce(context, bench, proofs),
  );
  for (const run of runs.filter(isPartial))
    run.wroteFiles = await hasWritten(context, bench, new Set(before));
  if (isLast && proofs.length === 1) return runs.map((run) => ({ ...run, leftFiles: true }));
  const edits =
    proofs.length > 1 ? await Promise.all(bench.checkouts.map((each) => isEdited(context, each))) : [];
  const leftFiles = await tidyUp(context, bench);
  const results: ProofRun[] = [];
  for (const run of runs) {
    const mayNeedAnother = proofs.length > 1 && leftFiles && run.status === 'failed';
    const alone = proofs.filter(({ name }) => name === run.name);
    if (edits.includes(true) || mayNeedAnother) results.push(...(await runBatch(context, bench, alone)));
    // What it writes among the installed files, as Prisma does, cannot be seen.
    else results.push({ ...run, leftFiles: leftFiles || isProducer(run) });
  }
  return results;
}

async function hasWritten(context: Context, { checkouts }: Bench, before: Set<string>): Promise<boolean> {
  const [paths, ...edits] = await Promise.all([
    untracked(context, checkouts),
    ...checkouts.map((each) => isEdited(context, each)),
  ]);
  return edits.includes(true) || paths.some((path) => !before.has(path) && !BY_PRODUCT.test(path));
}

async function runAtOnce(context: Context, bench: Bench, proofs: ProofConfig[]): Promise<ProofRun[]> {
  const runs = proofs.map(async (proof) => {
    const { timeout = DEFAULT_PROOF_TIMEOUT } = proof;
    const isTest = kindOf(proof) === 'test';
    const { leaveOut, testsOnly, noThresholds, trace, timeoutMs } = isTest ? bench : {};
    const run = await runCommand(context, bench.room, {
      ...proof,
      timeout,
      isTest,
      leaveOut,
      testsOnly,
      noThresholds,
      trace,
      timeoutMs,
    });
    return { ...describeProof(proof), ...run, cached: false };
  });
  // The room is not given back while anything still runs in it.
  await Promise.allSettled(runs);
  return Promise.all(runs);
}

/**
 * Undoes edits to tracked files, so that a formatter cannot mend the code for the next proof.
 * Returns whether files were left that a later proof may need.
 */
async function tidyUp(context: Context, { room, checkouts }: Bench): Promise<boolean> {
  for (const checkout of checkouts) await restore(context, checkout);
  const state = readRoomState(room);
  const present = new Set([...(state?.installed ?? []), ...(state?.carried ?? [])]);
  return (await untracked(context, checkouts)).some((path) => !present.has(path));
}
