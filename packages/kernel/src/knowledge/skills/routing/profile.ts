import { rarityOf, relatedTo, weightOf } from '../../../base/search/lexicon';
import { termsOf } from '../../../base/search/terms';
import type { SearchDocument } from '../../../base/search/types';
import { detailsOf } from './details';
import type { SkillRecord } from './records';
import { spellOut } from './spelling';

const SENTENCE_END = /(?<=[.!?]["')]?)\s+(?=[A-Z])/;
/** From here to its end, a sentence tells what the skill is not for. */
const DISCLAIMER =
  /\b(?:not (?:intended |meant |suitable )?for|(?:do not|don't|does not|never|not) (?:use|trigger|apply|invoke|activate|cover)|skip (?:when|if|for))\b/i;
/** A whole sentence that sends the reader to another skill. */
const REFERRAL = /^(?:(?:For|If|To) .{1,300}\b(?:see|use|prefer) (?!this|it\b|when)|See also\b)/;
const QUOTED = /(?<!\w)["'“](\w.{1,60}?)["'”](?!\w)/g;
/** A description says what it is about in this many terms. */
const OPENING_LENGTH = 12;
const PLATFORMS = new Set(
  termsOf(`android angular bash cpp csharp django dotnet fastapi golang ios java javascript kotlin msbuild
    nextjs nodejs php python react ruby rust solidity swift typescript vue`),
);

export type Field = 'name' | 'description';

type Described = Pick<SkillRecord, 'name' | 'path' | 'description' | 'lifecycle' | 'stamp'>;

/** What routing knows of a skill, besides the terms of its name and description. */
export interface Profile extends Described {
  /** The terms of its name, each with its share of the name's weight. */
  nameShares: [string, number][];
  /** The terms of its name and opening, each with how far it narrows the skill to a niche. */
  jargon: [string, number][];
  /** The terms of each phrase that the description quotes. */
  quotes: string[][];
  /** The languages and frameworks that it is for. */
  platforms: string[];
  /** The terms that only its "not for" clauses have. */
  disclaimed: string[];
  /** What only its body says: see `detailsOf`. No search finds a skill by these. */
  details: string;
}

export function profileOf(
  record: Described & Pick<SkillRecord, 'cues'>,
  body: string,
): SearchDocument<Field, Profile> {
  const { name, path, description, lifecycle, stamp, cues } = record;
  const { claims, disclaimers } = partClauses(description);
  const fields = { name: spellOut(name), description: spellOut(`${claims} ${cues}`) };
  const [nameTerms, claimTerms] = [termsOf(fields.name), termsOf(fields.description)];
  const claimed = new Set([...nameTerms, ...claimTerms]);
  const opening = new Set([...nameTerms, ...claimTerms.slice(0, OPENING_LENGTH)]);
  const quotes = [...fields.description.matchAll(QUOTED)].map(([, phrase = '']) => termsOf(phrase));
  const platforms = [...claimed].filter((term) => PLATFORMS.has(term));
  const disclaimed = [...new Set(termsOf(spellOut(disclaimers)))].filter((term) => !claimed.has(term));
  const data: Profile = {
    ...{ name, path, description, lifecycle, stamp },
    nameShares: sharesOf([...new Set(nameTerms)]),
    jargon: [...opening].map((term) => [term, Number((rarityOf(term) ** 3).toFixed(2))]),
    quotes: quotes.filter((terms) => terms.length > 1),
    platforms: [...platforms, ...platforms.flatMap(relatedTo).filter((term) => PLATFORMS.has(term))],
    disclaimed,
    details: detailsOf(body, new Set([...claimed, ...disclaimed])),
  };
  return { key: `${name} ${path}`, fields, data };
}

function sharesOf(terms: string[]): [string, number][] {
  const total = terms.reduce((sum, term) => sum + weightOf(term), 0);
  return terms.map((term) => [term, weightOf(term) / total]);
}

function partClauses(description: string): { claims: string; disclaimers: string } {
  const claims: string[] = [];
  const disclaimers: string[] = [];
  for (const [position, sentence] of description.split(SENTENCE_END).entries()) {
    const isReferral = position > 0 && REFERRAL.test(sentence);
    const cut = isReferral ? 0 : (DISCLAIMER.exec(sentence)?.index ?? sentence.length);
    claims.push(sentence.slice(0, cut));
    disclaimers.push(sentence.slice(cut));
  }
  return { claims: claims.join(' '), disclaimers: disclaimers.join(' ').trim() };
}
