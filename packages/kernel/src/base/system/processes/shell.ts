import { type ChildProcess, spawn } from 'node:child_process';
import type { Context, Environment } from '../../call/context';
import { Obstacle } from '../../call/outcome';
import { masked } from '../../secrets/mask';
import { secretsInEnvironment } from '../../secrets/settings';
import { writeAtomically } from '../files/atomic';
import { BoundedLog } from '../files/bounded-log';
import { childEnvironment } from '../git/run';
import { withLoaderVariables } from './loader-variables';

const MAX_TIMER_MS = 2 ** 31 - 1;
/** Longer than the watchdog's pause between TERM and KILL. */
const GRACE_MS = 2000;

/**
 * Runs its arguments beside a watcher that ends their process group once descriptor 3 closes. The kernel
 * closes it however gov dies, which no signal handler could promise.
 */
const WATCHDOG =
  `(trap '' TERM; read _ <&3; kill -TERM 0; sleep 1; kill -KILL 0) >/dev/null 2>&1 & ` + 'exec "$@" 3<&-';

export interface ShellRequest {
  command: string;
  cwd: string;
  env: Environment;
  timeoutMs: number;
  /** Receives the start and the end of the output. */
  logPath?: string;
  /** Sees all output. The two streams then come through separate pipes, so their order is only roughly kept. */
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
}

export interface ShellResult {
  /** Null when the command was ended by a signal or by its time limit. */
  exitCode: number | null;
  signal: string | null;
  timedOut: boolean;
  ms: number;
  /** Standard output and error as they came, less secrets, and less the middle if they were long. */
  output: string;
  /** The last lines of that. */
  tail: string;
}

type Ending = Pick<ShellResult, 'exitCode' | 'signal' | 'timedOut' | 'ms'>;

/** Runs a repository's own command. Nothing that it starts outlives it, unless it leaves the process group. */
export async function runShell(
  context: Pick<Context, 'signal' | 'now' | 'secrets' | 'cwd'>,
  { command, cwd, env, timeoutMs, logPath, onOutput }: ShellRequest,
): Promise<ShellResult> {
  throwIfCancelled(context);
  context.secrets.add(secretsInEnvironment(env), context.cwd);
  const log = new BoundedLog();
  const child = spawn(
    '/bin/sh',
    [
      '-c',
      onOutput ? WATCHDOG : `${WATCHDOG} 2>&1`,
      'sh',
      '/bin/sh',
      '-c',
      withLoaderVariables(env, command),
    ],
    {
      cwd,
      env: childEnvironment(env),
      detached: true,
      stdio: ['ignore', 'pipe', onOutput ? 'pipe' : 'ignore', 'pipe'],
    },
  );
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk: Buffer) => {
      log.append(chunk);
      onOutput?.(chunk, stream);
    });
  }
  const ending = await supervise(context, child, timeoutMs);
  const output = await log.text((text) => masked(context, text));
  if (logPath !== undefined) saveLog(logPath, output);
  throwIfCancelled(context);
  return { ...ending, output, tail: output.slice(-4000).trimEnd().split('\n').slice(-30).join('\n') };
}

function saveLog(path: string, output: string): void {
  try {
    writeAtomically(path, output, { mode: 0o600 });
  } catch {
    // A full disk costs the log, not the run.
  }
}

function supervise(
  context: Pick<Context, 'signal' | 'now'>,
  child: ChildProcess,
  timeoutMs: number,
): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const startedMs = context.now();
    let timedOut = false;
    let lastResort: NodeJS.Timeout | undefined;
    const stop = () => {
      clearTimeout(limit);
      child.stdio[3]?.destroy();
      lastResort ??= setTimeout(() => {
        child.kill('SIGKILL');
        // A descendant in a session of its own can hold the pipe open for ever.
        child.stdout?.destroy();
        child.stderr?.destroy();
      }, GRACE_MS);
    };
    const expire = () => {
      timedOut = true;
      stop();
    };
    const limit = setTimeout(expire, Math.min(timeoutMs, MAX_TIMER_MS));
    const disarm = () => {
      clearTimeout(limit);
      clearTimeout(lastResort);
      context.signal?.removeEventListener('abort', stop);
    };
    context.signal?.addEventListener('abort', stop, { once: true });
    child.on('exit', stop);
    child.on('error', (error) => {
      disarm();
      reject(error);
    });
    child.on('close', (exitCode, signal) => {
      disarm();
      const ms = Math.max(0, Math.round(context.now() - startedMs));
      resolve({ exitCode: timedOut ? null : exitCode, signal, timedOut, ms });
    });
  });
}

export function throwIfCancelled({ signal }: Pick<Context, 'signal'>): void {
  if (signal?.aborted) throw new Obstacle('cancelled', 'The call was cancelled.');
}
