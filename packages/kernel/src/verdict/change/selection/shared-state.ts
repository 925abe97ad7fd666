import { readSyntax, type SyntaxNode } from '../../../base/syntax/parse';
import type { FileText } from '../../../base/system/git/changed-texts';
import {
  ASSIGNMENTS,
  CALL,
  calleeOf,
  FUNCTION,
  importedNames,
  importOf,
  MEMBER,
  rootOf,
  targetsOf,
  WRAPPER,
} from './bindings';

const AMBIENT =
  /^(global|globalThis|window|process|require|Object|Array|String|Number|Math|Date|JSON|Promise)$/;
const ALTERS_ANYTHING =
  /^(Object\.(assign|define\w+|setPrototypeOf)|Reflect\.(set|de)\w*|setattr|delattr|exec|eval|(process|os)\.(chdir|putenv)|os\.environ\.\w+|sys\.(path|modules)\.\w+|(\w+\.)?(reload|seed|useFakeTimers)|(sinon|chai|mock)\.(stub|replace|use|should|method)|.*\bpatch\b.*\.start)$/s;
const SETTER =
  /(^|\.)_?(set|reset|configure|register|enable|disable|use|install|patch|override|clear)([A-Z_]\w*)?$/;
/** Mocha runs these for every file, unless they stand inside a suite. */
const HOOK = /^(before|after)(Each)?$/;
const TEST_OR_HOOK = /^(it|test|specify|(before|after)(Each)?)(\.\w+)?$/;
const PYTHON_TEST = /^(test|set_?up|tear_?down)/i;
const SHARED_FIXTURE = /\bscope\s*=\s*['"](session|package)/;
const EXPECTS_ERROR =
  /^(with\b[^\n]*(raises|Raises|warns|Warns)|(assert\.\w*(throws|rejects|Throw)|expect)\()/;

/** Whether an import names the project's own source, and no library or test helper. */
export type IsSource = (specifier: string) => boolean;

/**
 * The tests and hooks of a JavaScript or Python file that may change what another file sees in the same process. It
 * is the whole text if such code stands outside them, where any edit may bring it into play. This errs towards too
 * much, which costs only time. A call whose result is used counts only if it is named as a setter is.
 */
export async function codeThatLeavesState(file: FileText, isSource: IsSource): Promise<string> {
  const found = await readSyntax(file, (root) => {
    if (root.hasError || SHARED_FIXTURE.test(file.text)) return undefined;
    const tests = stateChangesIn(root, isSource).map(testAround);
    return tests.includes(undefined) ? undefined : tests.join('\n');
  });
  return found ?? file.text;
}

function stateChangesIn(root: SyntaxNode, isSource: IsSource): SyntaxNode[] {
  const imported = importedNames(root);
  // A plain name is the file's own.
  const isShared = (node: SyntaxNode) =>
    MEMBER.test(node.type) &&
    (importOf(node, imported) !== undefined || AMBIENT.test(rootOf(node)?.text ?? ''));
  const isOwnCode = (node: SyntaxNode) => isSource(importOf(node, imported) ?? '');
  const alters = (call: SyntaxNode) =>
    ALTERS_ANYTHING.test(calleeOf(call)) || (SETTER.test(calleeOf(call)) && isOwnCode(call));
  return [
    ...root.descendantsOfType(ASSIGNMENTS).filter((node) => targetsOf(node).some(isShared)),
    ...root.descendantsOfType('expression_statement').filter((node) => actsOnState(node, isOwnCode)),
    ...root.descendantsOfType(['call', 'call_expression']).filter(alters),
    ...root.descendantsOfType('import_statement').filter(({ text }) => /^import\s*['"]/.test(text)),
  ];
}

function testAround(start: SyntaxNode): string | undefined {
  for (let node = start.parent; node; node = node.parent) {
    if (CALL.test(node.type) && TEST_OR_HOOK.test(calleeOf(node))) return node.text;
    if (node.type === 'function_definition' && PYTHON_TEST.test(node.childForFieldName('name')?.text ?? ''))
      return node.parent?.type === 'decorated_definition' ? node.parent.text : node.text;
  }
  return undefined;
}

/** A call whose result is dropped is made for its effect. */
function actsOnState(statement: SyntaxNode, isOwnCode: (node: SyntaxNode) => boolean): boolean {
  let call = statement.firstNamedChild;
  while (call && WRAPPER.test(call.type)) call = call.firstNamedChild;
  if (!call || !CALL.test(call.type)) return false;
  const around: SyntaxNode[] = [];
  for (let node = statement.parent; node?.parent; node = node.parent) around.push(node);
  const isAtTop = !around.some(({ type }) => FUNCTION.test(type));
  if (isAtTop && (calleeOf(call) === 'require' || HOOK.test(calleeOf(call)))) return true;
  const isAssertion = /\.(should|expect)\b/.test(calleeOf(call));
  return isOwnCode(call) && !isAssertion && !around.some(({ text }) => EXPECTS_ERROR.test(text));
}
