import type { CodeFile } from '../terms/read-terms';
import { Scope } from '../terms/scope';
import { is, moduleName, NOTHING, partsOf, type Term, valueAt, within } from '../terms/term';
import { claim } from './claims';
import { enter, followBody } from './follow';
import { choosesPlatform, mockedBy, takesSomeRows } from './idioms';
import { type Declared, type Outline, outlineOf } from './outline';
import type { Place, Reading } from './place';
import type { Test } from './test';

const MAX_STEPS_A_FILE = 200_000;

/** The tests of some files, each with what it asserts. A helper in one of the files counts for its callers in all. */
export function findTests(files: CodeFile[]): Test[] {
  const outlines = files.map(outlineOf);
  const helpers: Reading['helpers'] = new Map();
  for (const { file, scope, others } of outlines) {
    for (const { definition, title } of file.language === 'rust' ? [] : others) {
      helpers.set(title === 'exports' ? moduleName(file.path) : title, { definition, scope });
    }
  }
  const called = new Set<Term>();
  const read = ({ file, rewritten }: Outline, declared: Declared[]) => {
    const reading = { language: file.language, helpers, called, stepsLeft: MAX_STEPS_A_FILE };
    return declared.map((each) => readTest(file.path, each, { reading, rewritten }));
  };
  const tests = outlines.flatMap((outline) => read(outline, outline.tests));
  const uncalled = outlines.flatMap((outline) => {
    const others = outline.others.filter(({ definition }) => !called.has(definition));
    return outline.file.language === 'rust' ? [] : read(outline, others);
  });
  return [...tests, ...uncalled];
}

function readTest(path: string, declared: Declared, shared: Pick<Place, 'reading' | 'rewritten'>): Test {
  const { definition, title, line, suite, values, isHelper = false } = declared;
  const [parameters, body, { parts: marks }] = partsOf(definition);
  const test: Test = {
    path,
    line,
    title,
    suites: suite.titles,
    assertions: [],
    steps: [],
    mentions: new Set(),
    assertionsBefore: new Map(),
    mocked: new Set(marks.flatMap(mockedBy)),
    isSkipped: suite.isSkipped,
    isForSomePlatforms: suite.isForSomePlatforms || choosesPlatform(body),
    isHelper,
  };
  const { over } = suite;
  const isConditional = over && takesSomeRows(over);
  const place = { ...shared, test, scope: new Scope(suite.scope), depth: 0, over, isConditional };
  for (const hook of isHelper ? [] : suite.hooks) followBody(partsOf(hook)[1], place);
  if (values || isHelper) {
    enter(definition, values ?? [], place);
  } else {
    for (const parameter of parameters.parts) useFixture(parameter, place);
    followBody(body, place);
  }
  if (marks.some((mark) => /^should_panic/.test(mark.name) || valueAt(mark.parts, 'expected'))) {
    test.assertions.push({ ...claim('loose', 'throws', place.scope.resolve(body)), line, steps: [] });
  }
  for (const name of ownCopies(test, body, suite.scope)) test.mocked.add(name);
  return test;
}

/** The functions that a test uses and its own file defines, unless they wrap something of the same name. */
function ownCopies({ mentions }: Test, body: Term, scope: Scope): string[] {
  const inner = new Set(within(body).flatMap((each) => (is(each, 'function') ? each.name : [])));
  const isOwn = (name: string) => inner.has(name) || is(scope.get(name) ?? NOTHING, 'function');
  return [...mentions].filter((name) => isOwn(name) && !mentions.has(`.${name}`));
}

/** In pytest, a parameter stands for what the function of its name gives. */
function useFixture(parameter: Term, place: Place): void {
  const fixture = place.scope.get(parameter.name);
  if (!fixture || !is(fixture, 'function') || place.reading.language !== 'python') return;
  const scope = enter(fixture, [], place);
  const giving = within(partsOf(fixture)[1], (inner) => !is(inner, 'function')).find(
    (each) => is(each, 'exit', 'return') || is(each, 'other', 'yield'),
  );
  place.scope.bind(parameter, giving && scope.resolve(partsOf(giving)[0]));
}
