import type { Context } from '../../base/call/context';
import { withIndex } from '../../base/search/open';
import type { SearchIndex } from '../../base/search/search-index';
import type { Hit, Query, SearchOptions, Source } from '../../base/search/types';
import { splitStream } from '../../base/store/event';
import { memoryIndexName } from '../../base/store/memory-index-name';
import { fileIdentity, storePath } from '../../base/store/open';
import { REDACTIONS_STREAM } from '../../base/store/redactions';
import { storeQuery } from '../../base/store/tables';
import { sha256 } from '../../base/system/crypto/hash';
import type { Database } from '../../base/system/sqlite/database';
import { MEMORY_KIND, type Memory } from './evolve';
import { allMemories, hasMemories, readMemory } from './graph';
import { citedPaths } from './source-ref';
import { correctedTerms } from './spelling';

const FIELD_WEIGHTS = { title: 2, tags: 1.5, body: 1, paths: 0.5 };
/** A source with no documents, whose note says how far into the store the index has read. */
const BOOKMARK = ':bookmark';
const MAX_EVENTS_REREAD = 500;

type Field = keyof typeof FIELD_WEIGHTS;

type MemoryIndex = SearchIndex<Field, null>;
export type MemoryHit = Hit<Field, null>;

interface Bookmark {
  store: string | undefined;
  position: number;
  hash: string | undefined;
}

/** The memories whose words match, superseded and deprecated ones included. A hit's key is its id. */
export async function matchMemories(
  context: Context,
  db: Database,
  query: Query,
  options: SearchOptions<Field>,
): Promise<MemoryHit[]> {
  if (!hasMemories(db)) return [];
  const definition = { name: memoryIndexName(context), version: 1, fields: FIELD_WEIGHTS };
  return withIndex(context, definition, async (index: MemoryIndex) => {
    await catchUp(index, db, fileIdentity(storePath(context)));
    const terms = options.typos && typeof query === 'string' ? correctedTerms(index, query) : query;
    return index.search(terms, options);
  });
}

/** Reads only the events since the last call, so that the cost does not grow with the graph. */
async function catchUp(index: MemoryIndex, db: Database, store: string | undefined): Promise<void> {
  const events = storeQuery.selectFrom('events').select(['position', 'hash']);
  const latest = db.first(events.orderBy('position', 'desc').limit(1));
  const now: Bookmark = { store, position: latest?.position ?? 0, hash: latest?.hash };
  const read: Bookmark | undefined = JSON.parse(index.notes()[0]?.note ?? 'null') ?? undefined;
  const isSameStore =
    read &&
    read.store === store &&
    db.first(events.where('position', '=', read.position))?.hash === read.hash;
  const streams = isSameStore ? streamsAfter(db, read.position) : undefined;
  if (!read || !streams || streams.includes(REDACTIONS_STREAM)) {
    return index.sync([...allMemories(db).map(memorySource), bookmarkSource(now)]);
  }
  const changed = streams
    .map(splitStream)
    .flatMap(({ kind, id }) => (kind === MEMORY_KIND && readMemory(db, id)) || []);
  if (changed.length === 0 && now.position - read.position <= MAX_EVENTS_REREAD) return;
  await index.update([...changed.map(memorySource), bookmarkSource(now)]);
}

/** Without `distinct`, for which SQLite would walk the index of all streams. */
function streamsAfter(db: Database, position: number): string[] {
  const rows = db.all(storeQuery.selectFrom('events').select('stream').where('position', '>', position));
  return [...new Set(rows.map(({ stream }) => stream))];
}

function memorySource({ id, title, body, tags, sources }: Memory): Source<Field, null> {
  const fields = { title, body, tags: tags.join(' '), paths: citedPaths(sources).join(' ') };
  const documents = [{ key: id, fields, data: null }];
  return { source: id, hash: sha256(JSON.stringify(documents)), load: () => ({ documents }) };
}

function bookmarkSource(bookmark: Bookmark): Source<Field, null> {
  const note = JSON.stringify(bookmark);
  return { source: BOOKMARK, hash: note, load: () => ({ documents: [], note }) };
}
