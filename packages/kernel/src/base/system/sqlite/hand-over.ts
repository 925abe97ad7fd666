// The build makes this dist/hand-over.cjs, which the launcher loads only under a Node that lacks a module.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { installationPath } from '../installation';
import { HANDED_OVER, shippedNames } from './module-files';
import { compiledPaths, moduleFolder } from './module-places';
import { findOtherNode } from './other-node';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs this very call under a Node that has an SQLite module, or else calls `runHere`. The environment stays as
 * it is, so the project's tests still get the project's Node.
 */
export function handOver(runHere: () => void): void {
  const node = otherNode();
  if (node === undefined) runHere();
  else runUnder(node, runHere);
}

function otherNode(): string | undefined {
  try {
    if (!needsOtherNode()) return undefined;
    const { execPath: node, env } = process;
    return findOtherNode({ installation: installationPath(), node, path: env.PATH ?? '' });
  } catch {
    // A folder that may not be read. The call goes on here, and says what it lacks.
    return undefined;
  }
}

function needsOtherNode(): boolean {
  if (process.argv0 === HANDED_OVER || [...compiledPaths()].some(existsSync)) return false;
  return shippedNames().some((name) => existsSync(join(moduleFolder(), name)));
}

function runUnder(node: string, runHere: () => void): void {
  const args = [installationPath('bin', 'gov.cjs'), ...process.argv.slice(2)];
  const child = spawn(node, args, { argv0: HANDED_OVER, stdio: 'inherit' });
  if (child.pid === undefined) {
    child.on('error', runHere);
    return;
  }
  // A terminal sends Ctrl-C to both, and a second one would end the child before it has cleaned up.
  const hasTerminal = [0, 1, 2].some(isatty);
  const passOn = (signal: NodeJS.Signals) => (hasTerminal && signal === 'SIGINT') || child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  child.on('exit', (code, signal) => {
    for (const signal of SIGNALS) process.off(signal, passOn);
    process.exitCode = code ?? 1;
    if (signal) process.kill(process.pid, signal);
  });
}
