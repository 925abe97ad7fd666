import { changedCode } from '../change/strength/changed-code';
import { sharedHelpers } from '../change/strength/shared-helpers';
import { findWeakened } from '../change/strength/weakened';
import { findingsOf } from '../change/strength/weakness';
import { keptResult } from './kept-result';
import type { Check } from './trial';

/** The tests that a change keeps must check as much as they did. */
export const check: Check = (trial, foundSoFar) => {
  // A red base alone names no edited path, and may be excused before anyone sees it.
  const isFound = (wanted: string) =>
    foundSoFar.some(({ code, paths }) => code === wanted && (paths || code !== 'base_failing'));
  // A person is shown these already: what went with a change of behaviour, and tests that no longer run.
  const isShown = {
    looser: false,
    lost: isFound('expectations_changed'),
    gone: isFound('expectations_changed') || isFound('tests_missing') || isFound('base_failing'),
  };
  return keptResult(trial, { name: `weakened-tests ${JSON.stringify(isShown)}` }, async () => {
    const code = await changedCode(trial.context, trial.change);
    const helpers = await sharedHelpers(trial.context, trial.change, code);
    const weakened = findWeakened(
      [...code.before.tests, ...helpers.before],
      [...code.after.tests, ...helpers.after],
    )?.filter(({ how }) => !isShown[how]);
    if (!weakened)
      return {
        unchecked: [{ check: 'weakened tests', reason: 'Too many assertions changed to pair them.' }],
      };
    return { findings: findingsOf('test_weakened', 'Tests check less than they did on the base.', weakened) };
  });
};
