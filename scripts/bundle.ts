import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { GRAMMARS, PARSER_WASM } from '../packages/kernel/src/base/syntax/grammars';
import { toCommonJs } from './bundle/common-js';
import { constitutionFiles } from './bundle/constitution';
import { lexiconFile, WORD_COUNTS } from './bundle/lexicon';
import { licenseNotices } from './bundle/licenses';
import { bundlesNeededBy, entryBundleOf, pack } from './bundle/pack';
import { withoutUnusedSqliteMethods, writeSqliteFiles } from './bundle/sqlite';
import { libraryFiles } from './library';

const root = dirname(__dirname);
const dist = join(root, 'dist');
const LIBRARY_SHARE = 0.75;

/** Each becomes dist/NAME.cjs. The launcher runs `main`, and the worker threads' launcher `tasks`. */
const entries = {
  main: 'packages/cli/src/main.ts',
  tasks: 'packages/kernel/src/worker-tasks.ts',
};

const wasmFiles = [PARSER_WASM, ...Object.values(GRAMMARS).map(({ wasm }) => wasm)].map(
  (file) => `node_modules/${file}`,
);

const store = ['packages/kernel/src/work/units/read-ops.ts', 'packages/kernel/src/base/store/transaction.ts'];

/** What nearly every call of one kind runs. Each list is packed into one file, to be loaded at one go. */
const packs = {
  'hook.cjs': [
    'packages/cli/src/hooks/run-hook.ts',
    'packages/protocol/generated/params/host.before_tool.ts',
    'packages/kernel/src/tools/hosts/guard/before-tool.ts',
  ],
  'rpc.cjs': ['packages/rpc/src/stdio.ts', ...store],
  'command.cjs': ['packages/cli/src/run-command.ts', 'packages/cli/src/render/present.ts', ...store],
};

const knowledge = 'packages/kernel/src/knowledge';
const guard = 'packages/kernel/src/tools/hosts/guard';

/** The first file's bundle brings along those of the whole list, but for what is at hand by then. */
const opPacks = [
  { files: [`${knowledge}/retrieval/query/scope.ts`], atHand: store },
  { files: [`${knowledge}/memory/search.ts`], atHand: store },
  {
    files: [`${knowledge}/skills/routing/route.ts`, `${knowledge}/skills/routing/shortlist.ts`],
    atHand: store,
  },
  { files: [`${guard}/script.ts`], atHand: packs['hook.cjs'] },
  { files: ['packages/kernel/src/work/policy/policy.ts'], atHand: packs['hook.cjs'] },
];

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  write: false,
} as const satisfies BuildOptions;

/**
 * Every `import()` in the source becomes a file of its own. esbuild splits only ES modules, which Node
 * loads more slowly and without a code cache, so each piece is then turned into CommonJS.
 */
async function splitBundles(): Promise<{ bundles: Map<string, string>; sources: Record<string, string[]> }> {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: entries,
    outdir: dist,
    format: 'esm',
    splitting: true,
    metafile: true,
    outExtension: { '.js': '.cjs' },
    mainFields: ['module', 'main'],
    external: ['bindings', 'piscina'],
    plugins: [withoutUnusedSqliteMethods],
    alias: {
      'vscode-jsonrpc': './scripts/bundle/vscode-jsonrpc.mjs',
      // Its ES module needs `import.meta`, which CommonJS lacks.
      'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs',
    },
  });
  const sources = Object.fromEntries(
    Object.entries(metafile.outputs).map(([path, { inputs }]) => [basename(path), Object.keys(inputs)]),
  );
  const converted = outputFiles.map(async ({ path, text }) => {
    const name = basename(path);
    return [name, await toCommonJs(text, { shortenNames: isMostlyLibrary(sources[name] ?? []) })] as const;
  });
  const bundles = new Map(await Promise.all(converted));
  const unpacked = new Map(bundles);
  const packInto = (name: string, packed: string[]) => {
    bundles.set(name, pack(unpacked, packed) + (unpacked.get(name) ?? ''));
    sources[name] = [name, ...packed].flatMap((bundle) => sources[bundle] ?? []);
  };
  for (const [name, files] of Object.entries(packs)) {
    packInto(name, bundlesNeededBy(metafile, [entries.main, ...files]));
  }
  for (const { files, atHand } of opPacks) {
    const loaded = bundlesNeededBy(metafile, [entries.main, ...atHand]);
    const entry = entryBundleOf(metafile, files[0] ?? '');
    packInto(
      entry,
      bundlesNeededBy(metafile, files).filter((name) => name !== entry && !loaded.includes(name)),
    );
  }
  return { bundles, sources };
}

/** gov's own functions keep their names, for the stack trace of a fault. */
function isMostlyLibrary(files: string[]): boolean {
  return files.filter((file) => file.includes('node_modules/')).length > files.length * LIBRARY_SHARE;
}

async function launcher(name: string, buildHash: string): Promise<string> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [`packages/cli/src/${name}.ts`],
    format: 'cjs',
    minify: true,
    define: { BUILD_HASH: JSON.stringify(buildHash) },
  });
  return outputFiles.map((file) => file.text).join('');
}

async function main(): Promise<void> {
  const [{ bundles, sources }, library] = await Promise.all([splitBundles(), libraryFiles(root)]);
  // The launcher counts too, since it decides the format of the code cache.
  const buildHash = createHash('sha256')
    .update([await launcher('launcher', ''), ...bundles].flat().join('\0'))
    .digest('hex')
    .slice(0, 16);
  bundles.set('launcher.cjs', await launcher('launcher', buildHash));
  bundles.set('worker.cjs', await launcher('worker-launcher', buildHash));
  const credited = [...Object.values(sources).flat(), WORD_COUNTS, ...wasmFiles];
  bundles.set('THIRD-PARTY-LICENSES.txt', licenseNotices(root, credited));
  bundles.set('sources.json', JSON.stringify(sources));
  for (const [name, content] of [...constitutionFiles(root), lexiconFile()]) bundles.set(name, content);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [name, code] of [...bundles, ...library]) writeFileSync(join(dist, name), code);
  for (const file of wasmFiles) copyFileSync(join(root, file), join(dist, basename(file)));
  await writeSqliteFiles(root, dist);
}

main();
