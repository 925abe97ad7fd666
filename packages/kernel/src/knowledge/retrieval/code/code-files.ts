import { posix } from 'node:path';
import { isOthersWriting } from '../query/document-kinds';

export const CODE_EXTENSIONS =
  `js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi pyx go rs java kt kts scala groovy clj cs fs vb c h cc cpp
  cxx hpp hh m mm swift rb erb php ex exs erl hs ml lua pl pm r jl dart zig nim sol sh bash ps1 sql proto graphql
  prisma tf css scss less`.split(/\s+/);

const extensions = new Set(CODE_EXTENSIONS);
const GENERATED = /(?:^|\/)(?:dist|\.yarn)\/|\.min\.\w+$|\.pb\.go$|_pb2\.py$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\//;
const TEST_MARK = /^test_|[._-](?:tests?|spec)$|(?<=[a-z])(?:Tests?|Spec)$|^tests?$/;
const FOLDERS_AND_EXTENSION = /^.*\/|\.[^./]*$/g;
const NAMED_BY_FOLDER = /^(?:index|main|mod|lib|__init__|)$/;

export function isCode(path: string): boolean {
  const extension = posix.extname(path).slice(1);
  return extensions.has(extension) && !isOthersWriting(path) && !GENERATED.test(path);
}

export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_MARK.test(path.replace(FOLDERS_AND_EXTENSION, ''));
}

/** What a source file and its tests have in common: `cart` for `cart/index.js` and for `test_cart.py`. */
export function subjectOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const bare = name.replace(TEST_MARK, '');
  const folder = dir.split('/').findLast((part) => part !== 'src' && !TEST_FOLDER.test(`${part}/`));
  return NAMED_BY_FOLDER.test(bare) ? folder || 'index' : bare;
}

/** One word that no text holds, by which the index finds the files of a subject. */
export function subjectKey(path: string): string {
  const subject = subjectOf(path).toLowerCase();
  // Unicode classes are slow to compile, and most names do without.
  return `zz${subject.replace(/[^ -~]/.test(subject) ? /[^\p{L}\p{N}]/gu : /[^a-z0-9]/g, '')}`;
}

/** A source file's test, or a test's source file. Of several, the one that shares the most folders. */
export function partnerOf(path: string, others: string[]): string | undefined {
  const folders = new Set(posix.dirname(path).split('/'));
  const nearness = (other: string) =>
    posix
      .dirname(other)
      .split('/')
      .filter((name) => folders.has(name)).length;
  const subject = subjectKey(path);
  return others
    .filter((other) => isTest(other) !== isTest(path) && subjectKey(other) === subject)
    .sort((a, b) => nearness(b) - nearness(a) || a.length - b.length)[0];
}
