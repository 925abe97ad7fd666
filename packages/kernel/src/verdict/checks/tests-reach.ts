import { listPaths } from '../../base/system/git/trees';
import { type ChangedLogic, changedLogic } from '../change/logic/changed-logic';
import { type Reach, reachOf } from '../change/logic/reach';
import type { Trace } from '../runs/tracing/trace';
import type { Trial } from './trial';

interface TestsReach extends Reach {
  logic: ChangedLogic;
  traces: Trace[];
}

const known = new WeakMap<Trial, Promise<TestsReach>>();

/** The change's statements, and which of them its own run reached. It runs nothing. */
export function testsReach(trial: Trial): Promise<TestsReach> {
  const reach = known.get(trial) ?? readReach(trial);
  known.set(trial, reach);
  return reach;
}

async function readReach({ context, change, proofs, tests }: Trial): Promise<TestsReach> {
  const logic = await changedLogic(context, change);
  // A run that stopped early, or was not traced, might have reached more.
  const isWhole = tests.every(({ trace, incomplete, leftOut }) => trace && !incomplete && !leftOut);
  const traces = isWhole ? proofs.flatMap(({ trace }) => trace ?? []) : [];
  const paths = traces.some(({ loaded }) => loaded.length > 0) ? await listPaths(context, change.tree) : [];
  return { logic, traces, ...reachOf(logic, { traces, paths, isTest: change.conventions.isTest }) };
}
