import SearchableMap from 'minisearch/SearchableMap';
import type { Database } from '../system/sqlite/database';
import type { Sought } from './rank';
import { searchQuery } from './tables';

const CORRECTION_WEIGHT = 0.45;
const SHORTEST_WITH_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 8;

/**
 * The known terms that are an edit or two from an unknown one. Only those with the same first letter are tried,
 * which spares reading the whole vocabulary.
 */
export function correctionsOf(db: Database, { term, queryTerm, weight }: Sought): Sought[] {
  const vocabulary = searchQuery.selectFrom('frequencies').select('term');
  if (term.length < SHORTEST_WITH_TYPO || db.first(vocabulary.where('term', '=', term))) return [];
  const [initial = ''] = term;
  const rows = db.all(vocabulary.where('term', '>=', initial).where('term', '<', `${initial}\u{10FFFF}`));
  const known = SearchableMap.from(rows.map((row): [string, boolean] => [row.term, true]));
  const near = known.fuzzyGet(term, term.length >= SHORTEST_WITH_TWO_TYPOS ? 2 : 1);
  return [...near].map(([correction, [, edits]]) => ({
    term: correction,
    queryTerm,
    weight: (weight * CORRECTION_WEIGHT * correction.length) / (correction.length + edits),
  }));
}
