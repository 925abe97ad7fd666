import { Obstacle } from '../../../base/call/outcome';
import type { Source } from '../../../base/search/types';
import { sha256 } from '../../../base/system/crypto/hash';
import { stampOf } from '../../../base/system/files/stamps';
import { readText } from '../../../base/system/formats/text';
import { discover, type FoundFile, type Skipped } from '../catalog/discover';
import type { Root } from '../catalog/roots';
import type { Field } from './profile';
import { profileOf } from './profile';
import { isRoutable, readRecords, type SkillRecord } from './records';
import { RECORDS, type SkillIndex, STAMPS, type Stamps } from './skill-index';

/** Up to here a route can afford to look at every skill's file. */
const MAX_WATCHED_SKILLS = 300;
/** Parsing it a second time would double the cost of a first index. */
const FRONT_MATTER = /^\s*---[\s\S]*?\n---/;

export interface Inventory {
  records: SkillRecord[];
  /** Instruction files and manifests. */
  others: FoundFile[];
  skipped: Skipped[];
  /** How many records have content that the index did not hold. */
  changed: number;
}

/** Brings the index up to date with the disk. */
export async function refresh(index: SkillIndex, roots: readonly Root[]): Promise<Inventory> {
  const [known = []] = index.dataOf(RECORDS) as SkillRecord[][];
  const found = discover(roots);
  const { records, unreadable } = await readRecords(found, known);
  const skills = records.filter(({ type }) => type === 'skill');
  const stamps: Stamps = { ...found.stamps };
  for (const { path, stamp } of skills.length > MAX_WATCHED_SKILLS ? [] : skills) stamps[path] = stamp;
  for (const { path } of unreadable) stamps[path] = stampOf(path);
  const sources = skills.filter(isRoutable).map((record) => ({
    source: record.path,
    hash: record.stamp,
    load: () => ({ documents: [profileOf(record, bodyOf(record))] }),
  }));
  await index.sync([...sources, unsearched(RECORDS, records), unsearched(STAMPS, stamps)]);
  const hashes = new Map(known.map(({ path, hash }) => [path, hash]));
  return {
    records,
    others: found.files.filter(({ type }) => type === 'instruction' || type === 'manifest'),
    skipped: [...found.skipped, ...unreadable],
    changed: records.filter(({ path, hash }) => hashes.get(path) !== hash).length,
  };
}

/** Records keep no body, so that they load quickly. A file that has just gone is missed at the next refresh. */
function bodyOf({ path }: SkillRecord): string {
  try {
    return readText(path).replace(FRONT_MATTER, '');
  } catch (error) {
    if (error instanceof Obstacle) return '';
    throw error;
  }
}

function unsearched<Data>(key: string, data: Data): Source<Field, Data> {
  const documents = [{ key, fields: {}, data }];
  return { source: key, hash: sha256(JSON.stringify(data)), load: () => ({ documents }) };
}
