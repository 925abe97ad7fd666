import { type Term, textOf } from '../terms/term';
import type { Claim } from './claims';

/** A claim as a test makes it: with variables, table rows and helpers' arguments filled in. */
export interface Assertion extends Claim {
  /** In the test's own file. For an assertion in a helper, it is where the helper is called. */
  line: number;
  /** The calls that the test made for their effect before it. */
  steps: Term[];
  /** Why it is graded `dead` although it says something. */
  cause?: string;
  /** The test can pass without reaching it. */
  isConditional?: boolean;
  /** It may be made later than it is written. */
  isInCallback?: boolean;
  /** What the loop around it runs over, where its rows cannot be read. */
  over?: Term;
  /** It is a call to a helper that was not read, and may assert nothing. */
  isGuess?: boolean;
  /** It may go when the project drops a system or a version. */
  isForSomePlatforms?: boolean;
}

/** One test, or one row of a parametrised test. A subtest is part of its parent. */
export interface Test {
  path: string;
  line: number;
  /** As written. It may hold placeholders. */
  title: string;
  /** The suites or classes around it. */
  suites: string[];
  assertions: Assertion[];
  steps: Term[];
  /** The names that it uses, with those in its helpers and hooks. A member is there with a dot before it too. */
  mentions: Set<string>;
  /** By the last name of what it calls, how many of its assertions come before the first such call. */
  assertionsBefore: Map<string, number>;
  /** The names that it replaces with code of its own. */
  mocked: Set<string>;
  /** It is marked as skipped, to do, or expected to fail. */
  isSkipped: boolean;
  /** Whether it runs depends on the system, a version or an optional package. */
  isForSomePlatforms: boolean;
  /** It is no test, but a function of a test file that no test which was read calls. */
  isHelper: boolean;
  /** It was too long to read to its end. */
  isCutShort?: boolean;
}

export function subjectOf({ subject }: Claim): string {
  return withoutModules(textOf(subject));
}

/** Equal for two assertions that say the same of the same thing, to whatever tolerance. */
export function keyOf(claim: Claim): string {
  return `${subjectOf(claim)} ${claim.relation} ${withoutModules(textOf(claim.expected))}`;
}

function withoutModules(text: string): string {
  return text.replace(/@[\w-]*\./g, '');
}

/** Whether `now`, which has the same key, fails whenever `was` did. */
export function isAsStrict(now: Assertion, was: Assertion): boolean {
  const isReached = now.grade !== 'dead' && (!now.isConditional || was.isConditional === true);
  return isReached && !isWider(now, was);
}

/** Going from equality to a tolerance below this only allows for rounding. */
const ROUNDING = 0.005;

export function isWider({ slack = 0 }: Claim, was: Claim): boolean {
  return was.slack === undefined ? slack > ROUNDING : slack > was.slack + Math.abs(was.slack) / 100;
}
