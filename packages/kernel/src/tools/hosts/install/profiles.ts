import type { HostName } from '@gov/protocol';
import { SENSITIVE_VARIABLES } from '../formats/server-variables';
import { withWritableRoot } from './codex-roots';
import type { HostFile } from './host-file';
import { denyRule, type Entry, grantedFolder, hook, hookGroups, jsonFile, mcpServer } from './json-file';
import { launchOf, type Server } from './launch';
import { agentsFile, codexConfig, pointerFile, rulesFile } from './text-files';

interface Profile {
  /** Paths by which a project is seen to use the host. */
  signs: string[];
  /** The file with the hooks comes first. `route` leads from the checkout to the workspaces, if they are to be granted. */
  files(hookCommand: string, server: Server, route: string | undefined): HostFile[];
  /** What the user must still do. */
  afterInstall: string[];
}

/** Claude Code's tools that run a command or write a file. */
export const CLAUDE_TOOLS = 'Bash|Monitor|PowerShell|Write|Edit|MultiEdit|NotebookEdit';

export const CLAUDE_LOCAL_SETTINGS = '.claude/settings.local.json';
export const GEMINI_SETTINGS = '.gemini/settings.json';

const TIMEOUT_SECONDS = 30;
const APPROVALS = ['gov approve', 'gov review approve', 'gov scaffold approve'];

function claudeEvents(tools: string): Record<string, string> {
  return {
    SessionStart: '',
    UserPromptSubmit: '',
    PreToolUse: `${tools}|mcp__gov__workunit_start`,
    Stop: '',
    SubagentStop: '',
    PreCompact: '',
  };
}

export const profiles: Record<HostName, Profile> = {
  'claude-code': {
    signs: ['.claude', 'CLAUDE.md'],
    files: (command, server, route) => [
      jsonFile('.claude/settings.json', 'hooks, deny rules', [
        ...hookGroups(claudeEvents(CLAUDE_TOOLS), { command, timeout: TIMEOUT_SECONDS }),
        ...['Edit(/.git/gov/**)', ...APPROVALS.map((words) => `Bash(${words} *)`)].map(denyRule),
      ]),
      ...grantFile(CLAUDE_LOCAL_SETTINGS, ['permissions', 'additionalDirectories'], route),
      jsonFile('.mcp.json', 'MCP server', [mcpServer(server)]),
      agentsFile,
      pointerFile('CLAUDE.md', '@AGENTS.md'),
    ],
    afterInstall: [
      'Start Claude Code at the top of a checkout: in a subfolder it runs no project hooks. Approve the MCP server when it asks.',
    ],
  },
  codex: {
    signs: ['.codex'],
    files: (command, server, route) => [
      jsonFile(
        '.codex/hooks.json',
        'hooks',
        hookGroups(claudeEvents('Bash|apply_patch'), { command, timeout: TIMEOUT_SECONDS }),
      ),
      rulesFile('.codex/rules/gov.rules', APPROVALS.map(codexRule)),
      codexSettings(server, route),
      agentsFile,
    ],
    afterInstall: [
      'Codex asks you to trust the project, and then these hooks. Until then it skips them.',
      `Codex's sandbox keeps .git read-only, so the agent will ask to run gov, and with it the proofs, outside. codex exec cannot ask, and needs prefix_rule(pattern=["gov"], decision="allow") in ~/.codex/rules/default.rules.`,
    ],
  },
  'gemini-cli': {
    signs: ['.gemini', 'GEMINI.md'],
    files: (command, server, route) => [
      jsonFile(GEMINI_SETTINGS, `hooks, MCP server${route ? ', workspaces' : ''}`, [
        // Gemini CLI counts in milliseconds, and takes the exit code of a missing program for a denial.
        ...hookGroups(GEMINI_EVENTS, { command: `${command} || exit 1`, timeout: TIMEOUT_SECONDS * 1000 }),
        mcpServer(server, Object.fromEntries(SENSITIVE_VARIABLES.map((name) => [name, `$${name}`]))),
        ...(route ? [grantedFolder(['context', 'includeDirectories'], route)] : []),
      ]),
      agentsFile,
      pointerFile('GEMINI.md', '@./AGENTS.md', GEMINI_NOTES),
    ],
    afterInstall: [
      'Gemini CLI skips these hooks unless it starts at the top of a checkout that you have trusted. --skip-trust is not enough.',
    ],
  },
  cursor: {
    signs: ['.cursor', '.cursorrules'],
    files: (command, server, route) => [
      jsonFile('.cursor/hooks.json', 'hooks', cursorHooks(command), [[['version'], 1]]),
      // Cursor refuses this file unless it has a list of what is allowed, if only an empty one.
      jsonFile(
        '.cursor/cli.json',
        'deny rules',
        [denyRule('Write(.git/gov/**)')],
        [[['permissions', 'allow'], []]],
      ),
      ...grantFile('.cursor/sandbox.json', ['additionalReadwritePaths'], route),
      jsonFile('.cursor/mcp.json', 'MCP server', [mcpServer(server)]),
      agentsFile,
    ],
    afterInstall: [],
  },
};

const GEMINI_EVENTS = {
  SessionStart: '',
  BeforeAgent: '',
  BeforeTool: '^(run_shell_command|write_file|replace|mcp_gov_workunit_start)$',
  AfterAgent: '',
  // It sends `auto` before every request to the model, whether or not it then compresses.
  PreCompress: 'manual',
};

/** Gemini CLI gets in the way of both where no hook could explain. */
const GEMINI_NOTES = [
  'If a path in a gov worktree is "not in workspace", ask the user to run `/directory add` on the folder above that worktree.',
  "In your shell git can neither push nor run its hooks, so publish with gov's `workspace_publish` tool.",
];

function cursorHooks(command: string): Entry[] {
  const handler = { command, timeout: TIMEOUT_SECONDS };
  return [
    hook('sessionStart', handler),
    hook('preToolUse', { ...handler, matcher: 'Shell|Write|Delete|MCP:workunit_start' }),
    hook('stop', handler),
    hook('subagentStop', handler),
    hook('preCompact', handler),
  ];
}

function grantFile(path: string, keys: string[], route: string | undefined): HostFile[] {
  return route ? [jsonFile(path, 'workspaces', [grantedFolder(keys, route)])] : [];
}

function codexSettings(server: Server, route: string | undefined): HostFile {
  const config = codexConfig('.codex/config.toml', server);
  return route ? withWritableRoot(config, `../${route}`) : config;
}

function codexRule(command: string): string {
  const pattern = JSON.stringify(command.split(' '));
  return `prefix_rule(pattern=${pattern}, decision="forbidden", justification="Only a person may approve.")`;
}

export const hostNames = Object.keys(profiles) as HostName[];

export function filesOf(host: HostName, root: string, route?: string): HostFile[] {
  const { hookCommand, server } = launchOf(host, root);
  return profiles[host].files(hookCommand, server, route);
}
