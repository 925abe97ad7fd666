import type { Context } from '../../../base/call/context';
import { stampOf } from '../../../base/system/files/stamps';
import type { Root } from '../catalog/roots';
import { evidenceFor } from './evidence';
import { confidenceOf, distinctnessAmong, scoreOf } from './model';
import { namesAskedFor } from './phrases';
import type { Profile } from './profile';
import { isFresh, type SkillIndex, skillCount, withSkillIndex } from './skill-index';
import { readTask, type Task } from './task';

const SHORTLIST_SIZE = 30;
const NAMED_BONUS = 100;

export interface Candidate extends Profile {
  score: number;
  confidence: number;
  matched: string[];
  /** The task asks for it by name. */
  isNamed: boolean;
}

/** The `size` skills that match the task best, in order. */
export function shortlist(
  context: Context,
  roots: readonly Root[],
  task: string,
  size: number,
): Promise<Candidate[]> {
  return withSkillIndex(context, roots, async (index) => {
    const candidates = isFresh(index) ? search(index, task, size) : undefined;
    if (candidates?.every(({ path, stamp }) => stampOf(path) === stamp)) return candidates;
    await (await import('./refresh')).refresh(index, roots);
    return search(index, task, size);
  });
}

function search(index: SkillIndex, text: string, size: number): Candidate[] {
  const task = readTask(text);
  const query = queryOf(task);
  const askedFor = namesAskedFor(text);
  const hits = index.search(query, { candidates: Math.max(size, SHORTLIST_SIZE) });
  const distinctness = distinctnessAmong(skillCount(index), index.frequencies([...query.keys()]));
  const scored = hits.map(({ data, terms }) => {
    const skill = { profile: data as Profile, terms };
    const { evidence, matched } = evidenceFor(task, skill, distinctness);
    const isNamed = askedFor.includes(skill.profile.name.toLowerCase());
    return { skill, matched, isNamed, score: scoreOf(evidence) + (isNamed ? NAMED_BONUS : 0) };
  });
  return scored
    .filter(({ matched }) => matched.length > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, size)
    .map(({ skill, matched, isNamed, score }) => ({
      ...skill.profile,
      score,
      matched,
      isNamed,
      confidence: isNamed ? 1 : confidenceOf(evidenceFor(task, skill, () => 1).evidence),
    }));
}

function queryOf({ words, suggestions }: Task): Map<string, number> {
  const query = new Map(words.map(({ entry, weight }) => [entry, weight]));
  for (const { entry, weight } of suggestions.flatMap(({ cues }) => cues)) {
    for (const term of entry.split(' ')) if (!query.has(term)) query.set(term, weight / 2);
  }
  return query;
}
