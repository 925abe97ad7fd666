import type { Coverage, ProofResult, ReportConfig } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { masked } from '../../base/secrets/mask';
import { durationMs } from '../../base/system/clock';
import { scratchName } from '../../base/system/crypto/random';
import { keepNewest } from '../../base/system/files/tree';
import { runShell, type ShellResult } from '../../base/system/processes/shell';
import type { Collected } from '../runners/collector';
import type { Omissions } from '../runners/runner';
import type { TestCase } from '../test-reports/cases';
import { excerptOf } from './excerpt';
import { hasFailed, hasRun } from './inventory';
import { rememberWholeRun, reportTestCount } from './last-run';
import type { Outside } from './origin/stamp';
import { watchOrigin } from './origin/watch';
import { roomEnvironment } from './room/environment';
import { proofCachePath } from './room/location';
import type { Room } from './room/pool';
import { missesOnlyCoverage } from './thresholds';
import type { Trace, TraceRequest } from './tracing/trace';
import { startTrace } from './tracing/tracer';

const LOGS_KEPT = 100;
const COMMAND_NOT_FOUND = 127;
/** How a missing tool shows when make, yarn or `python -m` stands between it and gov. */
const TOOL_MISSING =
  /\] Error 127$|^make.*: (Command not found|No such file or directory)$|python[\d.]*: No module named \S+$/m;

export interface Command extends Omissions {
  name: string;
  run: string;
  timeout: string;
  isTest?: boolean;
  report?: ReportConfig;
  /** Whether to learn which of the room's files it reads. */
  notesOwnFiles?: boolean;

  trace?: TraceRequest;
  timeoutMs?: number;
}

export type CommandRun = Pick<ProofResult, 'status' | 'ms' | 'exitCode' | 'excerpt' | 'log'> & {
  /** All that a failed command printed, with paths from the tree's root. */
  output?: string;
  lacksTool?: boolean;
  /** A runner stopped before it had reported every test. */
  incomplete?: boolean;
  /** Undefined when no per-test results could be had. */
  cases?: TestCase[];
  /** The functions of assertion libraries and runners that were replaced while it ran. */
  patched?: string[];
  /** The test files that were left out. Such a run says nothing of the whole proof. */
  leftOut?: string[];
  trace?: Trace;
  outside?: Outside;
  filesRead?: string[];
  /** What the run had to take on trust. */
  unchecked?: Coverage['unchecked'];
  /** Why a command that exited 0 has not passed. It follows the proof's name in a sentence. */
  objection?: { code: 'proof_failed' | 'no_tests_ran'; reason: string };
};

export async function runCommand(context: Context, room: Room, command: Command): Promise<CommandRun> {
  const { name, run, isTest, report, leaveOut } = command;
  const message = progressOf(command);
  context.progress(message);
  const log = newLog(context, name);
  const watched = { room, command: run, notesOwnFiles: command.notesOwnFiles };
  const origin = watchOrigin(context, { ...watched, env: roomEnvironment(context, room.path) });
  const { env } = origin;
  const finishTrace = await startTrace(command.trace, origin.places);
  const runners = isTest || report ? await import('../runners/collector') : undefined;
  const collector = await runners?.startCollector(context, {
    root: room.path,
    command: run,
    env,
    report,
    leaveOut,
    testsOnly: command.testsOnly,
    noThresholds: command.noThresholds,
  });
  const stopCounting =
    collector && reportTestCount(context, { message, command, testsDone: collector.testsDone });
  const started = collector ?? { command: run, env };
  const result = await runShell(context, {
    command: started.command,
    cwd: room.path,
    env: started.env,
    timeoutMs: timeLimitOf(command),
    logPath: log,
    onOutput: collector && ((chunk, stream) => collector.onOutput(chunk, stream)),
  }).finally(stopCounting);
  const collected = await collector?.finish();
  const { exitCode, ms } = result;
  const objection = exitCode === 0 && collected ? objectionTo(collected, command) : undefined;
  const cases = isTest && collected?.cases ? await masked(context, collected.cases) : undefined;
  const { patched, leftOut } = collected ?? {};
  const trace = await finishTrace();
  const ran = { ms, exitCode, log, cases, patched, leftOut, trace, ...(await origin.finish()) };
  if (isTest) rememberWholeRun(context, run, result, collected);
  if (exitCode === 0 && !objection) return { status: 'passed', ...ran };
  if (command.noThresholds && missesOnlyCoverage(result, collected))
    return { status: 'passed', ...ran, leftOut: [] };
  return { ...ran, ...failureIn(room, result), objection, incomplete: collected?.incomplete !== undefined };
}

function failureIn(room: Room, result: ShellResult) {
  const output = result.output.replaceAll(`file://${room.path}/`, '').replaceAll(`${room.path}/`, '');
  const status = result.timedOut ? 'timeout' : 'failed';
  return { status, excerpt: excerptOf(output), output, lacksTool: lacksTool(result) } as const;
}

function progressOf({ name, run, leaveOut }: Command): string {
  return `Running ${name}${leaveOut ? ' on some test files' : ''}: ${run}`;
}

function timeLimitOf({ timeout, timeoutMs = Number.POSITIVE_INFINITY }: Command): number {
  return Math.min(durationMs(timeout), timeoutMs);
}

function newLog(context: Context, name: string): string | undefined {
  if (context.sealedPaths) return undefined;
  keepNewest(proofCachePath(context, 'logs'), LOGS_KEPT);
  return proofCachePath(context, 'logs', `${name.replace(/\W+/g, '-')}-${scratchName()}.log`);
}

function objectionTo(
  { cases, incomplete, problem, leftOut }: Collected,
  { isTest }: Command,
): CommandRun['objection'] {
  if (cases?.some(hasFailed))
    return { code: 'proof_failed', reason: 'exited 0, but its report has failures' };
  const because = (cause: string) => `exited 0, but its report is no pass (${cause.replace(/\.$/, '')})`;
  if (isTest && cases && !cases.some(hasRun) && !leftOut)
    return { code: 'no_tests_ran', reason: 'exited 0, but ran no test' };
  if (problem) return { code: 'proof_failed', reason: because(problem) };
  return incomplete && isTest ? { code: 'no_tests_ran', reason: because(incomplete) } : undefined;
}

function lacksTool({ exitCode, timedOut, tail }: ShellResult): boolean {
  const lastLines = tail.split('\n').slice(-3).join('\n');
  return !timedOut && exitCode !== 0 && (exitCode === COMMAND_NOT_FOUND || TOOL_MISSING.test(lastLines));
}
