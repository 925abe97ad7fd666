import { join } from 'node:path';
import type { ContextFragment } from '@gov/protocol';
import { readText } from '../../packages/kernel/src/base/system/formats/text';

export type Passage = Pick<ContextFragment, 'path' | 'heading' | 'text' | 'rule'>;

export type Part = 'tuning' | 'held-out';

export interface Question {
  /** The package, with its version, and those of its paths that the repository holds. Spaces stand between. */
  corpus: string;
  /** How it was written: in other words than the documents', or with them in view. */
  wording: string;
  text: string;
  /** Empty when nothing should come back. */
  answers: string[];
  part: Part;
}

export function readQuestions(part: Part): Question[] {
  const questions: Question[] = [];
  let [corpus, wording] = ['', ''];
  for (const line of readText(join(__dirname, `${part}.txt`)).split('\n')) {
    if (line.startsWith('[')) corpus = line.slice(1, -1);
    if (/^\(.*\)$/.test(line)) wording = line.slice(1, -1);
    const [text = '', labels] = line.split(' => ');
    if (labels === undefined || line.startsWith('#')) continue;
    const answers = labels === 'none' ? [] : labels.split(' | ');
    questions.push({ corpus, wording, text, answers, part });
  }
  return questions;
}

export function isAnswer(label: string, { rule, path, heading }: Passage): boolean {
  const [file, start] = label.split('#');
  if (start === undefined) return rule === label;
  const plain = heading.replaceAll('`', '');
  return `/${path}`.endsWith(`/${file}`) && plain.startsWith(start) && !/\w/.test(plain.charAt(start.length));
}
