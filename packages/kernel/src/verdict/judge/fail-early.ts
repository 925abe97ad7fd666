import type { Context } from '../../base/call/context';
import { inStage } from '../../base/call/progress';
import { sha256 } from '../../base/system/crypto/hash';
import { CONFIG_PATH } from '../../work/policy/policy';
import { isRequiredTest } from '../../work/policy/proof-kind';
import type { Change } from '../change/change';
import { type CandidateRun, runOf } from '../change/rerun';
import type { Selection, Selector } from '../change/selection/selector';
import { failuresOf, without } from '../runs/inventory';
import { lastWholeRun, WORTH_A_ROOM_MS } from '../runs/last-run';
import { isPartial, mayRestOnPart, type ProofRun, totalMs } from '../runs/result';
import { readCached, saveCached } from '../runs/result-cache';
import { runSuite, type SuiteRequest, type SuiteRun } from '../runs/suite';
import type { TestCase } from '../test-reports/cases';
import { type Explained, explainFailures } from './failures';

/** They run twice when they pass, and one of them is enough to fail. */
const MOST_RECALLED_FILES = 3;
const MOST_RECALLED_TESTS = 100;

type Failure = Pick<TestCase, 'name' | 'file'>;

/**
 * Runs the changed test files, and those that failed last time, and then everything. A failure among the first ends
 * it, if it is surely the change's. A pass is always that of one whole run, in the project's own order.
 */
export async function runInOrder(
  context: Context,
  change: Change,
  request: SuiteRequest,
  selector: Selector,
): Promise<Explained> {
  const { plan } = request;
  const selection = await chooseFirst(context, change, request, selector);
  const explain = async (run: CandidateRun) => remember(context, await explainFailures(context, change, run));
  if (!selection) return explain(await runWhole(context, change, request, { plan, selector }));

  const { leaveOut } = selection;
  const suite = await runFirst(context, { ...request, leaveOut });
  if (!suite.proofs.some(isPartial)) return explain({ plan, suite, selector });

  const early = await endEarly(context, change, { plan, suite, selector, leaveOut }, selection);
  if (early.ended) return remember(context, early.ended);
  const whole = await runWhole(context, change, request, { plan, selector, first: { selection, suite } });
  return explain({ ...whole, suite: withFlaky(whole.suite, early.flaky) });
}

/** Where no runner leaves files out, this is the whole run. So it passes over linters only once one is known to. */
async function runFirst(context: Context, request: SuiteRequest): Promise<SuiteRun> {
  const key = sha256(`narrows ${JSON.stringify(request.plan.proofs)}`);
  const testsOnly = readCached(context, key) !== undefined;
  const stage = inStage(context, 'Running the changed tests first');
  const suite = await runSuite(stage, { ...request, testsOnly, recall: 'whole passes' });
  const parts = suite.proofs.filter(isPartial);
  if (parts.length > 0)
    saveCached(context, key, parts.every(({ leftOut }) => leftOut?.length) ? {} : undefined);
  return suite;
}

/** Beside a suite that is known to be slow, other runs use the time. */
async function runWhole(
  context: Context,
  change: Change,
  request: SuiteRequest,
  started: Omit<CandidateRun, 'suite'>,
): Promise<CandidateRun> {
  const { plan, first } = started;
  const run = (onStart?: () => void) =>
    first
      ? runRest(context, { ...request, onStart }, first.suite)
      : runSuite(context, { ...request, onStart });
  const tests = plan.proofs.filter((proof) => isRequiredTest(proof) && request.only?.includes(proof.name));
  const expectedMs = totalMs(tests.flatMap((proof) => lastWholeRun(context, proof.run) ?? []));
  if (change.fresh || expectedMs < WORTH_A_ROOM_MS) return { ...started, suite: await run() };
  const { runWithSideRuns } = await import('./side-runs');
  return runWithSideRuns(context, change, started, { names: tests.map(({ name }) => name), expectedMs, run });
}

async function chooseFirst(
  context: Context,
  { paths, conventions, fresh }: Change,
  { plan, only }: SuiteRequest,
  selector: Selector,
): Promise<Selection | undefined> {
  const runsTests = plan.proofs.some((proof) => isRequiredTest(proof) && only?.includes(proof.name));
  const failed = readCached<Failure[]>(context, memoryKey(context)) ?? [];
  if (fresh || !runsTests || paths.includes(CONFIG_PATH)) return undefined;
  if (failed.length === 0) return paths.some(conventions.isTest) ? selector.selectChanged() : undefined;
  const files = (await selector.filesOf(failed)).slice(0, MOST_RECALLED_FILES);
  return (await selector.selectChanged(files)) ?? selector.selectChanged();
}

/** A test that fails on its own may only lack what another file prepares, so the base must pass on its own too. */
async function endEarly(
  context: Context,
  change: Change,
  run: CandidateRun,
  { mayNeedOthers }: Selection,
): Promise<{ ended?: Explained; flaky: TestCase[] }> {
  const red = run.suite.proofs.find(
    (proof) => isPartial(proof) && proof.required && proof.status !== 'passed',
  );
  const isTelling = red && (red.status === 'timeout' || failuresOf(red).length > 0);
  if (!isTelling || mayNeedOthers) return { flaky: [] };
  const explained = await explainFailures(context, change, run);
  const { suite, onBase } = explained.run;
  const now = runOf(suite, red.name);
  const isOwn =
    red.status === 'timeout' || (now?.status === 'failed' && runOf(onBase, red.name)?.status === 'passed');
  if (!isOwn) return { flaky: now?.cases?.filter(({ flaky }) => flaky) ?? [] };
  const proofs = suite.proofs.map((proof) =>
    isPartial(proof) && proof.status === 'passed' ? notRun(proof) : proof,
  );
  return { ended: { ...explained, run: { ...run, suite: { ...suite, proofs } } }, flaky: [] };
}

function notRun({ name, run, required }: ProofRun): ProofRun {
  return { name, run, required, status: 'skipped', ms: 0, cached: false, exitCode: null };
}

/** What has run in full is not run again, unless a later proof may need the files that it left. */
async function runRest(context: Context, request: SuiteRequest, first: SuiteRun): Promise<SuiteRun> {
  const firstPartial = first.proofs.findIndex(isPartial);
  const isDue = (proof: ProofRun, index: number) =>
    request.only?.includes(proof.name) &&
    (isPartial(proof) ||
      mayRestOnPart(proof, first.proofs.slice(0, index)) ||
      (index > firstPartial && proof.status !== 'passed'));
  const lastDue = first.proofs.findLastIndex(isDue);
  const only = first.proofs
    .filter((proof, index) => isDue(proof, index) || (index < lastDue && proof.leftFiles))
    .map(({ name }) => name);
  const trace = request.trace && {
    ...request.trace,
    earlier: first.proofs.flatMap(({ trace }) => trace ?? []),
  };
  const rest = await runSuite(context, { ...request, only, trace });
  const proofs = first.proofs.map(
    (proof, index) => (only.includes(proof.name) && rest.proofs[index]) || proof,
  );
  return { ...rest, proofs };
}

function withFlaky(suite: SuiteRun, flaky: TestCase[]): SuiteRun {
  if (flaky.length === 0) return suite;
  const mark = (test: TestCase) => (flaky.some(({ id }) => id === test.id) ? { ...test, flaky: true } : test);
  return { ...suite, proofs: suite.proofs.map((proof) => ({ ...proof, cases: proof.cases?.map(mark) })) };
}

/** What the base fails too would only send every later verify the long way round. */
function remember(context: Context, explained: Explained): Explained {
  const { suite, onBase } = explained.run;
  const failed = suite.proofs
    .filter(({ required }) => required)
    .flatMap((proof) => without(failuresOf(proof), failuresOf(runOf(onBase, proof.name) ?? {})))
    .slice(0, MOST_RECALLED_TESTS)
    .map(({ name, file }): Failure => ({ name, file }));
  const key = memoryKey(context);
  if (failed.length > 0 || readCached(context, key))
    saveCached(context, key, failed.length > 0 ? failed : undefined);
  return explained;
}

function memoryKey(context: Context): string {
  return sha256(`last failed in ${context.repo().gitDir}`);
}
