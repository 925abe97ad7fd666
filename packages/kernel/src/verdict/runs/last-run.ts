import type { Context } from '../../base/call/context';
import { sha256 } from '../../base/system/crypto/hash';
import { keep, readKept } from '../../base/system/files/kept-file';
import { keepNewest } from '../../base/system/files/tree';
import type { ShellResult } from '../../base/system/processes/shell';
import type { Collected } from '../runners/collector';
import { proofCachePath } from './room/location';

/** A second room needs its own copy of the install, which a shorter suite does not repay. */
export const WORTH_A_ROOM_MS = 2000;
const POLL_MS = 250;
const RUNS_KEPT = 200;

/** What to expect of a test command. It usually comes from the base's run. */
interface LastRun {
  ms: number;
  tests?: number;
}

export function lastWholeRun(context: Context, command: string): LastRun | undefined {
  return readKept(proofCachePath(context, 'last-runs', sha256(command)));
}

export function rememberWholeRun(
  context: Context,
  command: string,
  { ms, exitCode, timedOut }: ShellResult,
  { cases, leftOut, incomplete }: Partial<Collected> = {},
): void {
  const hasEnded = exitCode === 0 || (cases && !timedOut && !incomplete);
  if (leftOut || !hasEnded) return;
  const run: LastRun = { ms, tests: cases?.length };
  keepNewest(proofCachePath(context, 'last-runs'), RUNS_KEPT);
  keep(proofCachePath(context, 'last-runs', sha256(command)), run);
}

interface Counted {
  message: string;
  command: { run: string; leaveOut?: string[] };
  testsDone(): number;
}

/** Reports how many tests are done, of as many as last time, until what it returns is called. */
export function reportTestCount(context: Context, { message, command, testsDone }: Counted): () => void {
  const expected = command.leaveOut ? 0 : (lastWholeRun(context, command.run)?.tests ?? 0);
  let reported = 0;
  const report = () => {
    const done = testsDone();
    if (done === reported) return;
    reported = done;
    context.progress(message, { testsDone: done, testsExpected: done <= expected ? expected : undefined });
  };
  const timer = setInterval(report, POLL_MS);
  return () => {
    clearInterval(timer);
    report();
  };
}
