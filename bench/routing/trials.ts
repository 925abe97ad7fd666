import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { termsOf } from '../../packages/kernel/src/base/search/terms';
import { sha256 } from '../../packages/kernel/src/base/system/crypto/hash';
import {
  type Evidence,
  evidenceFor,
  type Searched,
} from '../../packages/kernel/src/knowledge/skills/routing/evidence';
import { distinctnessAmong } from '../../packages/kernel/src/knowledge/skills/routing/model';
import { profileOf } from '../../packages/kernel/src/knowledge/skills/routing/profile';
import { readTask } from '../../packages/kernel/src/knowledge/skills/routing/task';

export const FOLDS = 5;
const SMALL_SIZES = [5, 10, 20, 40];
const SHORTLIST_SIZE = 30;
const PROMPTS_IN_LONG = 8;

/** `absent` is a prompt for a skill that was taken out; `extra` and `long` come from silence.txt. */
export type Kind = 'skill' | 'absent' | 'silence' | 'extra' | 'long';

/** One prompt against one catalog. */
export interface Trial {
  kind: Kind;
  isSmall: boolean;
  hasBodies: boolean;
  /** All prompts for one skill share a fold. */
  fold: number;
  /** `plain` is the evidence that owes nothing to the catalog. */
  candidates: { isRight: boolean; evidence: Evidence; plain: Evidence }[];
}

interface Prompt {
  task: string;
  expect: string[];
  kind: Kind;
}

interface Row {
  name: string;
  description: string;
  body?: string;
}

type Skill = Searched & { vocabulary: Set<string> };

/** A catalog that has the skills' bodies is also tried without them, since some skills say little. */
export function readTrials(folder: string): Trial[] {
  const rows: Row[] = linesOf(join(folder, 'catalog.jsonl')).map((line) => JSON.parse(line));
  const bare = rows.map((row) => ({ ...row, body: '' }));
  const catalogs = rows.some(({ body }) => body) ? [bare, rows] : [bare];
  return catalogs.flatMap((catalog) => trialsOn(catalog.map(skillOf), readPrompts(folder)));
}

function trialsOn(skills: Skill[], prompts: Prompt[]): Trial[] {
  return prompts.flatMap((prompt) => {
    const others = skills.filter(({ profile }) => !prompt.expect.includes(profile.name));
    const wanted = skills.filter(({ profile }) => profile.name === prompt.expect[0]);
    const small = SMALL_SIZES.flatMap((size) => {
      const drawn = sample(others, size, `${size} ${prompt.task}`);
      if (wanted.length === 0) return [trialOf(prompt, drawn, true)];
      const absent = trialOf({ ...prompt, kind: 'absent' }, drawn, true);
      return [absent, trialOf(prompt, [...drawn.slice(1), ...wanted], true)];
    });
    return [trialOf(prompt, skills, false), ...small];
  });
}

function readPrompts(folder: string): Prompt[] {
  const benchmark: Prompt[] = linesOf(join(folder, 'dev.jsonl')).map((line) => JSON.parse(line));
  const extra = linesOf(join(__dirname, 'silence.txt'));
  const long = extra.slice(0, 40).map((seed) => sample(extra, PROMPTS_IN_LONG, seed).join('. '));
  return [
    ...benchmark.map((prompt): Prompt => ({ ...prompt, kind: prompt.expect.length ? 'skill' : 'silence' })),
    ...extra.map((task): Prompt => ({ task, expect: [], kind: 'extra' })),
    ...long.map((task): Prompt => ({ task, expect: [], kind: 'long' })),
  ];
}

function skillOf({ name, description, body = '' }: Row): Skill {
  const { fields, data } = profileOf(
    { name, description, path: '', cues: '', stamp: '', lifecycle: 'stable' },
    body,
  );
  const [inName, inDescription] = [termsOf(fields.name ?? ''), termsOf(fields.description ?? '')];
  const terms = { name: inName.join(' '), description: inDescription.join(' ') };
  return { profile: data, terms, vocabulary: new Set([...inName, ...inDescription]) };
}

function trialOf({ task: text, expect, kind }: Prompt, catalog: Skill[], isSmall: boolean): Trial {
  const task = readTask(text);
  const terms = [...task.said, ...task.suggested].flatMap((entry) => entry.split(' '));
  const holders = (term: string) => catalog.filter(({ vocabulary }) => vocabulary.has(term)).length;
  const distinctness = distinctnessAmong(catalog.length, new Map(terms.map((term) => [term, holders(term)])));
  const candidates = catalog
    .filter(({ vocabulary }) => terms.some((term) => vocabulary.has(term)))
    .map((skill) => ({ skill, evidence: evidenceFor(task, skill, distinctness).evidence }))
    .sort((a, b) => b.evidence.overlap - a.evidence.overlap)
    .slice(0, SHORTLIST_SIZE)
    .map(({ skill, evidence }) => ({
      isRight: expect.includes(skill.profile.name),
      evidence,
      plain: evidenceFor(task, skill, () => 1).evidence,
    }));
  const hasBodies = catalog.some(({ profile }) => profile.details !== '');
  return { kind, isSmall, hasBodies, fold: numberFrom(expect[0] ?? text) % FOLDS, candidates };
}

function sample<Item>(items: readonly Item[], size: number, seed: string): Item[] {
  const left = [...items];
  return Array.from({ length: size }).flatMap((_, draw) =>
    left.splice(numberFrom(`${draw} ${seed}`) % left.length, 1),
  );
}

function numberFrom(text: string): number {
  return Number.parseInt(sha256(text).slice(0, 8), 16);
}

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));
}
