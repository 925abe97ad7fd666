import { posix } from 'node:path';
import { commandsIn } from '../../../base/system/formats/shell-script';
import { isProducer, kindOf } from '../../../work/policy/proof-kind';
import type { Shell } from '../../runners/named-harness';

/** These check nothing, so it does not matter whether they ran. */
const CHECKS_NOTHING =
  /^(cd|pwd|dirname|export|set|unset|trap|source|\.|\[+|test|true|exit|echo|printf|cat|tee|ls|find|git|rm|rimraf|mkdir|cp|mv|faucet|tap-\w+)( |$)|^(ba|z)?sh -\w*c |^(npm|pnpm|yarn) (ci|install)\b/;
const LINTER = /^(xo|standard|tsd)\b/;
const BAIL_FLAG =
  /(^| )(--bail(?![ =](0|false))|--?fail-?fast|--maxfail|--exitfirst)\b|\bpytest\b.* -[a-z]*x[a-z]*( |$)|\b(mocha|jest)\b.* -b( |$)/;
const CARGO_BAILING = /\bcargo\b(?!.*--no-fail-fast).* (test|nextest)\b/;
const RUNS_SEVERAL = /\b(run-[sp]|npm-run-all2?|concurrently|nox|tox(?!.* -e ?[\w.-]+( |$)))( |$)/;
const RUNS_PACKAGES = /\b(turbo|nx|lerna|workspaces)\b|\bpnpm\b.* (-r|--recursive)\b|\bnpm\b.* -ws\b/;
const BUILDS_MODULES = /\b(mvnw?|gradlew?)\b(?!.*--continue)/;
const MODULE = /\/(pom\.xml|build\.gradle(\.kts)?)$/;

interface Facts {
  /** The proof's command, and the scripts and recipes that it reaches. */
  shells: Shell[];
  paths: string[];
  /** The files of the tests that were reported. */
  testFiles: string[];
}

const isTest = (line: string) =>
  !LINTER.test(line) && kindOf({ name: line.split(' ')[0] ?? '', run: line }) === 'test';

/** Why one failing test keeps other tests or checks of a command from running, or from being heard. */
export function whyStopsEarly({ shells, paths, testFiles }: Facts): string | undefined {
  const hasReported = ({ folder, name }: Shell) =>
    !name || folder === '.' || testFiles.some((file) => file.startsWith(`${folder}/`));
  const used = shells.filter((shell) => testFiles.length === 0 || hasReported(shell));
  const lines = used.flatMap(({ text }) => linesOf(text));
  const holds = (pattern: RegExp) => lines.find((line) => pattern.test(line));

  const bailing = holds(BAIL_FLAG);
  if (bailing) return `\`${bailing}\` stops at the first failure`;
  if (holds(CARGO_BAILING))
    return 'cargo stops at the first failing target, unless it is given `--no-fail-fast`';
  if (holds(BUILDS_MODULES) && paths.some((path) => MODULE.test(path))) return 'later modules are not built';
  const silent = shells.find((shell) => !hasReported(shell) && isTest(shell.name ?? ''));
  if (holds(RUNS_PACKAGES) && silent) return `${silent.folder} reported no test`;
  const behind = holds(RUNS_SEVERAL) ?? commandAfterTests(used);
  return behind && `the result of \`${behind}\` is not seen. Give each command a proof of its own`;
}

function commandAfterTests(shells: Shell[]): string | undefined {
  // make runs a target's prerequisites, which are mostly builds, before its own recipe.
  const recipes = shells.filter(({ isRecipe, text }) => isRecipe && !isProducer({ name: '', run: text }));
  const sequences = [
    recipes.flatMap(({ text }) => linesOf(text)),
    ...shells.map((shell) => withHooks(shell, shells).flatMap(({ text }) => linesOf(text))),
  ];
  return sequences.flatMap((lines) => lines.filter((_, index) => lines.slice(0, index).some(isTest)))[0];
}

/** A package script, between its `pre` and its `post`. */
function withHooks(shell: Shell, shells: Shell[]): Shell[] {
  const hook = (prefix: string) =>
    shells.filter(({ name, folder }) => name === `${prefix}${shell.name}` && folder === shell.folder);
  return [...hook('pre'), shell, ...hook('post')];
}

function linesOf(script: string): string[] {
  return commandsIn(script)
    .filter(({ words, isWrapped }) => words.length > 0 && !isWrapped)
    .map(({ words: [program = '', ...args] }) => [posix.basename(program), ...args].join(' '))
    .filter((line) => !CHECKS_NOTHING.test(line));
}
