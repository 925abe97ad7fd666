import { associatesOf, rarityOf, standInsFor } from '../../../base/search/lexicon';
import { pairsOf, termsOf, type Word, wordsOf } from '../../../base/search/terms';
import type { Match } from '../../../base/search/types';
import type { Field } from './fragment';
import type { FragmentIndex } from './sources';

const MAX_WORDS = 48;
const MAX_PAIRS = 100;
const MAX_HINTS = 24;
const SYNONYM_WEIGHT = 0.7;
/** How far a synonym counts as the word itself being there. */
const SYNONYM_PRESENCE = 0.85;
/** The same, for where in a fragment the words stand. */
const SYNONYM_CERTAINTY = 0.7;
const ASSOCIATE_WEIGHT = 0.45;
const PARTICLE = /^(?:off|on|out|up|down|back|away|over|through)$/;
const MAX_WORDS_BEFORE_PARTICLE = 3;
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
  /** How rare it is in the index and in everyday English. */
  rarity: number;
}

/** What a term in a fragment says about one word of the question. */
export interface Clue {
  /** A position among the concepts. The hints share the one after the last. */
  word: number;
  weight: number;
  /** How far it counts as the word being there. */
  certainty: number;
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
  const phrases = phrasesOf(query);
  const synonyms = words.map((_, position) => synonymsAt(words, position, phrases));
  const associates = words.map(({ term }) => associatesOf(term));
  const sought = [...words.map(({ term }) => term), ...hintTerms, ...synonyms.flat(), ...associates.flat()];
  const frequencies = index.frequencies([...new Set(sought)]);
  const size = index.size();
  const isKnown = (term: string) => frequencies.has(term);
  const concepts = words.map((word, position) => ({
    ...word,
    synonyms: synonyms[position]?.filter(isKnown) ?? [],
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
    clues: cluesTo(
      concepts,
      associates.map((terms) => terms.filter(isKnown)),
      tellingHints,
      scarcityOf,
    ),
    shares: concepts.map((concept) => shareOf(concepts, (other) => Number(other === concept))),
    unknownShare,
  };
}

/** Each two neighbouring words, and a verb with a particle that follows its object, as in "turn the cache off". */
function phrasesOf(query: string): string[][] {
  const pairs = pairsOf(query)
    .slice(0, MAX_PAIRS)
    .map((pair) => pair.split(' '));
  const parted = pairs.flatMap(([, particle = ''], at) =>
    PARTICLE.test(particle)
      ? pairs.slice(Math.max(0, at - MAX_WORDS_BEFORE_PARTICLE), at).map(([verb = '']) => [verb, particle])
      : [],
  );
  return [...pairs, ...parted];
}

/** Those of the word alone and of its phrases, and the word joined to the one before it, as in "web socket". */
function synonymsAt(words: Word[], position: number, phrases: string[][]): string[] {
  const [previous, { term = '' } = {}] = [words[position - 1], words[position]];
  const entries = [term, ...phrases.filter((pair) => pair.includes(term)).map((pair) => pair.join(' '))];
  const joined = previous ? [previous.written + term] : [];
  return [...new Set([...entries.flatMap(standInsFor), ...joined])].filter((other) => other !== term);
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

/** A stand-in weighs no more than the word that it stands for, however scarce it is in the documents. */
function cluesTo(
  concepts: Concept[],
  associates: string[][],
  hints: string[],
  scarcityOf: (term: string) => number,
): Map<string, Clue[]> {
  const worthOf = (term: string) => (weightOf(term) * scarcityOf(term)) ** WORTH_POWER;
  const clues = new Map(
    concepts.map(({ term }, word) => [term, [{ word, weight: worthOf(term), certainty: 1 }]]),
  );
  const add = (term: string, clue: Clue) => {
    const known = clues.get(term) ?? [];
    if (!known.some(({ word, certainty }) => word === clue.word || certainty === 1))
      clues.set(term, [...known, clue]);
  };
  concepts.forEach(({ term, synonyms }, word) => {
    const most = worthOf(term);
    for (const other of synonyms)
      add(other, {
        word,
        weight: SYNONYM_WEIGHT * Math.min(most, worthOf(other)),
        certainty: SYNONYM_CERTAINTY,
      });
    for (const other of associates[word] ?? [])
      add(other, { word, weight: ASSOCIATE_WEIGHT * Math.min(most, worthOf(other)), certainty: 0 });
  });
  for (const hint of hints)
    add(hint, { word: concepts.length, weight: HINT_WEIGHT * worthOf(hint), certainty: 0 });
  return clues;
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
