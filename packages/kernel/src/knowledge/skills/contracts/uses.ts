import type { Obligation } from '@gov/protocol';
import type { SyntaxNode } from '../../../base/syntax/parse';

const PROSE = /comment$|^(string_(fragment|content)|\w+_string_literal_content|jsx_text|regex_pattern)$/;
const IMPORT = /^(import_\w+|export_statement|use_declaration|extern_crate_declaration)$/;
const DEFINITION =
  /^(function|method|class|field)_\w+$|^(property_signature|variable_declarator|keyword_argument)$/;
const KEYED = /^(pair|pair_pattern|public_field_definition|enum_assignment)$/;
const RUST_TEST = /^#\[(cfg\((all\()?test\b|(\w+::)*test\b)/;
const MAX_DEPTH = 500;

/**
 * Whether the ban's text at this offset is a use of what it bans. Undefined where the code is too broken to
 * tell, as a patch's added lines often are.
 */
export function isUse(root: SyntaxNode, ban: Obligation, offset: number): boolean | undefined {
  const leaf = root.descendantForIndex(offset, offset + 1);
  if (!leaf) return undefined;
  const chain = ancestry(leaf);
  if (chain.some(({ type }) => type.endsWith('comment'))) return ban.match === 'comment';
  if (chain.some(({ isError }) => isError)) return undefined;
  if (ban.match === 'comment') return false;
  if (ban.files.some((glob) => glob.startsWith('!')) && chain.some(isRustTest)) return false;
  if (ban.match === 'import') return chain.slice(0, 6).some(isImport);
  if (PROSE.test(leaf.type)) return false;
  if (ban.match === 'type')
    return chain.slice(0, 2).some(({ type }) => /^(predefined_type|type_identifier)$/.test(type));
  // TypeScript has no other way to declare a global.
  if (ban.text === 'var' && chain.some(({ type }) => type === 'ambient_declaration')) return false;
  return !(/^\w+\(?$/.test(ban.text) && isBeingNamed(leaf));
}

function ancestry(leaf: SyntaxNode): SyntaxNode[] {
  const chain = [leaf];
  for (let node = leaf.parent; node && chain.length < MAX_DEPTH; node = node.parent) chain.push(node);
  return chain;
}

function isImport(node: SyntaxNode): boolean {
  if (node.type === 'call_expression') return /^(require|import)$/.test(node.firstChild?.text ?? '');
  return IMPORT.test(node.type) && !node.childForFieldName('declaration');
}

/** A key, an attribute or a definition of the project's own only shares the name. */
function isBeingNamed(leaf: SyntaxNode): boolean {
  const { parent } = leaf;
  if (!parent || !/^[a-z_]+$/.test(leaf.text)) return false;
  const isField = (field: string) => parent.childForFieldName(field)?.id === leaf.id;
  if (KEYED.test(parent.type)) return isField('key') || isField('name');
  return DEFINITION.test(parent.type) && parent.type !== 'method_invocation' && isField('name');
}

/** Rust keeps tests beside the code, under attributes that stand before the item. */
function isRustTest(node: SyntaxNode): boolean {
  for (let before = node.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (before.type !== 'attribute_item' && !before.type.endsWith('comment')) return false;
    if (RUST_TEST.test(before.text)) return true;
  }
  return false;
}
