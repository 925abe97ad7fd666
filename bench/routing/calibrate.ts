// Cross-validates the skill router, then fits it on everything and prints the weights for its model.ts.
// Usage: npx tsx bench/routing/calibrate.ts FOLDER..., where each FOLDER has catalog.jsonl and dev.jsonl.
import type { Evidence } from '../../packages/kernel/src/knowledge/skills/routing/evidence';
import {
  CONFIDENCE,
  RANKING,
  scoreOf,
  type Weights,
} from '../../packages/kernel/src/knowledge/skills/routing/model';
import { fitSoftmax } from './fit';
import { FOLDS, type Kind, readTrials, type Trial } from './trials';

const FALSE_ROUTE_TARGET = 0.045;
/** What a trial counts for, on the whole catalog and on each small one. */
const IMPORTANCE: Record<Kind, [whole: number, small: number]> = {
  skill: [1, 0.15],
  absent: [0, 0.1],
  silence: [2, 0.25],
  extra: [1, 0.1],
  long: [1, 0.1],
};
/** A wrong leader is often a near relative of the right skill, so it teaches little about silence. */
const WRONG_LEADER_SHARE = 0.1;

interface Model {
  ranking: Weights;
  confidence: Weights;
  bias: number;
}

const keysOf = (weights: Weights) => Object.keys(weights) as (keyof Evidence)[];

function named(like: Weights, values: number[]): Weights {
  return Object.fromEntries(keysOf(like).map((key, index) => [key, values[index]]));
}

function ranked({ candidates }: Trial, ranking: Weights): Trial['candidates'] {
  return candidates.toSorted((a, b) => scoreOf(b.evidence, ranking) - scoreOf(a.evidence, ranking));
}

function fitRanking(trials: Trial[]): Weights {
  const keys = keysOf(RANKING);
  const choices = trials
    .filter(({ isSmall, candidates }) => !isSmall && candidates.some(({ isRight }) => isRight))
    .map(({ candidates }) => ({
      weight: 1,
      options: candidates.map(({ isRight, evidence }) => ({
        isRight,
        features: keys.map((key) => evidence[key]),
      })),
    }));
  return named(RANKING, fitSoftmax(choices, keys.length));
}

function fitConfidence(trials: Trial[], ranking: Weights): Weights {
  const keys = keysOf(CONFIDENCE);
  const choices = trials.flatMap((trial) => {
    const [leader] = ranked(trial, ranking);
    if (!leader) return [];
    const share = trial.kind === 'skill' && !leader.isRight ? WRONG_LEADER_SHARE : 1;
    const route = { isRight: leader.isRight, features: [1, ...keys.map((key) => leader.plain[key])] };
    const silence = { isRight: !leader.isRight, features: [] };
    return [{ weight: share * IMPORTANCE[trial.kind][trial.isSmall ? 1 : 0], options: [route, silence] }];
  });
  return named(CONFIDENCE, fitSoftmax(choices, keys.length + 1, 1).slice(1));
}

/** The bias puts a confidence of 0.5 where at most the target share of unrelated prompts is routed, bodies or not. */
function fitModel(trials: Trial[]): Model {
  const ranking = fitRanking(trials);
  const model = { ranking, confidence: fitConfidence(trials, ranking), bias: 0 };
  const unrelated = trials.filter(
    ({ kind, isSmall }) => !isSmall && (kind === 'silence' || kind === 'extra'),
  );
  const thresholds = [true, false]
    .map((side) => unrelated.filter(({ hasBodies }) => hasBodies === side))
    .filter((group) => group.length > 0)
    .map((group) => thresholdFor(group, model));
  return { ...model, bias: Number((-Math.max(...thresholds)).toFixed(2)) };
}

function thresholdFor(unrelated: Trial[], model: Model): number {
  const odds = unrelated.map((trial) => logOdds(trial, model)).sort((a, b) => b - a);
  const cut = Math.floor(FALSE_ROUTE_TARGET * odds.length);
  return ((odds[cut - 1] ?? 0) + (odds[cut] ?? 0)) / 2;
}

function logOdds(trial: Trial, { ranking, confidence, bias }: Model): number {
  const [leader] = ranked(trial, ranking);
  return leader ? scoreOf(leader.plain, confidence) + bias : Number.NEGATIVE_INFINITY;
}

function crossValidate(trials: Trial[]): Record<string, object> {
  const results = Array.from({ length: FOLDS }).flatMap((_, fold) => {
    const model = fitModel(trials.filter((trial) => trial.fold !== fold));
    return trials
      .filter((trial) => trial.fold === fold)
      .map((trial) => ({
        row: `${trial.isSmall ? 'small' : 'whole'} catalog, ${trial.hasBodies ? 'with' : 'no'} bodies, ${trial.kind}`,
        isRouted: logOdds(trial, model) >= 0,
        place: ranked(trial, model.ranking).findIndex(({ isRight }) => isRight) + 1,
      }));
  });
  const rows = [...new Set(results.map(({ row }) => row))].sort().map((row) => {
    const group = results.filter((result) => result.row === row);
    const percent = (part: unknown[]) => Number(((100 * part.length) / group.length).toFixed(1));
    const routed = group.filter(({ isRouted }) => isRouted);
    const top1 = percent(routed.filter(({ place }) => place === 1));
    const top3 = percent(group.filter(({ place }) => place >= 1 && place <= 3));
    return [row, { trials: group.length, routed: percent(routed), top1, top3 }];
  });
  return Object.fromEntries(rows);
}

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('Name a folder that has catalog.jsonl and dev.jsonl.');
const trials = folders.flatMap(readTrials);
console.table(crossValidate(trials));
console.log(JSON.stringify(fitModel(trials)));
