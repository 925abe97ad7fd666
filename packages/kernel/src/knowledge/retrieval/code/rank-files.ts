import type { LikelyFile } from '@gov/protocol';
import { isCode, isTest, partnerOf } from './code-files';

const LIKELY_FILES = 5;
const MOST_FILES = 8;
const LEADERS = 5;
/** A score is the logarithm of a file's odds, so each of these multiplies them. They are fitted to real commits. */
const WEIGHT = {
  words: 2.45,
  named: 1.5,
  likeCommits: 1.4,
  justChanged: 0.7,
  test: -0.15,
  testAskedFor: 1.3,
  partner: 1.3,
  changedTogether: 2.5,
};
const WORDS_POWER = 0.7;
const HALF_LIFE_COMMITS = 2;
const JUST_NOW_COMMITS = 12;
const WEAKEST_ODDS = 0.005;

export type Scores = Map<string, number>;

export interface Evidence {
  /** Best first. */
  byWords: { path: string; score: number }[];
  /** The commits whose subjects are like the task, best first. */
  commits: { paths: string[]; score: number }[];
  /** The code that each of the latest commits changed, newest first. */
  recent: string[][];
  /** Files that the task or its paths name. */
  named: string[];
  isAboutTests: boolean;
}

/** Each file's score, before the likeliest lift the files that go with them. */
export function scoreFiles({ byWords, commits, recent, named, isAboutTests }: Evidence): Scores {
  const scores: Scores = new Map();
  for (const { path, score } of byWords) {
    const fit = (score / (byWords[0]?.score ?? score)) ** WORDS_POWER;
    add(scores, path, WEIGHT.words * fit);
  }
  for (const path of named) add(scores, path, WEIGHT.named);
  for (const [path, votes] of votesOf(commits)) add(scores, path, WEIGHT.likeCommits * Math.log1p(votes));
  for (const [path, freshness] of freshnessOf(recent)) {
    if (scores.has(path)) add(scores, path, WEIGHT.justChanged * Math.log1p(freshness));
  }
  for (const path of scores.keys()) {
    if (isTest(path)) add(scores, path, isAboutTests ? WEIGHT.testAskedFor : WEIGHT.test);
  }
  return scores;
}

/** The likest commit, if it changed one file, counts 1. */
function votesOf(commits: Evidence['commits']): Scores {
  const votes: Scores = new Map();
  for (const { paths, score } of commits) {
    const code = paths.filter(isCode);
    for (const path of code) add(votes, path, score / (commits[0]?.score ?? score) / Math.sqrt(code.length));
  }
  return votes;
}

/** One commit of one file, made just now, counts 1. */
function freshnessOf(recent: string[][]): Scores {
  const freshness: Scores = new Map();
  recent.slice(0, JUST_NOW_COMMITS).forEach((paths, age) => {
    for (const path of paths)
      add(freshness, path, 0.5 ** (age / HALF_LIFE_COMMITS) / Math.sqrt(paths.length));
  });
  return freshness;
}

/** The best few files, each with its share of all the odds. */
export function leadersOf(scores: Scores): Scores {
  let all = 0;
  for (const score of scores.values()) all += Math.exp(score);
  const best = bestFirst(scores).slice(0, LEADERS);
  return new Map(best.map(([path, score]) => [path, Math.exp(score) / all]));
}

interface Company {
  leaders: Scores;
  /** Files that share a subject with one of the leaders. */
  relatives: string[];
  recent: string[][];
}

/** The likeliest files, and then the tests of those. */
export function likelyFiles(
  scored: Scores,
  { leaders, relatives, recent }: Company,
  exists: (path: string) => boolean,
): LikelyFile[] {
  const scores = new Map(scored);
  const partners = new Map([...leaders.keys()].map((path) => [path, partnerOf(path, relatives)]));
  for (const [path, share] of leaders) {
    const partner = partners.get(path);
    if (partner) add(scores, partner, WEIGHT.partner * Math.sqrt(share));
  }
  for (const [path, chance] of companionsOf(leaders, recent)) {
    if (scores.has(path)) add(scores, path, WEIGHT.changedTogether * Math.sqrt(chance));
  }
  // What the best file has lifted does not go before it.
  const [best = ''] = leaders.keys();
  const floor = (scored.get(best) ?? 0) + Math.log(WEAKEST_ODDS);
  if (scores.has(best)) scores.set(best, Number.POSITIVE_INFINITY);
  const likely: string[] = [];
  for (const [path, score] of bestFirst(scores)) {
    if (likely.length === LIKELY_FILES || score < floor) break;
    if (exists(path)) likely.push(path);
  }
  const tests = likely.flatMap((path) => (isTest(path) ? [] : (partners.get(path) ?? []))).filter(exists);
  const paths = [...new Set([...likely, ...tests])].slice(0, MOST_FILES);
  return paths.map((path) => ({ path, kind: isTest(path) ? 'test' : 'source' }));
}

/** How likely each file is to change along with a leader, by how often it has. */
function companionsOf(leaders: Scores, recent: string[][]): Scores {
  const chances: Scores = new Map();
  for (const [leader, share] of leaders) {
    const its = recent.filter((paths) => paths.includes(leader));
    for (const path of its.flat()) if (path !== leader) add(chances, path, share / (its.length + 1));
  }
  return chances;
}

function add(scores: Scores, path: string, amount: number): void {
  scores.set(path, (scores.get(path) ?? 0) + amount);
}

function bestFirst(scores: Scores): [string, number][] {
  return [...scores].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
}
