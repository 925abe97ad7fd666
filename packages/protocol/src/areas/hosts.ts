import { type Static, Type } from '@sinclair/typebox';
import {
  type Area,
  array,
  boolean,
  choice,
  list,
  nullable,
  object,
  op,
  optional,
  output,
  strict,
  string,
} from '../declare';
import { exit } from '../exit-codes';

const host = choice(['claude-code', 'codex', 'gemini-cli', 'cursor'], 'The agent host.');
export type HostName = Static<typeof host>;

const content = (description: string) => Type.String({ description, maxLength: 20_000_000 });
const session = optional(
  string("The host's id of the conversation, by which gov remembers its workspace.", 500),
);
const contextText = output('What to tell the agent. Empty when there is nothing.');

const toolWrite = strict({
  path: string('The file, absolute or from `cwd`.'),
  content: optional(content('All of its new text.')),
  edits: optional(
    list(
      strict({
        from: content('The text to replace.'),
        to: content('What takes its place.'),
        all: optional(boolean('Replace every match.')),
      }),
      'Replacements, in order.',
    ),
  ),
  isDeleted: optional(boolean('The tool deletes it.')),
});
export type ToolWrite = Static<typeof toolWrite>;

const changeParams = { host, dryRun: optional(boolean('Say what would change, and write nothing.')) };
const changeData = {
  host,
  files: array(
    object({
      path: string("From the repository's root."),
      action: choice(['created', 'updated', 'restored', 'removed', 'kept'], 'What was done, or would be.'),
      holds: output("gov's part of it."),
    }),
    "The host's files.",
  ),
};

export const hosts = {
  title: 'Agent hosts',
  ops: {
    'host.install': op({
      summary: "Add gov's hooks, deny rules, MCP server and instructions to an agent host's project files.",
      description:
        'Everything else in those files is kept. If one cannot be parsed, none is written. Safe to repeat.',
      effect: 'write',
      params: changeParams,
      data: changeData,
      cli: {
        positionals: ['host'],
        examples: ['gov host install claude-code', 'gov host install codex --dry-run'],
      },
    }),
    'host.uninstall': op({
      summary: "Take gov out of an agent host's project files.",
      description:
        "A file that nobody has edited since is put back byte for byte. From any other, only gov's entries go.",
      effect: 'write',
      params: changeParams,
      data: changeData,
      cli: { positionals: ['host'], examples: ['gov host uninstall cursor'] },
    }),
    'host.status': op({
      summary: 'Say which agent hosts this project uses, and whether they call gov.',
      effect: 'read',
      params: { host: optional(host) },
      data: {
        hosts: array(
          object({
            host,
            state: choice(
              ['installed', 'partial', 'found', 'absent', 'unreadable'],
              "`found`: the project has the host's files, without gov in them.",
            ),
            problems: array(output('What is missing or wrong.'), 'Empty unless it is partial or unreadable.'),
          }),
          'Each host.',
        ),
      },
      cli: { positionals: ['host'], examples: ['gov host status'] },
    }),
    'host.on_start': op({
      summary: "For a hook: the unit's intent, its handoff and the memories that bear on it, in under 2 KB.",
      effect: 'read',
      params: {
        session,
        afresh: optional(
          boolean('The conversation was compacted or cleared, so it is told everything again.'),
        ),
      },
      data: { text: contextText },
      cli: { examples: ['gov host on-start'] },
    }),
    'host.on_prompt': op({
      summary:
        "For a hook: a person's new replies, and the brief of the skill that the prompt clearly calls for.",
      effect: 'read',
      params: { prompt: content('What the user typed.'), session },
      data: { text: contextText },
      cli: { positionals: ['prompt'], examples: ["gov host on-prompt 'Fill in this PDF form'"] },
    }),
    'host.before_tool': op({
      summary: 'For a hook: judge the writes, the patch or the shell command of one tool call.',
      effect: 'read',
      params: {
        session,
        parent: optional(
          string("For a subagent, its parent's id. With no unit of its own, it has that one's.", 500),
        ),
        writes: optional(list(toolWrite, 'The files that it changes.')),
        patch: optional(content("A patch in the format of Codex's `apply_patch`.")),
        command: optional(content('A shell script.')),
        folder: optional(string('Where the script runs. Default: `cwd`.')),
        isFolderUnknown: optional(
          boolean("The host does not say where the script runs, so the conversation's workspace is assumed."),
        ),
        startsUnit: optional(boolean("The call is to gov's own tool for starting a unit.")),
      },
      data: {},
      cli: { examples: ["gov host before-tool --command 'git push --force'"] },
    }),
    'host.on_stop': op({
      summary: 'For a hook: refuse to let an agent stop with changes that are neither verified nor blocked.',
      description: 'It runs no proof, and sends one conversation back at most three times in a row.',
      effect: 'read',
      params: {
        session,
        isSubagent: optional(boolean('A subagent stops. It answers only for where it has worked.')),
      },
      data: {},
      cli: { examples: ['gov host on-stop'] },
    }),
    'host.before_compact': op({
      summary: "For a hook: record the handoff of the conversation's unit.",
      effect: 'write',
      params: { session },
      data: { workunitId: nullable(string('The unit, if the conversation has one.')) },
      cli: { examples: ['gov host before-compact'] },
    }),
  },
  events: {},
  interlocks: {
    tool_denied: { exit: exit.refused, meaning: "A tool call breaks the unit's bounds or the policy." },
    unverified_changes: {
      exit: exit.checkFailed,
      meaning: 'The agent has made changes that are neither verified nor blocked.',
    },
  },
  config: {
    requireCheck: optional(
      boolean(
        "Have the hosts' hooks send an agent that edited outside a unit to `gov check`. Default: true.",
      ),
    ),
    requireUnit: optional(
      boolean("Have the hosts' hooks deny edits outside a unit's workspace. Default: false."),
    ),
  },
} satisfies Area;
