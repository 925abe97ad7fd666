import { sql } from 'kysely';
import { sha256 } from '../system/crypto/hash';
import { compiled, type Database } from '../system/sqlite/database';
import { reusableQuery } from '../system/sqlite/reusable-query';
import { PostingChanges } from './posting-changes';
import { listed, type SearchTables, searchQuery } from './tables';
import { termsOf } from './terms';
import type { SourceContent } from './types';

export type LoadedSource = SourceContent<string, unknown> & { source: string; hash: string };

export interface UnchangedSource {
  source: string;
  hash: string;
  digest: string | undefined;
}

export function readDigests(db: Database, sources: readonly { source: string }[]): Map<string, string> {
  const names = listed(sources.map(({ source }) => source));
  const rows = db.all(
    searchQuery.selectFrom('sources').select(['source', 'digest']).where('source', 'in', names),
  );
  return new Map(rows.map(({ source, digest }) => [source, digest]));
}

/** Gives sources their new hashes, unless another process has replaced their content meanwhile. */
export function restamp(db: Database, unchanged: UnchangedSource[]): void {
  db.run(
    compiled(sql`
      update sources set hash = value ->> 'hash' from json_each(${JSON.stringify(unchanged)})
      where source = value ->> 'source' and digest = value ->> 'digest'`),
  );
}

const readDigest = reusableQuery(({ source }: { source: string }) =>
  searchQuery.selectFrom('sources').select('digest').where('source', '=', source),
);
const writeSource = reusableQuery((row: SearchTables['sources']) =>
  searchQuery.replaceInto('sources').values(row),
);
const insertDocument = reusableQuery((row: { source: string; key: string }) =>
  searchQuery.insertInto('documents').values(row).returning('id'),
);
const insertContent = reusableQuery((row: SearchTables['contents']) =>
  searchQuery.insertInto('contents').values(row),
);

/** One transaction, so that a reader never sees half a source. Each source may come once. */
export function writeSources(
  db: Database,
  fields: string[],
  upserts: LoadedSource[],
  removals: string[],
): void {
  db.write(() => {
    const changes = new PostingChanges();
    db.run(searchQuery.deleteFrom('sources').where('source', 'in', listed(removals)));
    const replaced: LoadedSource[] = [];
    for (const loaded of upserts) {
      const { source, hash, documents, note = null, digest = sha256(JSON.stringify(documents)) } = loaded;
      if (db.first(readDigest({ source }))?.digest !== digest) replaced.push(loaded);
      db.run(writeSource({ source, hash, digest, note }));
    }
    removeDocuments(db, [...removals, ...replaced.map(({ source }) => source)], changes);
    for (const loaded of replaced) addDocuments(db, fields, loaded, changes);
    changes.save(db);
  });
}

function addDocuments(db: Database, fields: string[], loaded: LoadedSource, changes: PostingChanges): void {
  for (const document of loaded.documents) {
    const terms = fields.map((field) => termsOf(document.fields[field] ?? ''));
    const id = db.first(insertDocument({ source: loaded.source, key: document.key }))?.id ?? 0;
    const sequences = JSON.stringify(terms.map((list) => list.join(' ')));
    db.run(insertContent({ id, terms: sequences, data: JSON.stringify(document.data) }));
    changes.add(id, terms);
  }
}

function removeDocuments(db: Database, sources: string[], changes: PostingChanges): void {
  const ids = searchQuery.selectFrom('documents').select('id').where('source', 'in', listed(sources));
  const contents = searchQuery.selectFrom('contents').select(['id', 'terms']).where('id', 'in', ids);
  for (const { id, terms } of db.iterate(contents)) {
    const sequences: string[] = JSON.parse(terms);
    changes.remove(
      id,
      sequences.map((sequence) => sequence.split(' ').filter(Boolean)),
    );
  }
  db.run(searchQuery.deleteFrom('contents').where('id', 'in', ids));
  db.run(searchQuery.deleteFrom('documents').where('source', 'in', listed(sources)));
}
