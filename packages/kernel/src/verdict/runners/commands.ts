import { posix } from 'node:path';
import { matchesName } from '../../base/system/files/globs';
import { jsonValue } from '../../base/system/formats/json-value';
import { commandsIn, type SimpleCommand } from '../../base/system/formats/shell-script';
import { MAKEFILES } from '../../work/policy/detect/make';

const MAX_WORDS = 500;
/** By name, or by a variable such as `$(PYTHON)`. */
const INTERPRETER =
  /^((ba|z|da)?sh|node|tsx|ts-node|bun|deno|python[\d.]*|coverage|ruby|perl|php)$|^\$[({]?(NODE|PYTHON|SHELL|BASH)/;
const SOURCING = /^(\.|source)$/;
/** After one of these, `node` is a setting and no program. */
const PLATFORM_FLAG = /^--(env|environment|platform|target)$/;
const RUNS_NO_FILE = /^(-m|--eval|--print)$/;
const PRINTING = /^(echo|printf)$/;
const LOADING_FLAG = /^(-r|-c|--(require|import|loader|config|file|setup|test-reporter))$/;
const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|deno|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently)$/;
const MAKE = /^(g?make|\$\(MAKE\))$/;

/** What one piece of shell calls upon. */
export interface Calls {
  /** Paths that it runs or loads. A file that is only an argument, as to a linter, is not among them. */
  files: string[];
  /** Names, or patterns of names, that may be scripts of a package.json. */
  scripts: string[];
  makes: { file: string; targets: string[] }[];
  /** What follows each file that it runs, which a script may run in turn. */
  passed: { file: string; args: string[] }[];
}

/** Paths are given from `folder`. */
export function callsIn(shell: string, folder: string): Calls {
  const calls: Calls = { files: [], scripts: [], makes: [], passed: [] };
  for (const command of commandsIn(shell).flatMap(withQuotedCommands)) {
    const words = command.words.slice(0, MAX_WORDS).flatMap(splitOption);
    const [program = '', ...args] = words;
    if (PRINTING.test(program)) continue;
    // A folder or a path that starts with a variable, as `$ROOT/scripts/run.sh` does, is most often the repository's own.
    const here = posix.join(folder, command.folder?.replace(/^\$[^/]*(\/\.\.)*\/?/, '') ?? '');
    const locate = (file: string) => posix.join(here, file.replace(/^\$[^/]*\//, ''));
    const passed = placesOfPrograms(words).map((place) => ({
      file: locate(words[place] ?? ''),
      args: words.slice(place + 1),
    }));
    calls.passed.push(...passed);
    calls.files.push(...passed.map(({ file }) => file), ...loadedBy(words, command.variables).map(locate));
    if (words.some((word) => SCRIPT_RUNNER.test(word)) || words.includes('--run')) {
      calls.scripts.push(...args.map((word) => (word === 't' ? 'test' : word.replace(/^npm:/, ''))));
    }
    if (words.some((word) => MAKE.test(word))) calls.makes.push(...makeCalls(args, here));
  }
  return calls;
}

/** Tools such as concurrently take each command as one word. */
function withQuotedCommands(command: SimpleCommand): SimpleCommand[] {
  if (PRINTING.test(command.words[0] ?? '')) return [command];
  const isCommand = (word: string) =>
    [INTERPRETER, SCRIPT_RUNNER, MAKE, /^\.\//].some((name) => name.test(word));
  const takesCommands = SCRIPT_RUNNER.test(command.words[0] ?? '');
  const quoted = command.words
    .slice(1, MAX_WORDS)
    .filter((word) => /\s/.test(word) && (takesCommands || isCommand(word.split(/\s/)[0] ?? '')))
    .flatMap((word) => commandsIn(word))
    .map((inner) => ({ ...inner, folder: posix.join(command.folder ?? '', inner.folder ?? '') }));
  const names = takesCommands ? quoted.flatMap(({ words }) => words.slice(0, 1)) : [];
  return [{ ...command, words: [...command.words, ...names] }, ...quoted];
}

function splitOption(word: string): string[] {
  return /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? [word];
}

/** The first word, and an interpreter's script. An interpreter counts anywhere, since no list holds every wrapper. */
function placesOfPrograms(words: string[]): number[] {
  const scripts = words.flatMap((word, place) => {
    const isInterpreter =
      INTERPRETER.test(posix.basename(word)) && !PLATFORM_FLAG.test(words[place - 1] ?? '');
    return isInterpreter || (place === 0 && SOURCING.test(word)) ? placesOfScript(words, place + 1) : [];
  });
  return [0, ...scripts];
}

/** A word after an option may be its value or the script, so both it and the next count. */
function placesOfScript(words: string[], start: number): number[] {
  const places: number[] = [];
  for (let place = start; place < words.length; place++) {
    const [before = '', word = ''] = words.slice(place - 1);
    if (RUNS_NO_FILE.test(word)) break;
    if (word.startsWith('-') || word === 'run' || LOADING_FLAG.test(before)) continue;
    places.push(place);
    if (!before.startsWith('-') || /\/|\w\.[a-z]+$/.test(word)) break;
  }
  return places;
}

/** Options that load a file can also stand in a variable, such as NODE_OPTIONS. */
function loadedBy(words: string[], variables: string[] = []): string[] {
  const inVariables = variables.flatMap((variable) => variable.replace(/^\w+=/, '').split(/\s+/, MAX_WORDS));
  const all = [...inVariables.flatMap(splitOption), ...words];
  return all.filter((_, index) => LOADING_FLAG.test(all[index - 1] ?? ''));
}

function makeCalls(args: string[], folder: string): Calls['makes'] {
  const valueOfFlag = (flag: string) => args.find((_, index) => args[index - 1] === flag);
  const named = valueOfFlag('-f');
  return (named ? [named] : MAKEFILES).map((name) => ({
    file: posix.join(folder, valueOfFlag('-C') ?? '', name),
    targets: args,
  }));
}

/** The recipes of these targets and of all that they depend on, in the pieces that make gives a shell each. */
export function recipesOf(makefile: string, targets: string[]): string[] {
  const rules = [...makefile.matchAll(/^([^\s#:=][^#:=\n]*)::?(?!=)(.*)\n((?:\t.*\n?)*)/gm)];
  const reached = new Set(targets);
  const recipes: string[] = [];
  for (const target of reached) {
    for (const [, names = '', needs = '', recipe = ''] of rules) {
      if (!names.split(/\s+/).includes(target)) continue;
      recipes.push(recipe.replaceAll('\\\n', ' ').replace(/^\t[\t @+-]*/gm, ''));
      for (const need of needs.split(/\s+/).filter(Boolean)) reached.add(need);
    }
  }
  return makefile.includes('.ONESHELL') ? recipes : recipes.flatMap((recipe) => recipe.split('\n'));
}

export function scriptsOf(packageJson: string): Record<string, unknown> {
  const { scripts } = Object(jsonValue(packageJson));
  return Object(scripts);
}

/** Whether a package manager runs the script `name` when asked for one of `called`. */
export function isScriptCalled(called: Iterable<string>, name: string): boolean {
  const spellings = [name, name.replace(/^(pre|post)/, '')];
  const matches = (word: string, spelling: string) =>
    word === spelling || (/^\w.*\*/.test(word) && matchesName([word], spelling));
  return [...called].some((word) => spellings.some((spelling) => matches(word, spelling)));
}
