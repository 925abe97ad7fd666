import { closeSync, fdatasyncSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { unreadable } from '../formats/text';

/** A file's first two bytes and its last `tailBytes`, whatever its size. Both are empty when there is no file. */
export function readEnds(path: string, tailBytes: number): { head: Buffer; tail: Buffer; isWhole: boolean } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return { head: Buffer.alloc(0), tail: Buffer.alloc(0), isWhole: true };
  if (!stats.isFile()) throw unreadable(path, 'it is not a plain file. Name one');
  const file = openSync(path, 'r');
  const read = (position: number, length: number) => {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  };
  try {
    const start = Math.max(0, stats.size - tailBytes);
    return { head: read(0, 2), tail: read(start, stats.size - start), isWhole: start === 0 };
  } finally {
    closeSync(file);
  }
}

/** The start of a log that may be large. Empty when there is none. */
export function readStart(path: string, size: number): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return '';
  const file = openSync(path, 'r');
  try {
    const start = Buffer.alloc(size);
    return start.toString('utf8', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

/** One write in append mode, so that it cannot overwrite another program's. */
export function appendDurably(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'a');
  try {
    writeFileSync(file, text);
    fdatasyncSync(file);
  } finally {
    closeSync(file);
  }
}
