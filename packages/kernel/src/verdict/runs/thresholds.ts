import type { ShellResult } from '../../base/system/processes/shell';
import type { Collected } from '../runners/collector';
import { failuresOf } from './inventory';

/** As coverage.py, Node, tap and the tools built on istanbul put it. */
const MISSED =
  /Coverage failure: total of|coverage .{0,60}(does not meet|not met)|Coverage for .* does not meet/;

/**
 * Whether a whole run failed only for want of coverage, by a tool whose threshold reporters/thresholds.cjs cannot
 * lift. If tests that come later did not run, the inventory shows it.
 */
export function missesOnlyCoverage(
  { timedOut, tail }: ShellResult,
  collected: Collected | undefined,
): boolean {
  if (timedOut || !collected || collected.leftOut || collected.incomplete || collected.problem) return false;
  return failuresOf(collected).length === 0 && MISSED.test(tail);
}
