import type { Kernel } from '@gov/kernel';
import { dropUnsetVariables, withVariablesAdvice } from '@gov/kernel/host-formats/server-variables';
import { type OpName, type TestCount, testCountText, VERSION } from '@gov/protocol';
import { ErrorCodes, ResponseError } from 'vscode-jsonrpc';
import { isRecord } from '../requests';
import { type CallContext, type Dialect, type MethodHandler, serve } from '../server';
import { stdioChannel } from '../stdio';
import { callTool } from './call-tool';
import { holdingClaims } from './holder';
import { EVERYDAY_OPS, listTools, offeredOps } from './tools';

/** Newest first. */
const VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const MCP: Dialect = {
  cancel: { method: 'notifications/cancelled', idParam: 'requestId', isAnswered: false },
  ping: 'ping',
};

const INSTRUCTIONS = [
  "gov runs this repository's proofs itself and lands only what passed.",
  'Call workunit_start, edit in the workspace.path that it returns, then call workunit_verify and',
  'workspace_publish with that path as cwd. For a long suite, verify with detach and call workunit_wait.',
  'When ok is false, `next` lists the ways out: call the tool of its op, or call_op if none is listed.',
  'If the work cannot be done honestly, call workunit_block. Only a person can approve.',
].join(' ');

/** Resolves when input has ended and every request is answered. */
export function serveMcp(kernel: Kernel, { all }: { all: boolean }): Promise<void> {
  dropUnsetVariables(process.env);
  const holder = holdingClaims(kernel);
  let client = '';
  const dispatch: Kernel['dispatch'] = async (op, params, options) =>
    withVariablesAdvice(await holder.dispatch(op, params, options), client);
  const listed = new Set(all ? offeredOps : EVERYDAY_OPS);
  const handler: MethodHandler = async (method, given, context) => {
    const params = isRecord(given) ? given : {};
    if (method === 'initialize') {
      client = isRecord(params.clientInfo) ? String(params.clientInfo.name) : '';
      return greeting(params.protocolVersion);
    }
    if (method === 'ping') return {};
    if (method === 'tools/list') return { tools: await listTools(listed, all) };
    if (method === 'tools/call') return runTool({ dispatch }, listed, params, context);
    throw new ResponseError(
      ErrorCodes.MethodNotFound,
      `gov mcp has no method "${method}". It serves tools only.`,
    );
  };
  return serve(stdioChannel(), handler, MCP);
}

function greeting(asked: unknown): object {
  return {
    protocolVersion: VERSIONS.find((version) => version === asked) ?? VERSIONS[0],
    capabilities: { tools: { listChanged: true } },
    serverInfo: { name: 'gov', version: VERSION },
    instructions: INSTRUCTIONS,
  };
}

function runTool(
  kernel: Pick<Kernel, 'dispatch'>,
  listed: Set<OpName>,
  params: Record<string, unknown>,
  { signal, notify }: CallContext,
) {
  const { name, _meta: meta } = params;
  const args = params.arguments ?? {};
  if (typeof name !== 'string' || !isRecord(args)) {
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      'tools/call takes a "name", and "arguments" as an object.',
    );
  }
  const progressToken = isRecord(meta) ? meta.progressToken : undefined;
  let progress = 0;
  const onProgress = (step: string, count?: TestCount) => {
    if (progressToken === undefined || signal.aborted) return;
    const message = count ? `${step} (${testCountText(count)})` : step;
    notify('notifications/progress', { progressToken, progress: ++progress, message });
  };
  const list = (op: OpName) => {
    if (listed.has(op)) return;
    listed.add(op);
    notify('notifications/tools/list_changed', {});
  };
  return stoppingCleanly(signal, (stop) => callTool(kernel, name, args, { signal: stop, onProgress, list }));
}

/** A host ends its servers with a signal. The running call stops its proofs before the signal takes effect. */
async function stoppingCleanly<Result>(
  cancelled: AbortSignal,
  run: (stop: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const onSignal = (name: NodeJS.Signals) => {
    received = name;
    controller.abort();
  };
  if (cancelled.aborted) controller.abort();
  cancelled.addEventListener('abort', () => controller.abort());
  for (const name of STOP_SIGNALS) process.once(name, onSignal);
  try {
    return await run(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, onSignal);
    if (received) process.kill(process.pid, received);
  }
}
