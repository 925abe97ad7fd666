import type { Static } from '@sinclair/typebox';
import {
  type Area,
  array,
  boolean,
  choice,
  either,
  integer,
  json,
  list,
  object,
  op,
  optional,
  output,
  shape,
  strict,
  string,
  text,
} from '../declare';
import { exit } from '../exit-codes';
import { registryOp } from './skill-contracts/registry';
import { catalogParams } from './skill-routing';

export type { RegistrySkill } from './skill-contracts/registry';

const fetchTier = choice(
  ['disabled', 'indexed', 'live'],
  'How far the agent may reach for outside text: not at all, search only, or any page.',
);
export type FetchTier = Static<typeof fetchTier>;

const obligation = shape('Obligation', {
  kind: choice(
    ['forbid', 'forbid_command', 'require'],
    'A ban on content, a ban on a command, or required content.',
  ),
  text: output('The content or command.'),
  files: array(output('A glob.'), 'The files that it concerns. Empty for a command.'),
  match: choice(
    ['text', 'code', 'comment', 'import', 'type'],
    'Where the text counts: anywhere, outside comments, at the start of a comment, as an imported module, or as a type.',
  ),
  reason: output("The skill's own words."),
  line: integer('Where the skill says so.', 1),
  example: optional(
    output('Code that it catches. A ban on content is read from prose only if there is some.'),
  ),
});
export type Obligation = Static<typeof obligation>;

const contractFields = {
  skill: output("The skill's name."),
  obligations: array(obligation, 'What can be checked.'),
  advisoryCount: integer('Directives that cannot be checked.'),
  fetchTier: optional(fetchTier),
};
const contract = object(contractFields, 'A contract as `skill harness` saves it.');
export type Contract = Static<typeof contract>;

const contractCoverage = shape('ContractCoverage', {
  directives: integer('All that the skill demands.'),
  checked: integer('Obligations that this report checks.'),
  commands: integer('Bans on commands that it does not check. A harness enforces them.'),
  advisory: integer('Directives that nothing checks.'),
});
export type ContractCoverage = Static<typeof contractCoverage>;

const violation = shape('ContractViolation', {
  path: output('The file.'),
  line: integer('The line, in the changed file.', 1),
  text: output('What is banned.'),
  reason: output("The skill's own words."),
});
export type ContractViolation = Static<typeof violation>;

const term = { ...text('Plain text on one line, never a pattern.', 200), pattern: '^\\s*\\S.*\\s*$' };
const reason = optional(text('Shown with a violation.', 500));
const contentEntries = (description: string) =>
  optional(
    list(
      either(
        [
          term,
          strict({
            text: term,
            files: optional(list(string('A glob.', 200), 'Default: all code.', 50)),
            reason,
          }),
        ],
        'Text, alone or with its files.',
      ),
      description,
      200,
    ),
  );

const declaredContract = strict(
  {
    forbid: contentEntries('Text that a change must not add.'),
    require: contentEntries('Text that a change should add. Its absence is a warning.'),
    forbidCommands: optional(
      list(either([term, strict({ text: term, reason })], 'A command.'), 'Commands that must not run.', 200),
    ),
    fetchTier: optional(fetchTier),
    extract: optional(boolean("Also read obligations from the skill's prose. Default: true.")),
  },
  "The `contract` key of a skill's front matter.",
);
export type DeclaredContract = Static<typeof declaredContract>;

const skillChoice = {
  skill: optional(string("A skill's name, or a path to it.")),
  task: optional(text('Or a task, to use the skill that it routes to.')),
  ...catalogParams,
};

export const skillContracts = {
  title: 'Skills: contracts',
  ops: {
    'skill.contract': op({
      summary: 'Show what a skill demands that gov can check.',
      effect: 'read',
      params: {
        ...skillChoice,
        advisory: optional(boolean('List the first 20 directives that cannot be checked.')),
      },
      data: {
        ...contractFields,
        advisory: optional(
          array(
            object({ line: integer('Its line.', 1), text: output('Its words.') }),
            'Directives that cannot be checked.',
          ),
        ),
        coverage: contractCoverage,
      },
      cli: { examples: ['gov skill contract --skill house-style --advisory'] },
    }),
    'skill.verify': op({
      summary: "Check the lines that a change adds against a skill's contract.",
      description: 'By default the change is the working tree against HEAD, with untracked files.',
      effect: 'read',
      params: {
        ...skillChoice,
        repo: optional(string('The repository. Default: the one around `cwd`.')),
        staged: optional(boolean('Check what is staged.')),
        ref: optional(
          string('A range (A..B or A...B), or one commit to compare the working tree with.', 500),
        ),
        diff: optional(string('A patch file. It needs no repository.')),
        paths: optional(
          list(string('A path or glob.'), "Check only these, given from the repository's root."),
        ),
        whole: optional(boolean('Check every line of the files, changed or not.')),
        limit: optional(integer('Most violations to list. Default: 20.', 1, 1000)),
      },
      data: {
        skill: output("The skill's name."),
        files: integer('Changed files that were read.'),
        violations: array(violation, 'The first violations.'),
        omitted: integer('Violations beyond the limit.'),
        missing: array(output('Text.'), 'Required text that the change does not add. Only a warning.'),
        unread: array(output('A path.'), 'Files too large to read.'),
        coverage: contractCoverage,
      },
      cli: {
        positionals: ['paths'],
        examples: [
          'gov skill verify --skill house-style --staged',
          'gov skill verify --skill house-style --ref main...HEAD',
        ],
      },
    }),
    'skill.harness': op({
      summary: "Make an agent's host enforce a skill's contract. It only ever denies.",
      effect: 'write',
      params: {
        ...skillChoice,
        target: optional(choice(['claude-code', 'managed-agents'], 'The host. Default: claude-code.')),
        dest: optional(string("The host's folder. Default: .claude at the project's root.")),
        fetchTier: optional(fetchTier),
        routePrompts: optional(boolean('Also name the right skill on each prompt. It needs no `skill`.')),
        dryRun: optional(boolean('Show what would be written, and write nothing.')),
      },
      data: {
        files: array(
          object({
            path: output('The file.'),
            status: choice(['created', 'updated', 'kept'], 'What became of it, or would.'),
          }),
          'The files of the harness.',
        ),
        deny: array(output('A rule.'), "The host's deny rules that the contract gives."),
        coverage: optional(contractCoverage),
      },
      cli: {
        examples: ['gov skill harness --skill house-style --dry-run', 'gov skill harness --route-prompts'],
      },
    }),
    'skill.guard': op({
      summary: 'Answer one Claude Code hook payload from the contracts that a harness saved.',
      effect: 'read',
      params: {
        payload: json("The host's payload."),
        dest: optional(string("The host's folder. Default: .claude at the project's root.")),
      },
      data: { reply: json('What the hook prints. Empty when it has no objection.') },
      cli: {
        examples: [
          `gov skill guard --payload '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}'`,
        ],
      },
    }),
    'skill.registry': registryOp,
  },
  events: {},
  interlocks: {
    unreadable_diff: { exit: exit.unavailable, meaning: 'The patch or the range cannot be read.' },
    registry_unavailable: { exit: exit.unavailable, meaning: 'The registry gave no usable answer.' },
    skill_untrusted: { exit: exit.refused, meaning: 'The skill does not pass the trust gate.' },
  },
  config: {},
  formats: { 'skill-contract': declaredContract, 'harness-contract': contract },
} satisfies Area;
