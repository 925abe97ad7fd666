import { delimiter, dirname, join } from 'node:path';
import { shellQuote } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { sha256 } from '../../base/system/crypto/hash';
import { entryAt, namesIn, realPath } from '../../base/system/files/tree';
import { oncePerCall } from '../../base/system/memo';
import { runShell, type ShellResult } from '../../base/system/processes/shell';
import { SHIM, toolAt } from '../../base/system/processes/tool-at';
import { roomEnvironment } from './room/environment';
import { proofCachePath } from './room/location';
import { sitePackagesOf } from './room/other-checkouts';

/** A runtime, and the commands that run on it without naming it. */
const RUNTIMES: Record<string, RegExp> = {
  node: /^(node|npm|npx|pnpm|yarn|corepack|make)$/,
  python3: /^(python3?|pytest|pip3?|uv|poetry|tox)$/,
  rustc: /^(cargo|rustc)$/,
  java: /^(java|mvnw?|gradlew?)$/,
  go: /^go$/,
  cc: /^(make|cmake|ctest|swift|xcodebuild|gcc|clang|(c|g|clang)\+\+)$/,
};

/** On macOS these stay the same files when another Xcode or JDK is chosen. */
const APPLE_STUB = /^\/usr\/bin\/(python3|cc|java)$/;

/** A version manager's shim takes a tenth of a second, and a verify makes several runs. */
const versionsAsked = oncePerCall(() => new Map<string, Promise<ShellResult>>());

/**
 * Changes when a tool that these commands use is replaced, or a package of the active Python environment. A setup
 * that installs those leaves `packages` out. Only a shim costs a spawn.
 */
export async function toolFingerprint(
  context: Context,
  commands: string[],
  { packages = true } = {},
): Promise<string> {
  const env = roomEnvironment(context, proofCachePath(context, 'no-room'));
  const words = commands.flatMap((command) => command.match(/[\w.+-]+/g) ?? []);
  const runtimes = Object.keys(RUNTIMES).filter((name) => words.some((word) => RUNTIMES[name]?.test(word)));
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => folder.startsWith('/'));
  const prints = [...new Set([...words, ...runtimes])].sort().map(async (name) => {
    const found = folders.map((folder) => toolAt(join(folder, name))).find(Boolean);
    if (!found || !runtimes.includes(name) || !isStandIn(found.path)) return found;
    const command = `${shellQuote(name)} ${name === 'go' ? 'version' : '--version'}`;
    const asked = versionsAsked(context);
    const answer =
      asked.get(command) ?? runShell(context, { command, cwd: context.repo().root, env, timeoutMs: 30_000 });
    asked.set(command, answer);
    return (await answer).tail;
  });
  const python = folders.find((folder) => toolAt(join(folder, 'python3')));
  const sites = python ? sitePackagesOf(realPath(dirname(python)) ?? python) : [];
  const installed = packages ? sites.map(packageStamps) : [];
  return sha256(JSON.stringify([env.JAVA_HOME, sites, installed, ...(await Promise.all(prints))]));
}

function isStandIn(path: string): boolean {
  return SHIM.test(path) || (process.platform === 'darwin' && APPLE_STUB.test(path));
}

/** A distribution's name holds its version. A `.pth` file decides where imports lead. */
function packageStamps(site: string): unknown[] {
  return namesIn(site)
    .filter((name) => name !== '__pycache__')
    .map((name) => (name.endsWith('.pth') ? [name, entryAt(join(site, name))?.ctimeMs] : name));
}
