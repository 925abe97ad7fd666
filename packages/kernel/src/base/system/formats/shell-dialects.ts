import { forEachChild, parse, type SyntaxNode } from 'unbash';

const MAX_RESTARTS = 100;
/** zsh's `>!` and `>>|` write as `>` and `>>` do. */
const CLOBBER_MARK = /(?<=\s[\d&]?>>?)!|(?<=\s[\d&]?>>)\|/g;
/** What zsh adds to a word, as in `*.js(N)` or `=(ls)`. */
const QUALIFIER = /^\([^()\n]*\)/;
/** The same after a glob. In a loop's head, Bash's grammar gives up somewhere else than there. */
const QUALIFIED_GLOB = /([*?][^\s;&|()'"]{0,255})(\([^()\s]*\))+/g;
/** Flags of a glob, as in `(#i)readme`, which would start a comment. */
const GLOB_FLAGS = /\(#[a-zA-Z]\w*\)/g;

/**
 * Parses a script that may be for zsh. Where Bash's grammar gives up, it starts again,
 * so that the plain commands which follow are still found. Each further parse is paid for from `budget`.
 */
export function parseLeniently(script: string, budget: { charactersLeft: number }): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  let text = script.replace(CLOBBER_MARK, '').replace(GLOB_FLAGS, '');
  for (let restarts = 0; ; restarts++) {
    const tree = parse(text);
    const mayGoOn = tree.errors?.length && restarts < MAX_RESTARTS && budget.charactersLeft >= text.length;
    if (!mayGoOn) return [...parts, tree];
    budget.charactersLeft -= text.length;
    const stop = stopOf(tree);
    const plainer = withoutQualifiers(text, stop);
    if (plainer !== text) {
      text = plainer;
      continue;
    }
    parts.push(tree);
    if (stop === undefined) return parts;
    text = stop > 0 ? text.slice(stop) : text.replace(/^(\w+|.)/s, '');
  }
}

function withoutQualifiers(text: string, stop = 0): string {
  const [before, rest] = [text.slice(0, stop), text.slice(stop)];
  const endsInWord = /[^\s;&|]/.test(before.slice(-1));
  return (before + (endsInWord ? rest.replace(QUALIFIER, '') : rest)).replace(QUALIFIED_GLOB, '$1');
}

/** The token after which the parser read no command. */
function stopOf(tree: ReturnType<typeof parse>): number | undefined {
  const surprises = (tree.errors ?? []).filter(({ message }) => message.startsWith('unexpected token'));
  if (surprises.length === 0) return undefined;
  let lastStart = -1;
  const pending: SyntaxNode[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'Command') lastStart = Math.max(lastStart, node.pos);
    else forEachChild(node, (child) => pending.push(child));
  }
  return surprises.find(({ pos }) => pos > lastStart)?.pos;
}
