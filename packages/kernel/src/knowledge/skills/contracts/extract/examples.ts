import type { Obligation } from '@gov/protocol';
import { grammarOf } from '../../../../base/syntax/grammars';
import { readSyntax } from '../../../../base/syntax/parse';
import { expandBraces } from '../../../../base/system/files/braces';
import { findBanned } from '../check-write';

/** Lines in which a piece of code can stand, at `§`. Each is tried in each language. */
const FRAMES = {
  code: [
    ...['§', '§;', 'x§', 'x§;', '§ x = 1;', 'let x = y §;', 'let x: §;', 'x = y § z;', 'f(§)', 'x = { § };'],
    ...['§ x;', '§ X {}', '§ {}', '§ class X {}', '§\ndef f(): pass', 'try: pass\n§ pass', '§ />', '<a § />'],
    ...['§ x', '§();', '§: pass', '§ (x) {}', '§ fn f() {}', 'try {} § {}', 'class X { § x = 1; }'],
  ],
  comment: ['// §', '# §', '/* § */'],
  type: ['let x: §;', 'var x §;'],
  import: ["import x from '§';", 'import §', 'import "§"', 'use §;', 'import §;'],
  text: ['§'],
};
/** These hold scripts, so they show nothing that the scripts' own grammars do not. */
const COMPONENT = /\.(vue|svelte|astro)$/;

/** Code that the ban catches in one of its files, and that is sound in that file's language. */
export async function exampleOf(ban: Obligation): Promise<string | undefined> {
  const use = ban.match === 'code' && ban.text.endsWith('(') ? `${ban.text})` : ban.text;
  for (const path of samplePaths(ban.files)) {
    for (const frame of FRAMES[ban.match]) {
      const text = frame.replace('§', () => use);
      const isBroken = ban.match !== 'text' && (await readSyntax({ path, text }, (root) => root.hasError));
      if (!isBroken && (await findBanned({ obligations: [ban] }, path, text)).length > 0) return text;
    }
  }
  return undefined;
}

/** One path for each language that the globs reach. */
function samplePaths(globs: string[]): string[] {
  const paths = globs
    .filter((glob) => !glob.startsWith('!'))
    .flatMap(expandBraces)
    .map((glob) => glob.replace(/\*\*\//g, '').replace(/[*?]+/g, 'x'));
  const own = paths.every((path) => COMPONENT.test(path))
    ? paths
    : paths.filter((path) => !COMPONENT.test(path));
  return [...new Map(own.map((path) => [grammarOf(path), path])).values()];
}
