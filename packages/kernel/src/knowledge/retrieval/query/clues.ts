const ITSELF = { weight: 1, certainty: 1 };
const SYNONYM = { weight: 0.7, certainty: 0.7 };
const ASSOCIATE = { weight: 0.45, certainty: 0 };
const HINT = { weight: 0.2, certainty: 0 };

/** What a term in a fragment says about one word of the question. */
export interface Clue {
  /** A position among the question's words. The hints share the one after the last. */
  word: number;
  weight: number;
  /** How far it counts as the word being there. */
  certainty: number;
}

interface Sought {
  term: string;
  synonyms: string[];
  associates: string[];
}

/** By term. A stand-in weighs no more than the word that it stands for, however scarce it is in the documents. */
export function cluesTo(
  words: Sought[],
  hints: string[],
  worthOf: (term: string) => number,
): Map<string, Clue[]> {
  const clues = new Map<string, Clue[]>();
  const add = (term: string, word: number, kind: typeof ITSELF, most = Number.POSITIVE_INFINITY) => {
    const known = clues.get(term) ?? [];
    if (known.some((clue) => clue.word === word || clue.certainty === ITSELF.certainty)) return;
    const weight = kind.weight * Math.min(most, worthOf(term));
    clues.set(term, [...known, { word, weight, certainty: kind.certainty }]);
  };
  for (const [word, { term }] of words.entries()) add(term, word, ITSELF);
  for (const [word, { term, synonyms, associates }] of words.entries()) {
    for (const other of synonyms) add(other, word, SYNONYM, worthOf(term));
    for (const other of associates) add(other, word, ASSOCIATE, worthOf(term));
  }
  for (const hint of hints) add(hint, words.length, HINT);
  return clues;
}
