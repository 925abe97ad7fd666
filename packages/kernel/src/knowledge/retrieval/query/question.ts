import { associatesOf, rarityOf, standInsFor } from '../../../base/search/lexicon';
import { termsOf, wordsOf } from '../../../base/search/terms';
import type { Match } from '../../../base/search/types';
import { type Clue, cluesTo } from './clues';
import type { Field } from './fragment';
import type { FragmentIndex } from './sources';
import { synonymsIn } from './synonyms';

const MAX_WORDS = 48;
const MAX_HINTS = 24;
const SYNONYM_WEIGHT = 0.7;
/** How far a synonym counts as the word itself being there. */
const SYNONYM_PRESENCE = 0.85;
const RARITY_POWER = 0.5;
const WORTH_POWER = 0.75;
const HINT_WEIGHT = 0.2;
/** A hint that is in more of the fragments than this tells none apart. */
const MAX_HINT_SHARE = 0.1;

/** One word of the query, with the terms that can stand for it. */
export interface Concept {
  written: string;
  term: string;
  synonyms: string[];
  /** Looser than synonyms: they add to a fragment's score, and find none. */
  associates: string[];
  /** How rare it is in the index and in everyday English. */
  rarity: number;
}

type Found = Pick<Match<Field>, 'queryTerms'>;

export interface Question {
  concepts: Concept[];
  /** Every term to search for, with its weight. */
  terms: Map<string, number>;
  /** Every term that adds to a fragment's score. */
  clues: Map<string, Clue[]>;
  /** Each concept's share of the question, by rarity. */
  shares: number[];
  /** The share of it, by rarity, that is in no fragment. A word that the thesaurus knows counts half. */
  unknownShare: number;
}

/** `hints` are words from the unit and the paths: they order what the query found, and find nothing alone. */
export function readQuestion(index: FragmentIndex, query: string, hints: string): Question {
  const words = [...new Map(wordsOf(query).map((word) => [word.term, word])).values()].slice(0, MAX_WORDS);
  const hintTerms = [...new Set(termsOf(hints))].slice(0, MAX_HINTS);
  const synonyms = synonymsIn(query, words);
  const associates = words.map(({ term }) => associatesOf(term));
  const sought = [...words.map(({ term }) => term), ...hintTerms, ...synonyms.flat(), ...associates.flat()];
  const frequencies = index.frequencies([...new Set(sought)]);
  const size = index.size();
  const isKnown = (term: string) => frequencies.has(term);
  const concepts = words.map((word, position) => ({
    ...word,
    synonyms: synonyms[position]?.filter(isKnown) ?? [],
    associates: associates[position]?.filter(isKnown) ?? [],
    rarity: weightOf(word.term) * Math.log(1 + size / (frequencies.get(word.term) ?? 1)),
  }));
  const tellingHints = hintTerms.filter((hint) => (frequencies.get(hint) ?? 0) <= size * MAX_HINT_SHARE);
  const unknownShare = shareOf(concepts, ({ term }) => {
    if (isKnown(term)) return 0;
    return standInsFor(term).length > 0 ? 0.5 : 1;
  });
  const scarcityOf = (term: string) => Math.log((size + 1) / ((frequencies.get(term) ?? 0) + 0.5));
  return {
    concepts,
    terms: termsToSeek(concepts, tellingHints),
    clues: cluesTo(concepts, tellingHints, (term) => (weightOf(term) * scarcityOf(term)) ** WORTH_POWER),
    shares: concepts.map((concept) => shareOf(concepts, (other) => Number(other === concept))),
    unknownShare,
  };
}

function termsToSeek(concepts: Concept[], hints: string[]): Map<string, number> {
  const terms = new Map(hints.map((hint) => [hint, HINT_WEIGHT]));
  for (const { term, synonyms } of concepts) {
    for (const synonym of synonyms)
      terms.set(synonym, SYNONYM_WEIGHT * Math.min(weightOf(term), weightOf(synonym)));
  }
  for (const { term } of concepts) terms.set(term, weightOf(term));
  return terms;
}

/** Documents seldom use everyday words such as "want", so the index alone would take them for telling ones. */
function weightOf(term: string): number {
  return rarityOf(term) ** RARITY_POWER;
}

/** The mean of `degree`, in which rarer words count for more. */
function shareOf(concepts: Concept[], degree: (concept: Concept) => number): number {
  let [some, all] = [0, 0];
  for (const concept of concepts) {
    some += concept.rarity * degree(concept);
    all += concept.rarity;
  }
  return all === 0 ? 0 : some / all;
}

/** 1 when the word itself was found, less for a synonym, and 0 otherwise. */
export function presence({ term, synonyms }: Concept, { queryTerms }: Found): number {
  if (queryTerms.includes(term)) return 1;
  return synonyms.some((synonym) => queryTerms.includes(synonym)) ? SYNONYM_PRESENCE : 0;
}

/** The share of the question, by rarity, that a match answers. */
export function coverage({ concepts }: Question, match: Found, trustInSynonyms = 1): number {
  return shareOf(concepts, (concept) => {
    const found = presence(concept, match);
    return found < 1 ? found * trustInSynonyms : found;
  });
}
