import { posixFormOf, type Word } from './powershell-cmdlets';

/** A pipeline that is being read. A bracket opens another. */
interface Statement {
  stages: string[];
  words: Word[];
  redirections: string[];
  /** The operator that waits for the next word: a redirection, the comma of a list, or `&`, which calls it. */
  operator?: string;
}

const QUOTED = String.raw`@'\r?\n.*?(?:\n'@|$)|@"\r?\n.*?(?:\n"@|$)|'(?:[^']|'')*'?|"(?:[^"\`]|""|\`.)*"?`;
const PIECE = new RegExp(String.raw`${QUOTED}|\`.`, 'gs');
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t\r]+|\`\r?\n|<#.*?(?:#>|$)|#[^\n]*|[\d*]>&\d)`,
    String.raw`(?<end>&&|\|\||[;\n])`,
    String.raw`(?<pipe>\|\s*)`,
    '(?<open>[$@]?\\(|@?\\{)',
    '(?<close>[)}])',
    String.raw`(?<operator>[\d*]?>>?|[,&])`,
    String.raw`(?<word>(?:${QUOTED}|\`[^\r\n]|\$\{[\w:]+\}|[^\s;|&(){},>'"\`])+)`,
  ].join('|'),
  'gs',
);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
/** Stands for the value of a bracket, which only running the script would tell. */
const UNKNOWN = '$_';

/** A Bash script that starts the same programs and changes the same files. It is for reading, and cannot be run. */
export function powerShellAsBash(script: string): string {
  const lines: string[] = [];
  const outer: Statement[] = [];
  let statement = newStatement();
  const finish = () => {
    endStage(statement);
    if (statement.stages.length > 0) lines.push(statement.stages.splice(0).join(' | '));
  };
  for (const { groups: token = {} } of script.matchAll(TOKEN)) {
    if (token.word) addWord(statement, token.word);
    else if (token.operator) statement.operator = token.operator;
    else if (token.pipe) endStage(statement);
    else if (token.end) finish();
    else if (token.open) {
      addWord(statement, UNKNOWN);
      outer.push(statement);
      statement = newStatement();
    } else if (token.close) {
      finish();
      statement = outer.pop() ?? statement;
    }
  }
  finish();
  return lines.join('\n');
}

function newStatement(): Statement {
  return { stages: [], words: [], redirections: [] };
}

function addWord(statement: Statement, written: string): void {
  const { operator, words } = statement;
  const text = written.replace(PIECE, unquoted);
  statement.operator = undefined;
  if (operator?.endsWith('>')) statement.redirections.push(`> ${quoted(text.replaceAll('\\', '/'))}`);
  else if (operator === ',') words.at(-1)?.push(text);
  // A string that starts a statement is a value, and not a program.
  else if (!operator && isAtStart(words) && /^@?['"]/.test(written)) words.push(['echo'], [text]);
  else words.push([text]);
}

function isAtStart(words: Word[]): boolean {
  return words.length === 0 || (isAssignment(words) && words.length === 2);
}

function isAssignment([target, sign]: Word[]): boolean {
  return /^\$(?!env:)/i.test(target?.[0] ?? '') && sign?.[0] === '=';
}

function endStage(statement: Statement): void {
  const words = statement.words.splice(0);
  const command = posixFormOf(isAssignment(words) ? words.slice(2) : words);
  const parts = [...command.words.map(quoted), ...statement.redirections.splice(0)];
  if (command.input !== undefined) parts.push(`<<< ${quoted(command.input)}`);
  if (parts.length > 0) statement.stages.push(parts.join(' '));
  statement.operator = undefined;
}

function unquoted(piece: string): string {
  const text = piece.replace(/^@.\r?\n|\r?\n.@$/g, '');
  if (piece.startsWith("@'")) return text;
  if (piece.startsWith("'")) return text.slice(1).replace(/'('?)/g, '$1');
  const inner = piece.startsWith('"') ? text.slice(1).replace(/(`.)|"("?)/gs, '$1$2') : text;
  return inner.replace(/`(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** Every word, so that none is taken for a keyword of Bash. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
