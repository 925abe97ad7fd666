import { resolve } from 'node:path';
import {
  didYouMean,
  type Envelope,
  explainSchemaErrors,
  isOpName,
  loadParams,
  type OpName,
  opNames,
  type Params,
} from '@gov/protocol';
import { handlers } from '../generated/handlers';
import type { Context, Environment, Repo } from './base/call/context';
import { newContext } from './base/call/new-context';
import { type Handler, Obstacle, type Outcome, type Refusal, type Step } from './base/call/outcome';
import { AlreadyAnswered, toEnvelope } from './base/envelope';
import { KnownSecrets } from './base/secrets/known';
import { loadRulesFor, masked, maskedNow, needsRules } from './base/secrets/mask';
import { restrictAccess } from './base/store/privacy';
import { explainSystemError } from './base/system/errors';
import { findRepo } from './base/system/git/repo';
import { screenCall } from './screen-call';
import { shareAtOnce } from './work/sync/share-at-once';
import { renewWorkspaceLease } from './work/units/lease';

export interface KernelOptions {
  cwd?: string;
  env?: Environment;
  /** The clock and the source of ids. Fix both to make replies repeatable. */
  now?: () => number;
  random?: (bytes: number) => Uint8Array;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: Context['progress'];
  /** Only the CLI gives this, and only on a terminal. It gives undefined when the person has left. */
  askPerson?: (prompt: string) => Promise<string | undefined>;
}

export interface Kernel {
  /** Rejects with a BadCall for a call that breaks the protocol, and with another error for a fault in gov. */
  call<Name extends OpName>(op: Name, params: Params<Name>, options?: CallOptions): Promise<Envelope<Name>>;
  /** The same, for a name and params that came from outside. */
  dispatch(op: string, params: unknown, options?: CallOptions): Promise<Envelope>;
  close(): void;
}

/** A call that names no op, or whose params break the op's schema. */
export class BadCall extends Error {
  readonly kind: 'unknown_op' | 'invalid_params';
  /** The param at fault, such as `acceptance[0]`, and what is wrong with it. */
  readonly problem: { field: string; complaint: string } | undefined;

  constructor(kind: BadCall['kind'], message: string, problem?: BadCall['problem']) {
    super(message);
    this.kind = kind;
    this.problem = problem;
  }
}

export function createKernel(options: KernelOptions = {}): Kernel {
  const resources: Context['resources'] = new Map();

  async function dispatch(op: string, given: unknown, callOptions: CallOptions = {}): Promise<Envelope> {
    const secrets = new KnownSecrets();
    try {
      return await run(op, given, callOptions, secrets);
    } catch (error) {
      if (error instanceof Error) {
        const { message, stack } = error;
        Object.assign(error, await masked({ secrets }, { message, stack }));
      }
      throw error;
    }
  }

  async function run(op: string, given: unknown, callOptions: CallOptions, secrets: KnownSecrets) {
    const { signal, onProgress, askPerson } = callOptions;
    if (!isOpName(op)) throw new BadCall('unknown_op', `There is no op "${op}".${didYouMean(op, opNames)}`);
    const params = await checkParams(op, given ?? {});
    const cwd = resolve(options.cwd ?? '.', params.cwd ?? '.');
    const env = options.env ?? process.env;
    let repo: Repo | undefined;
    const context = newContext({
      op,
      cwd,
      env,
      resources,
      secrets,
      signal,
      askPerson: askPerson && (async (prompt) => askPerson(await masked({ secrets }, prompt))),
      call: { params, events: [] },
      now: options.now,
      random: options.random,
      progress: onProgress && maskingProgress(secrets, onProgress),
      repo: () => (repo ??= findRepo(cwd, env)),
    });
    return answer(context).finally(() => restrictAccess(context, repo));
  }

  return {
    dispatch,
    call: dispatch as Kernel['call'],
    close() {
      for (const resource of resources.values()) resource.close();
      resources.clear();
    },
  };
}

async function checkParams(op: OpName, params: unknown): Promise<Params<OpName>> {
  const { validate } = await loadParams(op);
  if (validate(params)) return params as Params<OpName>;
  const { field, complaint } = explainSchemaErrors(validate.errors ?? []);
  const subject = field ? `"${field}"` : 'params';
  throw new BadCall('invalid_params', `${op}: ${subject} ${complaint}`, { field, complaint });
}

/** A message goes out at once, since what follows it may block, unless it must wait for the rules. */
function maskingProgress(secrets: KnownSecrets, report: Context['progress']): Context['progress'] {
  return (message, ...count) => {
    const send = (safe: string) => report(safe, ...count);
    if (needsRules(message)) masked({ secrets }, message).then(send, () => {});
    else send(maskedNow({ secrets }, message));
  };
}

async function answer(given: Context): Promise<Envelope> {
  let context = given;
  try {
    if (context.signal?.aborted) throw new Obstacle('cancelled', 'The call was cancelled before it began.');
    context = await screenCall(context);
    renewWorkspaceLease(context);
    if (context.call.params.requestKey === undefined) return await runHandler(context);
    const { answerOnce } = await import('./base/store/answer-once');
    return await answerOnce(context, () => runHandler(context)).catch((error) => repeat(context, error));
  } catch (error) {
    const obstacle = error instanceof Obstacle ? error : explainSystemError(context, error);
    if (!obstacle) throw error;
    return reply(context, toRefusal(context, obstacle));
  }
}

const ABOUT_CODE: OpName[] = ['change.check', 'workunit.verify', 'workspace.publish'];

async function repeat(context: Context, error: unknown): Promise<Envelope> {
  if (!(error instanceof AlreadyAnswered)) throw error;
  if (ABOUT_CODE.includes(context.op))
    await (await import('./verdict/judge/repeat')).throwIfCodeDiffers(context, error.envelope);
  return masked(context, error.envelope);
}

async function runHandler(context: Context): Promise<Envelope> {
  const handler = (await handlers[context.op]()) as Handler<OpName>;
  const outcome = await handler(context, context.call.params as Params<OpName>);
  return reply(context, await shareAtOnce(context, outcome));
}

async function reply(context: Context, outcome: Outcome<object>): Promise<Envelope> {
  await loadRulesFor(outcome);
  return toEnvelope(context, outcome);
}

const RETRY_REASONS: Partial<Record<Obstacle['code'], string>> = {
  cancelled: 'Run it again.',
  invalid_input: 'Correct this command, and run it again.',
  lock_unavailable: 'Try again once the other process has ended.',
};

function toRefusal({ op, call }: Context, { code, message, next }: Obstacle): Refusal {
  const reason = RETRY_REASONS[code] ?? 'Try again once that is mended.';
  const retry: Step = { op, params: call.params, reason };
  return { ok: false, code, message, next: next.length > 0 ? next : [retry] };
}
