import { sql } from 'kysely';
import { compiled, type Database } from '../system/sqlite/database';
import { reusableQuery } from '../system/sqlite/reusable-query';
import { BLOCK_SIZE, ENTRY_SIZE, listed, type SearchTables, searchQuery, unpack } from './tables';

const MAX_NUMBER = 0xffff;

type Row = SearchTables['postings'];
type RowKey = Omit<Row, 'entries'>;

/** What changes in one field of one block of documents. */
interface BlockChanges {
  field: number;
  block: number;
  removedPlaces: Set<number>;
  /** Every term that gains or loses a document, with the entries that it gains. */
  added: Map<string, number[]>;
}

const readRow = reusableQuery(({ term, field, block }: RowKey) =>
  searchQuery
    .selectFrom('postings')
    .select('entries')
    .where((where) => where.and({ term, field, block })),
);
const writeRow = reusableQuery((row: Row) => searchQuery.replaceInto('postings').values(row));
const deleteRow = reusableQuery(({ term, field, block }: RowKey) =>
  searchQuery.deleteFrom('postings').where((where) => where.and({ term, field, block })),
);

/** What one write does to postings, frequencies and totals, gathered so that each row is written once. */
export class PostingChanges {
  private readonly blocks = new Map<string, BlockChanges>();
  private readonly frequencies = new Map<string, number>();
  private readonly lengths: number[] = [];
  private documents = 0;

  add(id: number, termsByField: string[][]): void {
    termsByField.forEach((terms, field) => {
      const { added } = this.blockOf(id, field);
      const counts = countEach(terms);
      const length = Math.min(counts.size, MAX_NUMBER);
      counts.forEach((count, term) => {
        listOf(added, term).push(id % BLOCK_SIZE, Math.min(count, MAX_NUMBER), length);
      });
      this.lengths[field] = (this.lengths[field] ?? 0) + counts.size;
    });
    this.count(termsByField, 1);
  }

  /** For a document that was stored before this write. Its id may then be given to a new one. */
  remove(id: number, termsByField: string[][]): void {
    termsByField.forEach((terms, field) => {
      const { added, removedPlaces } = this.blockOf(id, field);
      removedPlaces.add(id % BLOCK_SIZE);
      for (const term of terms) listOf(added, term);
      this.lengths[field] = (this.lengths[field] ?? 0) - new Set(terms).size;
    });
    this.count(termsByField, -1);
  }

  save(db: Database): void {
    for (const changes of this.blocks.values()) saveBlock(db, changes);
    // Without a `where`, SQLite would read `on conflict` as part of a join.
    db.run(
      compiled(sql`
        insert into frequencies select value ->> 0, value ->> 1 from json_each(${JSON.stringify([...this.frequencies])})
        where true on conflict do update set documents = documents + excluded.documents`),
    );
    const fewer = [...this.frequencies].filter(([, change]) => change <= 0).map(([term]) => term);
    db.run(
      searchQuery.deleteFrom('frequencies').where('term', 'in', listed(fewer)).where('documents', '=', 0),
    );
    db.run(
      compiled(sql`
        insert into totals select key, ${this.documents}, value from json_each(${JSON.stringify(this.lengths)}) where true
        on conflict do update set documents = documents + excluded.documents, length = length + excluded.length`),
    );
  }

  private count(termsByField: string[][], step: 1 | -1): void {
    this.documents += step;
    const inAnyField = new Set<string>();
    for (const terms of termsByField) for (const term of terms) inAnyField.add(term);
    for (const term of inAnyField) this.frequencies.set(term, (this.frequencies.get(term) ?? 0) + step);
  }

  private blockOf(id: number, field: number): BlockChanges {
    const block = Math.floor(id / BLOCK_SIZE);
    const key = `${field} ${block}`;
    const changes = this.blocks.get(key) ?? { field, block, removedPlaces: new Set(), added: new Map() };
    this.blocks.set(key, changes);
    return changes;
  }
}

function saveBlock(db: Database, { field, block, removedPlaces, added }: BlockChanges): void {
  for (const [term, entries] of added) {
    const key = { term, field, block };
    const stored = db.first(readRow(key))?.entries;
    const kept = stored ? withoutPlaces(unpack(stored), removedPlaces) : new Uint16Array();
    const all = new Uint16Array(kept.length + entries.length);
    all.set(kept);
    all.set(entries, kept.length);
    db.run(all.length > 0 ? writeRow({ ...key, entries: Buffer.from(all.buffer) }) : deleteRow(key));
  }
}

/** Reuses the array. */
function withoutPlaces(entries: Uint16Array, places: Set<number>): Uint16Array {
  if (places.size === 0) return entries;
  let end = 0;
  for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
    if (places.has(entries[at] ?? 0)) continue;
    for (let part = 0; part < ENTRY_SIZE; part++) entries[end++] = entries[at + part] ?? 0;
  }
  return entries.subarray(0, end);
}

function listOf(lists: Map<string, number[]>, term: string): number[] {
  let list = lists.get(term);
  if (!list) {
    list = [];
    lists.set(term, list);
  }
  return list;
}

function countEach(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}
