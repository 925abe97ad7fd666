import type { Context } from '../../call/context';
import { MIB, searchableText } from '../formats/text';
import { oncePerCall } from '../memo';
import { type ChangedPath, isPlainFile, objectSizes } from './diffs';
import { readBlobs } from './trees';

export const MAX_FILE_MIB = 8;
export const MAX_TOTAL_MIB = 128;
const MAX_KEPT_BYTES = 16 * MIB;

interface Blob {
  size: number;
  /** Undefined for a binary file. */
  text?: string;
}

/** Many checks read the same few files, and each read costs two runs of git. */
const alreadyRead = oncePerCall(() => ({ blobs: new Map<string, Blob>(), bytes: 0 }));

export interface FileText {
  path: string;
  text: string;
}

/** One side of each changed file, as text. Binary files are left out, and those past a limit are named. */
export async function readTexts(
  context: Context,
  changes: ChangedPath[],
  side: 'before' | 'after',
): Promise<{ texts: FileText[]; tooLarge: string[] }> {
  const files = await sizedFiles(context, changes, side);
  const readable: typeof files = [];
  const tooLarge: string[] = [];
  let bytesLeft = MAX_TOTAL_MIB * MIB;
  for (const file of files) {
    const { size } = file;
    if (size > Math.min(MAX_FILE_MIB * MIB, bytesLeft)) {
      tooLarge.push(file.change.path);
    } else {
      readable.push(file);
      bytesLeft -= size;
    }
  }
  const found = await textsByOid(context, readable.map(oidOf));
  const texts = readable.flatMap(({ change: { path }, oid }) => {
    const text = found.get(oid)?.text;
    return text === undefined ? [] : [{ path, text }];
  });
  return { texts, tooLarge };
}

/** Those that are plain files on this side, each with its blob. */
export async function sizedFiles<Changed extends ChangedPath>(
  context: Context,
  changes: Changed[],
  side: 'before' | 'after',
) {
  const files = changes.flatMap((change) => {
    const version = change[side];
    return isPlainFile(version) ? [{ change, oid: version.oid }] : [];
  });
  const known = files.map(({ oid }) => alreadyRead(context).blobs.get(oid)?.size);
  const sizes = known.includes(undefined) ? await objectSizes(context, files.map(oidOf)) : known;
  return files.map((file, index) => ({ ...file, size: sizes[index] ?? 0 }));
}

async function textsByOid(context: Context, oids: string[]): Promise<Map<string, Blob>> {
  const kept = alreadyRead(context);
  const found = new Map(kept.blobs);
  const unread = oids.filter((oid) => !found.has(oid));
  for (const [index, bytes = Buffer.alloc(0)] of (await readBlobs(context, unread)).entries()) {
    const blob = { size: bytes.length, text: isBinary(bytes) ? undefined : searchableText(bytes) };
    const oid = unread[index] ?? '';
    found.set(oid, blob);
    kept.bytes += blob.size;
    if (kept.bytes <= MAX_KEPT_BYTES) kept.blobs.set(oid, blob);
  }
  return found;
}

function oidOf({ oid }: { oid: string }): string {
  return oid;
}

/** A stray zero byte is enough for git. Here it puts no source file out of sight, and neither does UTF-16. */
export function isBinary(bytes: Buffer): boolean {
  const start = bytes.toString('utf8', 0, 8000);
  return start.includes('\0\0\0') && (start.match(/[\0\uFFFD]/g)?.length ?? 0) > 16;
}
