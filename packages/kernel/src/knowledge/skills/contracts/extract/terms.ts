import type { Obligation } from '@gov/protocol';
import { filesFor, namesLanguage, type Subject } from './file-kinds';
import type { Claim } from './grammar';
import { knownTerm } from './known-terms';

const PROGRAM =
  /^(git|gh|npm|npx|pnpm|yarn|bun|pip3?|uv|poetry|conda|cargo|go|mvn|gradle|make|docker|docker-compose|kubectl|helm|terraform|aws|gcloud|az|rm|sudo|chmod|chown|curl|wget|ssh|kill|pkill|killall|brew|apt|apt-get|sed|python3?|node)( |$)/;
const PLAIN_COMMAND = /^[a-z][\w-]*( [\w./:=@~-]+)*$/;
const MODULE = /^[@a-z][\w@/.-]*$/;
const SCOPED_PACKAGE = /^@[\w-]+\/[\w/-]+$/;
const COMMENT_MARK = /^(@ts-|eslint-disable|type: ignore|noqa|(TODO|FIXME)$)/;
/** A call with arguments is one sample of a kind, and its text would catch no other. */
const SAMPLE = /\.\.\.|…|\$\w|\{\w+\}|\[\w+\]|<[\w -]*>|[/*]$|\([^)]/;
const CASE_STYLE = /^\w*(camel|pascal|snake)_?case$/i;
const FILE_NAME = /^[.~]?\/|^\.env|\.(md|json|ya?ml|toml|txt|lock|sh|py|[jt]sx?)$/;
/** As in `.left` or `filter()`: too many things have that name. */
const ONE_WORD = /^\.?[A-Za-z][a-z]*\(?$/;
const CODE_PUNCTUATION = /\w\.\w|\w\(|^[.@!#]\w|\w::\w|^as \w|import /;
/** Not `strict: false`, which is as likely a line of a config file. */
const ARGUMENT = /\w=\S/;
const COMPOUND_NAME = /^\w*([a-z][A-Z]|\w_\w)\w*$/;

type Reading = Pick<Obligation, 'kind' | 'text' | 'files' | 'match'>;

/** What a code span stands for. Undefined when searching for it would also find innocent text. */
export function readTerm(term: string, claim: Claim, subject: Subject): Reading | undefined {
  const text = searchedFor(term, subject);
  if (!isDistinctive(text, subject.languages)) return undefined;
  if (claim.mayBeNarrow && !knownTerm(text)?.isUsualBan) return undefined;
  const isImport = claim.isImport || SCOPED_PACKAGE.test(text);
  if (term === '--no-verify') return readCommand(`git ${term}`, claim);
  if (!isImport && (PROGRAM.test(term) || claim.isRun)) return readCommand(term, claim);
  const match = isImport && MODULE.test(text) ? 'import' : matchFor(text, claim, subject.languages);
  const files = filesFor(text, claim.scope, subject);
  if (!match || files.length === 0) return undefined;
  return { kind: claim.isBan ? 'forbid' : 'require', text, files, match };
}

/** The part of a span that each use of it has. */
function searchedFor(term: string, { languages }: Subject): string {
  const rustMethod = languages.includes('rust') ? /^(\.?unwrap|\.?expect)(\(\))?$/ : /^(\.?unwrap)$/;
  return term
    .replace(/^(\/\/|#|\/\*) ?(?=@ts-|eslint-|type: |noqa|TODO|FIXME)|^: ?(?=any$)/, '')
    .replace(rustMethod, (_, name) => (name === 'expect' ? '.expect()' : `${name}()`))
    .replace(/\((\.\.\.|…)?\)$/, '(')
    .replace(/^<(\w+) ?\/?>$/, '<$1');
}

function isDistinctive(text: string, languages: string[]): boolean {
  // In most languages `!!` is a double negation.
  if (text === '!!') return languages.some((name) => /^(kotlin|kt)$/.test(name));
  return text.length <= 60 && /[a-z]{2}/i.test(text);
}

function readCommand(text: string, { isBan, scope }: Claim): Reading | undefined {
  const isUsable = isBan && scope === undefined && PLAIN_COMMAND.test(text);
  return isUsable ? { kind: 'forbid_command', text, files: [], match: 'text' } : undefined;
}

function matchFor(text: string, claim: Claim, languages: string[]): Obligation['match'] | undefined {
  if (text === 'any') return 'type';
  if (COMMENT_MARK.test(text)) return 'comment';
  return namesOneThing(text, claim, languages) ? 'code' : undefined;
}

function namesOneThing(text: string, { isBan, hasRemedy }: Claim, languages: string[]): boolean {
  if (text.startsWith('-') || [SAMPLE, CASE_STYLE, FILE_NAME].some((form) => form.test(text))) return false;
  // With nothing in its place, a tag is as likely one of a picture or a prompt.
  if (text.startsWith('<')) return hasRemedy && knownTerm(text) !== undefined;
  if (knownTerm(text)) return true;
  if (ONE_WORD.test(text)) return false;
  if (CODE_PUNCTUATION.test(text)) return true;
  // In a skill that shows no code, a name or an argument is more likely the agent's own.
  if (!namesLanguage(languages)) return false;
  // A bare name with nothing in its place is often banned only for the task that the paragraph is about.
  return ARGUMENT.test(text) || (COMPOUND_NAME.test(text) && (hasRemedy || !isBan));
}
