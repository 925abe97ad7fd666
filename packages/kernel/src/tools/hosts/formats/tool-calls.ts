import { type Params, shellQuote, type ToolWrite } from '@gov/protocol';
import { BadPayload, type Fields, fieldsOf, textOf } from './payload';

const SHELLS = ['Bash', 'Monitor', 'Shell', 'run_shell_command'];
const EDITORS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit', 'StrReplace', 'write_file', 'replace'];

/** What a tool call does, in gov's terms. The hosts' tool names do not clash. Undefined for a tool that only reads. */
export function toolCallOf(payload: Fields): Params<'host.before_tool'> | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  const input = fieldsOf(payload.tool_input);
  if (payload.hook_event_name === 'beforeShellExecution') return { command: textOf(payload.command) };
  if (tool === 'apply_patch') return { patch: required(input.command, 'command') };
  if (tool === 'Monitor' && input.command === undefined) return undefined;
  if (tool === 'PowerShell') return { command: `pwsh -c ${shellQuote(required(input.command, 'command'))}` };
  if (SHELLS.includes(tool)) {
    const folder = textOf(input.dir_path ?? input.working_directory ?? input.workdir) || undefined;
    return { command: required(input.command, 'command'), folder };
  }
  if (tool === 'Delete') return { writes: [{ path: pathOf(input), isDeleted: true }] };
  if (EDITORS.includes(tool)) return { writes: [writeOf(input)] };
  return /^mcp.*workunit_start$/i.test(tool) ? { startsUnit: true } : undefined;
}

function required(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new BadPayload(`the payload's tool_input has no ${name}`);
  return value;
}

function pathOf(input: Fields): string {
  return required(input.file_path ?? input.notebook_path ?? input.path, 'file_path');
}

function writeOf(input: Fields): ToolWrite {
  const edits = (Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input]).map((edit) => ({
    from: textOf(edit.old_string) ?? '',
    to: textOf(edit.new_string ?? edit.new_source) ?? '',
    all: edit.replace_all === true || edit.allow_multiple === true,
  }));
  const content = textOf(input.content);
  return content === undefined ? { path: pathOf(input), edits } : { path: pathOf(input), content };
}
