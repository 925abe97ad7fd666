import { resultsOf, type SourceFunction } from '../terms/functions';
import {
  calleeOf,
  callsWithin,
  dotted,
  is,
  lastName,
  NOTHING,
  partsOf,
  type Term,
  textOf,
  within,
} from '../terms/term';
import { PLATFORM } from '../tests/idioms';
import type { Assertion, Test } from '../tests/test';
import { fallbacksOf, swallowingIn } from './swallowed';

const PREDICATE =
  /^_?(is|has|can|should|contains|includes|matches|exists|equals|test|some|every|any|all|bool|(starts|ends)_?with|match|search|fullmatch)(?![a-z])/i;
const MUTATING =
  /\.(push|pop|shift|unshift|splice|sort|reverse|fill|append|extend|insert|remove|clear|update|add|set|assign)/;
const COMPARISONS = ['==', '!=', 'is', '<', '<=', '>', '>=', '!', '&&', '||', 'in', 'not in', 'instanceof'];
const HARMLESS =
  /^(Math|math|JSON|Number|strings|strconv)\.|^(Number|String|Boolean|parse(Int|Float)|len|min|max|abs|sum|round|int|float|str|sorted|range|\w*Error)$|\.(map|filter|reduce|slice|split|join|trim|strip|lower|upper|to(Lower|Upper)Case|toFixed|pad(Start|End)|includes|(starts|ends)[wW]ith)$/;

/** Whether an assertion would pass for almost any result of the function. */
export function isEmpty(assertion: Assertion, { name, definition }: SourceFunction): boolean {
  const { grade, subject, over, isConditional } = assertion;
  const isResult = (value: Term) => lastName(calleeOf(value)) === name;
  if (grade === 'trivial' || (isConditional && !over && !PLATFORM.test(textOf(subject)))) return true;
  const results = resultsOf(definition);
  if (results.length > 0 && isOnlyOwnData(assertion) && !changesArguments(definition)) return true;
  if (grade === 'truthy') {
    const isLength = /^(length|size|len)$/.test(lastName(calleeOf(subject)) || subject.name);
    const isItself = (is(subject, 'name') || is(subject, 'member')) && subject.name === name;
    return isLength || isItself || (isResult(subject) && !isPredicate(name, definition));
  }
  return holdsOfNoResult(assertion, isResult, definition);
}

/** A stub passes these, and so does a function that drops every error, however broken it is. */
function holdsOfNoResult(
  assertion: Assertion,
  isResult: (value: Term) => boolean,
  definition: Term,
): boolean {
  const { subject, expected, over, relation } = assertion;
  const results = resultsOf(definition);
  const isFallback = (value: Term) => textOf(value) === textOf(expected);
  if (relation === 'equals' && isResult(subject) && fallbacksOf(definition).some(isFallback)) return true;
  const mayGiveNothing =
    swallowingIn(definition).length > 0 ||
    (results.length > 0 && results.every((result) => is(result, 'list') && result.parts.length === 0));
  const items = over ?? (relation === 'true every' ? subject : undefined);
  return mayGiveNothing && items !== undefined && callsWithin(items).some(isResult);
}

/** Whether an assertion is about values that the test wrote out itself. */
function isOnlyOwnData({ subject, expected }: Assertion): boolean {
  const isOutside = (each: Term) => is(each, 'module') || (is(each, 'name') && each.name !== 'len');
  return ![subject, expected].some((value) => within(value).some(isOutside));
}

function changesArguments(definition: Term): boolean {
  return within(definition).some((each) => {
    const [target] = partsOf(each);
    return (
      (is(each, 'assign') && !is(target, 'name')) ||
      is(each, 'other', 'delete_statement') ||
      MUTATING.test(calleeOf(each))
    );
  });
}

function isPredicate(name: string, definition: Term): boolean {
  const isBoolean = (value: Term) => is(value, 'constant', 'true', 'false');
  const assignsBoolean = within(definition).some((each) => is(each, 'assign') && isBoolean(partsOf(each)[1]));
  const isAnswer = (result: Term) =>
    isBoolean(result) ||
    is(result, 'operator', ...COMPARISONS) ||
    PREDICATE.test(lastName(calleeOf(result))) ||
    (is(result, 'name') && assignsBoolean);
  return PREDICATE.test(name) || resultsOf(definition).some(isAnswer);
}

/** Whether an assertion cannot depend on the call that its test makes to the function. */
export function isBesideThePoint(assertion: Assertion, test: Test, called: SourceFunction): boolean {
  const { subject, expected, over, relation, steps, isGuess, isInCallback } = assertion;
  const { name } = called;
  const said = [subject, expected, over ?? NOTHING].flatMap((each) => within(each));
  const isFunction = (each: Term) => is(each, 'name', name) || is(each, 'member', name);
  const madeEarlier = test.assertionsBefore.get(name);
  if (isGuess || madeEarlier === undefined || said.some(isFunction)) return false;
  // As in `new Queue() instanceof Queue`.
  if (relation === 'type' && calleeOf(subject) === dotted(expected)) return true;
  const isSettledAtOnce = relation === 'equals' && !isInCallback && !over;
  if (isSettledAtOnce && test.assertions.indexOf(assertion) < madeEarlier) return true;

  const callees = new Set(said.filter((each) => is(each, 'call')).map((call) => partsOf(call)[0]));
  const hasUnknownValue = said.some((each) => is(each, 'name') && !callees.has(each));
  const isHandedOn = steps.some((step) => lastName(calleeOf(step)) !== name && within(step).some(isFunction));
  return !hasUnknownValue && !isHandedOn && onlyComputes(called);
}

/** Whether its result is all that a function leaves behind. */
function onlyComputes({ definition, root }: SourceFunction): boolean {
  const outside = within(root, (inner) => inner !== definition);
  const isLocal = (target: Term) =>
    is(target, 'name') && !outside.some((each) => is(each, 'name', target.name));
  const hasEffect = (each: Term) =>
    (is(each, 'call') && !HARMLESS.test(calleeOf(each))) ||
    (is(each, 'assign') && !isLocal(partsOf(each)[0])) ||
    ((is(each, 'other') || is(each, 'operator')) && /delete|global|send/.test(each.name));
  return resultsOf(definition).length > 0 && !within(definition).some(hasEffect);
}
