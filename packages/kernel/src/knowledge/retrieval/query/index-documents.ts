import { join } from 'node:path';
import { Obstacle } from '../../../base/call/outcome';
import { type SearchIndex, stateSource } from '../../../base/search/search-index';
import { wordsOf } from '../../../base/search/terms';
import { stampOf } from '../../../base/system/files/stamps';
import { entryAt, realPath } from '../../../base/system/files/tree';
import { MIB, readBytes } from '../../../base/system/formats/text';
import type { Effort } from '../effort';
import { isInstructions } from './document-kinds';
import { FILE_PREFIX, type Field, type FragmentSource, type IndexedFragment } from './fragment';

/** A tiny document still takes time, and a huge one must fit into some call. */
const [LEAST_COST, MOST_COST] = [1000, 2 * MIB];
/** Looking for a few words in a text is far quicker than indexing it. */
const SKIMMED_PER_INDEXED = 16;
const MAX_SKIMMED_WORDS = 16;

/** What an index should hold. */
interface Contents {
  root: string;
  paths: string[];
  /** All but the project's documents. */
  sources: FragmentSource[];
  state: string;
}

/** What the caller wants of the index. */
export interface Need {
  query: string;
  effort: Effort;
  /** These are read whatever they cost. */
  sources?: string[];
}

interface Document {
  path: string;
  source: string;
  hash: string;
  cost: number;
}

/**
 * Indexes what is new or edited, as far as the effort goes, and returns how many documents are left. One that is
 * left is out of the index, so that its old text is never an answer.
 */
export async function indexDocuments(
  index: SearchIndex<Field, IndexedFragment>,
  contents: Contents,
  need: Need,
): Promise<number> {
  const { root, paths, sources, state } = contents;
  const known = index.hashes();
  const present = paths
    .map((path) => ({ path, source: FILE_PREFIX + path, hash: stampOf(join(root, path)) }))
    .filter(({ hash }) => hash !== '');
  const isChanged = ({ source, hash }: { source: string; hash: string }) => known.get(source) !== hash;
  const changed = present.filter(isChanged).map((file) => ({ ...file, cost: costOf(join(root, file.path)) }));
  const [edited, added] = [
    changed.filter(({ source }) => known.has(source)),
    changed.filter(({ source }) => !known.has(source)),
  ];

  let [room, unread] = [need.effort.documentBytes, 0];
  const admit = ({ source, cost }: Document) => {
    const isAdmitted = cost <= room || need.sources?.includes(source) === true;
    if (isAdmitted) room -= cost;
    else unread++;
    return isAdmitted;
  };
  const documents = [...edited, ...likelyFirst(root, added, need)].map((document): FragmentSource => {
    const load = async (digest?: string) => {
      // One that is indexed must be read to tell: a new worktree gives every file a new stamp.
      if (digest === undefined && !admit(document)) return 'absent';
      const { readProjectDocument } = await import('./read-document');
      const mayParse = () => digest === undefined || admit(document);
      return readProjectDocument(root, document.path, document.source, { digest, mayParse });
    };
    return { ...document, load };
  });

  const upserts: FragmentSource[] = [stateSource(''), ...sources.filter(isChanged), ...documents];
  for (const { source } of [...upserts, ...sources, ...present]) known.delete(source);
  await index.update(upserts, [...known.keys()]);
  if (unread === 0) await index.update([stateSource(state)]);
  return unread;
}

function costOf(file: string): number {
  const entry = entryAt(file);
  const size = (entry?.isSymbolicLink() ? entryAt(realPath(file) ?? file) : entry)?.size ?? 0;
  return Math.min(MOST_COST, Math.max(LEAST_COST, size));
}

/** Where not all can be indexed now: instructions, then those that hold the query's rarer words, then the topmost. */
function likelyFirst(root: string, documents: Document[], { query, effort }: Need): Document[] {
  if (documents.reduce((sum, { cost }) => sum + cost, 0) <= effort.documentBytes) return documents;
  const topmostFirst = documents.toSorted((a, b) => a.path.split('/').length - b.path.split('/').length);
  const words = wordsOf(query).slice(0, MAX_SKIMMED_WORDS);
  const holders = words.map((): Document[] => []);
  let room = effort.documentBytes * SKIMMED_PER_INDEXED;
  for (const document of topmostFirst) {
    const bytes = room > 0 ? readOrNothing(join(root, document.path)) : '';
    room -= Math.max(LEAST_COST, bytes.length);
    const text = `${document.path} ${bytes}`.toLowerCase();
    words.forEach(({ term, written }, at) => {
      if (text.includes(term) || text.includes(written)) holders[at]?.push(document);
    });
  }
  const fits = new Map(documents.map((document) => [document, 0]));
  for (const found of holders) {
    const rarity = Math.log(1 + documents.length / found.length);
    for (const document of found) fits.set(document, (fits.get(document) ?? 0) + rarity);
  }
  const likeliest = topmostFirst.sort((a, b) => (fits.get(b) ?? 0) - (fits.get(a) ?? 0));
  return [...new Set([...likeliest.filter(({ path }) => isInstructions(path)), ...likeliest])];
}

function readOrNothing(file: string): Buffer | '' {
  try {
    return entryAt(file)?.isFile() ? readBytes(file, MOST_COST) : '';
  } catch (error) {
    if (error instanceof Obstacle) return '';
    throw error;
  }
}
