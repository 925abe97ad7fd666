import { readSyntax, type SyntaxNode } from '../../../base/syntax/parse';
import type { FileText } from '../../../base/system/git/changed-texts';
import { ASSIGNMENTS, CALL, calleeOf, FUNCTION, importedNames, MEMBER, rootOf, targetsOf } from './bindings';

const MUTATOR =
  /\.(push|pop|shift|unshift|splice|set|add|delete|clear|append|extend|insert|remove|update|setdefault|discard)$/;
const WRITES_TO_ARGUMENT = /^(Object\.(assign|define\w+)|Reflect\.(set|de)\w*|setattr|delattr)$/;
const MEMOIZER = /(^|[._])(cache|cached|memo|memoi[sz]ed?|once)$/;
const CONTAINER = /^(object|array|dictionary|list|set|new_expression)$/;
const DECLARATIONS = ['variable_declarator', 'assignment', 'for_statement', 'for_in_statement', 'as_pattern'];

/**
 * Whether a JavaScript or Python module may remember one call in the next. Then any test that calls it may change
 * what a later test file sees. This errs towards yes, which costs only time.
 */
export async function keepsState(file: FileText): Promise<boolean> {
  const keeps = await readSyntax(file, (root) => {
    if (root.hasError || root.descendantsOfType('global_statement').length > 0) return true;
    const madeAtLoad = namesCalledAtLoad(root);
    if ([...madeAtLoad].some((name) => MEMOIZER.test(name))) return true;
    return handsOutContainer(root) || writtenIn(root).some((name) => outlivesCall(name, madeAtLoad));
  });
  return keeps ?? true;
}

function writtenIn(root: SyntaxNode): SyntaxNode[] {
  const imported = importedNames(root);
  const alteredBy = (call: SyntaxNode) => {
    if (WRITES_TO_ARGUMENT.test(calleeOf(call))) return call.childForFieldName('arguments')?.firstNamedChild;
    // `sum.add(1, 2)` of another module is a function, and no change to a set.
    const isPlainUse = imported.has(rootOf(call)?.text ?? '') && call.parent?.type !== 'expression_statement';
    return MUTATOR.test(calleeOf(call)) && !isPlainUse ? call : undefined;
  };
  const written = [
    ...root.descendantsOfType(ASSIGNMENTS).flatMap(targetsOf),
    ...root.descendantsOfType(['call', 'call_expression']).flatMap((call) => alteredBy(call) ?? []),
  ];
  return written.flatMap((each) => rootOf(each) ?? []).filter(({ type }) => /^(identifier|this)$/.test(type));
}

function outlivesCall(name: SyntaxNode, madeAtLoad: Set<string>): boolean {
  const [innermost, ...outer] = functionsAround(name);
  if (!innermost || runsAtLoad(innermost, madeAtLoad)) return false;
  if (/^(this|self)$/.test(name.text)) return isOfSingleObject(innermost, madeAtLoad);
  if (name.text === 'cls') return true;
  const scope = [innermost, ...outer].find((each) => declares(each, name.text));
  return !scope || runsAtLoad(scope, madeAtLoad);
}

function functionsAround(start: SyntaxNode): SyntaxNode[] {
  const functions: SyntaxNode[] = [];
  for (let node = start.parent; node; node = node.parent) if (FUNCTION.test(node.type)) functions.push(node);
  return functions;
}

const isAtTop = (node: SyntaxNode) => functionsAround(node).length === 0;
const nameOf = (node: SyntaxNode | null) => node?.childForFieldName('name')?.text ?? '';

/** A wrapper around the whole module, or a factory that the module itself calls. */
function runsAtLoad(scope: SyntaxNode, madeAtLoad: Set<string>): boolean {
  const isWrapper = /^(parenthesized_expression|arguments)$/.test(scope.parent?.type ?? '');
  return isAtTop(scope) && (isWrapper || madeAtLoad.has(nameOf(scope) || nameOf(scope.parent)));
}

function namesCalledAtLoad(root: SyntaxNode): Set<string> {
  const calls = root
    .descendantsOfType(['call', 'call_expression', 'new_expression', 'decorator'])
    .filter(isAtTop);
  return new Set(calls.map((call) => call.firstNamedChild?.text ?? '').filter(Boolean));
}

/** Whether a method belongs to something that there is one of: a class, an object literal, or an instance made at load. */
function isOfSingleObject(method: SyntaxNode, madeAtLoad: Set<string>): boolean {
  if (/^(constructor|__init__)$/.test(nameOf(method))) return false;
  if (method.text.startsWith('static ')) return true;
  for (let node = method.parent; node; node = node.parent) {
    if (/^class(_declaration|_definition)?$/.test(node.type)) return madeAtLoad.has(nameOf(node));
    if (node.type === 'object') return isAtTop(node) && !node.parent?.text.includes('.prototype = ');
  }
  return false;
}

function declares(scope: SyntaxNode, name: string): boolean {
  const parameters = scope.childForFieldName('parameters') ?? scope.childForFieldName('parameter');
  const declared = scope
    .descendantsOfType(DECLARATIONS)
    .map(
      (node) =>
        node.childForFieldName('name') ?? node.childForFieldName('left') ?? node.childForFieldName('alias'),
    )
    .filter((node) => node && !MEMBER.test(node.type) && !CALL.test(node.type));
  return [parameters, ...declared].some((node) => node?.text.match(/[\w$]+/g)?.includes(name));
}

/** A caller that is given the module's own table can alter it. */
function handsOutContainer(root: SyntaxNode): boolean {
  const containers = root
    .descendantsOfType(['variable_declarator', 'assignment'])
    .filter((node) => CONTAINER.test(node.lastNamedChild?.type ?? '') && isAtTop(node))
    .map((node) => node.firstNamedChild?.text);
  const results = root.descendantsOfType(['return_statement', 'arrow_function', 'lambda']);
  return results.some(
    ({ lastNamedChild: value }) => value?.type === 'identifier' && containers.includes(value.text),
  );
}
