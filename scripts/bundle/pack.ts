import { basename } from 'node:path';
import type { Metafile } from 'esbuild';

/** The names of the bundles that hold these source files, and of all that they import statically. */
export function bundlesNeededBy({ outputs }: Metafile, files: string[]): string[] {
  const needed = new Set<string>();
  for (const file of files) {
    const holder = Object.keys(outputs).find((path) => outputs[path]?.inputs[file]);
    if (!holder) throw new Error(`No bundle holds ${file}.`);
    needed.add(holder);
  }
  for (const path of needed) {
    const imports = outputs[path]?.imports ?? [];
    for (const { path, kind, external } of imports)
      if (kind === 'import-statement' && !external) needed.add(path);
  }
  return [...needed].map((path) => basename(path));
}

/** Code that hands these bundles to the loader, each as a function. */
export function pack(bundles: Map<string, string>, names: string[]): string {
  const wrapped = (name: string) =>
    `(function(exports,require,module,__filename,__dirname){${bundles.get(name)}\n})`;
  const fields = names.map((name) => `${JSON.stringify(name)}:${wrapped(name)}`);
  return `"use strict";require.provide({${fields.join(',\n')}});`;
}

/** The bundle that `import()` of this source file loads. */
export function entryBundleOf({ outputs }: Metafile, file: string): string {
  const entry = Object.keys(outputs).find((path) => outputs[path]?.entryPoint === file);
  if (!entry) throw new Error(`Nothing imports ${file} on demand.`);
  return basename(entry);
}
