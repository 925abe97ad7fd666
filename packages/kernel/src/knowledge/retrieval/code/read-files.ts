import { join, posix } from 'node:path';
import type { Context } from '../../../base/call/context';
import { Obstacle } from '../../../base/call/outcome';
import { stateSource } from '../../../base/search/search-index';
import { termsOf } from '../../../base/search/terms';
import { readSavedFile } from '../../../base/system/files/saved-files';
import { stampOf } from '../../../base/system/files/stamps';
import { entryAt } from '../../../base/system/files/tree';
import { searchableText } from '../../../base/system/formats/text';
import { listTree, readBlobs } from '../../../base/system/git/trees';
import type { Effort } from '../effort';
import { isCode, subjectKey } from './code-files';
import type { FileIndex } from './indexes';

const MAX_FILES = 30_000;
/** A larger file is mostly data, and is found by its path alone. */
const MAX_FILE_BYTES = 400_000;
const WORD = /[\p{L}_][\p{L}\p{N}_]+/gu;
const DEFINITION =
  /(?:\b(?:function|class|def|fn|interface|struct|enum|trait) +|^func (?:\([^)\n]{0,200}\) )?|^(?:export |pub )?(?:const|type) |^[\w.]{1,100}\.(?=\w+ = ))(\w+)/gm;

/** A committed file is known by its blob, and a new one by its stamp. */
interface CodeFile {
  path: string;
  hash: string;
  isNew: boolean;
}

interface Checkout {
  head: string | undefined;
  newFiles: string[];
  state: string;
}

/** Indexes the files whose content is new to the index, as far as the effort goes. Returns how many are left. */
export async function readFiles(
  context: Context,
  index: FileIndex,
  checkout: Checkout,
  { effort, terms }: { effort: Effort; terms: ReadonlyMap<string, number> },
): Promise<number> {
  const { root } = context.repo();
  const files = await listCode(context, checkout);
  const known = index.hashes();
  const unread = files.filter(({ path, hash }) => known.get(path) !== hash);
  const { batch, left } = takeBatch(
    root,
    unread.length > effort.files ? likelyFirst(unread, terms) : unread,
    effort,
  );
  const committed = batch.filter(({ isNew, isRead }) => isRead && !isNew).map(({ hash }) => hash);
  const blobs = new Map((await readBlobs(context, committed)).map((blob, at) => [committed[at], blob]));
  const sources = batch.map(({ path, hash, isNew, isRead }) => {
    const load = () => {
      const bytes = isNew && isRead ? readIfAllowed(join(root, path)) : blobs.get(hash);
      return {
        documents: [{ key: path, fields: fieldsOf(path, bytes ? searchableText(bytes) : ''), data: null }],
      };
    };
    return { source: path, hash, load };
  });
  for (const { path } of files) known.delete(path);
  await index.update([...sources, stateSource(left === 0 ? checkout.state : '')], [...known.keys()]);
  return left;
}

async function listCode(context: Context, { head, newFiles }: Checkout): Promise<CodeFile[]> {
  const entries = head ? await listTree(context, head, { recursive: true }) : [];
  const files = new Map<string, CodeFile>();
  for (const path of newFiles)
    files.set(path, { path, hash: stampOf(join(context.repo().root, path)), isNew: true });
  for (const { path, mode, oid } of entries) {
    if (mode.startsWith('100') && isCode(path)) files.set(path, { path, hash: oid, isNew: false });
  }
  return [...files.values()].slice(0, MAX_FILES);
}

function readIfAllowed(path: string): Buffer | undefined {
  try {
    return readSavedFile(path);
  } catch (error) {
    if (error instanceof Obstacle) return undefined;
    throw error;
  }
}

function likelyFirst(files: CodeFile[], terms: ReadonlyMap<string, number>): CodeFile[] {
  const fitOf = (path: string) =>
    [...new Set(termsOf(path))].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
  const fits = new Map(files.map((file) => [file, fitOf(file.path)]));
  return files.toSorted((a, b) => (fits.get(b) ?? 0) - (fits.get(a) ?? 0));
}

/** What is not on disk is passed over: in a partial clone, git would fetch it. */
function takeBatch(root: string, files: CodeFile[], effort: Effort) {
  const batch: (CodeFile & { isRead: boolean })[] = [];
  let bytes = 0;
  for (const [position, file] of files.entries()) {
    if (batch.length >= effort.files || bytes >= effort.bytes)
      return { batch, left: files.length - position };
    const entry = entryAt(join(root, file.path));
    if (!entry?.isFile()) continue;
    const isRead = entry.size <= MAX_FILE_BYTES;
    batch.push({ ...file, isRead });
    if (isRead) bytes += entry.size;
  }
  return { batch, left: 0 };
}

function fieldsOf(path: string, text: string) {
  const { dir, name } = posix.parse(path);
  const counts = new Map<string, number>();
  for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  // Each repeat says less than the one before, and costs as much to index.
  const words = [...counts].map(([word, count]) => `${word} `.repeat(1 + Math.log2(count))).join('');
  const definitions = [...text.matchAll(DEFINITION)].map(([, defined]) => defined).join(' ');
  return { name, folders: dir, definitions, words, subject: subjectKey(path) };
}
