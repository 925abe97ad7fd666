import { canonicalJson, type ProofConfig } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { sha256 } from '../../base/system/crypto/hash';
import { withLock } from '../../base/system/files/lock';
import { MIB, readBytes } from '../../base/system/formats/text';
import { kindOf } from '../../work/policy/proof-kind';
import { findCarried } from './carry';
import type { CommandRun } from './command';
import { environmentKey } from './environment-key';
import { batchesOf, type Job, runBatch, type TestOptions } from './jobs';
import type { RunPlan } from './plan';
import { isPartial, mayRestOnPart, type ProofRun, withoutRunning } from './result';
import { readPass, saveRun } from './result-cache';
import { proofCachePath } from './room/location';
import { paddedRoom, stampNeighbours } from './room/neighbour-links';
import { findNeighbours } from './room/neighbours';
import { MAX_WAIT_MS, type Room, withRoom } from './room/pool';
import { clearSealed, prepareRoom, type RoomContents } from './room/prepare';
import { setupInputs } from './room/setup-inputs';
import { toolFingerprint } from './tools';
import { answers } from './tracing/trace';

const MAX_CARRIED_BYTES = 1024 * MIB;
/** Lock files are never deleted, so keys share a bounded number of them. */
const LOCK_NAME_LENGTH = 3;
const COPIED_INSTALL = {
  check: 'setup',
  reason: 'It could not run, so the proofs used a copy of what the main checkout has installed.',
};

export interface SuiteRequest extends TestOptions {
  tree: string;
  /** The commit that the room's HEAD descends from. */
  base: string;
  plan: RunPlan;
  /** The names of the proofs to run. Default: all. */
  only?: string[];
  /** What else the cache may answer with, besides a pass of this very request. */
  recall?: 'whole passes' | 'failures';
  fresh?: boolean;
  /** Called once it has a room, and so never if the cache answers. */
  onStart?(): void;
}

export interface SuiteRun {
  /** One for each proof of the plan, in its order. */
  proofs: ProofRun[];
  failedSetup?: CommandRun;
  missingSubmodules: string[];
  /** A hash of all that the results depend on, but for the proofs themselves. */
  inputs: string;
}

type Ran = Omit<SuiteRun, 'inputs'>;

/** Runs a plan's proofs on any tree, in order and in one clean room. It judges nothing. */
export async function runSuite(context: Context, request: SuiteRequest): Promise<SuiteRun> {
  const { plan } = request;
  const contents = await contentsFor(context, request);
  const tools = await toolFingerprint(
    context,
    plan.proofs.map(({ run }) => run),
  );
  const inputs = sha256(canonicalJson([request.tree, contents.setupKey, environmentKey(context), tools]));
  const path = proofCachePath(context, 'locks', inputs.slice(0, LOCK_NAME_LENGTH));

  // A second caller waits here, and then finds the first one's passes.
  return withLock(context, { path, purpose: 'a run of the same tree', timeoutMs: MAX_WAIT_MS }, async () => {
    const jobs = await planJobs(context, request, inputs);
    const due = jobs.filter((job) => !job.pass);
    const ran: Ran =
      due.length === 0 && plan.proofs.length > 0
        ? { proofs: [], missingSubmodules: [] }
        : await withRoom(context, contents.setupKey, (lent) => {
            request.onStart?.();
            const room = paddedRoom(lent, contents.neighbours);
            const running = runJobs(context, room, contents, due, request);
            return running.finally(() => clearSealed(context, room, contents));
          });
    const proofs = plan.proofs.map(
      (proof) =>
        ran.proofs.find(({ name }) => name === proof.name) ??
        withoutRunning(proof, jobs.find((job) => job.proof === proof)?.pass),
    );
    return { ...ran, proofs, inputs };
  });
}

export async function contentsFor(
  context: Context,
  { tree, base, plan, fresh }: SuiteRequest,
): Promise<RoomContents> {
  const { setup, keep, areInputsGuessed } = plan;
  const [tools, reads, carried, neighbours] = await Promise.all([
    setup && toolFingerprint(context, [setup.run], { packages: false }),
    setup && setupInputs(context, { setup, tree, areInputsGuessed }),
    findCarried(context, plan.carry),
    findNeighbours(context, tree),
  ]);
  const hashes = carried.map(({ path, source }) => [path, sha256(readBytes(source, MAX_CARRIED_BYTES))]);
  const setupKey = sha256(
    JSON.stringify([setup?.run, tools, reads?.key, hashes, stampNeighbours(neighbours)]),
  );
  // A plan with no proofs asks only whether setup itself works.
  const isInput = plan.proofs.length > 0 ? reads?.isInput : undefined;
  return { tree, base, setup, setupKey, areInputsGuessed, isInput, fresh, keep, carried, neighbours };
}

async function planJobs(context: Context, request: SuiteRequest, inputs: string): Promise<Job[]> {
  const { plan, only, leaveOut, recall, trace, fresh } = request;
  const read = (key: string, proof: ProofConfig) => {
    const kept = fresh ? undefined : readPass(context, key);
    if (kindOf(proof) === 'test' && !answers(kept?.trace, trace)) return undefined;
    return kept?.failure && recall !== 'failures' ? undefined : kept;
  };
  const firstTest = plan.proofs.findIndex((proof) => kindOf(proof) === 'test');
  const jobs: Job[] = plan.proofs.flatMap((proof, index) => {
    if (only && !only.includes(proof.name)) return [];
    const earlier = plan.proofs.slice(0, index).map(({ run }) => run);
    const key = sha256(canonicalJson([inputs, proof, earlier]));
    const requestKey = leaveOut && index >= firstTest ? sha256(canonicalJson([key, leaveOut])) : key;
    return {
      proof,
      key,
      requestKey,
      pass: (recall === 'whole passes' ? read(key, proof) : undefined) ?? read(requestKey, proof),
    };
  });
  for (const job of jobs.filter(({ pass }) => pass && pass.base !== request.base)) {
    const { readsHistory } = await import('./history');
    if (await readsHistory(context, request.tree, job.proof.run)) job.pass = undefined;
  }
  const lastToRun = jobs.findLastIndex((job) => !job.pass);
  return jobs.map((job, index) =>
    index < lastToRun && job.pass?.leftFiles ? { ...job, pass: undefined } : job,
  );
}

async function runJobs(
  context: Context,
  room: Room,
  contents: RoomContents,
  jobs: Job[],
  options: TestOptions,
): Promise<Ran> {
  context.progress('Preparing a clean room');
  const { checkouts, missing, failedSetup, isCopied } = await prepareRoom(context, room, contents);
  if (failedSetup) return { proofs: [], failedSetup, missingSubmodules: missing };
  const proofs: ProofRun[] = [];
  // What stands between two test proofs may build what the later one needs.
  const lastTest = jobs.findLastIndex(({ proof }) => kindOf(proof) === 'test');
  for (const batch of batchesOf(jobs)) {
    if (proofs.some(isPartial) && proofs.length > lastTest) break;
    const wanted = batch.map(({ proof }) => proof);
    const isLast = batch.at(-1) === jobs.at(-1);
    const runs = await runBatch(context, { ...options, room, checkouts }, wanted, isLast);
    if (isCopied) for (const run of runs) run.unchecked = [COPIED_INSTALL, ...(run.unchecked ?? [])];
    // A run without a submodule says nothing of the tree with it.
    const kept = missing.length === 0 ? runs.map((run) => ({ ...run, base: contents.base })) : [];
    saveRuns(context, batch, kept, proofs);
    proofs.push(...runs);
    if (runs.some((run) => isPartial(run) && run.required && run.status !== 'passed')) break;
  }
  return { proofs, missingSubmodules: missing };
}

function saveRuns(context: Context, jobs: Job[], runs: ProofRun[], earlier: ProofRun[]): void {
  for (const [index, { key, requestKey }] of jobs.entries()) {
    const run = runs[index];
    if (requestKey !== key) saveRun(context, requestKey, run);
    if (!run || !(isPartial(run) || mayRestOnPart(run, earlier))) saveRun(context, key, run);
  }
}
