// Scores context.scope beside a term count. Usage: npm run bench:retrieval [-- --tuning]
// With --tuning it leaves the held-out questions unasked, and lists the misses.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createKernel } from '@gov/kernel';
import type { Data } from '@gov/protocol';
import type { Project } from '../project';
import { formatTable } from '../table';
import { passagesOf, projectWithDocs } from './corpus';
import { isAnswer, type Part, type Passage, type Question, readQuestions } from './questions';
import { termCounter } from './term-count';

const TOP = 3;
const HEADINGS = ['Part', 'Questions', 'Count', 'gov, first', 'gov, top three', 'Term count, top three'];

interface Trial extends Question {
  found: Passage[];
  baseline: Passage[];
}

async function ask(project: Project, questions: Question[]): Promise<Trial[]> {
  const passages = await passagesOf(project);
  const labels = questions.flatMap(({ answers }) => answers);
  const lost = labels.filter((label) => !passages.some((passage) => isAnswer(label, passage)));
  if (lost.length > 0) throw new Error(`These labels name no fragment: ${lost.join(', ')}.`);
  const countTerms = termCounter(passages);
  const kernel = createKernel({ cwd: project.path, env: project.env });
  const trials: Trial[] = [];
  for (const question of questions) {
    const reply = await kernel.dispatch('context.scope', { query: question.text });
    if (!reply.ok) throw new Error(`context.scope failed: ${JSON.stringify(reply)}`);
    const { fragments } = reply.data as Data<'context.scope'>;
    trials.push({ ...question, found: fragments, baseline: countTerms(question.text) });
  }
  kernel.close();
  return trials;
}

function isRight({ answers }: Question, found: Passage[], top: number): boolean {
  if (answers.length === 0) return found.length === 0;
  // Shipped rules follow the project's passages, so a rule's place is counted among the rules.
  const isAboutRules = answers.every((label) => !label.includes('#'));
  const rivals = isAboutRules ? found.filter(({ rule }) => rule) : found;
  return rivals.slice(0, top).some((passage) => answers.some((label) => isAnswer(label, passage)));
}

function rowsFor(part: string, trials: Trial[]): string[][] {
  const answerable = trials.filter(({ answers }) => answers.length > 0);
  const isAboutDocs = ({ answers }: Trial) => answers.some((label) => label.includes('#'));
  const aboutDocs = answerable.filter(isAboutDocs);
  const splitBy = (nameOf: (trial: Trial) => string) =>
    [...new Set(aboutDocs.map(nameOf))].map((name): [string, Trial[]] => [
      `  ${name}`,
      aboutDocs.filter((trial) => nameOf(trial) === name),
    ]);
  const groups = {
    all: answerable,
    constitution: answerable.filter((trial) => !isAboutDocs(trial)),
    "packages' docs": aboutDocs,
    ...Object.fromEntries(splitBy(({ wording }) => wording)),
    ...Object.fromEntries(splitBy(({ corpus }) => corpus.split(' ')[0] ?? '')),
    'unrelated (right if empty)': trials.filter(({ answers }) => answers.length === 0),
  };
  const asked = Object.entries(groups).filter(([, group]) => group.length > 0);
  return asked.map(([name, group]) => {
    const share = (ranker: 'found' | 'baseline', top: number) => {
      const right = group.filter((trial) => isRight(trial, trial[ranker], top)).length;
      return `${right} (${Math.round((100 * right) / group.length)}%)`;
    };
    return [part, name, `${group.length}`, share('found', 1), share('found', TOP), share('baseline', TOP)];
  });
}

function printMisses(trials: Trial[]): void {
  for (const { text, answers, found } of trials.filter((trial) => !isRight(trial, trial.found, TOP))) {
    console.log(`${text}\n  wanted ${answers.join(' | ') || 'nothing'}`);
    for (const { rule, path, heading } of found) console.log(`  got    ${rule ?? `${path}#${heading}`}`);
  }
}

async function main(): Promise<void> {
  const { tuning } = parseArgs({ options: { tuning: { type: 'boolean' } } }).values;
  const parts: Part[] = tuning ? ['tuning'] : ['tuning', 'held-out'];
  const questions = parts.flatMap(readQuestions);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gov-retrieval-')));
  const trials: Trial[] = [];
  try {
    for (const corpus of new Set(questions.map((question) => question.corpus))) {
      const itsQuestions = questions.filter((question) => question.corpus === corpus);
      trials.push(...(await ask(projectWithDocs(scratch, corpus), itsQuestions)));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  if (tuning) printMisses(trials);
  const trialsOf = (name: string) => trials.filter(({ part }) => part === name);
  const rows = parts.flatMap((name) => rowsFor(name, trialsOf(name)));
  console.log(formatTable(rows, HEADINGS));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
