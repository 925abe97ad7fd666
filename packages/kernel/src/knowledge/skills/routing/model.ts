import { remembering } from '../../../base/search/remembering';
import type { Distinctness, Evidence } from './evidence';

export type Weights = Partial<Record<keyof Evidence, number>>;

// `bench/routing/calibrate.ts` fits and prints these three. Run it again when the evidence changes.
export const RANKING: Weights = {
  overlap: 2.78,
  bestWord: 1.53,
  request: 2.87,
  details: 3.68,
  bodyLength: -1.08,
  wordCount: 0.98,
  quote: 2.11,
  nameCovered: 1.24,
  brevity: 1.28,
  unmetJargon: -0.26,
  platform: 0.57,
};
export const CONFIDENCE: Weights = {
  overlap: 0.91,
  bestSentence: 4.81,
  details: 1.79,
  bodyLength: -1.31,
  wordCount: 0.56,
  quote: 2.53,
  taskCovered: 1.87,
  taskLength: -0.98,
  brevity: 0.82,
};
const CONFIDENCE_BIAS = -5.6;

/** Not fitted: an author's "not for" is to be honoured, however few skills have one. */
const DISCLAIMED = -1;
/** A small catalog says little about which words are rare, so it is counted as this much larger. */
const IMAGINED_SKILLS = 11;
const DISTINCTNESS_POWER = 0.7;

export function scoreOf(evidence: Evidence, weights = RANKING): number {
  const fitted = Object.entries(weights).map(([key, weight]) => weight * evidence[key as keyof Evidence]);
  return fitted.reduce((total, part) => total + part, DISCLAIMED * evidence.disclaimed);
}

/** Takes evidence gathered with every entry as distinct as any other, so that no other skill bears on it. */
export function confidenceOf(evidence: Evidence): number {
  return 1 / (1 + Math.exp(-scoreOf(evidence, CONFIDENCE) - CONFIDENCE_BIAS));
}

/** `holders` gives the number of skills that have each term. */
export function distinctnessAmong(skills: number, holders: ReadonlyMap<string, number>): Distinctness {
  const inverseFrequency = (count: number) => Math.log((skills + IMAGINED_SKILLS) / (count + 0.5));
  return remembering((entry) => {
    const fewest = Math.min(...entry.split(' ').map((term) => holders.get(term) ?? 1));
    return (inverseFrequency(fewest) / inverseFrequency(1)) ** DISTINCTNESS_POWER;
  });
}
