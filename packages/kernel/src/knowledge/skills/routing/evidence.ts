import type { Field, Profile } from './profile';
import type { Cue, Task } from './task';

/** BM25's constants, with a fixed usual length so that no other skill bears on them. */
const [K, B, USUAL_LENGTH] = [1.2, 0.5, 40];
const [SHORTEST, LONGEST] = [15, 150];
/** The characters of `details` for a body of the usual length. */
const USUAL_DETAILS = 2500;
const PHRASE_SHARE = 0.5;
const SUGGESTED_NAME_SHARE = 0.6;

export interface Searched {
  profile: Profile;
  /** Each field's terms in order, with spaces between. */
  terms: Record<Field, string>;
}

/** From 0 to 1: how well an entry tells the catalog's skills apart. */
export type Distinctness = (entry: string) => number;

/** The ways in which a task and a skill agree or differ. */
export interface Evidence {
  /** All matching words, phrases and synonyms together, with diminishing returns. */
  overlap: number;
  bestWord: number;
  /** The matching words of the task's first sentence and of its questions. */
  request: number;
  /** Matches that are scattered over many sentences come more often by chance. */
  bestSentence: number;
  /** The task's words that only the skill's body has. */
  details: number;
  /** A long body matches more by chance. */
  bodyLength: number;
  /** The task's words that the skill has, or has a synonym of. */
  wordCount: number;
  /** The weightiest phrase in the description's quotes of which the task has every word. */
  quote: number;
  nameCovered: number;
  taskCovered: number;
  taskLength: number;
  /** A short description matches less by chance. */
  brevity: number;
  unmetJargon: number;
  /** 1 if the task is on the skill's language or framework, -1 if not, and 0 if the skill has none. */
  platform: number;
  disclaimed: number;
}

/** `matched` holds the task's words that the skill answers, weightiest first. */
export function evidenceFor(
  task: Task,
  { profile, terms }: Searched,
  distinctness: Distinctness,
): { evidence: Evidence; matched: string[] } {
  const text = new SkillText(terms);
  const worth = (cue: Cue) => cue.weight * distinctness(cue.entry);
  const strength = (cue: Cue) => worth(cue) * (text.frequency(cue.entry) + Number(text.names(cue.entry)));
  const strongestFirst = (a: Cue, b: Cue) => strength(b) - strength(a);
  const isInSkill = ({ entry }: Cue) => text.has(entry);
  const words = task.words.filter(isInSkill);
  // Each further way in which the skill says the same thing counts half as much as the last.
  const synonyms = task.suggestions.flatMap(({ source, cues }) =>
    cues
      .filter(isInSkill)
      .sort(strongestFirst)
      .map((cue, place) => ({ ...cue, weight: cue.weight / 2 ** (place + Number(text.has(source))) })),
  );
  const reworded = task.words.filter(
    (word) => !isInSkill(word) && word.synonyms.some((entry) => text.has(entry)),
  );
  const matches = [...words, ...synonyms].sort(strongestFirst);
  const answered = [...words, ...reworded];
  const worthOf = (cues: Cue[], among: Set<string>) =>
    Math.log(
      1 +
        sum(
          cues.filter(({ entry }) => among.has(entry)),
          worth,
        ),
    );
  const evidence = {
    overlap: Math.log(1 + sum(matches, strength) + PHRASE_SHARE * sum(task.pairs.filter(isInSkill), worth)),
    bestWord: Math.max(0, ...words.map(worth)),
    request: worthOf(words, task.request),
    bestSentence: Math.max(0, ...task.sentences.map((sentence) => worthOf(answered, sentence))),
    details: Math.log(1 + sum(task.words, (word) => worth(word) * frequencyIn(profile.details, word.entry))),
    bodyLength: Math.log(1 + profile.details.length / USUAL_DETAILS),
    wordCount: sum(answered, ({ prominence }) => prominence),
    taskCovered: totalWeight(matches) / (1 + totalWeight(task.words)),
    taskLength: Math.log(1 + task.words.length),
    brevity: Math.log(LONGEST / Math.min(LONGEST, Math.max(SHORTEST, text.length))),
    ...profileEvidence(task, profile),
  };
  return { evidence, matched: [...new Set(matches.map(({ written }) => written))] };
}

function profileEvidence(task: Task, { quotes, nameShares, jargon, platforms, disclaimed }: Profile) {
  const weightAmong = (terms: string[]) =>
    totalWeight(task.words.filter(({ entry }) => terms.includes(entry)));
  const quoted = quotes.filter((terms) => terms.every((term) => task.said.has(term)));
  const isOnPlatform = platforms.some((term) => task.said.has(term) || task.suggested.has(term));
  return {
    quote: Math.max(0, ...quoted.map(weightAmong)),
    nameCovered: sum(nameShares, ([term, share]) => share * nameCredit(task, term)),
    unmetJargon: sum(jargon, ([term, narrowing]) => (task.said.has(term) ? 0 : narrowing)),
    platform: Math.sign(platforms.length) * (isOnPlatform ? 1 : -1),
    disclaimed: weightAmong(disclaimed),
  };
}

function frequencyIn(details: string, term: string): number {
  const at = details.indexOf(` ${term}=`);
  return at < 0 ? 0 : saturated(Number(details[at + term.length + 2]), details.length / USUAL_DETAILS);
}

/** 1 for one use in a text of the usual length, and never much over 2. */
function saturated(uses: number, relativeLength: number): number {
  return (uses * (K + 1)) / (uses + K * (1 - B + B * relativeLength));
}

function totalWeight(cues: readonly Cue[]): number {
  return sum(cues, ({ weight }) => weight);
}

function nameCredit({ said, suggested }: Task, term: string): number {
  if (said.has(term)) return 1;
  return suggested.has(term) ? SUGGESTED_NAME_SHARE : 0;
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** Looks up terms, and pairs of them, in a skill's fields. */
class SkillText {
  readonly length: number;
  private readonly name: string;
  private readonly description: string;
  /** Sorting asks for each many times. */
  private readonly uses = new Map<string, number>();

  constructor(terms: Searched['terms']) {
    this.name = ` ${terms.name} `;
    this.description = ` ${terms.description} `;
    this.length = terms.description.split(' ').length;
  }

  has(entry: string): boolean {
    return this.names(entry) || this.description.includes(` ${entry} `);
  }

  names(entry: string): boolean {
    return this.name.includes(` ${entry} `);
  }

  frequency(entry: string): number {
    const uses = this.uses.get(entry) ?? this.description.split(` ${entry} `).length - 1;
    this.uses.set(entry, uses);
    return saturated(uses, this.length / USUAL_LENGTH);
  }
}
