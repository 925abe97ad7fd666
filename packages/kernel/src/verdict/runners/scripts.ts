import { join } from 'node:path';
import { entryAt } from '../../base/system/files/tree';
import { MIB, readOutput } from '../../base/system/formats/text';
import { filesUnder } from './report-files';
import type { Run } from './runner';

const MAX_DEPTH = 4;
const MAX_SCRIPTS = 1000;
const SCRIPT =
  /(^|\/)((package|project)\.json|\.npmrc|pnpm-workspace\.yaml|(GNU)?makefile|justfile|Taskfile\.ya?ml|[^/]*\.(sh|bash|mk)|(scripts?|bin|tools)\/[^/.]*)$|^[^/.]*test[^/.]*$/i;
const CLEARS_ENVIRONMENT = /\benv (-|-i|--ignore-environment)\s/;

type Command = Pick<Run, 'root' | 'command'>;

const scriptsByRun = new WeakMap<Command, string[]>();

/** Whether the command, or a script that it may reach, has these words. */
export function mentions(run: Command, words: RegExp): boolean {
  const scripts = scriptsByRun.get(run) ?? readScripts(run);
  scriptsByRun.set(run, scripts);
  return scripts.some((text) => words.test(text));
}

/**
 * Whether a script may drop what gov put in a variable. Only then does an interpreter get a shim, which shows in
 * `command -v`.
 */
export function mayReset(run: Run, variable: RegExp): boolean {
  return mentions(run, variable) || mentions(run, CLEARS_ENVIRONMENT);
}

/** Whether a script may start a tool by its path, or from a variable that holds one, and so get past its shim. */
export function mayCallByPath(run: Run, tool: string): boolean {
  return mentions(
    run,
    new RegExp(String.raw`bin/${tool}\b(?![-/.])|\$[({]?\w*${tool}\w*[)}]?["'\\]* +test\b`, 'i'),
  );
}

function readScripts({ root, command }: Command): string[] {
  const isPassedOver = (path: string) => path.split('/').length > MAX_DEPTH || path === 'target';
  const paths = filesUnder(root, '', isPassedOver)
    .filter((path) => SCRIPT.test(path))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_SCRIPTS)
    .map((path) => join(root, path))
    .filter((path) => (entryAt(path)?.size ?? 0) < MIB);
  return [command, ...paths.map((path) => readOutput(path, MIB))];
}
