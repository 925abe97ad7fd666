import { standInsFor } from '../../../base/search/lexicon';
import { pairsOf, type Word } from '../../../base/search/terms';

const MAX_PAIRS = 100;
const PARTICLE = /^(?:off|on|out|up|down|back|away|over|through)$/;
const MAX_WORDS_BEFORE_PARTICLE = 3;

/** For each word of a query: the stand-ins for it and its phrases, and it joined to the word before, as in "web socket". */
export function synonymsIn(query: string, words: Word[]): string[][] {
  const phrases = phrasesOf(query);
  return words.map(({ term }, position) => {
    const entries = [term, ...phrases.filter((pair) => pair.includes(term)).map((pair) => pair.join(' '))];
    const previous = words[position - 1];
    const joined = previous ? [previous.written + term] : [];
    return [...new Set([...entries.flatMap(standInsFor), ...joined])].filter((other) => other !== term);
  });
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
