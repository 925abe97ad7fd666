import type { Database } from '../system/sqlite/database';
import { type RankedMatch, rank } from './rank';
import { LIST, statement } from './statement';
import type { SearchTables } from './tables';
import { termsOf } from './terms';
import type { Hit, Query, SearchOptions, Source } from './types';
import { correctionsOf } from './typos';
import type { LoadedSource, UnchangedSource } from './write';

const MAX_QUERY_TERMS = 500;
/** Room for `weigh` to change the order. */
const SHORTLIST_PER_CANDIDATE = 1.5;
const DOCUMENTS_PER_WRITE = 5000;

/** No file has this name. */
const STATE = '/state';

/** Written last among some sources, it lets `isAt` say that they are all indexed, with no look at each. */
export function stateSource<Field extends string, Data>(state: string, note?: string): Source<Field, Data> {
  return { source: STATE, hash: state, load: () => ({ documents: [], note }) };
}

/** Get one from `withIndex`. */
export class SearchIndex<Field extends string, Data> {
  private readonly db: Database;
  private readonly weights: Record<Field, number>;

  constructor(db: Database, weights: Record<Field, number>) {
    this.db = db;
    this.weights = weights;
  }

  /** Makes the index hold exactly these sources. */
  async sync(sources: readonly Source<Field, Data>[]): Promise<void> {
    const known = this.hashes();
    const changed = sources.filter(({ source, hash }) => known.get(source) !== hash);
    if (changed.length === 0 && known.size === sources.length) return;
    for (const { source } of sources) known.delete(source);
    await this.update(changed, [...known.keys()]);
  }

  isAt(state: string): boolean {
    return this.state() === state;
  }

  state(): string | undefined {
    return this.db.first(statement<{ hash: string }>('select hash from sources where source = ?', STATE))
      ?.hash;
  }

  /** The hash under which each source is indexed. */
  hashes(): Map<string, string> {
    const query = 'select json_group_array(json_array(source, hash)) as pairs from sources';
    return new Map(JSON.parse(this.db.first(statement<{ pairs: string }>(query))?.pairs ?? '[]'));
  }

  /** Loads and replaces some sources, removes others, and leaves the rest. */
  async update(upserts: readonly Source<Field, Data>[], removals: string[] = []): Promise<void> {
    if (upserts.length + removals.length === 0) return;
    const { readDigests, restamp, writeSources } = await import('./write');
    const digests = readDigests(this.db, upserts);
    const unchanged: UnchangedSource[] = [];
    const absent = [...removals];
    const fields = Object.keys(this.weights);
    const batch: LoadedSource[] = [];
    let size = 0;
    for (const { source, hash, load } of upserts) {
      const digest = digests.get(source);
      const content = await load(digest);
      if (content === 'unchanged') {
        unchanged.push({ source, hash, digest });
        continue;
      }
      if (content === 'absent') {
        if (digest !== undefined) absent.push(source);
        continue;
      }
      batch.push({ source, hash, ...content });
      size += content.documents.length;
      if (size < DOCUMENTS_PER_WRITE) continue;
      writeSources(this.db, fields, batch.splice(0), []);
      size = 0;
    }
    restamp(this.db, unchanged);
    writeSources(this.db, fields, batch, absent);
  }

  /** Best first; equal scores by key. */
  search(query: Query, options: SearchOptions<Field> = {}): Hit<Field, Data>[] {
    const { candidates = 100, typos = false, weigh } = options;
    const shortlist = Math.ceil(candidates * SHORTLIST_PER_CANDIDATE);
    const weighted =
      typeof query === 'string' ? termsOf(query).map((term) => [term, 1] as const) : [...query];
    const typed = [...new Map(weighted)]
      .filter(([, weight]) => weight > 0)
      .slice(0, MAX_QUERY_TERMS)
      .map(([term, weight]) => ({ term, queryTerm: term, weight }));
    if (typed.length === 0) return [];
    return this.db.read(() => {
      const sought = typos ? typed.flatMap((one) => [one, ...correctionsOf(this.db, one)]) : typed;
      const best = rescore(rank(this.db, this.weights, sought, shortlist), weigh).slice(0, candidates);
      return this.readHits(best);
    });
  }

  size(): number {
    return this.db.first(statement<{ documents: number }>('select documents from totals'))?.documents ?? 0;
  }

  /** How many documents hold each term. A term that none holds is left out. */
  frequencies(terms: readonly string[]): Map<string, number> {
    const query = `select json_group_array(json_array(term, documents)) as pairs from frequencies where term in ${LIST}`;
    const row = this.db.first(statement<{ pairs: string }>(query, terms.slice(0, MAX_QUERY_TERMS)));
    return new Map(JSON.parse(row?.pairs ?? '[]'));
  }

  /** The data of one source's documents, in the order given. */
  dataOf(source: string): Data[] {
    const query = 'select data from documents join contents using (id) where source = ? order by id';
    return this.db.all(statement<{ data: string }>(query, source)).map((row) => JSON.parse(row.data));
  }

  notes(): { source: string; note: string }[] {
    return this.db.all(
      statement('select source, note from sources where note is not null order by note, source'),
    );
  }

  private readHits(matches: RankedMatch<Field>[]): Hit<Field, Data>[] {
    if (matches.length === 0) return [];
    const ids = matches.map(({ id }) => id);
    const rows = this.db.all(
      statement<SearchTables['contents']>(`select * from contents where id in ${LIST}`, ids),
    );
    const contents = new Map(rows.map((row) => [row.id, row]));
    const fields = Object.keys(this.weights);
    return matches.flatMap(({ id, ...match }) => {
      const content = contents.get(id);
      if (!content) return [];
      const sequences: string[] = JSON.parse(content.terms);
      const terms = Object.fromEntries(fields.map((field, position) => [field, sequences[position]]));
      return { ...match, terms: terms as Record<Field, string>, data: JSON.parse(content.data) };
    });
  }
}

function rescore<Item extends { key: string; score: number }>(
  items: Item[],
  factor?: (item: Item) => number,
) {
  if (factor) for (const item of items) item.score *= factor(item);
  return items.filter((item) => item.score > 0).sort((a, b) => b.score - a.score || (a.key < b.key ? -1 : 1));
}
