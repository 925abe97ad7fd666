import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { writeAtomically } from '../../packages/kernel/src/base/system/files/atomic';
import { GOV, type Project } from '../project';
import { type Case, counted, rpcCall, type Suite } from '../suite';

const QUERY = 'how should I retry a failed payment request';
const FOLDERS = 2500;
const MAX_INDEXING_CALLS = 10;

const COMMON_WORDS = 'request order retry payment cache error queue user schema token limit client'.split(
  ' ',
);
const VOCABULARY_SIZE = 5000;
const SECTIONS = 5;

/** Seeded prose in which a few words are frequent and most are rare, as in real writing. */
function writer(): (count: number) => string {
  let seed = 1;
  const word = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    // The very commonest words of a language are stop words, which are not indexed.
    const rank = Math.floor(50 * (VOCABULARY_SIZE / 50) ** (seed / 2_147_483_647)) - 50;
    return COMMON_WORDS[rank] ?? `w${rank.toString(36)}`;
  };
  return (count) => Array.from({ length: count }, word).join(' ');
}

const suite: Suite = (project, scale) => {
  const count = 1000 * scale;
  const words = writer();
  for (let number = 0; number < count; number++) {
    const sections = Array.from({ length: SECTIONS }, () => `## ${words(3)}\n\n${words(60)}.\n`);
    const path = join(project.path, 'docs', `area-${number % 25}`, `page-${number}.md`);
    writeAtomically(path, [`# ${words(3)}\n`, ...sections].join('\n'));
  }
  const search: Case = {
    name: 'search (context.scope)',
    size: counted(count, 'documents'),
    target: scale === 1 ? 2.5 : 3.5,
    ...rpcCall('context.scope', { query: QUERY }),
    succeeded: (stdout) => {
      const data = JSON.parse(stdout).result?.data;
      return data?.fragments?.length > 0 && data.unreadDocuments === undefined;
    },
  };
  finishIndex(project, search);
  return scale === 1 ? [search, searchInCode(project, words)] : [search];
};

/** One call indexes only so much. */
function finishIndex({ path, env }: Project, { args, input, succeeded }: Case): void {
  for (let call = 0; call < MAX_INDEXING_CALLS; call++) {
    if (succeeded(execFileSync(process.execPath, [GOV, ...args], { cwd: path, env, input }).toString()))
      return;
  }
}

/** A second repository, with a file of code in each of many folders. */
function searchInCode({ scratch, env }: Project, words: (count: number) => string): Case {
  const cwd = join(scratch, 'code');
  for (let number = 0; number < FOLDERS; number++) {
    const path = join(cwd, `package-${number % 50}`, `part-${number}`, 'index.js');
    writeAtomically(path, `// ${words(80)}\nfunction ${words(1)}() {}\n`);
  }
  writeAtomically(join(cwd, 'README.md'), '# Payments\n\nRetry a failed request once.\n');
  for (const args of [
    ['init', '-qb', 'main'],
    ['add', '.'],
    ['commit', '-qm', 'Retry payments'],
  ]) {
    execFileSync('git', args, { cwd, env });
  }
  return {
    name: 'search (context.scope)',
    size: counted(FOLDERS, 'folders of code'),
    target: 2.5,
    ...rpcCall('context.scope', { query: QUERY, cwd }),
    succeeded: (stdout) => JSON.parse(stdout).result?.data.files?.length > 0,
  };
}

export default suite;
