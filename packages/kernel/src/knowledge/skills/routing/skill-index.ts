import type { Context } from '../../../base/call/context';
import { withIndex } from '../../../base/search/open';
import type { SearchIndex } from '../../../base/search/search-index';
import { stampOf } from '../../../base/system/files/stamps';
import type { Root } from '../catalog/roots';
import type { Field, Profile } from './profile';
import type { SkillRecord } from './records';

/** These weights only choose the shortlist, which `model.ts` then ranks. */
const FIELDS: Record<Field, number> = { name: 2, description: 1 };

/** Beside the skills lie two documents that no query matches, so that all three change together. */
export const [RECORDS, STAMPS] = ['#records', '#stamps'];
export type Stamps = Record<string, string>;
export type SkillIndex = SearchIndex<Field, Profile | SkillRecord[] | Stamps>;

export function withSkillIndex<Result>(
  context: Context,
  roots: readonly Root[],
  action: (index: SkillIndex) => Promise<Result>,
): Promise<Result> {
  return withIndex(context, { name: `skills ${JSON.stringify(roots)}`, version: 3, fields: FIELDS }, action);
}

export function isFresh(index: SkillIndex): boolean {
  const [stamps] = index.dataOf(STAMPS) as Stamps[];
  return stamps !== undefined && Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
}

export function skillCount(index: SkillIndex): number {
  return index.size() - [RECORDS, STAMPS].length;
}
