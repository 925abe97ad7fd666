import type { Language } from '../terms/read-terms';
import type { Scope } from '../terms/scope';
import {
  argumentsOf,
  calleeOf,
  callsWithin,
  dotted,
  is,
  lastName,
  moduleName,
  partsOf,
  type Term,
  within,
} from '../terms/term';
import type { Claim } from './claims';
import { isLogging } from './idioms';
import { CONTEXT, unknownClaim } from './matchers';
import type { Assertion, Test } from './test';

const MAX_STEPS_KEPT = 100;
const WAITING = /promise|timer|tick|clock|sleep|delay|wait|plan|^(done|once|end)$/i;
const ASSERTING_NAME = /^_?(assert|expect|check|verify|should|must|ensure)/i;
const HELPER_MODULE = /^\.\/|^\.\w|help|util|support|common|shared|assert|harness|conftest|^tests?\b/;

/** What the tests of one file share. */
export interface Reading {
  language: Language;
  /** The functions of other test files, by name, each with its file's scope. */
  helpers: Map<string, { definition: Term; scope: Scope }>;
  /** The functions that some test has called. */
  called: Set<Term>;
  stepsLeft: number;
}

/** Where the reader is in a test. */
export interface Place extends Pick<Assertion, 'cause' | 'isConditional' | 'isInCallback' | 'over'> {
  reading: Reading;
  test: Test;
  scope: Scope;
  rewritten: Set<string>;
  depth: number;
  /** Where the test called the helper that is being read. */
  line?: number;
}

export function mention(code: Term, { mentions }: Test): void {
  for (const { kind, name } of within(code)) {
    if (kind === 'name' || kind === 'member') mentions.add(name);
    if (kind === 'member') mentions.add(`.${name}`);
  }
}

export function noteCalls(code: Term, { assertions, assertionsBefore }: Test): void {
  for (const name of callsWithin(code).map((call) => lastName(calleeOf(call)))) {
    if (!assertionsBefore.has(name)) assertionsBefore.set(name, assertions.length);
  }
}

/** Whether a test may still be running when a timer fires. */
export function waitsFor(timer: Term, { scope, test }: Place): boolean {
  const endsTest = within(scope.resolve(timer)).some((each) => is(each, 'name', CONTEXT.name, 'done'));
  return endsTest || [...test.mentions].some((name) => WAITING.test(name));
}

export function record(claims: Claim[], { line }: Term, place: Place, more?: Partial<Assertion>): undefined {
  const { test, cause, isConditional, isInCallback, over } = place;
  for (const said of claims) {
    // The same call twice, with something done in between, can tell that nothing changed.
    const isUnchanged = said.relation === 'itself' && test.steps.length > 0;
    const grade = cause ? 'dead' : isUnchanged ? 'loose' : said.grade;
    const steps = test.steps.slice(-MAX_STEPS_KEPT);
    test.assertions.push({
      ...said,
      grade,
      line: place.line ?? line,
      steps,
      cause,
      isConditional,
      isInCallback,
      over,
      ...more,
    });
    mention(said.subject, test);
  }
}

export function helperOf(
  callee: Term,
  { scope, reading }: Place,
): { definition: Term; scope: Scope } | undefined {
  const isMethod = is(callee, 'member') && is(partsOf(callee)[0], 'name', 'self', 'this');
  const value = (isMethod && scope.get(callee.name)) || scope.resolve(callee);
  if (is(value, 'function')) return { definition: value, scope };
  const isElsewhere = isMethod || is(value, 'name') || is(value, 'module') || is(partsOf(value)[0], 'module');
  if (
    !isElsewhere ||
    (/^(node:)?assert/.test(dotted(value)) && !is(value, 'name') && value.name !== callee.name)
  )
    return undefined;
  return reading.helpers.get(is(value, 'module') ? moduleName(value.name) : value.name);
}

export function noteStep(call: Term, place: Place): void {
  const name = calleeOf(call);
  if (isLogging(call) || /^t(\.|$)/.test(name)) return;
  const module = within(partsOf(call)[0]).find((each) => is(each, 'module'));
  const isPlain = !name.includes('()');
  const mayAssert =
    ASSERTING_NAME.test(lastName(name)) ||
    /^self\.\w+$|\.(unwrap|expect)(_err)?$/.test(name) ||
    (isPlain && HELPER_MODULE.test(module?.name ?? '')) ||
    (place.reading.language !== 'javascript' &&
      argumentsOf(call).some((each) => dotted(each) === CONTEXT.name));
  if (mayAssert) record([unknownClaim(name, argumentsOf(call))], call, place, { isGuess: true });
  else place.test.steps.push(call);
}
