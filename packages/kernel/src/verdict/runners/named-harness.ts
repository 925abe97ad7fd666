import { posix } from 'node:path';
import { shellQuote } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { commandsIn } from '../../base/system/formats/shell-script';
import { decodeText } from '../../base/system/formats/text';
import { readBlobs } from '../../base/system/git/trees';
import { callsIn, isScriptCalled, recipesOf, scriptsOf } from './commands';
import { RUNNERS } from './list';

const MAX_ROUNDS = 10;
const SETUP_OPTIONS = RUNNERS.flatMap(({ files }) => files.setup ?? []);
/** A command may run the program itself, which must stay as the change has it. */
const PROGRAM = /^(src|lib|bin|app|cmd)\/|(^|\/)(index|main|cli|app|server)\.\w+$/;
const SURELY_HARNESS = /test|spec|setup|config|\.sh$/i;

export interface NamedHarness {
  files: Set<string>;
  /** What the commands ask package managers to run. */
  scripts: Set<string>;
  /** The commands, and each script and recipe that they reach. */
  shells: Shell[];
}

export interface Shell {
  text: string;
  folder: string;
  /** Its name in a package.json. */
  name?: string;
  isRecipe?: boolean;
}

/** Follows test commands through the base's package scripts, makefiles and shell scripts. */
export async function namedHarness(
  context: Context,
  { base, basePaths, commands }: { base: string; basePaths: Set<string>; commands: string[] },
): Promise<NamedHarness> {
  const read = async (paths: string[]) => {
    const specs = paths.map((path) => `${base}:${path}`);
    const blobs = await readBlobs(context, specs);
    return paths.map((path, index) => ({ path, text: decodeText(blobs[index] ?? Buffer.alloc(0)) }));
  };
  const configs = await read([...basePaths].filter(isConfig));
  const named: NamedHarness = {
    files: new Set(configs.flatMap(setupFilesOf)),
    scripts: new Set(),
    shells: [],
  };
  const unreached = new Set(configs.flatMap(packageScripts));
  let shells: Shell[] = commands.map((text) => ({ text, folder: '' }));
  for (let round = 0; round < MAX_ROUNDS && shells.length > 0; round++) {
    named.shells.push(...shells);
    const calls = shells.map(({ text, folder }) => callsIn(text, folder));
    const makes = calls.flatMap((call) => call.makes);
    const passed = calls.flatMap((call) => call.passed);
    const run = calls
      .flatMap(({ files }) => files)
      .filter((path) => !named.files.has(path) && !isProgram(path));
    const files = [...new Set([...run, ...makes.map(({ file }) => file)])];
    for (const path of files) named.files.add(path);
    for (const name of calls.flatMap(({ scripts }) => scripts)) named.scripts.add(name);

    const scripts = [...unreached].filter(({ name }) => isScriptCalled(named.scripts, name));
    for (const script of scripts) unreached.delete(script);
    const inner = (await read(files.filter((path) => basePaths.has(path)))).flatMap(({ path, text }) => {
      const targets = makes.filter(({ file }) => file === path).flatMap((make) => make.targets);
      const folder = posix.dirname(path);
      if (targets.length > 0)
        return recipesOf(text, targets).map((recipe) => ({ text: recipe, folder, isRecipe: true }));
      if (!path.endsWith('.sh') && !/^#!.*sh\b/.test(text)) return [];
      const handedOn = passed.filter(({ file }) => file === path && runsItsArguments(text));
      return [text, ...handedOn.map(({ args }) => args.map(shellQuote).join(' '))].map((text) => ({
        text,
        folder: '',
      }));
    });
    shells = [...scripts, ...inner];
  }
  return named;
}

/** A wrapper of the project's own, such as a script that retries. */
function runsItsArguments(script: string): boolean {
  return commandsIn(script).some(({ words }) => /^\$\{?[@*]\}?$/.test(words[0] ?? ''));
}

function isConfig(path: string): boolean {
  const name = posix.basename(path);
  return name === 'package.json' || SETUP_OPTIONS.some(({ config }) => config.test(name));
}

function isProgram(path: string): boolean {
  return PROGRAM.test(path) && !SURELY_HARNESS.test(path);
}

function packageScripts({ path, text }: { path: string; text: string }): (Shell & { name: string })[] {
  if (!path.endsWith('package.json')) return [];
  const folder = posix.dirname(path);
  return Object.entries(scriptsOf(text)).map(([name, script]) => ({ name, text: String(script), folder }));
}

/** A key and its value or list of values, in JSON, YAML, TOML or JavaScript. */
function settingOf(keys: string[]): RegExp {
  return new RegExp(String.raw`\b(${keys.join('|')})["']?\s*[:=]\s*(\[[^\]]{0,2000}\]|\S+)`, 'g');
}

function setupFilesOf({ path, text }: { path: string; text: string }): string[] {
  return SETUP_OPTIONS.filter(({ config }) => config.test(posix.basename(path)))
    .flatMap(({ options }) => text.match(settingOf(options)) ?? [])
    .flatMap(
      (option) =>
        option
          .replaceAll('<rootDir>', '.')
          .match(/[\w./-]+/g)
          ?.slice(1) ?? [],
    )
    .map((file) => posix.join(posix.dirname(path), file))
    .flatMap((file) => [file, `${file}.js`, `${file}.ts`]);
}
