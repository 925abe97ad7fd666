import { remembering } from '../../../base/search/remembering';
import { termsOf } from '../../../base/search/terms';
import { spellOut } from './spelling';

const MAX_CHARACTERS = 16_000;
/** One digit holds a count, and further uses add almost nothing. */
const MAX_USES = 9;

const termsOfWord = remembering((word) => termsOf(spellOut(word)));

/** The terms of a skill's body that are not `described`, each with its count, as in " pinia=3 vite=1". */
export function detailsOf(body: string, described: ReadonlySet<string>): string {
  const uses = new Map<string, number>();
  for (const word of body.slice(0, MAX_CHARACTERS).split(/\s+/)) {
    for (const term of termsOfWord(word)) uses.set(term, (uses.get(term) ?? 0) + 1);
  }
  return [...uses]
    .filter(([term]) => !described.has(term))
    .map(([term, count]) => ` ${term}=${Math.min(count, MAX_USES)}`)
    .join('');
}
