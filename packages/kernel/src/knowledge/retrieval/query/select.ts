import type { Authority, Briefing } from '@gov/protocol';
import { clipToTokens, estimateTokens } from '../../../base/search/tokens';
import { isHistory } from './document-kinds';
import type { IndexedFragment } from './fragment';

const AUTHORITY_ORDER: Authority[] = [
  'override',
  'project',
  'constitution',
  'instructions',
  'docs',
  'outside',
];
/** How near in score a higher authority must come to go first. */
const CONTENDING_SHARE = 0.4;
const WEAKEST_SHARE = 0.15;
/** Against the best of all, be it a shipped rule or the project's. */
const WEAKEST_OWN_SHARE = 0.1;
const WEAKEST_RULE_SHARE = 0.1;
const OWN_PLACES = 3;
const MOST_RULES = 2;
const BOILERPLATE_FILES = 3;
const MAX_RUNNERS_UP = 3;

export interface Candidate {
  fragment: IndexedFragment;
  score: number;
  /** For each word of the query, how surely it is there. */
  subject: number[];
  why(): string[];
}

export interface Selection extends Omit<Briefing, 'fragments'> {
  chosen: Candidate[];
}

/** The candidates of several searches, best first. Each search's best counts as much as the first's. */
export function merged(searches: Candidate[][]): Candidate[] {
  const scale = searches.flat()[0]?.score ?? 1;
  const rescaled = searches.flatMap((found) =>
    found.map((one) => ({ ...one, score: scale * (one.score / (found[0]?.score ?? 1)) })),
  );
  return rescaled.sort((a, b) => b.score - a.score);
}

export function select(candidates: Candidate[], limit: number, budgetTokens: number): Selection {
  return take(ordered(candidates), limit, budgetTokens);
}

/** The project's own words go first. The shipped rules follow, in the places left and at most one of their own. */
export function selectOwnFirst(candidates: Candidate[], limit: number, budgetTokens: number): Selection {
  const best = candidates[0]?.score ?? 0;
  const own = ordered(candidates.filter((one) => !isShipped(one) && one.score >= best * WEAKEST_OWN_SHARE));
  const rules = ordered(candidates.filter((one) => isShipped(one) && one.score >= best * WEAKEST_RULE_SHARE));
  if (own.length === 0) return take(rules, limit, budgetTokens);
  const places = limit > OWN_PLACES ? limit - 1 : limit;
  const inTurn = [...own.slice(0, places), ...rules.slice(0, MOST_RULES), ...own.slice(places)];
  const selection = take(inTurn, limit, budgetTokens);
  selection.chosen.sort((a, b) => Number(isShipped(a)) - Number(isShipped(b)));
  return selection;
}

function isShipped({ fragment }: Candidate): boolean {
  return fragment.authority === 'constitution';
}

/** Each text once. A further piece of one section, and text that many files repeat, give way to other answers. */
function ordered(candidates: Candidate[]): Candidate[] {
  const floor = (candidates[0]?.score ?? 0) * WEAKEST_SHARE;
  const strong = candidates.filter(({ score }) => score >= floor);
  const [texts, sections] = [new Set<string>(), new Set<string>()];
  const [first, later]: [Candidate[], Candidate[]] = [[], []];
  for (const candidate of byAuthority(strong)) {
    const { path, heading, text } = candidate.fragment;
    if (texts.has(heading + text)) continue;
    const copies = strong.filter(({ fragment }) => fragment.text === text && fragment.heading === heading);
    const files = new Set(copies.map(({ fragment }) => fragment.path));
    // A page's copies for earlier versions do not make it boilerplate.
    const isBoilerplate = [...files].filter((file) => !isHistory(file)).length >= BOILERPLATE_FILES;
    (isBoilerplate || sections.has(path + heading) ? later : first).push(candidate);
    texts.add(heading + text);
    sections.add(path + heading);
  }
  return [
    ...first.slice(0, OWN_PLACES),
    ...[...first.slice(OWN_PLACES), ...later].sort((a, b) => b.score - a.score),
  ];
}

/** Only the first is ever cut, so that a small budget still gets an answer. */
function take(candidates: Candidate[], limit: number, budgetTokens: number): Selection {
  const chosen: Candidate[] = [];
  const passedOver: Selection['runnersUp'] = [];
  let tokens = 0;
  for (const candidate of candidates) {
    const { path, heading } = candidate.fragment;
    const fragment = chosen.length === 0 ? clip(candidate.fragment, budgetTokens) : candidate.fragment;
    const isFull = chosen.length >= limit;
    if (isFull || fragment.text === '' || tokens + sizeOf(fragment) > budgetTokens) {
      passedOver.push({ path, heading, reason: isFull ? 'limit' : 'budget' });
      continue;
    }
    chosen.push({ ...candidate, fragment });
    tokens += sizeOf(fragment);
  }
  return { chosen, tokens, omitted: passedOver.length, runnersUp: passedOver.slice(0, MAX_RUNNERS_UP) };
}

function sizeOf({ heading, text }: IndexedFragment): number {
  return estimateTokens(heading) + estimateTokens(text);
}

function clip(fragment: IndexedFragment, budgetTokens: number): IndexedFragment {
  if (sizeOf(fragment) <= budgetTokens) return fragment;
  const text = clipToTokens(fragment.text, budgetTokens - estimateTokens(fragment.heading));
  return { ...fragment, text, truncated: true };
}

/** Two fragments that answer the same words may disagree, so the higher authority takes the other's place. */
function byAuthority(candidates: Candidate[]): Candidate[] {
  const ordered: Candidate[] = [];
  for (const candidate of candidates) {
    const position = ordered.findIndex((other) => prevails(candidate, other));
    const other = ordered[position];
    if (!other) {
      ordered.push(candidate);
      continue;
    }
    const why = () => [...candidate.why(), `outranks ${other.fragment.path} on the same subject`];
    ordered.splice(position, 0, { ...candidate, score: other.score, why });
  }
  return ordered;
}

function prevails(candidate: Candidate, other: Candidate): boolean {
  const { authority } = candidate.fragment;
  return (
    candidate.score >= other.score * CONTENDING_SHARE &&
    AUTHORITY_ORDER.indexOf(authority) < AUTHORITY_ORDER.indexOf(other.fragment.authority) &&
    other.subject.every((found, word) => found <= (candidate.subject[word] ?? 0))
  );
}
