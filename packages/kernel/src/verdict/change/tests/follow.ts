import { rewrittenIn, Scope } from '../terms/scope';
import {
  argumentsOf,
  calleeOf,
  dotted,
  is,
  isLiteral,
  lastName,
  NOTHING,
  partsOf,
  type Term,
  textOf,
  valueAt,
  within,
} from '../terms/term';
import { claim, claimsOf, isTruthy, throwing } from './claims';
import { dropsError, isFailure, mockedBy, PLATFORM, rowsOf, statementsOf, takesSomeRows } from './idioms';
import { CONTEXT, readAssertion } from './matchers';
import { helperOf, mention, noteCalls, noteStep, type Place, record, waitsFor } from './place';

const MAX_CALL_DEPTH = 5;
const MAX_ASSERTIONS = 2000;
const TOO_LATE = 'comes after the test has ended';

/** Whether what follows a statement is reached. */
type Ending = 'always' | 'sometimes' | undefined;

/** Reads a function as if it were called with these resolved values, and gives the scope that it leaves. */
export function enter(definition: Term, values: (Term | undefined)[], place: Place): Scope {
  const [parameters, body] = partsOf(definition);
  const scope = new Scope(place.scope);
  const named = values.flatMap((value) => value ?? []);
  for (const [index, parameter] of parameters.parts.filter(({ name }) => name !== 'self').entries()) {
    const value = values[index];
    scope.bind(parameter, valueAt(named, parameter.name) ?? (value && is(value, 'pair') ? undefined : value));
  }
  place.reading.called.add(definition);
  followBody(body, { ...place, scope });
  return scope;
}

export function followBody(body: Term, place: Place): void {
  mention(body, place.test);
  follow(body, { ...place, rewritten: new Set([...place.rewritten, ...rewrittenIn(body)]) });
}

/** Reads a statement, and adds to the test what it asserts and does. */
function follow(statement: Term, place: Place): Ending {
  if (--place.reading.stepsLeft < 0 || place.test.assertions.length > MAX_ASSERTIONS) {
    place.test.isCutShort = true;
    return undefined;
  }
  for (const name of mockedBy(statement)) place.test.mocked.add(name);
  if (isFailure(statement)) return record([claim('loose', 'fails', NOTHING)], statement, place);
  if (is(statement, 'block')) return followBlock(statement, place);
  if (is(statement, 'if')) return followBranch(statement, place);
  if (is(statement, 'loop')) return followLoop(partsOf(statement), place);
  if (is(statement, 'try')) return followTry(statement, place);
  if (is(statement, 'with')) return followWith(statement, place);
  if (is(statement, 'assign')) return followAssignment(statement, place);
  if (is(statement, 'call') || is(statement, 'member')) return followCall(statement, place, true);
  if (is(statement, 'function')) return undefined;
  for (const part of statement.parts) follow(part, place);
  return is(statement, 'exit') ? 'always' : undefined;
}

function followBlock({ parts }: Term, start: Place): Ending {
  for (const part of parts)
    if (is(part, 'function')) start.scope.bind({ ...part, kind: 'name', parts: [] }, part);
  let place = start;
  let ending: Ending;
  for (const statement of parts) {
    const ends = follow(statement, place);
    if (ends === 'always') place = { ...place, cause: TOO_LATE };
    if (ends === 'sometimes') place = { ...place, isConditional: true };
    if (ending !== 'always') ending = ends ?? ending;
  }
  return ending;
}

function followBranch(branch: Term, place: Place): Ending {
  const [written, then, otherwise] = partsOf(branch);
  const condition = place.scope.resolve(written);
  if (isLiteral(condition)) return follow(isTruthy(condition) ? then : otherwise, place);
  const { assertions } = place.test;
  for (const [failing, passing, holds] of [
    [then, otherwise, false],
    [otherwise, then, true],
  ] as const) {
    if (!statementsOf(failing).some((each) => isFailure(each) || handsOnError(each, place))) continue;
    record(claimsOf(condition, holds), branch, place);
    return follow(passing, place);
  }
  const text = textOf(condition);
  const subjects = claimsOf(condition).map(({ subject }) => textOf(subject));
  const isAsserted = assertions.some(
    ({ subject, grade }) => grade !== 'dead' && subjects.includes(textOf(subject)),
  );
  const start = assertions.length;
  const thenEnds = follow(then, place);
  const middle = assertions.length;
  const otherwiseEnds = follow(otherwise, place);
  const [thenAsserts, otherwiseAsserts] = [middle > start, assertions.length > middle];
  for (const assertion of assertions.slice(start)) assertion.isForSomePlatforms ||= PLATFORM.test(text);
  // A test may choose between two checks, or leave out a platform.
  if (
    isAsserted ||
    branch.name === 'case' ||
    PLATFORM.test(text) ||
    (thenAsserts && (otherwiseAsserts || thenEnds))
  )
    return undefined;
  for (const assertion of assertions.slice(start)) assertion.isConditional = true;
  return thenEnds || otherwiseEnds ? 'sometimes' : undefined;
}

/** As `return done(error)` does. */
function handsOnError(statement: Term, { scope }: Place): boolean {
  const call = is(statement, 'exit') ? partsOf(statement)[0] : statement;
  return (
    is(call, 'call') &&
    call.parts.length > 1 &&
    /^(t|done|reject)$/.test(dotted(scope.resolve(partsOf(call)[0])))
  );
}

function followLoop([target, written, body]: readonly [Term, Term, Term], place: Place): undefined {
  const table = place.scope.resolve(written);
  const rows = rowsOf(table);
  const unread = { over: table, isConditional: place.isConditional || takesSomeRows(table) };
  for (const row of rows ?? [undefined]) {
    const scope = new Scope(place.scope);
    scope.bind(target, row);
    const isLeft = statementsOf(body).some((each) => is(each, 'exit', 'break'));
    follow(body, { ...place, scope, ...(rows ? {} : unread) });
    if (isLeft) break;
  }
}

function followTry({ parts: [body = NOTHING, ...rest] }: Term, place: Place): undefined {
  const catches = rest.filter((each) => is(each, 'catch'));
  const catchesFailure =
    place.reading.language === 'java'
      ? /Throwable|\b(Assertion\w*)?Error/
      : /^block|\b(Base)?Exception|AssertionError/;
  const isSwallowed = catches
    .map(partsOf)
    .some(
      ([types, parameter, handler]) => catchesFailure.test(textOf(types)) && dropsError(parameter, handler),
    );
  follow(body, isSwallowed ? swallowed(place) : place);
  const mustThrow = [body, ...rest.filter((each) => !is(each, 'catch'))]
    .flatMap(statementsOf)
    .some(isFailure);
  for (const each of rest) {
    if (!is(each, 'catch')) follow(each, place);
    else follow(partsOf(each)[2], { ...place, isConditional: place.isConditional || !mustThrow });
  }
}

const swallowed = (place: Place): Place => ({ ...place, cause: 'has its failure caught and dropped' });

const inCallback = (place: Place): Place => ({ ...place, isInCallback: true });

function followWith(statement: Term, place: Place): Ending {
  const [item, body] = partsOf(statement);
  const manager = place.scope.resolve(is(item, 'assign') ? partsOf(item)[1] : item);
  const name = lastName(calleeOf(manager));
  if (/raises|warns/i.test(name))
    return record([throwing(place.scope.resolve(body), argumentsOf(manager))], statement, place);
  follow(item, place);
  const isSwallowed = name === 'suppress' && /\b(Base)?Exception|AssertionError/.test(textOf(manager));
  return follow(body, isSwallowed ? swallowed(place) : place);
}

function followAssignment(assignment: Term, place: Place): undefined {
  const { scope, test, rewritten } = place;
  const [target, written] = partsOf(assignment);
  if (!is(written, 'function')) followValue(written, place);
  const isOwn = is(target, 'name') || is(target, 'list') || /^(self|this)\.\w+$/.test(dotted(target));
  if (!isOwn) test.steps.push({ ...assignment, parts: assignment.parts.map((part) => scope.resolve(part)) });
  if (assignment.name === '=') scope.assign(target, written, rewritten);
  else scope.bind(target);
}

/** Reads an expression for the assertions in what it calls and in its callbacks. */
function followValue(value: Term, place: Place): void {
  if (is(value, 'call')) followCall(value, place, false);
  else if (is(value, 'function')) enter(value, [], inCallback(place));
  else for (const part of value.parts) followValue(part, place);
}

function followCall(written: Term, place: Place, isStatement: boolean): Ending {
  const { scope, test } = place;
  const call = scope.resolve(written);
  const name = calleeOf(call);
  const [callee, first] = partsOf(written);
  noteCalls(written, test);
  const helper = is(written, 'call') ? helperOf(callee, place) : undefined;
  if (helper && place.depth < MAX_CALL_DEPTH) {
    const known = test.assertions.length;
    const inner = { ...place, scope: helper.scope, depth: place.depth + 1, line: place.line ?? written.line };
    enter(helper.definition, argumentsOf(call), inner);
    if (test.assertions.length > known) return undefined;
  }
  const claims = helper ? undefined : readAssertion(call);
  if (claims) record(claims, written, place);
  if (claims && claims[0]?.relation !== 'responds') return undefined;
  if (/^t\.(skip|todo|Skip(f|Now)?)$|^(this\.skip|pytest\.(skip|xfail)|self\.skipTest)$/.test(name))
    return 'always';
  if (/\.forEach$/.test(name) && is(first, 'function')) {
    return followLoop([partsOf(partsOf(first)[0])[0], partsOf(callee)[0], partsOf(first)[1]], place);
  }
  if (isStatement && is(call, 'call') && !claims && !helper) noteStep(call, place);
  followInside(written, name, place);
  return undefined;
}

/** Reads a call's receiver and its arguments. */
function followInside(call: Term, name: string, place: Place): void {
  const [callee, first] = partsOf(call);
  if (/^setTimeout\b/.test(name) && !waitsFor(call, place)) {
    for (const timer of within(call).filter((each) => calleeOf(each) === 'setTimeout')) {
      followValue(partsOf(timer)[1], { ...place, cause: TOO_LATE });
    }
    return;
  }
  const [parameters, handler] = partsOf(first);
  const isCaught =
    name.endsWith('.catch') && is(first, 'function') && dropsError(partsOf(parameters)[0], handler);
  const inner = within(callee, (each) => !is(each, 'function')).filter((each) => is(each, 'function'));
  for (const callback of inner) enter(callback, [], inCallback(isCaught ? swallowed(place) : place));
  for (const argument of argumentsOf(call)) followArgument(argument, /^t\.(test|Run)$/.test(name), place);
}

function followArgument(argument: Term, isOfSubtest: boolean, place: Place): void {
  const passed =
    is(argument, 'name') && place.depth < MAX_CALL_DEPTH ? place.scope.resolve(argument) : NOTHING;
  if (is(passed, 'function')) enter(passed, [], { ...inCallback(place), depth: place.depth + 1 });
  else if (isOfSubtest && is(argument, 'function')) enter(argument, [CONTEXT], place);
  else followValue(argument, place);
}
