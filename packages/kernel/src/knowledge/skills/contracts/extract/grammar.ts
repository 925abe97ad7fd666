import { BANNING_HEADING, orderIn } from './forms';
import type { Sentence } from './sentences';

/** What a sentence says about some of its code spans. */
export interface Claim {
  isBan: boolean;
  /** It may be a fact, or hold for part of the code only. That is enough for what everyone bans. */
  mayBeNarrow: boolean;
  /** It also says what to use instead, or that the thing is deprecated. */
  hasRemedy: boolean;
  isImport: boolean;
  isRun: boolean;
  terms: string[];
  /** The kind of file that it names, such as "CSS" or "production". */
  scope: string | undefined;
}

const LABEL = /^([^:«»|.]{1,40}?)(?::| [—–]| --?) (.*)/;
const CONDITION =
  /\b(?:if|when|whenever|unless|except|until|while|during|before|after|without|otherwise|casually|blindly|only (?:in|for|on|as|where)|here|yet|this (?:step|phase|mode|case|stage))\b/i;
const PERMISSION =
  /\b(?:unless|except|(?:only|one|an|with) exceptions?|exceptions?(?=:)|acceptable|allowed|permitted|(?:is|are) (?:fine|ok|okay)|only (?:if|when|as|for|in|with)|(?<=\()only|last resort|sparingly|justif\w+)\b/i;
const NOT_PERMITTED = /\b(?:not|never|no)\b.{0,30}\b(?:acceptable|allowed|permitted)\b/i;
const NARROW_PLACE =
  /^(?:if|when|for|in|inside|on|during|before|after|while|once|unless)\b|\b(?:(?:step|phase|stage|option|case) \w{1,2}|(?:path|workflow) [a-h1-9]|procedure|mode|examples?|scenario|troubleshooting|symptoms?|signs|red flags|smells?)\b/i;
/** What a checklist asks of finished work holds for the whole change. */
const FINAL_CHECKLIST =
  /^before (?:committing|merging|submitting|finalizing|finishing|marking .{1,30} (?:complete|done))\b/i;
/** Under "Server components", a ban on `useState` leaves the other components be. */
const PART_OF_PROGRAM =
  /\b(?:components?|handlers?|layers?|controllers?|services?|models?|entities|middleware|routes?|server|client|domain|migrations?|views?|workers?|hot paths?|performance|librar(?:y|ies))\b/i;
const NARROW_LABEL = /\b(?:in|inside|for|on)\b/i;
const RULES =
  /\b(?:rules?|style|standards?|conventions?|constraints?|requirements?|criteria|checklist|forbidden|anti-patterns|guidelines|principles|practices|code quality|type safety|error handling)\b/i;
const REMEDY = /\b(?:use|prefer|deprecated|obsolete|removed in)\b/i;
const DIRECTIVE = /\b(?:never|do not|don't|must|always|avoid|forbidden|prohibited|required to)\b/i;

export function isDirective({ shape, under }: Sentence): boolean {
  return DIRECTIVE.test(shape) || BANNING_HEADING.test(under[0] ?? '');
}

/** Undefined unless the whole sentence is an order with no condition, in it or over it. */
export function claimOf(sentence: Sentence): Claim | undefined {
  const { shape, after, spans } = sentence;
  if (isQualified(sentence)) return undefined;
  const [, label = '', unlabelled = shape] = LABEL.exec(shape) ?? [];
  if (standsInNarrowPlace(sentence, label)) return undefined;

  const order = orderIn(sentence, unlabelled);
  if (!order) return undefined;
  const { form, terms, verb = '', scope, ofFiles, rest = '' } = order;
  // "No `x`" is as often a situation or a fact as an order.
  const mayDescribe = [shape, unlabelled].some((text) => /^no «|^no \w+ «/i.test(text)) && !REMEDY.test(rest);
  if (mayDescribe && !standsAmongRules(sentence)) return undefined;
  // "In production" is where a program runs, and "in production code" is a kind of file.
  const mayNameStage = /^prod/i.test(`${scope}`) && ofFiles === undefined;
  return {
    isBan: form !== 'requirement',
    mayBeNarrow: form === 'terse ban' || mayDescribe || mayNameStage || mayConcernPart(sentence, label),
    hasRemedy: /^(?:always )?(?:use|prefer) /i.test(unlabelled) || REMEDY.test(`${rest} ${after}`),
    isImport: /^import/i.test(verb) || /» (?:package|library)\b/.test(terms),
    isRun: /^(?:run|execute)$/i.test(verb),
    terms: spansIn(terms, spans),
    scope: scope && (spansIn(scope, spans)[0] ?? scope),
  };
}

/** The spans that it, or the rest of its paragraph, says to use. */
export function recommendedIn({ shape, after, spans }: Sentence): string[] {
  const clauses = `${shape} ${after}`.split(
    /[;:.(—–]| --? |, |(?=\b(?:not|never|instead of|rather than|over)\b)/i,
  );
  const advice = clauses.filter((clause) => /^\s*(?:always |only )?(?:use|prefer|import)\b/i.test(clause));
  return spansIn(advice.join(' '), spans);
}

/** The spans that it allows in some case. */
export function permits({ shape, spans }: Sentence): string[] {
  return PERMISSION.test(shape) && !NOT_PERMITTED.test(shape) ? spansIn(shape, spans) : [];
}

function spansIn(shape: string, spans: string[]): string[] {
  return [...shape.matchAll(/«(\d+)»/g)].map(([, index]) => spans[Number(index)] ?? '');
}

function mayConcernPart(sentence: Sentence, label: string): boolean {
  const { shape, under, isNumbered } = sentence;
  // One step of a procedure does not bind the others.
  if (isNumbered && !standsAmongRules(sentence) && !/^never/i.test(shape)) return true;
  // What is not to be used directly is still used by its wrapper.
  if (/\bdirectly\b/i.test(shape)) return true;
  // With no verb of its own, it only finishes the sentence before: "Chart counters with `rate()`. Never `sum()`."
  if (/^never «/i.test(shape) && under[0]?.endsWith('.')) return true;
  return [label, ...under].some((place) => PART_OF_PROGRAM.test(place));
}

function isQualified({ shape, after }: Sentence): boolean {
  return shape.endsWith('?') || CONDITION.test(shape) || PERMISSION.test(`${shape} ${after}`);
}

function standsInNarrowPlace({ shape, under }: Sentence, label: string): boolean {
  const places = /^no /i.test(shape) ? under.filter((place) => !FINAL_CHECKLIST.test(place)) : under;
  return NARROW_LABEL.test(label) || [label, ...places].some((place) => NARROW_PLACE.test(place));
}

/** Elsewhere, "No `any` types" is as likely the boast of a README. */
function standsAmongRules({ isToDo, under }: Sentence): boolean {
  return (
    isToDo ||
    under.some((place) => [RULES, BANNING_HEADING, FINAL_CHECKLIST].some((form) => form.test(place)))
  );
}
