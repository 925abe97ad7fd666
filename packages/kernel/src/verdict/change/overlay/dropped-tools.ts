import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../../base/call/context';
import { jsonValue } from '../../../base/system/formats/json-value';
import { decodeText } from '../../../base/system/formats/text';
import type { ChangedPath } from '../../../base/system/git/diffs';
import { filesMatching } from '../../../base/system/git/grep';
import { readBlobs } from '../../../base/system/git/trees';
import type { Change } from '../change';

const LOCKFILE = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
const SHIPPED = [
  'dependencies',
  'optionalDependencies',
  'peerDependencies',
  'overrides',
  'resolutions',
  'pnpm',
];

export interface ToolFiles {
  manifests: ChangedPath[];
  locks: ChangedPath[];
}

interface Texts {
  before: string;
  after: string;
}

/**
 * The base's tests cannot run without a development dependency that they use and the change drops, such as an
 * assertion library. This gives the manifests and lock files whose development dependencies the overlay must take
 * from the base: none, if that would also undo a change to what the project ships with.
 */
export async function filesOfDroppedTools(
  context: Context,
  { base, files }: Change,
  testEdits: ChangedPath[],
): Promise<ToolFiles> {
  const none = { manifests: [], locks: [] };
  const edited = files.filter(({ before, after }) => before && after);
  const manifests = edited.filter(({ path }) => posix.basename(path) === 'package.json');
  const locks = edited.filter(({ path }) => LOCKFILE.test(path));
  if (manifests.length === 0 || testEdits.length === 0) return none;

  const declared = await textsOf(context, manifests);
  const patterns = declared.flatMap(droppedFrom);
  if (patterns.length === 0) return none;
  const users = new Set(await filesMatching(context, base, { patterns }));
  if (!testEdits.some(({ path }) => users.has(path))) return none;
  const shipsTheSame =
    locks.length === 0 ||
    (declared.every(declaresTheSame) && (await textsOf(context, locks)).every(locksTheSame));
  return shipsTheSame ? { manifests, locks } : none;
}

async function textsOf(context: Context, files: ChangedPath[]): Promise<Texts[]> {
  const oids = files.flatMap(({ before, after }) => [before?.oid ?? '', after?.oid ?? '']);
  const texts = (await readBlobs(context, oids)).map((blob) => blob && decodeText(blob));
  return files.map((_, index) => ({ before: texts[2 * index] ?? '', after: texts[2 * index + 1] ?? '' }));
}

function tableIn(json: string, key: string): Record<string, unknown> {
  return Object(Object(jsonValue(json))[key]);
}

function droppedFrom({ before, after }: Texts): string[] {
  const kept = { ...tableIn(after, 'dependencies'), ...tableIn(after, 'devDependencies') };
  return Object.keys(tableIn(before, 'devDependencies')).filter((name) => !Object.hasOwn(kept, name));
}

function declaresTheSame({ before, after }: Texts): boolean {
  return SHIPPED.every((key) => isDeepStrictEqual(tableIn(before, key), tableIn(after, key)));
}

/** npm marks what is only for development. Any other lock file must do no more than lose lines. */
export function locksTheSame({ before, after }: Texts): boolean {
  const shippedIn = (lock: string) =>
    Object.entries(tableIn(lock, 'packages')).filter(([path, entry]) => path !== '' && !Object(entry).dev);
  if ('' in tableIn(before, 'packages')) return isDeepStrictEqual(shippedIn(before), shippedIn(after));
  const linesOf = (lock: string) => lock.split('\n').map((line) => line.trim().replace(/,$/, ''));
  const known = linesOf(before);
  let position = 0;
  return linesOf(after).every((line) => {
    position = known.indexOf(line, position) + 1;
    return position > 0;
  });
}
