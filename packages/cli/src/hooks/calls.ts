import { isAbsolute } from 'node:path';
import type { HookOp } from '@gov/kernel/host-formats/adapters';
import {
  type Fields,
  foldersOf,
  isOfSubagent,
  isWaiting,
  parentOf,
  promptOf,
  sessionOf,
  textOf,
} from '@gov/kernel/host-formats/payload';
import { toolCallOf } from '@gov/kernel/host-formats/tool-calls';
import type { HostName } from '@gov/protocol';

/** What a payload's `cwd` leaves open. */
interface Place {
  /** Where the host was started. `cwd` follows the agent, which may have left the repository. */
  project?: string;
  /** The command may run elsewhere than in `cwd`. */
  isFolderUnknown?: boolean;
}

/** The params of each call that a payload asks for: one for each repository that the host has open. */
export async function callsFor(host: HostName, op: HookOp, payload: Fields): Promise<Fields[]> {
  const place = await placeOf(host, payload);
  const given = foldersOf(payload, place.project);
  const hasSeveral = given.length > 1;
  const folders = hasSeveral
    ? (await import('@gov/kernel/host-formats/roots')).onePerRepository(given)
    : [given[0]];
  const base = hasSeveral ? textOf(payload.cwd) || folders[0] : undefined;
  const params = op === 'host.before_tool' ? toolParams(payload, place, base) : paramsOf(op, payload);
  return params ? folders.map((cwd) => ({ ...params, session: sessionOf(payload), cwd })) : [];
}

async function placeOf(host: HostName, payload: Fields): Promise<Place> {
  if (host === 'claude-code') return { project: process.env.CLAUDE_PROJECT_DIR };
  if (host !== 'codex' || payload.tool_name !== 'Bash') return {};
  const { tellsWorkdir } = await import('@gov/kernel/host-formats/codex-transcript');
  return tellsWorkdir(payload) ? { project: process.cwd() } : { isFolderUnknown: true };
}

/** With `base`, paths are spelled out from it, so that they mean the same in every repository. */
function toolParams(payload: Fields, place: Place, base: string | undefined): Fields | undefined {
  const call = toolCallOf(payload);
  if (!call) return undefined;
  const params = { ...call, parent: parentOf(payload) };
  if (place.isFolderUnknown && call.folder === undefined) return { ...params, isFolderUnknown: true };
  if (base === undefined) return params;
  const spelledOut = (path: string) => (isAbsolute(path) ? path : `${base}/${path}`);
  const writes = call.writes?.map((write) => ({ ...write, path: spelledOut(write.path) }));
  return { ...params, writes, folder: spelledOut(call.folder ?? '.') };
}

/** Undefined when there is nothing to ask. */
function paramsOf(op: HookOp, payload: Fields): Fields | undefined {
  if (op === 'host.on_prompt') return { prompt: promptOf(payload) };
  if (op === 'host.on_start') return { afresh: ['compact', 'clear'].includes(String(payload.source)) };
  if (op !== 'host.on_stop') return {};
  const wasInterrupted = ['aborted', 'error'].includes(String(payload.status));
  const changedNothing = Array.isArray(payload.modified_files) && payload.modified_files.length === 0;
  if (wasInterrupted || changedNothing || isWaiting(payload)) return undefined;
  return { isSubagent: isOfSubagent(payload) };
}
