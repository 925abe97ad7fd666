import type { CodeFile } from '../terms/read-terms';
import { rewrittenIn, Scope } from '../terms/scope';
import {
  argumentsOf,
  calleeOf,
  dotted,
  is,
  isLiteral,
  lastName,
  NOTHING,
  partsOf,
  type Term,
  term,
  textOf,
  valueAt,
} from '../terms/term';
import { isTruthy } from './claims';
import { isSkipMark, PLATFORM, parametersOf, rowsOf, statementsOf } from './idioms';
import { CONTEXT } from './matchers';

const MAX_STEPS = 20_000;
const MAX_TESTS_A_FILE = 5000;
const MAX_NESTING = 20;
const MODIFIERS = String.raw`(\.(only|skip|todo|concurrent|serial|sequential|failing|fails|(each|for|skipIf|runIf)\(\)))*$`;
const TEST_CALL = new RegExp(String.raw`^(\w+\.)?([xf]?it|x?test|specify|tape|ava)${MODIFIERS}`);
const SUITE_CALL = new RegExp(String.raw`^(\w+\.)?([xf]?describe|context|suite)${MODIFIERS}`);
const HOOK = /^(before(Each|All)?|setUp(Class)?|setup(_method|_function)?|SetupTest)$/;

interface Suite {
  scope: Scope;
  titles: string[];
  hooks: Term[];
  isSkipped: boolean;
  isForSomePlatforms: boolean;
  over?: Term;
}

/** A test whose body is read once the whole file is known, as a runner does. */
export interface Declared {
  definition: Term;
  title: string;
  line: number;
  suite: Suite;
  /** For its parameters, by position. Without them, parameters are rows or fixtures. */
  values?: Term[];
  isHelper?: boolean;
}

/** What a file declares: its tests, and its other functions. */
export interface Outline {
  file: CodeFile;
  scope: Scope;
  rewritten: Set<string>;
  tests: Declared[];
  others: Declared[];
  stepsLeft: number;
}

export function outlineOf(file: CodeFile): Outline {
  const scope = new Scope();
  const outline = {
    file,
    scope,
    rewritten: rewrittenIn(file.root),
    tests: [],
    others: [],
    stepsLeft: MAX_STEPS,
  };
  declareAll(
    file.root,
    { scope, titles: [], hooks: [], isSkipped: false, isForSomePlatforms: false },
    outline,
    0,
  );
  return outline;
}

function declareAll(body: Term, suite: Suite, outline: Outline, nesting: number): void {
  if (nesting > MAX_NESTING || --outline.stepsLeft < 0) return;
  const statements = statementsOf(body);
  // Rust keeps its source beside its tests, and source is no helper.
  const bindsFunctions =
    outline.file.language !== 'rust' || suite.titles.length > 0 || /(^|\/)tests\//.test(outline.file.path);
  for (const each of statements)
    if (is(each, 'function') && bindsFunctions) suite.scope.bind(term('name', each.name), each);
  for (const statement of statements) {
    if (outline.tests.length < MAX_TESTS_A_FILE) declare(statement, suite, outline, nesting + 1);
  }
}

function declare(statement: Term, suite: Suite, outline: Outline, nesting: number): void {
  const [first, second, third] = partsOf(statement);
  if (is(statement, 'function')) {
    declareFunction(statement, suite, outline);
  } else if (is(statement, 'class')) {
    declareAll(first, innerSuite(withMarks(suite, second.parts), statement.name), outline, nesting);
  } else if (is(statement, 'assign')) {
    declareName(first, second, suite, outline);
  } else if (is(statement, 'loop')) {
    declareRows([first, second, third], suite, outline, nesting);
  } else if (is(statement, 'call')) {
    declareCall(statement, suite, outline, nesting);
  } else {
    const inner = is(statement, 'if') ? withMarks(suite, [first]) : suite;
    for (const part of statement.parts) declareAll(part, inner, outline, nesting);
  }
}

function declareName(target: Term, written: Term, suite: Suite, outline: Outline): void {
  const isExports = dotted(target) === 'module.exports';
  const addHelper = (definition: Term, title: string) =>
    is(definition, 'function') &&
    outline.others.push({ definition, title, line: definition.line, suite, isHelper: true });
  addHelper(written, isExports ? 'exports' : target.name);
  for (const item of isExports && is(written, 'list') ? written.parts : []) {
    const [key, value] = is(item, 'pair') ? partsOf(item) : [item, item];
    addHelper(value, key.name);
  }
  suite.scope.assign(target, written, outline.rewritten);
  if (target.name === 'pytestmark') Object.assign(suite, withMarks(suite, [written]));
}

/** `marks` are decorators, or whatever else decides whether tests run. */
function withMarks(suite: Suite, marks: Term[]): Suite {
  const isForPlatform = (mark: Term) => PLATFORM.test(textOf(suite.scope.resolve(mark)));
  return {
    ...suite,
    isSkipped: suite.isSkipped || marks.some(isSkipMark),
    isForSomePlatforms: suite.isForSomePlatforms || marks.some(isForPlatform),
  };
}

function innerSuite(suite: Suite, title: string): Suite {
  return {
    ...suite,
    scope: new Scope(suite.scope),
    titles: [...suite.titles, title],
    hooks: [...suite.hooks],
  };
}

function declareRows(
  [target, written, body]: [Term, Term, Term],
  suite: Suite,
  outline: Outline,
  nesting: number,
) {
  const table = suite.scope.resolve(written);
  const rows = rowsOf(table);
  for (const row of rows ?? [undefined]) {
    const scope = new Scope(suite.scope);
    scope.bind(target, row);
    declareAll(body, { ...suite, scope, over: rows ? suite.over : table }, outline, nesting);
  }
}

function declareFunction(definition: Term, suite: Suite, outline: Outline): void {
  const { name: title, line } = definition;
  const [parameters, , { parts: marks }] = partsOf(definition);
  const names = marks.map((mark) => lastName(calleeOf(mark) || dotted(mark)));
  const isTest = {
    javascript: false,
    python: title.startsWith('test') && !names.includes('fixture'),
    go: /^(Test|Fuzz)/.test(title) && title !== 'TestMain',
    rust: names.some((name) => /^(\w+::)?(test|rstest)\b/.test(name)),
    java: names.some((name) => name.endsWith('Test')),
  }[outline.file.language];
  if (HOOK.test(title) || names.some((name) => /^Before/.test(name))) suite.hooks.push(definition);
  else if (!isTest) outline.others.push({ definition, title, line, suite, isHelper: true });
  if (!isTest) return;

  let suites = [withMarks(suite, marks)];
  for (const mark of marks) {
    const given = parametersOf(suite.scope.resolve(mark), parameters);
    if (!given) continue;
    suites = suites.slice(0, MAX_TESTS_A_FILE).flatMap((outer) =>
      (given.rows ?? [undefined]).map((row) => {
        const scope = new Scope(outer.scope);
        scope.bind(given.pattern, row);
        return { ...outer, scope, over: row ? outer.over : given.table };
      }),
    );
  }
  const values = outline.file.language === 'go' ? [CONTEXT] : undefined;
  for (const each of suites.slice(0, MAX_TESTS_A_FILE))
    outline.tests.push({ definition, title, line, suite: each, values });
}

function declareCall(call: Term, suite: Suite, outline: Outline, nesting: number): void {
  const name = calleeOf(call);
  const [callee] = partsOf(call);
  const callback = argumentsOf(call)
    .map((each) => (is(each, 'name') ? suite.scope.resolve(each) : each))
    .findLast((each) => is(each, 'function'));
  if (callback && (TEST_CALL.test(name) || SUITE_CALL.test(name))) {
    const title = titleOf(suite.scope.resolve(partsOf(call)[1]));
    for (const { own, values } of instancesOf(call, suite)) {
      if (TEST_CALL.test(name))
        outline.tests.push({ definition: callback, title, line: call.line, suite: own, values });
      else declareInside(callback, values, innerSuite(own, title), outline, nesting);
    }
  } else if (callback && HOOK.test(lastName(name))) {
    suite.hooks.push(callback);
  } else if (callback && name.endsWith('.forEach')) {
    const [parameters, body] = partsOf(callback);
    declareRows([partsOf(parameters)[0], partsOf(callee)[0], body], suite, outline, nesting);
  } else {
    declareShared(call, suite, outline, nesting);
  }
}

/** A function may declare tests, for each of its callers. */
function declareShared(call: Term, suite: Suite, outline: Outline, nesting: number): void {
  const [callee] = partsOf(call);
  const shared = is(callee, 'function') ? callee : suite.scope.resolve(callee);
  if (!is(shared, 'function')) return;
  const values = argumentsOf(call).map((each) => suite.scope.resolve(each));
  declareInside(shared, values, { ...suite, scope: new Scope(suite.scope) }, outline, nesting);
}

/** What a call such as `test` or `describe.each` gives its callback, once for each row. */
function instancesOf(call: Term, suite: Suite): { own: Suite; values: Term[] }[] {
  const name = calleeOf(call);
  const [callee] = partsOf(call);
  const options = argumentsOf(call).find((each) => is(each, 'list'));
  const skip = valueAt(options?.parts ?? [], 'skip', 'todo') ?? NOTHING;
  const isSkipped = /^x|\.(skip|todo|failing|fails)\b/.test(name) || (isLiteral(skip) && isTruthy(skip));
  const isTable = /\.(each|for)\(\)$/.test(name);
  const own = withMarks(
    { ...suite, isSkipped: suite.isSkipped || isSkipped },
    isTable ? [skip] : [skip, callee],
  );
  if (!isTable) return [{ own, values: [CONTEXT] }];
  const table = suite.scope.resolve(partsOf(callee)[1]);
  const isSpread = (row: Term) => is(row, 'list') && !is(partsOf(row)[0], 'pair') && name.endsWith('.each()');
  const rows = rowsOf(table)?.map((row) => ({ own, values: isSpread(row) ? row.parts : [row] }));
  return rows ?? [{ own: { ...own, over: table }, values: [] }];
}

function declareInside(
  definition: Term,
  values: Term[],
  suite: Suite,
  outline: Outline,
  nesting: number,
): void {
  const [parameters, body] = partsOf(definition);
  for (const [index, parameter] of parameters.parts.entries()) suite.scope.bind(parameter, values[index]);
  declareAll(body, suite, outline, nesting);
}

/** What is not known of a title is `%s`, as runners write it. */
function titleOf(title: Term): string {
  if (isLiteral(title)) return title.name;
  return is(title, 'other', 'template') || is(title, 'operator', '+')
    ? title.parts.map(titleOf).join('')
    : '%s';
}
