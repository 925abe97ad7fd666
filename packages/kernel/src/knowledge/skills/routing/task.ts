import { relatedTo, synonymsOf, weightOf } from '../../../base/search/lexicon';
import { wordsOf } from '../../../base/search/terms';
import { spellOut } from './spelling';

const MAX_CHARACTERS = 8000;
const MAX_WORDS = 150;
/** People ask first and paste afterwards, so a word this far in counts half. */
const HALF_WEIGHT_POSITION = 50;

/** A term, or two with a space between. */
export interface Cue {
  entry: string;
  /** The task's words that it comes from. */
  written: string;
  weight: number;
}

export interface Task {
  words: (Cue & { prominence: number; synonyms: string[] })[];
  /** Neighbouring words. */
  pairs: Cue[];
  /** The terms of its first sentence and of its questions. The rest is often background. */
  request: Set<string>;
  /** The terms of each sentence. */
  sentences: Set<string>[];
  /** For each word or pair that the thesaurus knows, what it suggests that the task does not say. */
  suggestions: { source: string; cues: Cue[] }[];
  /** The entries of the words and pairs, and those of the suggestions. */
  said: Set<string>;
  suggested: Set<string>;
}

export function readTask(text: string): Task {
  const parts = spellOut(text.slice(0, MAX_CHARACTERS))
    .split(/(?<=[.?!])\s+/, MAX_WORDS)
    .map((sentence) => ({ words: wordsOf(sentence), isQuestion: sentence.endsWith('?') }));
  const sentences = parts.map(({ words }) => new Set(words.map(({ term }) => term)));
  const request = new Set(
    sentences.flatMap((terms, at) => (at === 0 || parts[at]?.isQuestion ? [...terms] : [])),
  );
  const words = parts
    .flatMap((part) => part.words)
    .slice(0, MAX_WORDS)
    .map(({ term, written }, position) => {
      const prominence = 1 / (1 + position / HALF_WEIGHT_POSITION);
      return {
        entry: term,
        written,
        weight: weightOf(term) * prominence,
        prominence,
        synonyms: synonymsOf(term),
      };
    });
  const pairs = words.flatMap((word, position) => {
    const next = words[position + 1];
    return next ? [pairOf(word, next)] : [];
  });
  const cues = firstOfEach([...words, ...pairs]);
  const said = new Set(cues.map(({ entry }) => entry));
  const suggestions = cues
    .map((cue) => ({ source: cue.entry, cues: suggestedBy(cue).filter(({ entry }) => !said.has(entry)) }))
    .filter((suggestion) => suggestion.cues.length > 0);
  const suggested = new Set(suggestions.flatMap((suggestion) => suggestion.cues.map(({ entry }) => entry)));
  return {
    words: firstOfEach(words),
    pairs: firstOfEach(pairs),
    request,
    sentences,
    suggestions,
    said,
    suggested,
  };
}

function pairOf(first: Cue, second: Cue): Cue {
  return {
    entry: `${first.entry} ${second.entry}`,
    written: `${first.written} ${second.written}`,
    weight: (first.weight + second.weight) / 2,
  };
}

function suggestedBy({ entry: source, written }: Cue): Cue[] {
  return relatedTo(source).map((entry) => ({
    entry,
    written,
    weight: Math.max(...entry.split(' ').map(weightOf)),
  }));
}

function firstOfEach<Item extends Cue>(cues: Item[]): Item[] {
  const firsts = new Map<string, Item>();
  for (const cue of cues) if (!firsts.has(cue.entry)) firsts.set(cue.entry, cue);
  return [...firsts.values()];
}
