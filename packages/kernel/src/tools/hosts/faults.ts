import type { Advisory } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { Obstacle } from '../../base/call/outcome';
import { errorMessage, explainSystemError } from '../../base/system/errors';

/** What has kept each call from judging in full. Its contexts differ by worktree, but share this record. */
const faultsOfCall = new WeakMap<Context['call'], unknown>();

/** A check that cannot be made must not take the others with it. Undefined if it failed. */
export async function attempt<Result>(
  context: Context,
  check: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await check();
  } catch (error) {
    if (context.signal?.aborted) throw error;
    if (!faultsOfCall.has(context.call))
      faultsOfCall.set(context.call, explainSystemError(context, error) ?? error);
    return undefined;
  }
}

export function faultAdvisories({ call }: Context): Advisory[] {
  const fault = faultsOfCall.get(call);
  if (fault === undefined) return [];
  // The doctor would not see this fault from a terminal that selects another Node.
  const [step] = fault instanceof Obstacle && fault.code === 'native_module_mismatch' ? fault.next : [];
  const remedy = step?.op === null ? step.cli : 'gov doctor';
  const message = `This call was checked only in part. The cause: ${errorMessage(fault)} Run: ${remedy}`;
  return [{ code: 'partly_checked', message }];
}
