import { createKernel, neverCompileSqlite } from '@gov/kernel';
import { type Adapter, adapterFor, adapters, type HookOp, PASS } from '@gov/kernel/host-formats/adapters';
import { type Fields, parsePayload, textOf } from '@gov/kernel/host-formats/payload';
import { didYouMean, type Envelope, exit, type HostName } from '@gov/protocol';
import { standardInput } from '@gov/rpc/standard-input';
import type { Globals } from '../globals';
import { print, printJson, STDERR } from '../terminal/print';
import { callsFor } from './calls';

const MAX_PAYLOAD_MIB = 64;

/** Always replies and exits 0 once the host is known: to a host, exit 2 means "deny". */
export async function runHook([host = '']: string[], globals: Globals): Promise<number> {
  if (!isHost(host)) {
    const hosts = Object.keys(adapters);
    print(STDERR, [`gov hook needs a host: ${hosts.join(', ')}.${didYouMean(host, hosts)}`]);
    return exit.checkFailed;
  }
  neverCompileSqlite();
  let adapter = adapters[host];
  let event = '';
  const envelopes: Envelope[] = [];
  const warnings: string[] = [];
  const noteFailure = (error: unknown) =>
    warnings.push(`gov checked nothing: ${error instanceof Error ? error.message : error}`);
  try {
    const payload = parsePayload(await readInput());
    adapter = adapterFor(host, payload);
    event = String(payload.hook_event_name);
    const op = Object.hasOwn(adapter.events, event) ? adapter.events[event] : undefined;
    if (op) {
      for (const params of await callsFor(host, op, payload))
        await call(op, params, globals).then((envelope) => envelopes.push(envelope), noteFailure);
    }
  } catch (error) {
    noteFailure(error);
  }
  warnings.push(...envelopes.flatMap(warningsIn));
  print(STDERR, warnings);
  const reply = replyTo(envelopes, adapter, event);
  printJson(warnings.length > 0 ? adapter.warn(reply, warnings.join('\n'), event) : reply);
  return exit.done;
}

function isHost(name: string): name is HostName {
  return Object.hasOwn(adapters, name);
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of standardInput()) {
    size += chunk.length;
    if (size > MAX_PAYLOAD_MIB * 2 ** 20)
      throw new Error(`the payload is larger than ${MAX_PAYLOAD_MIB} MiB`);
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks).toString();
}

async function call(op: HookOp, params: Fields, { cwd }: Globals): Promise<Envelope> {
  const kernel = createKernel({ cwd });
  try {
    return await kernel.dispatch(op, params);
  } finally {
    kernel.close();
  }
}

/** Any other refusal means that the op could not do its work. */
function isObjection({ interlock }: Envelope): boolean {
  return interlock?.code === 'tool_denied' || interlock?.code === 'unverified_changes';
}

function warningsIn(envelope: Envelope): string[] {
  const { advisories, interlock, next } = envelope;
  const remedy = interlock?.code === 'native_module_mismatch' ? ` Run: ${next[0]?.cli}` : '';
  const failure =
    interlock && !isObjection(envelope) ? [`gov checked nothing: ${interlock.message}${remedy}`] : [];
  return [...failure, ...advisories.map(({ message }) => `gov: ${message}`)];
}

function replyTo(envelopes: Envelope[], adapter: Adapter, event: string): Fields {
  const { interlock, next = [] } = envelopes.find(isObjection) ?? {};
  if (!interlock) {
    const texts = envelopes.flatMap(({ data }) => textOf((data as Fields).text) || []);
    return texts.length > 0 ? adapter.tell(texts.join('\n\n'), event) : PASS;
  }
  const steps = next.map((step) => `${step.reason} Run: ${step.cli}`);
  const reason = [`gov: ${interlock.message}`, ...steps].join('\n');
  return interlock.code === 'tool_denied' ? adapter.deny(reason) : adapter.sendBack(reason);
}
