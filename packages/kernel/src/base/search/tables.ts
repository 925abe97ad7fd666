import { type Generated, type RawBuilder, sql } from 'kysely';
import { queryBuilder } from '../system/sqlite/database';

/** Raise it when these tables or the spelling of terms change. Indexes of another format are left unread. */
export const FORMAT = 5;

/** How many neighbouring ids share a row of postings. A query reads every row of its terms, and an edit rewrites one. */
export const BLOCK_SIZE = 16_384;
/** An entry is a document's place in its block, the term's count, and the number of distinct terms in the field. */
export const ENTRY_SIZE = 3;

export function unpack({ buffer, byteOffset, byteLength }: Buffer): Uint16Array {
  return new Uint16Array(buffer, byteOffset, Math.floor(byteLength / Uint16Array.BYTES_PER_ELEMENT));
}

export interface SearchTables {
  sources: { source: string; hash: string; digest: string; note: string | null };
  documents: { id: Generated<number>; source: string; key: string };
  /** `terms` is a JSON list, by field, of the terms in order with spaces between. */
  contents: { id: number; terms: string; data: string };
  /** `entries` are 16-bit numbers. A row for each entry would be ten times slower to write and to score. */
  postings: { term: string; field: number; block: number; entries: Buffer };
  /** How many documents hold a term, in any field. */
  frequencies: { term: string; documents: number };
  totals: { field: number; documents: number; length: number };
}

export const searchQuery = queryBuilder<SearchTables>();

/** A list for `in`, as one parameter however long it is. */
export function listed<Value>(values: readonly Value[]): RawBuilder<Value> {
  return sql`(select value from json_each(${JSON.stringify(values)}))`;
}

export const TABLE_NAMES: (keyof SearchTables)[] = [
  'sources',
  'documents',
  'contents',
  'postings',
  'frequencies',
  'totals',
];

export const TABLES = `
  create table sources (source text primary key, hash text, digest text, note text) without rowid;
  create index noted_sources on sources (note) where note is not null;
  create table documents (id integer primary key, source text, key text);
  create index documents_by_source on documents (source);
  create table contents (id integer primary key, terms text, data text);
  create table postings (term text, field integer, block integer, entries blob, primary key (term, field, block));
  create table frequencies (term text primary key, documents integer) without rowid;
  create table totals (field integer primary key, documents integer, length integer);
`;
