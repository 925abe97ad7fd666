import { posix } from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { powerShellAsBash } from './powershell';
import { parseLeniently } from './shell-dialects';
import { textPrinted } from './shell-output';
import { wrappedBy } from './shell-wrappers';

/** One program that a script starts. Quotes are removed from its words, and nothing is expanded. */
export interface SimpleCommand {
  words: string[];
  /** The files that its output is redirected to. */
  writes: string[];
  /** Where an earlier `cd` led, as it was written. */
  folder?: string;
  /** The `NAME=value` words before it. */
  variables?: string[];
  /** Its here-document or here-string, or the text that is piped to it where the script shows that. */
  input?: string;
  /** It is what the command before it, a wrapper, runs. */
  isWrapped?: boolean;
  /** The script may succeed with no such program on PATH: it is beside `||`, in a branch, or found elsewhere. */
  isOptional?: boolean;
}

const MAX_SCRIPT_LENGTH = 1_000_000;
/** For a script and those that it runs together, since `printf … | sh` runs more text than it holds. */
const MAX_TOTAL_LENGTH = 2 * MAX_SCRIPT_LENGTH;
const MAX_NESTING = 8;
const MAX_FOLDER_LENGTH = 4096;
/** `script` runs its `-c` on a terminal of its own. */
const SHELL = /^(sh|bash|dash|ksh|zsh|script)$/;
const POWERSHELL = /^(pwsh|powershell)(\.exe)?$/;
const SUBSHELLS = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'];
const GROUPS = ['Subshell', 'BraceGroup', 'CompoundList', 'Statement', 'AndOr'];
const UNCONDITIONAL = ['Script', 'Command', 'Pipeline', 'Redirected', ...GROUPS];
const WRITING = ['>', '>>', '>|', '&>', '&>>', '<>'];

/** A shell process, whose folder `cd` moves. */
interface Shell {
  folder?: string;
  functions?: Set<string>;
}

interface Place {
  shell: Shell;
  isOptional: boolean;
}

interface Budget {
  charactersLeft: number;
  anyShell: boolean;
}

/**
 * Every command of a Bash script, with those inside substitutions, `sh -c`, `eval` and wrappers such as `sudo`.
 * A wrapper is listed, and then what it runs. A malformed script gives the commands that could be read.
 * With `anyShell`, it reads on past what is not Bash.
 */
export function commandsIn(script: string, { anyShell = false } = {}): SimpleCommand[] {
  return readScript(script, { charactersLeft: MAX_TOTAL_LENGTH, anyShell }, 0);
}

function readScript(script: string, budget: Budget, nesting: number, folder?: string): SimpleCommand[] {
  const text = script.slice(0, Math.min(MAX_SCRIPT_LENGTH, budget.charactersLeft));
  budget.charactersLeft -= text.length;
  const commands: SimpleCommand[] = [];
  const top = { shell: { folder }, isOptional: nesting > 0 };
  const parts = budget.anyShell ? parseLeniently(text, budget) : [parse(text)];
  const pending = parts.reverse().map((part): [SyntaxNode, Place] => [part, top]);
  const piped = new Map<SyntaxNode, string | undefined>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, place] = next;
    const { shell } = place;
    if (node.type === 'Command') {
      const command = readCommand(node, place, piped.get(node));
      commands.push(command);
      for (const inner of startedBy(command, budget, nesting)) commands.push(inner);
      shell.folder = folderAfter(command);
    } else if (node.type === 'Redirected') {
      commands.push({ words: [], writes: writesOf(node.redirects), folder: shell.folder });
    } else if (node.type === 'Pipeline') {
      notePiped(node.commands, piped);
    }
    const inner = enter(node, place);
    for (const child of childrenOf(node).reverse()) pending.push([child, inner]);
  }
  return commands.filter(({ words, writes }) => words.length + writes.length > 0);
}

/** A path as it reads from where the script began. `..` is kept, since it may follow a link. */
export function pathFrom(folder: string | undefined, path: string): string {
  return folder === undefined || /^[/~]/.test(path) ? path : `${folder}/${path}`;
}

/** The place of a node's children. */
function enter(node: SyntaxNode, { shell, isOptional }: Place): Place {
  if (node.type === 'Function') shell.functions = (shell.functions ?? new Set<string>()).add(node.name.value);
  const isConditional =
    node.type === 'AndOr' ? node.operators.includes('||') : !UNCONDITIONAL.includes(node.type);
  return {
    shell: SUBSHELLS.includes(node.type) ? { ...shell } : shell,
    isOptional: isOptional || isConditional,
  };
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

function notePiped(stages: readonly SyntaxNode[], piped: Map<SyntaxNode, string | undefined>): void {
  let text: string | undefined;
  for (const stage of stages) {
    piped.set(stage, text);
    text = outputOf(stage, text);
  }
}

/** Of a group, as much as its commands show. */
function outputOf(node: SyntaxNode, piped: string | undefined, depth = 0): string | undefined {
  if (node.type === 'Command') {
    const isDiverted = writesOf(node.redirects.filter(isOfOutput)).length > 0;
    return isDiverted ? undefined : textPrinted(wordsOf(node), inputOf(node.redirects) ?? piped);
  }
  if (!GROUPS.includes(node.type) || depth === MAX_NESTING) return undefined;
  const texts = childrenOf(node).map((child) => outputOf(child, undefined, depth + 1) ?? '');
  return texts.join('') || undefined;
}

function isOfOutput({ descriptor }: Redirection): boolean {
  return descriptor === undefined || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
}

function readCommand(node: Command, { shell, isOptional }: Place, piped: string | undefined): SimpleCommand {
  const variables = node.prefix.flatMap((part) =>
    part.type === 'Assignment' && part.value.type === 'Word' ? [`${part.name}=${part.value.value}`] : [],
  );
  const command = {
    words: wordsOf(node),
    writes: writesOf(node.redirects),
    folder: shell.folder,
    input: inputOf(node.redirects) ?? piped,
    isOptional: isOptional || shell.functions?.has(node.name?.value ?? '') || undefined,
  };
  return withVariables(command, variables);
}

function folderAfter({ words: [program, ...args], folder }: SimpleCommand): string | undefined {
  if (program === 'popd' || (program === 'cd' && args[0] === '-')) return '$OLDPWD';
  if (program !== 'cd' && program !== 'pushd') return folder;
  return pathFrom(folder, args.find((word) => !word.startsWith('-')) ?? '~').slice(0, MAX_FOLDER_LENGTH);
}

function inputOf(redirects: readonly Redirection[]): string | undefined {
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') return redirect.body.text;
    if (redirect.type === 'HereString') return redirect.target?.value;
  }
  return undefined;
}

function wordsOf({ name, args }: Command): string[] {
  return name ? [name, ...args].map((word) => (word.type === 'Word' ? word.value : word.text)) : [];
}

function writesOf(redirects: readonly Redirection[]): string[] {
  return redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && redirect.target && WRITING.includes(redirect.operator)
      ? [redirect.target.value]
      : [],
  );
}

function startedBy(command: SimpleCommand, budget: Budget, nesting: number): SimpleCommand[] {
  if (nesting === MAX_NESTING) return [];
  const [path = '', ...args] = command.words;
  const program = posix.basename(path);
  const script = scriptRunBy(program, args, command.input);
  if (script !== undefined) {
    return readScript(script, budget, nesting + 1, command.folder).map((inner) =>
      withVariables(inner, command.variables),
    );
  }
  const { words, findsPrograms } = wrappedBy(program, args) ?? {};
  if (!words) return [];
  const own = args.slice(0, -words.length);
  const variables = own.filter((word) => /^\w+=/.test(word));
  const moved = program === 'env' ? optionValue(own, '-C') : undefined;
  const placeholder = program === 'xargs' ? optionValue(own, '-I') : undefined;
  const wrapped = {
    ...command,
    words: placeholder ? words.map((word) => word.replaceAll(placeholder, '{}')) : words,
    writes: [],
    isWrapped: true,
    isOptional: command.isOptional || findsPrograms,
    input: program === 'xargs' ? undefined : command.input,
    folder: moved ? pathFrom(command.folder, moved) : command.folder,
  };
  const inner = withVariables(wrapped, variables);
  return [inner, ...startedBy(inner, budget, nesting + 1)];
}

function optionValue(args: string[], option: string): string | undefined {
  const index = args.findIndex((word) => word.startsWith(option));
  return index < 0 ? undefined : args[index]?.slice(option.length) || args[index + 1];
}

function withVariables(command: SimpleCommand, variables: string[] = []): SimpleCommand {
  return variables.length > 0
    ? { ...command, variables: [...variables, ...(command.variables ?? [])] }
    : command;
}

function scriptRunBy(program: string, args: string[], input: string | undefined): string | undefined {
  if (program === 'eval' || program === 'cross-env-shell') return args.join(' ');
  if (POWERSHELL.test(program)) {
    const flag = args.findIndex((word) => /^-c(ommand)?$/i.test(word));
    return flag < 0 ? undefined : powerShellAsBash(args.slice(flag + 1).join(' '));
  }
  if (!SHELL.test(program)) return undefined;
  const flag = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  const own = flag < 0 ? args : args.slice(0, flag + 1);
  // With -n a shell only checks the syntax.
  if (own.some((word) => /^-[ceuvx]*n[ceuvx]*$/.test(word))) return undefined;
  if (flag >= 0) return args[flag + 1];
  return args.every((word) => word.startsWith('-')) ? input : undefined;
}
