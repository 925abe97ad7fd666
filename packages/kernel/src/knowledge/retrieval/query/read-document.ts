import { basename, join } from 'node:path';
import { Obstacle } from '../../../base/call/outcome';
import type { Loaded, SourceContent } from '../../../base/search/types';
import { sha256 } from '../../../base/system/crypto/hash';
import { isInside } from '../../../base/system/files/paths';
import { entryAt, realPath } from '../../../base/system/files/tree';
import { MIB, NOT_UTF8, readBytes } from '../../../base/system/formats/text';
import { parseDocument, type Section, sectionsOf } from '../document';
import { isInstructions } from './document-kinds';
import { type Field, fragmentKey, type IndexedFragment } from './fragment';
import { withoutSignposts } from './signposts';

const MAX_BYTES = 10 * MIB;
/** Web addresses, links to anchors, and anchors: their words are about some other section. */
const ADDRESSES = /\bhttps?:\/\/[^\s)>"]+|\]\([^\s()#]{0,200}#[^\s()]{0,200}\)|<a (?:id|name)=[^<>]*>/g;

type Content = SourceContent<Field, IndexedFragment>;
type Origin = Pick<IndexedFragment, 'source' | 'path' | 'authority'>;

export async function readProjectDocument(
  root: string,
  path: string,
  source: string,
  indexed: { digest: string | undefined; mayParse(): boolean },
): Promise<Loaded<Field, IndexedFragment>> {
  const skip = (note: string) => ({ documents: [], note });
  try {
    const file = realPath(join(root, path));
    if (file === undefined) return skip('a broken link');
    if (!isInside(root, file)) return skip('a link out of the repository');
    if ((entryAt(file)?.size ?? 0) > MAX_BYTES) return skip('larger than 10 MiB');
    const bytes = readBytes(file, MAX_BYTES);
    const digest = `file ${sha256(bytes)}`;
    if (digest === indexed.digest) return 'unchanged';
    if (!indexed.mayParse()) return 'absent';
    const document = await parseDocument(path, bytes);
    if (!document) return skip('binary');
    const authority = isInstructions(path) ? 'instructions' : 'docs';
    const sections = sectionsOf(document, basename(path));
    return { ...sectionDocuments({ source, path, authority }, sections, document.keywords), digest };
  } catch (error) {
    if (error instanceof Obstacle)
      return skip(error.message.includes(NOT_UTF8) ? 'not UTF-8: save it as UTF-8' : 'unreadable');
    throw error;
  }
}

export function sectionDocuments(origin: Origin, sections: Section[], keywords = ''): Content {
  const path = origin.path.replace(/\.\w+$/, '');
  const told = sections
    .map((section) => ({ ...section, words: withoutSignposts(section.heading, section.text) }))
    .filter(({ words }) => words !== '');
  const documents = told.map(({ heading, ancestors, line, text, words }, position) => ({
    key: fragmentKey(origin.source, position),
    fields: {
      heading,
      ancestors: ancestors.join(' '),
      keywords: position === 0 ? keywords : '',
      path,
      text: words.replace(ADDRESSES, ' '),
    },
    data: { ...origin, heading, line, text },
  }));
  return { documents };
}
