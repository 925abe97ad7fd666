import { dirname, join, resolve } from 'node:path';
import { entryAt, namesIn, removeTree } from '../../../base/system/files/tree';
import { MIB, readBytes } from '../../../base/system/formats/text';
import { parseEntry } from '../../runners/journals';
import { hasRun, offsetsIn, type Range } from './script-offsets';
import type { FileTrace, Places, Span, Trace } from './trace';

const MAX_BYTES = 256 * MIB;
/** The folder outlives the run, but the log, the kept texts and the profiles need not. */
const BULKY = /^(trace\.log|[0-9a-f]{64}|cover-\d+)$/;

/** From its first line and column to its last, counted from 1, and how often it ran. */
type GoBlock = [number, number, number, number, number];

/** A line of the log. The tracers in reporters/ write them. */
interface Entry {
  pid?: number;
  loaded?: string[];
  /** What a process opens and never closes may have run unseen. */
  opened?: string[];
  closed?: string[];
  /** The changed files that the counts are about, and the test files that may have caused them. */
  watched?: string[];
  beside?: string[];
  /** From Node: a script, the name of the file that holds its text, and its counts. */
  script?: string;
  text?: string;
  ranges?: Range[];
  /** From Python, and from Go. */
  lines?: number[];
  blocks?: GoBlock[];
}

/** For each statement that was asked for, whether it ran. Undefined where that is not known. */
type Sighting = (boolean | undefined)[];

type Statements = Record<string, Span[]>;

export function readTraceLog(statements: Statements, places: Places): Omit<Trace, 'key'> {
  const entries = (readIfFits(join(places.folder, 'trace.log')) ?? '').split('\n').flatMap(parseEntry<Entry>);
  const sightInScript = scriptReader(statements, places);
  const files: Record<string, FileTrace> = {};
  const unmapped: string[] = [];
  for (const entry of entries) {
    for (const path of entry.watched ?? []) {
      const sighting = entry.script
        ? sightInScript(entry, path)
        : statements[path]?.map((span) => sightIn(entry, span));
      if (sighting) files[path] = add(files[path], sighting, entry.beside);
      else unmapped.push(path);
    }
  }
  for (const name of namesIn(places.folder).filter((each) => BULKY.test(each)))
    removeTree(join(places.folder, name));
  return {
    files,
    loaded: [...new Set(entries.flatMap(({ loaded }) => loaded ?? []))],
    doubted: [...new Set([...leftOpen(entries), ...unmapped])],
    isAllReached: Object.entries(statements).every(
      ([path, { length }]) => files[path]?.ran.length === length,
    ),
  };
}

function leftOpen(entries: Entry[]): string[] {
  const open = new Map<string, string>();
  for (const { pid, opened = [], closed = [] } of entries) {
    for (const path of opened) open.set(`${pid} ${path}`, path);
    for (const path of closed) open.delete(`${pid} ${path}`);
  }
  return [...open.values()];
}

/** Line ends stay as they are, since V8's offsets count them. */
function readIfFits(path: string): string | undefined {
  const entry = entryAt(path);
  return entry?.isFile() && entry.size <= MAX_BYTES ? readBytes(path, MAX_BYTES).toString() : undefined;
}

function sightIn({ lines, blocks = [] }: Entry, span: Span): boolean | undefined {
  if (lines) return lines.some((line) => line >= span.line && line <= span.endLine);
  const isFrom = (line: number, column: number) => (span.line - line || span.column + 1 - column) >= 0;
  const around = blocks.filter(
    ([line, column, endLine, endColumn]) => isFrom(line, column) && !isFrom(endLine, endColumn),
  );
  return around.length > 0 ? around.some(([, , , , count]) => count > 0) : undefined;
}

/** Many processes run the same text, which is mapped once. */
function scriptReader(statements: Statements, { root, folder }: Places) {
  const known = new Map<string, number[][] | undefined>();
  return ({ script = '', text = '', ranges = [] }: Entry, path: string): Sighting | undefined => {
    const key = `${text} ${path}`;
    if (!known.has(key)) {
      const compiled = {
        path: join(root, script),
        text: readIfFits(join(folder, text)) ?? '',
        read: (name: string) => readIfFits(resolve(root, dirname(script), name)),
      };
      const source = { path: join(root, path), text: readIfFits(join(root, path)) ?? '' };
      known.set(key, offsetsIn(compiled, source, statements[path] ?? []));
    }
    const sight = (offsets: number[]) =>
      offsets.length > 0 ? offsets.some((offset) => hasRun(ranges, offset)) : undefined;
    return known.get(key)?.map(sight);
  };
}

function add(known: FileTrace | undefined, sighting: Sighting, beside: string[] = []): FileTrace {
  const where = (seen: boolean) => sighting.flatMap((each, index) => (each === seen ? [index] : []));
  const ran = new Set([...(known?.ran ?? []), ...where(true)]);
  const missed = [...new Set([...(known?.missed ?? []), ...where(false)])].filter((index) => !ran.has(index));
  const isNew = sighting.includes(true) && !known?.beside.some((each) => `${each}` === `${beside}`);
  return { ran: [...ran], missed, beside: [...(known?.beside ?? []), ...(isNew ? [beside] : [])] };
}
