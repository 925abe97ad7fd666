import type { TestCase } from '../../test-reports/cases';
import { functionsIn, resultsOf, type SourceFunction } from '../terms/functions';
import { is, partsOf, type Term, textOf, within } from '../terms/term';
import { isLogging } from '../tests/idioms';
import { isResultOf } from '../tests/results';
import { type Assertion, keyOf, type Test } from '../tests/test';
import { isBesideThePoint, isEmpty } from './empty-assertions';
import { quoted, type Sides, type Weakness } from './weakness';

const SMOKE =
  /smoke|(not|n't|never|without|no)[ _]?(throw|rais|crash|error|fail|panic|hang)|(^|[ _])(runs|loads|imports|starts)$/i;

export interface Vacuous extends Weakness {
  /** The function was there before, so a test that fails on the base's code is evidence after all. */
  isOldFunction: boolean;
  tests: Test[];
}

/**
 * New code for which the only evidence is new tests that prove nothing. `results` are those of the change's own
 * run, where every test proof gave them.
 */
export function findVacuous({ before, after }: Sides, results?: TestCase[]): Vacuous[] {
  const edited = editedTests(before.tests, after.tests);
  if (edited.length === 0) return [];
  const [old, now] = [functionsIn(before.source), functionsIn(after.source)];
  const oldTitles = new Set(before.tests.map(({ title }) => title));
  const oldBodies = new Set(old.map(({ definition }) => textOf(definition)));

  return now.flatMap((subject): Vacuous[] => {
    const { name, path, definition } = subject;
    const test = edited.find(({ mentions }) => mentions.has(name));
    if (!test || oldBodies.has(textOf(definition))) return [];
    const former = old.filter((each) => each.name === name);
    if (former.some((each) => branchesIn(each) >= branchesIn(subject))) return [];
    const callers = callersOf(subject, now);
    const tests = edited.filter(({ mentions }) => [name, ...callers].some((each) => mentions.has(each)));
    const isOldFunction = former.length > 0;
    // Any other test may reach an old function. A new one is reached by the tests of the old code that calls it.
    const hasOtherEvidence = isOldFunction
      ? edited.some((each) => oldTitles.has(each.title) || !tests.includes(each))
      : callers.some((caller) => old.some((each) => each.name === caller));
    const faultIn = (each: Test) =>
      absenceOf(each, results) ?? faultOf(each, subject, { isOldFunction, callers });
    if (hasOtherEvidence || !tests.every(faultIn)) return [];
    const what = `${quoted(test.title)} ${faultIn(test)}: add a test that runs \`${name}\` (${path}:${definition.line}) and asserts its result.`;
    return [{ path: test.path, line: test.line, what, alsoPath: path, isOldFunction, tests }];
  });
}

/** The tests that are new, or do something new. One that only moved or has a new title is neither. */
function editedTests(before: Test[], after: Test[]): Test[] {
  const contentOf = ({ assertions, mentions }: Test) => [...assertions.map(keyOf), ...mentions].join();
  const known = new Set(before.map(contentOf));
  return after.filter(
    (test) => !known.has(contentOf(test)) && (!test.isHelper || test.assertions.length > 0),
  );
}

function branchesIn({ definition }: SourceFunction): number {
  return within(definition).filter((each) => is(each, 'if') || is(each, 'loop')).length;
}

const usedNames = new WeakMap<Term, Set<string>>();

/** The names of the functions that reach this one, by way of any others. */
function callersOf({ name }: SourceFunction, functions: SourceFunction[]): string[] {
  const reached = new Set([name]);
  for (const callee of reached) {
    for (const { name: caller, definition } of functions) {
      const used =
        usedNames.get(definition) ??
        new Set(
          within(definition).flatMap((each) => (is(each, 'name') || is(each, 'member') ? each.name : [])),
        );
      usedNames.set(definition, used);
      if (used.has(callee)) reached.add(caller);
    }
  }
  return [...reached].slice(1);
}

/** Why a test is no evidence for a function. */
function faultOf(
  test: Test,
  subject: SourceFunction,
  { isOldFunction, callers }: { isOldFunction: boolean; callers: string[] },
): string | undefined {
  if (test.isCutShort || test.isHelper) return undefined;
  if (test.mocked.has(subject.name)) return 'replaces the code that it should test';
  const live = test.assertions.filter(({ grade }) => grade !== 'dead');
  if (test.assertions.length > 0 && live.length === 0) return 'cannot fail';
  const isSmoke = SMOKE.test(test.title) || /smoke/i.test(test.path + test.suites.join());
  const hasNoResult = resultsOf(subject.definition).length === 0;
  if (isSmoke && (isOldFunction || hasNoResult)) return undefined;
  return faultOfAssertions(live, test, subject, callers);
}

function faultOfAssertions(live: Assertion[], test: Test, subject: SourceFunction, callers: string[]) {
  const needsNoAssertion = resultsOf(subject.definition).length === 0 && onlyLogsOrThrows(subject);
  if (live.length === 0) return needsNoAssertion ? undefined : 'asserts nothing';
  if (live.every((assertion) => isEmpty(assertion, subject))) return 'checks next to nothing';
  if (needsNoAssertion || callers.some((caller) => test.mentions.has(caller))) return undefined;
  const isNoEvidence = (each: Assertion) => isEmpty(each, subject) || isBesideThePoint(each, test, subject);
  return live.every(isNoEvidence) ? 'asserts nothing that depends on the call' : undefined;
}

/** Why a test did not run, unless it is meant for another platform. */
function absenceOf(test: Test, results: TestCase[] | undefined): string | undefined {
  if (test.isSkipped) return 'is skipped or may fail';
  const own = results?.filter(isResultOf(test));
  if (!own || test.isForSomePlatforms) return undefined;
  if (own.length > 0) return own.every(({ status }) => status === 'skipped') ? 'is skipped' : undefined;
  // A function of a support file may be called by tests that were not read.
  const isSupport = test.isHelper && !/(^|\/)test_[^/]+$|_test\.\w+$/.test(test.path);
  return isSupport ? undefined : 'is never collected by the runner';
}

function onlyLogsOrThrows({ definition }: SourceFunction): boolean {
  const terms = within(definition);
  const changesState = terms.some((each) => is(each, 'assign') && !is(partsOf(each)[0], 'name'));
  return !changesState && terms.some((each) => isLogging(each) || is(each, 'exit', 'throw'));
}
