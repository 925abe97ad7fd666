import { type Coverage, VERSION } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { writeAtomically } from '../../base/system/files/atomic';
import { readKept } from '../../base/system/files/kept-file';
import { keepNewest, removeTree } from '../../base/system/files/tree';
import type { TestCase } from '../test-reports/cases';
import type { CommandRun } from './command';
import { failuresOf } from './inventory';
import { type Outside, stampOf } from './origin/stamp';
import { proofCachePath } from './room/location';
import type { Trace } from './tracing/trace';

const PASSES_KEPT = 1000;

/** A proof's pass under one key, or its failure in named tests. */
export interface Pass {
  ms: number;
  /** The commit that the room's HEAD descended from. */
  base?: string;
  /** Only a base's failure is ever read back, and it is then checked. */
  failure?: Pick<CommandRun, 'exitCode' | 'excerpt' | 'objection'>;
  log?: string;
  /** Whether it left files that a later proof may need, as a build does. */
  leftFiles: boolean;
  /** Whether a partial run wrote files that other tests may read. */
  wroteFiles?: boolean;
  leftOut?: string[];
  cases?: TestCase[];
  patched?: string[];
  trace?: Trace;
  outside?: Outside;
  unchecked?: Coverage['unchecked'];
}

export function readPass(context: Context, key: string): Pass | undefined {
  const pass = readCached<Pass>(context, key);
  const { paths = [], stamp } = pass?.outside ?? {};
  return Number.isInteger(pass?.ms) && stamp !== undefined && stamp === stampOf(paths) ? pass : undefined;
}

/** A run that did not pass takes the place of a pass that was there. */
export function saveRun(context: Context, key: string, run: (CommandRun & Partial<Pass>) | undefined): void {
  const { ms, log, leftFiles = true, wroteFiles, leftOut, cases, patched, outside, unchecked } = run ?? {};
  const pass = {
    ms,
    base: run?.base,
    log,
    leftFiles,
    wroteFiles,
    leftOut,
    cases,
    patched,
    outside,
    unchecked,
    trace: run?.trace,
  };
  const mayKeepFailure = !run?.incomplete && !run?.lacksTool && !context.sealedPaths;
  if (run?.status === 'failed' && failuresOf(run).length > 0 && mayKeepFailure) {
    const { exitCode, excerpt, objection } = run;
    saveCached(context, key, { ...pass, failure: { exitCode, excerpt, objection } });
  } else saveCached(context, key, run?.status === 'passed' ? pass : undefined);
}

export function readCached<Value>(context: Context, key: string): Value | undefined {
  return readKept(pathOf(context, key));
}

/** Saving nothing forgets what was there. */
export function saveCached(context: Context, key: string, value: object | undefined): void {
  keepNewest(proofCachePath(context, 'passes'), PASSES_KEPT);
  if (value) writeAtomically(pathOf(context, key), JSON.stringify(value));
  else removeTree(pathOf(context, key));
}

/** Another release may read reports differently. */
function pathOf(context: Context, key: string): string {
  return proofCachePath(context, 'passes', `${VERSION}-${key}`);
}
