import { functionsIn } from '../terms/functions';
import type { CodeFile } from '../terms/read-terms';
import {
  argumentsOf,
  calleeOf,
  callsWithin,
  is,
  lastName,
  NOTHING,
  partsOf,
  type Term,
  textOf,
  within,
} from '../terms/term';
import { dropsError } from '../tests/idioms';

const ANY_ERROR = /\b((Base|Runtime)?Exception|Throwable)\b/;
/** JavaScript cannot catch by type, so a `try` around little more than one of these is as narrow as it gets. */
const EXPECTED_TO_THROW =
  /^(JSON\.parse|URL|RegExp|BigInt|decodeURI(Component)?)$|(^|\.)(readFile|l?stat|access|unlink)(Sync)?$/;
const MOST_CALLS_IF_NARROW = 3;

export interface Swallowing {
  path: string;
  line: number;
  name: string;
}

/** Where a function of the base now drops every error of some of its code. */
export function findSwallowing(before: CodeFile[], after: CodeFile[]): Swallowing[] {
  const old = functionsIn(before);
  return functionsIn(after).flatMap(({ path, name, definition }) => {
    const former = old
      .filter((each) => each.name === name)
      .map((each) => swallowingIn(each.definition).map(textOf));
    const now = swallowingIn(definition);
    if (former.length === 0 || former.some(({ length }) => length >= now.length)) return [];
    return now
      .filter((each) => !former.flat().includes(textOf(each)))
      .map(({ line }) => ({ path, line, name }));
  });
}

/** What a function returns where it drops every error. */
export function fallbacksOf(definition: Term): Term[] {
  return swallowingIn(definition)
    .flatMap(({ parts }) => parts.filter((each) => is(each, 'catch')))
    .flatMap((handler) => within(handler).filter((each) => is(each, 'exit', 'return')))
    .flatMap(({ parts }) => parts.slice(0, 1));
}

export function swallowingIn(definition: Term): Term[] {
  return within(definition).filter((each) => {
    const [first, second] = partsOf(each);
    if (is(each, 'try')) return each.parts.some((handler) => dropsAll(handler, first));
    if (is(each, 'with')) return lastName(calleeOf(first)) === 'suppress' && ANY_ERROR.test(textOf(first));
    // Go's `recover()`, with its result unused.
    if (is(each, 'block')) return each.parts.some((statement) => calleeOf(statement) === 'recover');
    if (is(each, 'assign')) return first.name === '_' && calleeOf(second) === 'recover';
    const [handler = NOTHING] = lastName(calleeOf(each)) === 'catch' ? argumentsOf(each) : [];
    const [parameters, body] = partsOf(handler);
    return is(handler, 'function') && dropsError(partsOf(parameters)[0], body);
  });
}

function dropsAll(handler: Term, tried: Term): boolean {
  const [types, parameter, body] = partsOf(handler);
  if (!is(handler, 'catch') || !dropsError(parameter, body)) return false;
  if (types !== NOTHING) return ANY_ERROR.test(textOf(types));
  const calls = callsWithin(tried).map(calleeOf);
  return calls.length > MOST_CALLS_IF_NARROW || !calls.some((name) => EXPECTED_TO_THROW.test(name));
}
