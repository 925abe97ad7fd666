import type { Database } from '../system/sqlite/database';
import { LIST, statement } from './statement';
import { BLOCK_SIZE, ENTRY_SIZE, type SearchTables, unpack } from './tables';
import type { Match } from './types';

/** The usual parameters of BM25+. */
const [K, B, D] = [1.2, 0.7, 0.5];

/** A term to look for. It differs from the query's term where it corrects a typo. */
export interface Sought {
  term: string;
  queryTerm: string;
  weight: number;
}

export type RankedMatch<Field extends string> = Match<Field> & { id: number };

/** One row of postings, with all that its scores depend on. */
interface Postings<Field extends string = string> extends Sought {
  field: Field;
  firstId: number;
  entries: Uint16Array;
  averageLength: number;
}

/** The `size` documents with the best BM25+ scores, each then multiplied by the number of query terms that it holds. */
export function rank<Field extends string>(
  db: Database,
  weights: Record<Field, number>,
  sought: Sought[],
  size: number,
): RankedMatch<Field>[] {
  const postings = readPostings(db, weights, sought);
  if (postings.length === 0) return [];
  const idLimit = postings.reduce((limit, { firstId }) => Math.max(limit, firstId + BLOCK_SIZE), 0);
  const scores = new Float64Array(idLimit);
  const found: number[] = [];
  for (const row of postings) addScores(row, scores, found);

  const matches = new Map<number, RankedMatch<Field>>();
  for (const [id, key] of shortlistOf(db, scores, found, size)) {
    matches.set(id, { id, key, score: scores[id] ?? 0, queryTerms: [], matched: Object.create(null) });
  }
  for (const row of postings) noteMatches(row, matches);
  for (const match of matches.values()) match.score *= match.queryTerms.length;
  return [...matches.values()];
}

/** By field, and then in the order of the query. Each weight takes in the field's, and the term's rarity there. */
function readPostings<Field extends string>(
  db: Database,
  weights: Record<Field, number>,
  sought: Sought[],
): Postings<Field>[] {
  const rows = db.all(
    statement<SearchTables['postings'] & SearchTables['totals']>(
      `select * from postings cross join totals using (field) where term in ${LIST}`,
      sought.map(({ term }) => term),
    ),
  );
  return (Object.keys(weights) as Field[]).flatMap((field, position) => {
    const inField = rows.filter((row) => row.field === position);
    return sought.flatMap(({ term, queryTerm, weight }) => {
      const blocks = inField
        .filter((row) => row.term === term)
        .map((row) => ({ row, entries: unpack(row.entries) }));
      const holders = blocks.reduce((sum, { entries }) => sum + entries.length / ENTRY_SIZE, 0);
      return blocks.map(({ row: { block, documents, length }, entries }) => ({
        term,
        queryTerm,
        weight: Math.log(1 + (documents - holders + 0.5) / (holders + 0.5)) * weight * weights[field],
        field,
        firstId: block * BLOCK_SIZE,
        entries,
        averageLength: length / documents,
      }));
    });
  });
}

function addScores(
  { entries, firstId, weight, averageLength }: Postings,
  scores: Float64Array,
  found: number[],
) {
  const perLength = (K * B) / averageLength;
  const [least, mostGain, damping] = [weight * D, weight * (K + 1), K * (1 - B)];
  for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
    const id = firstId + (entries[at] ?? 0);
    const count = entries[at + 1] ?? 0;
    const before = scores[id] ?? 0;
    if (before === 0) found.push(id);
    scores[id] = before + least + (mostGain * count) / (count + damping + perLength * (entries[at + 2] ?? 0));
  }
}

/** The ids and keys of the best. Where scores tie for the last places, the first keys win. */
function shortlistOf(db: Database, scores: Float64Array, found: number[], size: number): [number, string][] {
  let [leaders, floor] = [[] as number[], 0];
  const dropLosers = () => {
    floor =
      Float64Array.from(leaders, (id) => scores[id] ?? 0)
        .sort()
        .at(-size) ?? 0;
    leaders = leaders.filter((id) => (scores[id] ?? 0) >= floor);
  };
  // Sorting all that were found would take longer than scoring them.
  let room = size * 4;
  for (let at = 0; at < found.length; at++) {
    const id = found[at] ?? 0;
    if ((scores[id] ?? 0) < floor || leaders.push(id) < room) continue;
    dropLosers();
    room = leaders.length * 4;
  }
  dropLosers();
  const above = leaders.filter((id) => scores[id] !== floor);
  const tied = leaders.filter((id) => scores[id] === floor);
  const query = `
    select json_group_array(json_array(id, key)) as pairs from (
      select id, key from documents where id in ${LIST} union all select * from (
        select id, key from documents where id in ${LIST} order by key limit cast(? as integer)))`;
  return JSON.parse(
    db.first(statement<{ pairs: string }>(query, above, tied, size - above.length))?.pairs ?? '[]',
  );
}

function noteMatches<Field extends string>(
  { entries, firstId, term, queryTerm, field }: Postings<Field>,
  matches: Map<number, RankedMatch<Field>>,
): void {
  for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
    const match = matches.get(firstId + (entries[at] ?? 0));
    if (!match) continue;
    if (!match.queryTerms.includes(queryTerm)) match.queryTerms.push(queryTerm);
    match.matched[term] = [...(match.matched[term] ?? []), field];
  }
}
