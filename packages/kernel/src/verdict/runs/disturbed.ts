import { showsCompileError } from './excerpt';
import { failuresOf } from './inventory';
import type { ProofRun } from './result';

/** How Node and Python say that the code lacks a name. No other process can be the cause of that. */
const LACKS_NAME =
  /is not (a function|a constructor|defined)\b|Cannot find module '\.|does not provide an export|cannot import name|No module named|unexpected keyword argument|(?<!'NoneType' object) has no attribute/;

/** Whether a run that shared the machine with another may have failed for that reason alone. */
export function mayBeDisturbed(proof: ProofRun): boolean {
  const { status, excerpt = '' } = proof;
  if (status !== 'failed') return status === 'timeout';
  const failures = failuresOf(proof);
  const reasons = failures.length > 0 ? failures.map(({ message = '' }) => message) : [excerpt];
  return !showsCompileError(excerpt) && !reasons.every((reason) => LACKS_NAME.test(reason));
}
