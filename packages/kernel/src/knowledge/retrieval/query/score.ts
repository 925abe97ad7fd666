import type { Clue } from './clues';
import type { Field } from './fragment';
import type { Question } from './question';

/** As in BM25: how soon repeats stop counting, and how much a long text is discounted. */
const SATURATION = 1.6;
const LENGTH_EFFECT = 0.4;
const USUAL_TERMS = 90;
/** What a further clue to one word of the question adds. Three synonyms do not answer three words. */
const FURTHER_CLUE_SHARE = 0.4;
const OPENING_TERMS = 16;
const CLOSE_TERMS = 6;
/** The score is multiplied by e to this power where all of the question stands in that place. */
const PULL = { anywhere: 0.9, closeTogether: 1.2, heading: 0.8, opening: 0.4, outline: 0.25 };
/** Likewise, where all of the heading is in the question. */
const ASKED_HEADING_PULL = 0.3;

interface Sighting {
  position: number;
  clues: Clue[];
}

/** How well a fragment's terms answer a question: which of its words they hold, and where. */
export function scoreOf(question: Question, terms: Record<Field, string>): number {
  const [heading, text] = [terms.heading.split(' '), terms.text.split(' ')];
  const inHeading = sightingsIn(question, heading, -heading.length);
  const inText = sightingsIn(question, text, 0);
  const around = sightingsIn(question, `${terms.ancestors} ${terms.path} ${terms.keywords}`.split(' '), 0);
  const inOrder = [...inHeading, ...inText];
  const pull =
    PULL.anywhere * answeredBy(question, [...inOrder, ...around]) +
    PULL.closeTogether * mostAnsweredClosely(question, inOrder) +
    PULL.heading * answeredBy(question, inHeading) +
    PULL.opening * answeredBy(question, before(OPENING_TERMS, inOrder)) +
    PULL.outline * answeredBy(question, [...inHeading, ...around]) +
    (ASKED_HEADING_PULL * inHeading.filter(isAsked).length) / heading.length;
  const perMention = 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * text.length) / USUAL_TERMS);
  const mentions = new Map<Clue, number>();
  countMentions(mentions, [...inHeading, ...around], 1);
  countMentions(mentions, inText, perMention);
  return weightOfMentions(mentions) * Math.exp(pull);
}

function sightingsIn({ clues }: Question, terms: string[], firstPosition: number): Sighting[] {
  const sightings: Sighting[] = [];
  for (let at = 0; at < terms.length; at++) {
    const found = clues.get(terms[at] ?? '');
    if (found) sightings.push({ position: firstPosition + at, clues: found });
  }
  return sightings;
}

function before(end: number, sightings: Sighting[]): Sighting[] {
  return sightings.filter(({ position }) => position < end);
}

function isAsked({ clues }: Sighting): boolean {
  return clues.some(({ certainty }) => certainty > 0);
}

/** The share of the question, by rarity, that these answer. */
function answeredBy({ shares }: Question, sightings: Sighting[]): number {
  const surest: number[] = [];
  let answered = 0;
  for (const { clues } of sightings) {
    for (const { word, certainty } of clues) {
      const gain = certainty - (surest[word] ?? 0);
      if (gain <= 0) continue;
      surest[word] = certainty;
      answered += gain * (shares[word] ?? 0);
    }
  }
  return answered;
}

function mostAnsweredClosely(question: Question, inOrder: Sighting[]): number {
  let most = 0;
  inOrder.forEach(({ position }, at) => {
    const close = before(position + CLOSE_TERMS, inOrder.slice(at, at + CLOSE_TERMS));
    most = Math.max(most, answeredBy(question, close));
  });
  return most;
}

function countMentions(mentions: Map<Clue, number>, sightings: Sighting[], each: number): void {
  for (const { clues } of sightings) {
    for (const clue of clues) mentions.set(clue, (mentions.get(clue) ?? 0) + each);
  }
}

function weightOfMentions(mentions: Map<Clue, number>): number {
  const best = new Map<number, number>();
  let all = 0;
  for (const [{ word, weight }, count] of mentions) {
    const gain = (weight * count) / (count + SATURATION);
    best.set(word, Math.max(gain, best.get(word) ?? 0));
    all += gain;
  }
  const bests = [...best.values()].reduce((sum, gain) => sum + gain, 0);
  return bests + FURTHER_CLUE_SHARE * (all - bests);
}
