import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/*
 * gov carries SQLite's native module in dist/sqlite/, so that an install runs no script. It comes in two kinds:
 * - the binaries that better-sqlite3 13 ships, each of which serves every Node with Node-API 10 (22.14 and later);
 * - better-sqlite3 12, compiled for one major version of Node, for wherever those do not serve.
 */

/** An older Node does not refuse a shipped binary: it crashes. */
export const SHIPPED_NODE_API = 10;
/** The version that is compiled. A module fits only the JavaScript of its own version. */
export const COMPILED_VERSION = '12.11.1';
/** The `argv0` of a gov that a Node with no module has started under one that has. */
export const HANDED_OVER = 'node-for-gov';

export function fitsShippedModules(): boolean {
  return Number(process.versions.napi) >= SHIPPED_NODE_API;
}

/** The shipped binaries that may fit this machine, the likeliest first. */
export function shippedNames(): string[] {
  const { platform, arch } = process;
  const names = [`${platform}-${arch}.node`, `${platform}musl-${arch}.node`];
  return existsSync('/etc/alpine-release') ? names.reverse() : names;
}

export function compiledName(abi = process.versions.modules): string {
  return `${COMPILED_VERSION}-node${abi}-${process.platform}-${process.arch}.node`;
}

/** Where a Node's own C headers are, if it came with them. */
export function headersOf(node: string): string | undefined {
  const folder = join(dirname(dirname(node)), 'include', 'node');
  return existsSync(join(folder, 'node_version.h')) ? folder : undefined;
}
