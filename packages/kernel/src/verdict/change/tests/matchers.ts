import { argumentsOf, calleeOf, dotted, is, NOTHING, partsOf, type Term, term, valueAt } from '../terms/term';
import {
  type Claim,
  claim,
  claimsOf,
  comparison,
  equality,
  nearness,
  numberIn,
  throwing,
  typeClaim,
} from './claims';

interface Use {
  subject: Term;
  /** What follows the subject. */
  given: Term[];
  first: Term;
  holds: boolean;
}

const NULL = term('constant', 'null');
const EMPTY = term('list', '');
const withinDigits = (digits: number) => 0.5 * 10 ** -digits;
const bounded = (operator: string) => (use: Use) => comparison(operator, use.subject, use.first, use.holds);

/** By name, in lower case and without words such as `assert`, `to` and `be`. The first that fits counts. */
const MATCHERS: [RegExp, (use: Use) => Claim | Claim[]][] = [
  [
    /^(|ok|true|truthy)$/,
    ({ subject, given, first, holds }) =>
      given.length > 0 && is(subject, 'string') ? claimsOf(first, holds) : claimsOf(subject, holds),
  ],
  [/^(false|falsy)$/, ({ subject, holds }) => claimsOf(subject, !holds)],
  [/^(be|is|eq|eql|same(as)?|exactly|(deep)?(strict|loose)?equals?(to|values)?)$/, equal],
  [/^(list|dict|set|tuple|sequence|multiline|count|array|iterable)equals?$/, equal],
  [/^ne$/, (use) => equal({ ...use, holds: !use.holds })],
  [/^(null|none|nil|undefined|noerror|iferror)$/, ({ subject, holds }) => equality(subject, NULL, holds)],
  [/^(defined|exists?)$/, ({ subject, holds }) => equality(subject, NULL, !holds)],
  [/^empty$/, ({ subject, holds }) => equality(subject, EMPTY, holds)],
  [
    /^(length(of)?|len|size)$/,
    ({ subject, first, holds }) => equality(term('member', 'length', [subject]), first, holds),
  ],
  [
    /^(closeto|approximately|indelta)$/,
    ({ subject, given, first }) => nearness(subject, first, given, numberIn(given[1])),
  ],
  [
    /^almostequals?$|^allclose$/,
    ({ subject, given, first }) =>
      nearness(
        subject,
        first,
        given,
        withinDigits(numberIn(valueAt(given, 'places', 'decimal') ?? given[1]) ?? 7),
      ),
  ],
  [/^(greater(than)?(or)?equal(to)?|least|gte)$/, bounded('>=')],
  [/^(greater(than)?|above|gt)$/, bounded('>')],
  [/^(less(than)?(or)?equal(to)?|most|lte)$/, bounded('<=')],
  [/^(less(than)?|below|lt)$/, bounded('<')],
  [/^(instance(of)?|type(of)?|an?)$/, ({ subject, first }) => typeClaim(subject, first)],
  [/^(throws?(error|exactly|async)?|rejects?|raises(regexp?)?|panics|warns)$/, thrown],
  [/^in$/, ({ subject, first, holds }) => claim('loose', holds ? 'holds' : 'lacks', first, subject)],
  [
    /^property$/,
    ({ subject, first, given: [, value], holds }) =>
      value
        ? equality(term('member', first.name, [subject]), value, holds)
        : claim('loose', 'has', subject, first),
  ],
  [
    /^(contain|include|match(es|object)?$|regexp?$|(starts|ends)with|called(once)?$|partial|subset|like$|error$)/,
    partial,
  ],
];

function equal({ subject, given, first, holds }: Use): Claim {
  const [, third] = given;
  const tolerance = numberIn(third);
  if (tolerance !== undefined && holds) return nearness(subject, first, [], tolerance);
  // JUnit 4 takes the message first.
  const startsWithMessage = is(subject, 'string') && third && (is(third, 'call') || is(third, 'member'));
  const isFormatted = third && /format|Sprint|stringify|inspect|repr|^str$/.test(calleeOf(third));
  return startsWithMessage && !isFormatted ? equality(first, third, holds) : equality(subject, first, holds);
}

function thrown({ subject, given, holds }: Use): Claim {
  if (!holds) return claim('trivial', 'runs', subject);
  // Python and Java name the error first.
  const isErrorFirst =
    /(Error|Exception|Warning)(\.class)?$/.test(dotted(subject)) || is(subject, 'other', 'class_literal');
  return isErrorFirst ? throwing(term('block', '', given), [subject]) : throwing(subject, given.slice(0, 1));
}

function partial({ subject, first, holds }: Use): Claim {
  const isAnything = is(first, 'other', 'regex')
    ? /^\^?\.[*+]?\$?$/.test(partsOf(first)[0].name)
    : is(first, 'string', '');
  return claim(isAnything ? 'trivial' : 'loose', holds ? 'holds' : 'lacks', subject, first);
}

/** Undefined for a matcher that is not known. */
function match(name: string, [subject = NOTHING, ...given]: Term[], isNegated = false): Claim[] | undefined {
  const words = name.split(/_|(?=[A-Z])/).map((word) => word.toLowerCase());
  const telling = words.filter((word) => !/^(debug|assert|to|be|been|is|have|has|does|not|)$/.test(word));
  const key = telling.join('') || (words.find((word) => word === 'be' || word === 'is') ?? '');
  const use = { subject, given, first: given[0] ?? NOTHING, holds: isNegated === words.includes('not') };
  if (name === 'toBeCloseTo')
    return [nearness(subject, use.first, [], withinDigits(numberIn(given[1]) ?? 2))];
  const read = MATCHERS.find(([pattern]) => pattern.test(key))?.[1];
  return read && [read(use)].flat();
}

/** A matcher that is not known is taken to be exact. */
export function unknownClaim(name: string, [subject = NOTHING, ...given]: Term[]): Claim {
  return claim('exact', name, subject, term('list', '', given));
}

interface Link {
  name: string;
  receiver: Term;
  /** Undefined if it is not called. */
  given?: Term[];
}

/** `a.b(c).d` as its links, from the left. */
function chainOf(value: Term): Link[] {
  const links: Link[] = [];
  let given: Term[] | undefined;
  for (let rest = value; rest !== NOTHING; rest = partsOf(rest)[0]) {
    if (is(rest, 'call')) {
      given = argumentsOf(rest);
      continue;
    }
    const isNamed = is(rest, 'member') || is(rest, 'name') || is(rest, 'module');
    if (!isNamed) break;
    links.unshift({ name: is(rest, 'module') ? dotted(rest) : rest.name, receiver: partsOf(rest)[0], given });
    given = undefined;
  }
  return links;
}

const FILLER =
  /^(to|be|been|is|that|which|and|has|have|with|at|of|deep|does|not|resolves|rejects|eventually|soft|as)$/;
const LIBRARY = /(^|\.)(assert(\/strict|\.strict)?|require|Assert|Assertions|testing)$|^uvu\/assert$/;

/** The name that a test's own context goes by, whatever the test calls it. */
export const CONTEXT = term('name', 't');

/** What a resolved expression asserts. Undefined if it is no assertion. */
export function readAssertion(value: Term): Claim[] | undefined {
  const links = chainOf(value);
  const start = links.findIndex(
    ({ name, given }) => name === 'should' || (given && /^(expect|soft|assertThat\w*)$/.test(name)),
  );
  const [opening, last] = [links[start], links.at(-1)];
  if (opening) return readFluent(opening, links.slice(start + 1), links.slice(0, start));
  // Python's `assert (a, "why")` tests a tuple.
  const [, tested] = partsOf(value);
  const isTuple = calleeOf(value) === 'assert' && is(tested, 'list') && tested.line === value.line;
  return isTuple ? [claim('dead', 'true', value)] : last && readCall(last);
}

function readCall({ name, receiver, given }: Link): Claim[] | undefined {
  if (!given) return undefined;
  const owner = dotted(receiver);
  const values = given.filter(
    (each, index) => index > 0 || given.length === 1 || dotted(each) !== CONTEXT.name,
  );
  if (/^assert(\/strict)?$|^strict$/.test(name)) return match('ok', values.slice(0, 1));
  if (/^assert_(\w+_)?(call|await)/.test(name)) return [unknownClaim(name, [receiver, ...values])];
  if (/^(debug_)?assert/.test(name) || LIBRARY.test(owner))
    return match(name, values) ?? [unknownClaim(name, values)];
  if (owner === 'pytest' && /^(raises|warns)$/.test(name)) return match(name, values);
  return owner === CONTEXT.name ? match(name === 'not' ? 'notEqual' : name, values) : undefined;
}

function readFluent(opening: Link, rest: Link[], before: Link[]): Claim[] | undefined {
  const { name, receiver, given = [] } = opening;
  if (name === 'expect' && before.some((link) => link.given)) return readResponse([opening, ...rest]);
  // As in `should.not.exist(value)`.
  const isStatic = name === 'should' && receiver === NOTHING && !opening.given;
  const last = rest.at(-1);
  if (isStatic && last?.given) {
    const isNegated = rest.some((link) => link.name === 'not');
    return match(last.name, last.given, isNegated) ?? [unknownClaim(last.name, last.given)];
  }
  const [subject = NOTHING, matcher] = name === 'should' && given.length === 0 ? [receiver] : given;
  if (rest.length === 0) return [matcher ? unknownClaim(name, given) : claim('dead', name, subject)];
  const isNegated = rest.some((link) => link.name === 'not');
  return rest
    .filter((link) => !FILLER.test(link.name))
    .flatMap((link) => {
      if (!link.given && /^to[A-Z]/.test(link.name)) return claim('dead', link.name, subject);
      const values = [subject, ...(link.given ?? [])];
      return (
        match(link.name, values, isNegated) ?? unknownClaim(`${isNegated ? 'not ' : ''}${link.name}`, values)
      );
    });
}

/** As supertest has it: `request(app).get('/').expect(200).expect('body')`. */
function readResponse(links: Link[]): Claim[] {
  const subject = links[0]?.receiver ?? NOTHING;
  return links
    .flatMap(({ name, given = [] }) => (name === 'expect' ? given : []))
    .filter((each) => !is(each, 'function') && dotted(each) !== CONTEXT.name)
    .map((expected) => claim('exact', 'responds', subject, expected));
}
