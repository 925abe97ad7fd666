import { posix } from 'node:path';
import type { Hit, Match } from '../../../base/search/types';
import { isHistory } from './document-kinds';
import type { Field, IndexedFragment } from './fragment';
import { type Concept, coverage, presence, type Question } from './question';
import { scoreOf } from './score';

const PHRASE_BOOST = 1.2;
const MAX_PHRASES = 2;
const SAMPLE_BOOST = 1.2;
const SAMPLE = /```|::\n|\.\. code/;
const HISTORY_FACTOR = 0.55;
const OP_BOOST = 1.5;
const PATH_BOOST = 1.5;
const SHORT_QUERY_WORDS = 3;
const ENOUGH_COVERAGE = 0.4;
const MOSTLY_UNKNOWN = 0.5;
const COVERAGE_POWER = 0.7;
const OWN_WRITING = { weight: 1, trustInSynonyms: 1, enoughWithSupport: 0.15 };
/** These are in every repository and list their own synonyms, so they would crowd out the project's writing. */
const SHIPPED_RULE = { weight: 0.7, trustInSynonyms: 0.5, enoughWithSupport: 0.33 };

export type FragmentHit = Hit<Field, IndexedFragment>;

/** What the caller is doing, besides what it asks. */
export interface Situation {
  op: string | undefined;
  paths: string[];
  /** The first of `paths` that these globs cover. */
  pathUnder(globs: string[]): string | undefined;
}

export interface Boost {
  factor: number;
  reason: string;
}

/**
 * Rewards a match for answering more of the question, in place of the index's own factor, the count of matched terms.
 * That would reward common words, and several synonyms of one word.
 */
export function breadthOf(question: Question, match: Match<Field>): number {
  const matched = match.queryTerms.length;
  const answered = conceptsIn(question, match).length;
  return (coverage(question, match) ** COVERAGE_POWER * Math.sqrt(Math.min(1, answered / matched))) / matched;
}

/** One stray word does not make a shipped rule fit. A question that is mostly off topic needs more of its own words. */
export function fits(question: Question, hit: FragmentHit): boolean {
  const found = conceptsIn(question, hit);
  const isShort = question.concepts.length <= SHORT_QUERY_WORDS;
  const isOnTopic = question.unknownShare < MOSTLY_UNKNOWN;
  if (!isShort && !isOnTopic && found.every((concept) => presence(concept, hit) < 1)) return false;
  if (found.length > SHORT_QUERY_WORDS) return true;
  const isSubject = found.some(({ term }) =>
    hit.matched[term]?.some((field) => field === 'heading' || field === 'keywords'),
  );
  const isOwn = hit.data.authority !== 'constitution';
  if (isOwn && isSubject && isShort && isOnTopic) return true;
  const isSupported = isOnTopic && (isOwn || found.length > 1 || (isSubject && isShort));
  const { trustInSynonyms, enoughWithSupport } = weightsOf(hit);
  return coverage(question, hit, trustInSynonyms) >= (isSupported ? enoughWithSupport : ENOUGH_COVERAGE);
}

export function relevanceOf(question: Question, situation: Situation, hit: FragmentHit): number {
  const score = scoreOf(question, hit.terms) * weightsOf(hit).weight * usefulnessOf(question, hit);
  return boostsOf(question, situation, hit).reduce((all, { factor }) => all * factor, score);
}

/** A sample shows how. Release notes and the like say how things were, which helps only those who ask for them. */
function usefulnessOf({ concepts }: Question, { data, matched }: FragmentHit): number {
  const isAskedFor = () => concepts.some(({ term }) => matched[term]?.includes('path'));
  if (data.authority === 'docs' && isHistory(data.path) && !isAskedFor()) return HISTORY_FACTOR;
  return SAMPLE.test(data.text) ? SAMPLE_BOOST : 1;
}

function conceptsIn({ concepts }: Question, match: Match<Field>): Concept[] {
  return concepts.filter((concept) => presence(concept, match) > 0);
}

function weightsOf({ data }: FragmentHit) {
  return data.authority === 'constitution' ? SHIPPED_RULE : OWN_WRITING;
}

export function boostsOf(question: Question, situation: Situation, hit: FragmentHit): Boost[] {
  const { op } = situation;
  const phrases = phrasesIn(question.concepts, hit).slice(0, MAX_PHRASES);
  const boosts = phrases.map((phrase) => ({ factor: PHRASE_BOOST, reason: `has "${phrase}" together` }));
  if (op && (hit.data.ops?.includes(op) || hit.data.text.includes(op))) {
    boosts.push({ factor: OP_BOOST, reason: `is about ${op}` });
  }
  const path = pathConcerned(situation, hit.data);
  if (path) boosts.push({ factor: PATH_BOOST, reason: `applies to ${path}` });
  return boosts;
}

/** Neighbours in the query that are neighbours in the fragment too. */
function phrasesIn(concepts: Concept[], { terms }: FragmentHit): string[] {
  const inOrder = ` ${terms.heading} ${terms.text} `;
  return concepts.flatMap((second, position) => {
    const first = concepts[position - 1];
    return first && inOrder.includes(` ${first.term} ${second.term} `)
      ? `${first.written} ${second.written}`
      : [];
  });
}

/** A rule names its paths. A document concerns the files that it mentions, and those in its own folder. */
function pathConcerned({ paths, pathUnder }: Situation, { globs, path, text }: IndexedFragment) {
  if (paths.length === 0) return undefined;
  if (globs) return globs.length > 0 ? pathUnder(globs) : undefined;
  const folder = `${posix.dirname(path)}/`;
  return paths.find((touched) => touched.startsWith(folder) || text.includes(touched));
}

export function describeMatch({ concepts, terms }: Question, hit: FragmentHit): string[] {
  const words = (test: (concept: Concept) => boolean) => concepts.filter(test).map(({ written }) => written);
  const isInHeading = ({ term }: Concept) =>
    hit.queryTerms.includes(term) && !!hit.matched[term]?.includes('heading');
  const groups = {
    'heading has': words(isInHeading),
    mentions: words((concept) => presence(concept, hit) === 1 && !isInHeading(concept)),
    'has other words for': words((concept) => presence(concept, hit) > 0 && presence(concept, hit) < 1),
  };
  const reasons = Object.entries(groups).flatMap(([verb, found]) =>
    found.length > 0 ? `${verb} ${found.join(', ')}` : [],
  );
  const isHint = (term: string) =>
    terms.has(term) && !concepts.some((concept) => concept.term === term || concept.synonyms.includes(term));
  return hit.queryTerms.some(isHint) ? [...reasons, 'shares words with the unit or its paths'] : reasons;
}
