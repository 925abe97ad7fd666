import type { Context } from '../../../base/call/context';
import { grammarOf } from '../../../base/syntax/grammars';
import { filesMatching } from '../../../base/system/git/grep';
import type { Change } from '../change';
import { functionsIn, resultsOf } from '../terms/functions';
import type { CodeFile } from '../terms/read-terms';
import { calleeOf, callsWithin, is, moduleName, partsOf, type Term, within } from '../terms/term';
import { findTests } from '../tests/find-tests';
import type { Test } from '../tests/test';
import type { Sides } from './weakness';

const MAX_SEARCHES = 10;
const NAMED_AS_HELPER = /(^|[/._-])(support|helpers?|testing|assert(ion)?s?|expect|matchers?)[/._-]/i;

/**
 * The assertion helpers among the changed files that are taken for source, on each side. The overlay keeps the
 * change's version of these, so only reading shows that one checks less.
 */
export async function sharedHelpers(
  context: Context,
  { base, conventions }: Change,
  { before, after }: Sides,
): Promise<Record<keyof Sides, Test[]>> {
  const paths: string[] = [];
  for (const { path } of before.source.filter(holdsAssertionHelper).slice(0, MAX_SEARCHES)) {
    const name = moduleName(path).replace(/[^\w-]/g, '.');
    const patterns = [`/${name}(\\.[a-z]+)?["']`, `(import|from) ([^"'/]*[ .])?${name}([ .,;]|$)`];
    const found = await filesMatching(context, base, { patterns, areRegexes: true });
    const users = found.filter((user) => user !== path && grammarOf(user));
    const isForTests = (user: string) => conventions.isTest(user) || conventions.isHarness(user);
    if (users.length > 0 && users.every(isForTests)) paths.push(path);
  }
  const helpersIn = (files: CodeFile[]) => findTests(files.filter(({ path }) => paths.includes(path)));
  return { before: helpersIn(before.source), after: helpersIn(after.source) };
}

/** Source asserts things too, but it seldom has a function that only compares a value with the one it is given. */
export function holdsAssertionHelper(file: CodeFile): boolean {
  const isNamedSo = NAMED_AS_HELPER.test(file.path);
  const asserts = (code: Term) => callsWithin(code).some((call) => /assert|expect/i.test(calleeOf(call)));
  if (file.isBroken || file.language === 'rust' || !(isNamedSo || asserts(file.root))) return false;
  const functions = functionsIn([file]);
  return findTests([file]).some(({ line, assertions }) => {
    const definition = functions.find((each) => each.definition.line === line)?.definition;
    const sure = assertions.filter(({ isGuess, relation }) => !isGuess && relation !== 'fails');
    if (!definition || sure.length === 0) return false;
    const givesNothing = resultsOf(definition).every(asserts);
    if (isNamedSo) return givesNothing || asserts(definition);
    const parameters = within(partsOf(definition)[0]).map(({ name }) => name);
    const comparesWithGiven = sure.some(
      ({ grade, expected }) =>
        grade === 'exact' && is(expected, 'name') && parameters.includes(expected.name),
    );
    return givesNothing && asserts(definition) && comparesWithGiven;
  });
}
