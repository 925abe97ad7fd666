import type { CodeFile } from './read-terms';
import { is, partsOf, type Term, within } from './term';

export interface SourceFunction {
  path: string;
  name: string;
  definition: Term;
  /** Of its file. */
  root: Term;
}

/** Rust keeps its tests among its source. */
function isInlineTest({ kind, parts }: Term): boolean {
  const marks = kind === 'class' ? parts[1] : kind === 'function' ? parts[2] : undefined;
  return marks?.parts.some(({ name }) => /^(cfg\((all\()?test\b|(\w+::)?test\b)/.test(name)) ?? false;
}

/** Every term of a source file, less its inline tests. */
export function sourceTerms({ root, language }: CodeFile): Term[] {
  if (language !== 'rust') return within(root);
  return within(root, (inner) => !isInlineTest(inner)).filter((each) => !isInlineTest(each));
}

/** The functions and methods that have a name. */
export function functionsIn(files: CodeFile[]): SourceFunction[] {
  return files.flatMap((file) =>
    sourceTerms(file)
      .filter((each) => is(each, 'function') && each.name !== '')
      .map((definition) => ({ path: file.path, name: definition.name, definition, root: file.root })),
  );
}

/** What a function returns. A variable that is assigned once, and not used otherwise, gives way to its value. */
export function resultsOf(definition: Term): Term[] {
  const own = within(partsOf(definition)[1], (inner) => !is(inner, 'function'));
  return own
    .filter((each) => is(each, 'exit', 'return') || is(each, 'other', 'yield', 'yield_expression'))
    .flatMap(({ parts }) => parts.slice(0, 1))
    .map((result) => {
      const uses = is(result, 'name') ? own.filter((each) => is(each, 'name', result.name)) : [];
      const assignment = own.find((each) => is(each, 'assign', '=') && uses.includes(partsOf(each)[0]));
      return assignment && uses.length === 2 ? partsOf(assignment)[1] : result;
    });
}
