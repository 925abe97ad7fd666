import type { SyntaxNode } from '../../../base/syntax/parse';

// How JavaScript and Python name, import and assign, as far as shared state needs it.

export const FUNCTION =
  /^(arrow_function|function(_expression|_declaration|_definition)?|method_definition|lambda)$/;
export const MEMBER = /^(member_expression|subscript_expression|attribute|subscript)$/;
export const CALL = /^(call_expression|call)$/;
export const WRAPPER =
  /^(await|await_expression|parenthesized_expression|as_expression|non_null_expression)$/;
export const ASSIGNMENTS = [
  ...['assignment_expression', 'augmented_assignment_expression', 'update_expression', 'unary_expression'],
  ...['assignment', 'augmented_assignment', 'delete_statement'],
];
const IMPORTS = ['import_statement', 'import_from_statement'];
const NAMES = /[\w$]+|(?<=import )\*(?! as)/g;

export const calleeOf = (call: SyntaxNode) => call.childForFieldName('function')?.text ?? '';

/** The names and members that an assignment writes to. */
export function targetsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'unary_expression' && !node.text.startsWith('delete')) return [];
  const target = node.childForFieldName('left') ?? node.firstNamedChild;
  const targets = target && /pattern|_list$/.test(target.type) ? target.namedChildren : [target];
  return targets.flatMap((each) => each ?? []);
}

/** What a chain of members and calls starts from: a name, or a `require`. */
export function rootOf(start: SyntaxNode | null): SyntaxNode | null {
  let node = start;
  while (node && !requiredBy(node) && [MEMBER, CALL, WRAPPER].some((kind) => kind.test(node?.type ?? ''))) {
    node = node.firstNamedChild;
  }
  return node;
}

function requiredBy(node: SyntaxNode): string | undefined {
  if (
    !CALL.test(node.type) ||
    !/^(require|import|__import__|(importlib\.)?import_module)$/.test(calleeOf(node))
  )
    return undefined;
  return node.childForFieldName('arguments')?.firstNamedChild?.text.slice(1, -1) ?? '';
}

export function importOf(node: SyntaxNode | null, imported: Map<string, string>): string | undefined {
  const root = rootOf(node);
  return root ? (requiredBy(root) ?? imported.get(root.text) ?? wildcardFor(root, imported)) : undefined;
}

/** After `from rates import *`, a name that the file does not declare may be from there. */
function wildcardFor(name: SyntaxNode, imported: Map<string, string>): string | undefined {
  return /^(self|cls|print|open)$/.test(name.text) ? undefined : imported.get('*');
}

/** By name, the module that it comes from. A name for a part of an import counts, and one for a call's result does not. */
export function importedNames(root: SyntaxNode): Map<string, string> {
  const imported = new Map<string, string>();
  for (const node of root.descendantsOfType([...IMPORTS, 'variable_declarator', 'assignment'])) {
    const bindings = IMPORTS.includes(node.type) ? importsIn(node) : aliasesIn(node, imported);
    for (const [names, module] of bindings) {
      for (const name of names?.text.match(NAMES) ?? []) imported.set(name, module);
    }
  }
  return imported;
}

type Binding = [names: SyntaxNode | null, module: string];

function importsIn(node: SyntaxNode): Binding[] {
  const python = node.childForFieldName('module_name');
  if (python) return [[node, python.text]];
  const source = node.childForFieldName('source');
  if (source) return [[node.firstNamedChild, source.text.slice(1, -1)]];
  return node.namedChildren.map((name) => [name, name.text.split(' ')[0] ?? '']);
}

function aliasesIn(node: SyntaxNode, imported: Map<string, string>): Binding[] {
  let value = node.childForFieldName('value') ?? node.childForFieldName('right');
  while (value && (MEMBER.test(value.type) || WRAPPER.test(value.type))) value = value.firstNamedChild;
  const module = value ? (requiredBy(value) ?? imported.get(value.text)) : undefined;
  const names = node.childForFieldName('name') ?? node.childForFieldName('left');
  return module === undefined || MEMBER.test(names?.type ?? '') ? [] : [[names, module]];
}
