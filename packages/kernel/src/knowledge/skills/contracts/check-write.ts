import type { Contract, ContractViolation, Obligation } from '@gov/protocol';
import { matcher } from '../../../base/system/files/globs';

const HASH_COMMENTS = /\.(py|rb|pl|pm|sh|bash|zsh)$/;
/** `eval(` is not `model.eval(`. Any other name may be a method, as `unwrap(` is. */
const GLOBAL_NAME =
  /^([a-z]+|(eval|exec|print|alert|confirm|prompt|panic|require|fetch|open|input|exit|compile|type|assert|escape|die|init|new|recover)\()$/;
/** What must stand just before the text. A comment that only mentions `@ts-ignore` silences nothing. */
const OPENINGS: Partial<Record<Obligation['match'], string>> = {
  import: /(?<=\b(?:from|import|require|use)[ (]{0,3}['"]?|^\s{1,9}")/.source,
  comment: /(?<=(?:\/\/|#|\*|--)[ \t]{0,9})/.source,
};
const MAX_OCCURRENCES = 20_000;
const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|`[^`]{0,2000}`/.source;
const SLASH_SYNTAX = new RegExp(`${STRING}|(?<!:)//.*|/\\*[^]*?(?:\\*/|$)`, 'g');
const HASH_SYNTAX = new RegExp(`"""[^]*?(?:"""|$)|${STRING}|(?<!\\S)#.*`, 'g');

/**
 * The bans that `content` breaks, at `path` from the project's root. Give the text that it replaces as `before`,
 * and lines that were already there are let be.
 */
export async function checkWrite(
  contract: Contract,
  path: string,
  content: string,
  before = '',
): Promise<ContractViolation[]> {
  const hits = await findBanned(contract, path, content);
  return hits.length === 0 ? [] : withoutMoved(hits, await findBanned(contract, path, before));
}

export interface Hit extends ContractViolation {
  /** The ban and the line's text, by which a moved line is known. */
  key: string;
}

export async function findBanned(
  { obligations }: Pick<Contract, 'obligations'>,
  path: string,
  content: string,
): Promise<Hit[]> {
  // Nearly every write ends here, with no parser loaded.
  const suspects = obligations
    .filter(({ kind, text, files }) => kind === 'forbid' && content.includes(text) && matcher(files)(path))
    .map((ban) => ({ ban, offsets: offsetsOf(ban, content) }))
    .filter(({ offsets }) => offsets.length > 0);
  if (suspects.length === 0) return [];
  const parsed = await usesInTree(suspects, { path, text: content });
  const lines = content.split('\n');
  const hits = suspects.flatMap(({ ban, offsets }, index) => {
    const code = searchable(ban, path, content);
    const uses = offsets.filter((offset, at) => parsed?.[index]?.[at] ?? isUseInText(ban, code, offset));
    return linesAt(content, uses).map((line) => {
      const key = `${ban.text}\n${lines[line - 1]?.trim()}`;
      return { path, line, text: ban.text, reason: ban.reason, key };
    });
  });
  return hits.sort((a, b) => a.line - b.line);
}

async function usesInTree(
  suspects: { ban: Obligation; offsets: number[] }[],
  file: { path: string; text: string },
) {
  if (suspects.every(({ ban }) => ban.match === 'text')) return undefined;
  const [{ readSyntax }, { isUse }] = await Promise.all([
    import('../../../base/syntax/parse'),
    import('./uses'),
  ]);
  return readSyntax(file, (root) =>
    suspects.map(({ ban, offsets }) =>
      offsets.map((offset) => ban.match === 'text' || isUse(root, ban, offset)),
    ),
  );
}

/** The distinct lines of offsets that are in order. */
function linesAt(content: string, offsets: number[]): number[] {
  const lines = new Set<number>();
  let [line, end] = [1, content.indexOf('\n')];
  for (const offset of offsets) {
    for (; end !== -1 && end < offset; end = content.indexOf('\n', end + 1)) line++;
    lines.add(line);
  }
  return [...lines];
}

/** Each earlier hit excuses one equal later hit. */
export function withoutMoved(later: Hit[], earlier: Hit[]): ContractViolation[] {
  const excuses = new Map<string, number>();
  for (const { key } of earlier) excuses.set(key, (excuses.get(key) ?? 0) + 1);
  return later.flatMap(({ key, ...violation }) => {
    const left = excuses.get(key) ?? 0;
    excuses.set(key, left - 1);
    return left > 0 ? [] : [violation];
  });
}

/** A rough test, for a scrap of code in any language. */
export function standsIn(ban: Obligation, code: string): boolean {
  const searched = searchable(ban, '', code);
  return offsetsOf(ban, code).some((offset) => searched.startsWith(ban.text, offset));
}

/** Where the text stands as a whole name. */
function offsetsOf({ text, match }: Obligation, content: string): number[] {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const isGlobal = match === 'code' && GLOBAL_NAME.test(text);
  const notMember = isGlobal ? '(?<!(?<!\\b(?:window|globalThis))\\.|-|->)' : '';
  const before = OPENINGS[match] ?? notMember;
  const [start, end] = [/^\w/.test(text) ? '(?<![\\w$])' : '', /\w$/.test(text) ? '(?![\\w$])' : ''];
  const pattern = new RegExp(`${before}${start}${literal}${end}${match === 'import' ? '(?!-)' : ''}`, 'gm');
  return [...content.matchAll(pattern)].slice(0, MAX_OCCURRENCES).map(({ index }) => index);
}

/** For a language with no grammar, and for code that does not parse. */
function isUseInText({ text, match }: Obligation, code: string, offset: number): boolean {
  if (!code.startsWith(text, offset)) return false;
  const [before, after] = [
    code.slice(Math.max(0, offset - 12), offset),
    code.substr(offset + text.length, 3),
  ];
  if (match === 'type') return /([:<|,=]\s*|\bas )$/.test(before) && !/^([(.]| \w)/.test(after);
  if (match === 'import') return !/^\s*"$/.test(before.slice(before.lastIndexOf('\n') + 1));
  return match === 'text' || text !== 'var' || /^\s+[\w$[{(]/.test(after);
}

/** Blanks comments, since a mention is no use, and strings where the ban is on a name. Lines keep their numbers. */
function searchable({ text, match }: Obligation, path: string, content: string): string {
  if (match === 'text' || match === 'comment') return content;
  const keepsStrings = match === 'import' || /['"]/.test(text) || (match === 'code' && /[ !<]/.test(text));
  return content.replace(HASH_COMMENTS.test(path) ? HASH_SYNTAX : SLASH_SYNTAX, (piece) => {
    const isString = /^['"`]/.test(piece);
    const holdsCode = piece.startsWith('`') && piece.includes('${');
    return isString && (keepsStrings || holdsCode) ? piece : piece.replace(/[^\n]/g, ' ');
  });
}
