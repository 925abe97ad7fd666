import { delimiter, join } from 'node:path';
import { shellQuote } from '@gov/protocol';
import type { Environment } from '../../base/call/context';
import { writeAtomically } from '../../base/system/files/atomic';
import { installationPath } from '../../base/system/installation';
import { loaderRestores } from '../../base/system/processes/loader-variables';
import { toolAt } from '../../base/system/processes/tool-at';
import type { Listener, Run } from './runner';

/** In a `bin` folder, since `./go test` is a common name for a project's own script. */
const TESTS_BY_PATH =
  /(?<=^|[\s;&|(])("[^"\n]*bin\/(go|bun)"|[^\s"'`;&|()=]*bin\/(go|bun))(?= (-C[ =]\S+ )?test\b)/g;
const NEW_PYTHON_PATH = /(?<=^|[\s;&|("'])PYTHONPATH=(?=[^\s;&|])(?!""|'')/g;

/**
 * The command, with what would get past the environment mended: a tool that is named by its path goes through its
 * shim, and a new PYTHONPATH starts with gov's folders.
 */
export function reportingCommand(run: Run, listeners: Listener[]): string {
  // The words may stand inside quotes of any kind.
  if (!isPlainPath(run.folder)) return run.command;
  const steps = Object.fromEntries(listeners.flatMap(({ shims }) => Object.entries(shims ?? {})));
  const pythonPath = listeners.map(({ prefixes }) => prefixes?.PYTHONPATH ?? '').join('');
  const origin = run.env.GOV_ORIGIN ? run.env.GOV_ORIGIN + delimiter : '';
  return run.command
    .replace(NEW_PYTHON_PATH, (start) => start + pythonPath + origin)
    .replace(TESTS_BY_PATH, (path, _, quoted, plain) => {
      const tool = quoted ?? plain;
      return `${writeLauncher(run, tool, steps[tool] ?? '')} ${path}`;
    });
}

/** Whether a path needs no quotes. */
export function isPlainPath(path: string): boolean {
  return /^[\w./@+-]+$/.test(path);
}

/** Takes the tool's path as its first word, and finds that tool first from then on. */
function writeLauncher(run: Run, tool: string, step: string): string {
  const path = join(run.folder, `${tool}-by-path`);
  const script = [
    '#!/bin/sh',
    '[ -x "$1" ] || exec "$@"',
    `PATH=$(cd "\${1%/*}/" >/dev/null && pwd):$PATH; shift`,
    `exec ${join(writeShim(run, tool, step), tool)} "$@"\n`,
  ];
  writeAtomically(path, script.join('\n'), { mode: 0o755 });
  return path;
}

/**
 * The environment in which runners, however deep under the command, keep journals. Each addition names a file in the
 * run's folder, so any one of them that gets past a wrapper leads to the journals.
 */
export function reportingEnvironment(run: Run, listeners: Listener[]): Environment {
  // Only tools that can be found get a stand-in, so that a missing one is still missing.
  const shims = listeners
    .flatMap(({ shims }) => Object.entries(shims ?? {}))
    .filter(([tool]) => isInstalled(run, tool))
    .map(([tool, step]) => ['PATH', writeShim(run, tool, step) + delimiter] as const);
  const additions = [...listeners.flatMap(({ prefixes }) => Object.entries(prefixes ?? {})), ...shims];
  // A runner takes these out again before its tests see them.
  writeAtomically(join(run.folder, 'additions.json'), JSON.stringify(additions));
  const env = { ...run.env };
  for (const [name, prefix] of additions) env[name] = env[name] ? prefix + env[name] : prefix.slice(0, -1);
  return { ...env, GOV_JOURNALS: journalFolder(run), GOV_LINEAGE: undefined };
}

export function journalFolder({ folder }: Run): string {
  return join(folder, 'journals');
}

export function shimFolder({ folder }: Run, tool: string): string {
  return join(folder, `shim-${tool}`);
}

/** A shim's step that puts a dropped prefix back. */
export function restoring(name: string, prefix: string): string {
  const value = shellQuote(prefix.slice(0, -1));
  const restore = `export ${name}=${value}"\${${name}:+${prefix.at(-1)}$${name}}"`;
  return `case $${name} in *${value}*) ;; *) ${restore} ;; esac`;
}

/** A shim's step that hands the call over to a script in reporters/. */
export function standingIn(run: Run, script: string): string {
  const command = [process.execPath, installationPath('reporters', script)].map(shellQuote).join(' ');
  return `export GOV_JOURNALS=${shellQuote(journalFolder(run))} && exec ${command} "$@"`;
}

function isInstalled({ env, root }: Run, tool: string): boolean {
  const folders = [...(env.PATH ?? '').split(delimiter), join(root, 'node_modules', '.bin')];
  return folders.some((folder) => toolAt(join(folder, tool)));
}

/** The shim takes its own folder off PATH, and so finds the tool that the caller would have found. */
function writeShim(run: Run, tool: string, step: string): string {
  const folder = shimFolder(run, tool);
  const script = [
    '#!/bin/sh',
    `own=${shellQuote(`:${folder}:`)} rest=":$PATH:"`,
    `while case $rest in *"$own"*) true ;; *) false ;; esac; do rest=\${rest%%"$own"*}:\${rest#*"$own"}; done`,
    `rest=\${rest#:}; PATH=\${rest%:}`,
    ...loaderRestores(run.env, run.command),
    step,
    `exec ${tool} "$@"\n`,
  ];
  writeAtomically(join(folder, tool), script.join('\n'), { mode: 0o755 });
  return folder;
}
