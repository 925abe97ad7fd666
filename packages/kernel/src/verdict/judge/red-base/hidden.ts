import type { Context } from '../../../base/call/context';
import { filesMatching } from '../../../base/system/git/grep';
import { listPaths } from '../../../base/system/git/trees';
import type { Change } from '../../change/change';
import { isMixed } from '../../change/overlay/mixed-files';
import { namedHarness } from '../../runners/named-harness';
import { among, failuresOf, hasPassed, isRealTest } from '../../runs/inventory';
import type { ProofRun } from '../../runs/result';
import { withoutNumbers } from '../../runs/test-ids';
import { listTests } from '../../runs/test-names';
import type { TestCase } from '../../test-reports/cases';
import { whyStopsEarly } from './stops-early';

const BAIL_SETTING = String.raw`(^|[^[:alnum:]])(bail|failFast)["']?\s*[:=]\s*[^f0[:space:]]|^[^"]*(--maxfail|--exitfirst)|addopts.*(--maxfail|--exitfirst|[ "'=]-[a-z]*x[a-z]*\b)`;

/**
 * Why a red run may have left something unchecked, in sentences. Such a failure cannot be accepted for later
 * changes, as they would be verified by a part of the proof.
 */
export async function whatMayHide(
  context: Context,
  change: Change,
  run: ProofRun,
  base: ProofRun,
): Promise<string | undefined> {
  const cause = whyCutShort(run, base) ?? (await whyCommandStops(context, change, run));
  return cause && `More may hide behind that, so it cannot be accepted for later changes: ${cause}.`;
}

function whyCutShort(run: ProofRun, base: ProofRun): string | undefined {
  const failed = failuresOf(run);
  const hasPanicked = failed.some(({ message = '' }) => /^\s*panic: /m.test(message));
  if (run.incomplete || run.exitCode === null || hasPanicked) return 'the run ended before its last test';
  const unloaded = failed.filter((test) => !isRealTest(test));
  if (unloaded.length > 0 && !run.cases?.some(hasPassed)) return `${listTests(unloaded)} stops every test`;
  // The change may be one more reason why a file does not load.
  const withCause = (test: TestCase) => ({ ...test, id: withoutNumbers(`${test.id} ${test.message}`) });
  const failsAlike = among(failuresOf(base).map(withCause));
  const altered = unloaded.filter((test) => !failsAlike(withCause(test)));
  return altered.length > 0 ? `${listTests(altered)} now fails for another reason` : undefined;
}

async function whyCommandStops(context: Context, change: Change, run: ProofRun): Promise<string | undefined> {
  const paths = await listPaths(context, change.tree);
  const reached = { base: change.tree, basePaths: new Set(paths), commands: [run.run] };
  const { shells } = await namedHarness(context, reached);
  const testFiles = run.cases?.flatMap(({ file }) => file ?? []) ?? [];
  const cause = whyStopsEarly({ shells, paths, testFiles });
  if (cause) return cause;
  const configs = paths.filter((path) => change.conventions.isHarness(path) || isMixed(path));
  const settings = configs.filter((path) => !path.endsWith('.rs')).slice(0, 500);
  if (settings.length === 0) return undefined;
  const [bailing] = await filesMatching(context, change.tree, {
    patterns: [BAIL_SETTING],
    areRegexes: true,
    pathspecs: settings.map((path) => `:(literal)${path}`),
  });
  return bailing && `${bailing} stops the run at the first failure`;
}
