export type Fields = Record<string, unknown>;

/** A payload that lacks what its host documents. */
export class BadPayload extends Error {}

const AWAITED_COMMAND = /\bgov (-C .{1,4096} )?(verify|check)\b/;

export const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

/** Cursor on Windows sends a byte-order mark. */
export function parsePayload(text: string): Fields {
  let payload: Fields;
  try {
    payload = fieldsOf(JSON.parse(text.trim()));
  } catch {
    throw new BadPayload('the payload on standard input is not JSON');
  }
  if (!textOf(payload.hook_event_name)) throw new BadPayload('the payload has no hook_event_name');
  return payload;
}

/** The agent's folder, and then the host's own: its project, or each root of Cursor's window. */
export function foldersOf({ cwd, workspace_roots: roots }: Fields, project?: string): string[] {
  return [...new Set([cwd, roots, project].flat().flatMap((folder) => textOf(folder) || []))];
}

export function isOfSubagent(payload: Fields): boolean {
  return /^subagent/i.test(String(payload.hook_event_name));
}

/** Claude Code ends a turn to wait for its subagents or for a verdict, and stops again once they are in. */
export function isWaiting(payload: Fields): boolean {
  if (isOfSubagent(payload)) return false;
  const tasks = [payload.background_tasks].flat().map(fieldsOf);
  return tasks.some(
    ({ type, status, command }) =>
      status === 'running' && (type === 'subagent' || AWAITED_COMMAND.test(String(command))),
  );
}

/** Gemini CLI puts what the start hook told in front of the user's words, where it would drown them. */
export function promptOf(payload: Fields): string {
  return (textOf(payload.prompt) ?? '').replace(/^<hook_context>.*?<\/hook_context>\s*/s, '');
}

/** Subagents share their parent's id, and each may have a unit of its own. */
export function sessionOf(payload: Fields): string | undefined {
  const parent = parentOf(payload);
  return parent ? `${parent}-${payload.agent_id}` : conversationOf(payload);
}

export function parentOf(payload: Fields): string | undefined {
  return textOf(payload.agent_id) ? conversationOf(payload) : undefined;
}

function conversationOf(payload: Fields): string | undefined {
  return textOf(payload.conversation_id) || textOf(payload.session_id) || undefined;
}
