import { readFileSync } from 'node:fs';
import { installationPath } from '../system/installation';
import { remembering } from './remembering';

/** The build writes it to dist/. As data it loads faster than it would as code. */
export const LEXICON_FILE = 'lexicon.json';

type Table = Record<string, string>;
export type Lexicon = Record<'commonness' | 'related' | 'loose' | 'associated', Table> & { filler: string };

let loaded: Lexicon | undefined;

function lexicon(): Lexicon {
  loaded ??= JSON.parse(readFileSync(installationPath('dist', LEXICON_FILE), 'utf8')) as Lexicon;
  return loaded;
}

/** Base 2 logarithms of a term's uses: everyday words lie near the first, and unlisted ones at the second. */
const [EVERYDAY, UNLISTED] = [17, 3];
const FILLER_WEIGHT = 0.3;
const NUMBER_OR_LETTER = /^(?:\d+|[a-z])$/;

/** From near 0 for an everyday word to 1 for jargon. It owes nothing to the catalog. */
export const rarityOf = remembering((term) => {
  const uses = Number(lookUp(lexicon().commonness, term) ?? UNLISTED);
  return Math.max(0.02, (EVERYDAY - uses) / (EVERYDAY - UNLISTED));
});

/** How much a term says about a task, from 0 to 1. */
export function weightOf(term: string): number {
  return Math.sqrt(rarityOf(term)) * (isFiller(term) ? FILLER_WEIGHT : 1);
}

function isFiller(term: string): boolean {
  return NUMBER_OR_LETTER.test(term) || lexicon().filler.includes(` ${term} `);
}

/** What the thesaurus gives for a term, or for two with a space between. */
export function relatedTo(entry: string): string[] {
  return lookUp(lexicon().related, entry)?.split(',').filter(Boolean) ?? [];
}

/** The related entries that suggest this one in turn. */
export function synonymsOf(entry: string): string[] {
  return relatedTo(entry).filter((other) => relatedTo(other).includes(entry));
}

/** Every single term that a passage might use in the place of a term, or of a pair from `pairsOf`. */
export function standInsFor(entry: string): string[] {
  const others = [...(lookUp(lexicon().loose, entry)?.split(',') ?? []), ...relatedTo(entry)];
  return [...new Set(others)].filter((other) => other !== '' && !other.includes(' '));
}

/** Terms that hint at this one: those that it stands in for, and those that stand in beside it. */
export function associatesOf(term: string): string[] {
  return lookUp(lexicon().associated, term)?.split(',') ?? [];
}

function lookUp(table: Table, key: string): string | undefined {
  const entries = table[key.charAt(0)] ?? '';
  const at = entries.indexOf(`|${key}=`);
  if (at < 0) return undefined;
  return entries.slice(at + key.length + 2, entries.indexOf('|', at + 1));
}
