import type { Sentence } from './sentences';

/** The parts of an order, as they stand in its sentence's shape. */
export interface Order {
  /** A terse ban is the tail of a sentence about something else. */
  form: 'ban' | 'terse ban' | 'requirement';
  terms: string;
  verb?: string;
  scope?: string;
  /** The scope is followed by a word such as "code". */
  ofFiles?: string;
  rest?: string;
}

const pattern = (...parts: string[]) => new RegExp(parts.join(''), 'i');

const NEGATION = "(?:never|do not|don't|must not|must never|should never|shall not)(?: ever)?";
const VERB =
  '(?<verb>use|run|call|import(?: from)?|add|write|invoke|execute|leave|commit|introduce|catch(?= (?:a )?bare))';
const FILLER = '(?:(?:the|an?|any|raw|bare|plain|native|deprecated|legacy|debug|explicit) ){0,2}';
const NOUN =
  '(?: (?:debug |debugging )?(?:types?|keyword|casts?|casting|clauses?|declarations?|statements?|functions?|calls?|methods?|commands?|constructor|tags?|elements?|comments?|directives?|annotations?|decorators?|module|package|library|loops?|API|operator|assertions?|imports?|syntax|flag))?';
const TERM = `${FILLER}«\\d+»${NOUN}`;
const TERMS = `(?<terms>${TERM}(?:(?:,? (?:or|and|nor) |, | ?/ ?)${TERM}){0,12})`;
/** As in "or debug statements". It adds to the ban, and so cannot narrow it. */
const OTHERS =
  '(?:(?:,? or |/)(?:other |similar )?(?:[a-z-]+ )?(?:statements|calls|assertions|equivalents?|similar))?';
const SCOPE =
  '(?: (?:in |(?=outside ))(?:any |new |new or modified |your |the |this )?(?<scope>outside (?:of )?tests?|(?:JavaScript|TypeScript|JS|TS)(?:/| or | and )(?:JavaScript|TypeScript|JS|TS)|[\\w#+-]+|«\\d+»)(?<ofFiles> (?:files?|code|paths))?)?';
const EMPHASIS =
  '(?: (?:directly|anywhere|left|at all|ever|under any circumstances|to (?:skip|bypass) [\\w -]{0,20}hooks))?';
/** The object must end the clause: any further word could narrow it. */
const CLOSE =
  '(?<rest>[.!:]*$|[;:] .*| ?[—–](?! ?(?:or|and|even) ).*| -{1,2} .*| \\(.*| (?:because|since) .*|, (?:always |only )?(?:use|prefer|run|call|it|they|which)\\b.*)';
const OBJECT = `${TERMS}${OTHERS}${EMPHASIS}${SCOPE}${EMPHASIS}${CLOSE}`;
const RECOMMENDATION = `(?:always )?(?:use|run|prefer) ${TERM}(?:(?: or | and | ?/ ?)${TERM})?`;
const UNSCOPED_WORDS = '(?:(?!\\b(?:for|in|inside|on|to|at)\\b)[^;—–]){1,80}';
const ADVICE = `(?:always )?(?:use|prefer) ${UNSCOPED_WORDS}`;

const BANS = [
  pattern(`^(?:you )?${NEGATION}:? ${VERB}:? ${OBJECT}`),
  pattern(`^(?:no|never:?) ${OBJECT}`),
  pattern(`^${RECOMMENDATION}(?:[,;]| ?[—–]| -{1,2}) ?(?:and )?${NEGATION}(?: ${VERB})? ${OBJECT}`),
  pattern(`^${ADVICE}(?:;| ?[—–]| -{1,2}) ?${NEGATION}(?: ${VERB})? ${OBJECT}`),
  pattern(`^${ADVICE} \\(${NEGATION}(?: ${VERB})? ${TERMS}\\)[.!:]*$`),
  pattern(`^always (?:use|run) ${TERM}(?:, not| instead of| rather than) ${OBJECT}`),
  pattern(`^${TERMS} (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited)${SCOPE}${CLOSE}`),
];
const BREAK = '(?:[,;]| ?[—–]| -{1,2}) ?';
const REFUSAL = `(?:${NEGATION}|no|not)(?: ${VERB})?`;
const GENERAL_ADVICE = `(?:(?:always )?(?:use|using|prefer|stage) |(?=.{0,30}\\b(?:strict|typescript)\\b))${UNSCOPED_WORDS}`;
/** Such as "Strict mode, no `any`", or "Use `?` for errors, never `unwrap()` in production code". */
const TERSE_BANS = [
  pattern(`^${GENERAL_ADVICE}${BREAK}${REFUSAL} ${OBJECT}`),
  pattern(`^.{1,100}${BREAK}${REFUSAL} (?=${TERM} (?:in production|outside tests))${OBJECT}`),
];
const BAN_UNDER_HEADING = pattern(`^(?:${VERB}|using) ${OBJECT}`);
const LISTED_TERM = pattern(`^${OBJECT}`);
/** What stands over a list of bare terms. */
const LIST_OF_BANS =
  /^(?:(?:never|do not|don't) use(?: these)?|(?:forbidden|banned|prohibited)(?: patterns| APIs)?):?$/i;
export const BANNING_HEADING =
  /^(?:never(?: do)?|don'?ts?|do not|must not(?: do)?|forbidden|prohibited|what not to do):?$/i;
const REQUIREMENT = pattern(`^(?:you )?(?:always|must) (?<verb>use|include|add) ${OBJECT}`);

/** `unlabelled` is the sentence's shape without a label such as "Types:". */
export function orderIn(sentence: Sentence, unlabelled: string): Order | undefined {
  const firstMatch = (among: RegExp[]) =>
    among.flatMap((form) => [form.exec(sentence.shape), form.exec(unlabelled)]).find(Boolean)?.groups;
  const order = (form: Order['form'], parts?: Record<string, string>) =>
    parts?.terms ? { ...parts, form, terms: parts.terms } : undefined;
  return (
    order('ban', firstMatch(BANS) ?? listedBan(sentence)) ??
    order('terse ban', firstMatch(TERSE_BANS)) ??
    order('requirement', firstMatch([REQUIREMENT]))
  );
}

/** It reads no label: under "Never", what follows one is the remedy, as in "Hardcode URLs: use `home_url()`". */
function listedBan({ shape, under: [heading = ''] }: Sentence) {
  const withVerb = BANNING_HEADING.test(heading) ? BAN_UNDER_HEADING.exec(shape) : null;
  return (withVerb ?? (LIST_OF_BANS.test(heading) ? LISTED_TERM.exec(shape) : null))?.groups;
}
