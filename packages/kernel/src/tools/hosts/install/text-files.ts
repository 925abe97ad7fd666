import { appended, newlineOf, withoutParagraph } from '../../../base/system/formats/paragraphs';
import { unreadable } from '../../../base/system/formats/text';
import { parseToml } from '../../../base/system/formats/toml';
import { DAMAGED_MARKS, hasBlock, withBlock, withoutBlock } from '../agents-block';
import { SERVER_VARIABLES } from '../formats/server-variables';
import type { HostFile } from './host-file';
import type { Server } from './launch';

interface CodexServer extends Server {
  env_vars?: string[];
}

export const AGENTS_PATH = 'AGENTS.md';
const SERVER_HEADING = /^\uFEFF?\[mcp_servers\.gov\].*/m;
const IMPORTS_AGENTS = /(^|\s)@(\.\/)?AGENTS\.md\b/;

/** The block may be that of `gov init`, so it goes only if the install is known to have added it. */
export const agentsFile: HostFile = {
  path: AGENTS_PATH,
  holds: 'instructions',
  add: (text) => (hasBlock(text) ? text : addBlock(AGENTS_PATH, text)),
  remove: (text, original) => (hasBlock(original) ? text : withoutBlock(text)),
};

/** For a host that reads a file of its own name. One that is a link to AGENTS.md has the block already. */
export function pointerFile(path: string, line: string, notes: string[] = []): HostFile {
  const body = [line, ...notes].join('\n\n');
  return {
    path,
    holds: `import of ${AGENTS_PATH}`,
    add: (text) => (hasBlock(text) || IMPORTS_AGENTS.test(text) ? text : addBlock(path, text, body)),
    remove: (text) => (text.includes(line) ? withoutBlock(text) : text),
  };
}

function addBlock(path: string, text: string, body?: string): string {
  const added = withBlock(text, body);
  if (added === undefined) throw unreadable(path, DAMAGED_MARKS);
  return added;
}

export function rulesFile(path: string, rules: string[]): HostFile {
  return {
    path,
    holds: 'deny rules',
    add: (text) => rules.reduce((sum, rule) => (sum.includes(rule) ? sum : appended(sum, rule)), text),
    remove: (text) => rules.reduce((rest, rule) => withoutLines(rest, rule), text),
  };
}

export function codexConfig(path: string, own: Server): HostFile {
  const serverIn = (text: string) =>
    (tableIn(path, text).mcp_servers as { gov?: Partial<CodexServer> } | undefined)?.gov;
  const variables = listLine('env_vars', SERVER_VARIABLES);
  return {
    path,
    holds: 'MCP server',
    add(text) {
      const server = serverIn(text);
      if (server?.env_vars) return text;
      const added = server
        ? text.replace(SERVER_HEADING, (heading) => heading + newlineOf(text) + variables)
        : appended(text, serverTable({ ...own, env_vars: SERVER_VARIABLES }));
      // An inline table of servers cannot be added to from outside.
      tableIn(path, added, 'its mcp_servers is no table that can be added to');
      return added;
    },
    remove(text, original) {
      const { command, args, env_vars, ...others } = serverIn(text) ?? {};
      // With keys of the user's in it, the table is theirs: without its heading they would fall to the one above.
      const isOwn = Object.keys(others).length === 0 && !serverIn(original);
      return isOwn && command && Array.isArray(args) && args.includes('mcp')
        ? withoutLines(text, serverTable({ command, args, env_vars }))
        : text;
    },
  };
}

function serverTable({ command, args, env_vars }: CodexServer): string {
  const variables = Array.isArray(env_vars) ? [listLine('env_vars', env_vars)] : [];
  return ['[mcp_servers.gov]', ...variables, `command = "${command}"`, listLine('args', args)].join('\n');
}

function listLine(key: string, words: string[]): string {
  return `${key} = [${words.map((word) => JSON.stringify(String(word))).join(', ')}]`;
}

export function withoutLines(text: string, lines: string): string {
  const written = lines.replaceAll('\n', newlineOf(text));
  const start = text.indexOf(written);
  return start < 0 ? text : withoutParagraph(text, start, start + written.length);
}

export function tableIn(path: string, text: string, cause?: string) {
  const toml = parseToml(text.replace(/^\uFEFF/, ''), { bigInts: true });
  if (toml.ok) return toml.value;
  throw unreadable(path, `${cause ?? `line ${toml.line} is not TOML (${toml.cause})`}. Nothing was written`);
}
