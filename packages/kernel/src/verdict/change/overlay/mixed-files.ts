import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isScriptCalled, scriptsOf } from '../../runners/commands';
import { RUNNERS } from '../../runners/list';
import { withInlineTests } from './inline-tests';

type Table = Record<string, unknown>;

/** Those of tools that gov does not listen to. */
const OTHER_KEYS: Record<string, string[]> = {
  'package.json': ['ava', 'tap', 'jasmine', 'nyc', 'c8', 'config', 'nx'],
  'composer.json': ['scripts', 'autoload-dev'],
  'CMakePresets.json': ['testPresets'],
};
const KEYS_BY_FILE = [OTHER_KEYS, ...RUNNERS.map(({ files }) => files.keys ?? {})].flatMap(Object.entries);

function decidingKeysOf(path: string): string[] {
  const own = posix.basename(path).toLowerCase();
  return KEYS_BY_FILE.flatMap(([name, keys]) => (name.toLowerCase() === own ? keys : []));
}

/** Whether a file holds both the project's own code or settings, and tests or what decides how they run. */
export function isMixed(path: string): boolean {
  return path.endsWith('.rs') || decidingKeysOf(path).length > 0;
}

/** The text of `into` with the deciding keys of `from`. It is `into` itself where those agree. */
export async function withDecidingKeys(
  path: string,
  { into, from }: { into: string; from: string },
  calledScripts: Iterable<string>,
  moreKeys: string[] = [],
): Promise<string> {
  const name = posix.basename(path).toLowerCase();
  const deciding = [...decidingKeysOf(path), ...moreKeys];
  // A new file keeps its tests, which can hide none of the base's.
  if (name.endsWith('.rs')) return from === '' ? into : withInlineTests(into, from);
  try {
    if (name.endsWith('.cfg')) return mergeIni(into, from, deciding);
    const keys = deciding.map((key) => key.split('.'));
    if (name === 'package.json') return mergePackage(into, from, keys, calledScripts);
    if (/\.jsonc?$/.test(name)) {
      const { parse } = await import('jsonc-parser');
      const settings = parse(into);
      return copyKeys(settings, parse(from), keys) ? `${JSON.stringify(settings, null, 2)}\n` : into;
    }
    const { parse, stringify } = await import('smol-toml');
    const table = parse(into);
    return copyKeys(table, parse(from), keys) ? stringify(table) : into;
  } catch {
    // A file that cannot be read has no keys to take, and the runner will say what is wrong with it.
    return into;
  }
}

function mergePackage(
  into: string,
  from: string,
  deciding: string[][],
  calledScripts: Iterable<string>,
): string {
  const manifest = JSON.parse(into);
  const scripts = Object.keys({ ...scriptsOf(into), ...scriptsOf(from) })
    .filter((name) => isScriptCalled(calledScripts, name))
    .map((name) => ['scripts', name]);
  const keys = [...deciding, ...scripts];
  return copyKeys(manifest, JSON.parse(from || '{}'), keys) ? `${JSON.stringify(manifest, null, 2)}\n` : into;
}

/** Returns whether anything had to be copied. */
function copyKeys(into: Table, from: Table, keys: string[][]): boolean {
  const valueAt = (table: Table, key: string[]) =>
    key.reduce<unknown>((value, part) => Reflect.get(Object(value), part), table);
  const differing = keys.filter((key) => !isDeepStrictEqual(valueAt(into, key), valueAt(from, key)));
  for (const key of differing) {
    let parent = into;
    for (const part of key.slice(0, -1)) {
      parent[part] ??= {};
      parent = parent[part] as Table;
    }
    const last = key.at(-1) ?? '';
    parent[last] = valueAt(from, key);
    if (parent[last] === undefined) delete parent[last];
  }
  return differing.length > 0;
}

function mergeIni(into: string, from: string, starts: string[]): string {
  const sections = (text: string, deciding: boolean) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => starts.some((start) => section.startsWith(`[${start}`)) === deciding)
      .map((section) => `${section.trimEnd()}\n`);
  if (isDeepStrictEqual(sections(into, true), sections(from, true))) return into;
  return [...sections(into, false), ...sections(from, true)].join('\n');
}
