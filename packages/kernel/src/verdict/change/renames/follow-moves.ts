import { posix } from 'node:path';
import type { Context } from '../../../base/call/context';
import { grammarOf } from '../../../base/syntax/grammars';
import type { SyntaxNode } from '../../../base/syntax/parse';
import { editTree } from '../../../base/system/git/tree-edits';
import { listTree } from '../../../base/system/git/trees';
import type { IdKey } from '../../runs/test-ids';
import type { Change } from '../change';
import { withInlineTests } from '../overlay/inline-tests';
import type { Overlay, TestEdits } from '../overlay/overlay';
import { goImportEdits, type MovedPackage, rustModule, rustPathEdits } from './compiled-imports';
import { type Edit, readCode, rewriteTree, rewritten } from './edits';
import { javascriptImportEdits } from './javascript-imports';
import { findMoves, keyAcrossMoves, type Move } from './moves';
import { movedModules, pythonImportEdits } from './python-imports';

/**
 * Points the base's tests at the source files that the change has moved. Only import paths are rewritten, so
 * every assertion stays the base's. `key` knows a test whose id holds the name of a moved module.
 */
export async function followMoves(
  context: Context,
  change: Change,
  edits: TestEdits,
  overlay: Overlay,
): Promise<Overlay & { key: IdKey }> {
  const testPaths = edits.whole.map(({ path }) => path);
  const isSource = (path: string) => !testPaths.includes(path) && !change.conventions.isTest(path);
  const moves = (await findMoves(context, change)).filter(({ from, to }) => isSource(from) && isSource(to));
  if (moves.length === 0) return { ...overlay, key: keyAcrossMoves([]) };

  const python = movedModules(moves, new Set(edits.basePaths));
  const go = await movedPackages(context, change, moves);
  const rustMoves = moves.filter(({ from, to }) => rustModule(from) && rustModule(to));
  const rust = rustMoves.map(({ from, to }): [string, string] => [
    rustModule(from) ?? '',
    rustModule(to) ?? '',
  ]);
  const rustFolder = (path: string) => path.replace(/(\/mod)?\.rs$/, '');
  const folders = [
    ...go,
    ...rustMoves.map(({ from, to }) => ({ from: rustFolder(from), to: rustFolder(to) })),
  ];
  const placed = await withTestsMoved(context, await withRustTests(context, change, overlay, rustMoves), {
    edits,
    folders,
  });

  const ownTests = await readCode(context, change.tree, testPaths);
  const isUsed = (text: string) =>
    ownTests.some((file) => [`'${text}'`, `"${text}"`].some((quoted) => file.text.includes(quoted)));
  const editsFor = (path: string, root: SyntaxNode): Edit[] => {
    const grammar = grammarOf(path);
    if (grammar === 'python') return pythonImportEdits(root, path, python);
    if (grammar === 'go') return goImportEdits(root, { path, moves, isUsed }, go);
    if (grammar === 'rust') return rustPathEdits(root, rust);
    return grammar === 'java' ? [] : javascriptImportEdits(root, { path, moves, isUsed });
  };
  const tree = await rewriteTree(context, placed.tree, placed.paths, (file) =>
    rewritten(file, (root) => editsFor(file.path, root)),
  );
  const spellings = [...moves, ...go].map(({ from, to }): [string, string] => [from, to]);
  return { tree, paths: placed.paths, key: keyAcrossMoves([...spellings, ...python, ...rust]) };
}

async function movedPackages(context: Context, change: Change, moves: Move[]): Promise<MovedPackage[]> {
  const nameIn = async (tree: string, path: string) => {
    const [file] = await readCode(context, tree, [path]);
    return /^package\s+(\w+)/m.exec(file?.text ?? '')?.[1];
  };
  const packages: MovedPackage[] = [];
  for (const move of moves.filter(({ from }) => from.endsWith('.go'))) {
    const [from, to] = [posix.dirname(move.from), posix.dirname(move.to)];
    if (from === to || packages.some((known) => known.from === from)) continue;
    const left = await listTree(context, change.tree, { paths: [`${from}/`] });
    if (left.some(({ path }) => path.endsWith('.go'))) continue;
    const [oldName, newName] = [await nameIn(change.base, move.from), await nameIn(change.tree, move.to)];
    if (oldName && newName) packages.push({ from, to, oldName, newName });
  }
  return packages;
}

/** A moved Rust file takes the inline tests that it had on the base. */
async function withRustTests(
  context: Context,
  change: Change,
  overlay: Overlay,
  moves: Move[],
): Promise<Overlay> {
  const paths = moves.map(({ to }) => to);
  const tree = await rewriteTree(context, overlay.tree, paths, async ({ path, text }) => {
    const origins = moves.filter(({ to }) => to === path).map(({ from }) => from);
    const [before] = await readCode(context, change.base, origins);
    return before ? withInlineTests(text, before.text) : text;
  });
  return { tree, paths: [...overlay.paths, ...paths] };
}

/** Go and Rust keep tests inside the package or module that they test, so the base's tests move with it. */
async function withTestsMoved(
  context: Context,
  overlay: Overlay,
  { edits, folders }: { edits: TestEdits; folders: Move[] },
): Promise<Overlay> {
  const deepestFirst = folders.toSorted((a, b) => b.from.length - a.from.length);
  const entries = edits.whole.flatMap(({ path, before, after }) => {
    const folder = deepestFirst.find(({ from }) => path.startsWith(`${from}/`));
    if (!folder || after) return [];
    return [
      { path, entry: undefined },
      { path: posix.join(folder.to, path.slice(folder.from.length)), entry: before },
    ];
  });
  const paths = [...new Set([...overlay.paths, ...entries.map(({ path }) => path)])];
  return { tree: await editTree(context, overlay.tree, entries), paths };
}
