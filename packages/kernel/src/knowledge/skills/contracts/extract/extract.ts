import type { Contract, Obligation } from '@gov/protocol';
import { readFrontMatter } from '../../../../base/system/formats/front-matter';
import { readDeclared } from './declared';
import { hasException } from './exceptions';
import { languagesIn, languagesOfHeading, type Subject } from './file-kinds';
import { claimOf, isDirective } from './grammar';
import { extensionsIn, readPaths } from './own-paths';
import { type Prose, readProse, type Sentence } from './sentences';
import { readTerm } from './terms';

const MAX_OBLIGATIONS = 1000;
const MAX_REASON_LENGTH = 240;
const TESTING = /\b(?:tests|testing|e2e|playwright|cypress|selenium|jest|vitest|pytest|rspec)\b/i;

export interface Extraction {
  contract: Contract;
  advisory: { line: number; text: string }[];
}

export async function extractContract(skill: {
  name: string;
  path: string;
  text: string;
}): Promise<Extraction> {
  const matter = readFrontMatter(skill.text);
  const { obligations, extract = true, fetchTier } = readDeclared(matter, skill.path);
  const prose = readProse(matter.body, matter.bodyLine);
  const { description, globs, applyTo } = matter.fields;
  const paths = readPaths(matter.fields.paths ?? globs ?? applyTo);
  const words = [
    ...prose.languages,
    ...skill.name.toLowerCase().split('-'),
    ...languagesIn(String(description)),
    ...paths.flatMap(extensionsIn),
  ];
  const subject = { languages: [...new Set(words)], paths, isAboutTests: TESTING.test(skill.name) };
  const advisory: Extraction['advisory'] = [];
  for (const sentence of prose.sentences) {
    const found =
      extract && obligations.length < MAX_OBLIGATIONS ? await obligationsIn(sentence, subject, prose) : [];
    obligations.push(...found.filter((next) => !obligations.some((known) => isSame(known, next))));
    if (found.length === 0 && isDirective(sentence)) {
      advisory.push({ line: sentence.line, text: sentence.text.slice(0, MAX_REASON_LENGTH) });
    }
  }
  const contract = { skill: skill.name, obligations, advisoryCount: advisory.length };
  return { contract: fetchTier ? { ...contract, fetchTier } : contract, advisory };
}

async function obligationsIn(sentence: Sentence, subject: Subject, prose: Prose): Promise<Obligation[]> {
  const claim = claimOf(sentence);
  if (!claim) return [];
  const source = { reason: sentence.text.slice(0, MAX_REASON_LENGTH), line: sentence.line };
  const [ofSection] = sentence.under.map(languagesOfHeading).filter((named) => named.length > 0);
  const languages = ofSection ?? subject.languages;
  const isAboutTests =
    subject.isAboutTests ||
    sentence.under.some((place) => place.split(' ').length <= 3 && TESTING.test(place));
  const obligations: Obligation[] = [];
  for (const term of claim.terms) {
    const reading = readTerm(term, claim, { ...subject, languages, isAboutTests });
    if (!reading) continue;
    const obligation = { ...reading, ...source };
    if (claim.isBan && hasException(obligation, term, sentence, prose)) continue;
    const example =
      reading.kind === 'forbid' ? await (await import('./examples')).exampleOf(obligation) : undefined;
    if (example) obligations.push({ ...obligation, example });
    else if (reading.kind !== 'forbid') obligations.push(obligation);
  }
  return obligations;
}

function isSame(one: Obligation, other: Obligation): boolean {
  return one.kind === other.kind && one.text === other.text && `${one.files}` === `${other.files}`;
}
