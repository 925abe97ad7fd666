// macOS takes the loader's variables from a system program such as /bin/sh, and so from all that it starts.
import { shellQuote } from '@gov/protocol';
import type { Environment } from '../../call/context';

const NAME = /\bDYLD_\w+/g;
/** Its value is one plain word: perhaps a quoted part, and then text and simple substitutions. */
const ASSIGNMENT =
  /(?<=^|[\s;&|("'])DYLD_\w+=("[^"\\]*"|'[^']*')?(\$\([^()]*\)|[^\s;&|()<>"'`\\])*(?=[\s;&|]|$)/g;

/** The script, made to set the inherited ones again, and to copy each under a name that the system lets through. */
export function withLoaderVariables(env: Environment, script: string): string {
  const exports = Object.entries(env)
    .filter(([name, value]) => /^DYLD_\w+$/.test(name) && value !== undefined)
    .map(([name, value = '']) => `export ${name}=${shellQuote(value)} GOV_${name}=${shellQuote(value)}; `);
  return exports.join('') + script.replace(ASSIGNMENT, 'GOV_$& $&');
}

/** Lines for a script that gov puts between a command and its tool. They take the variables back from the copies. */
export function loaderRestores(env: Environment, command: string): string[] {
  const names = new Set([...Object.keys(env), command].join(' ').match(NAME));
  return [...names].map((name) => `[ -z "$GOV_${name}" ] || export ${name}="\${${name}-$GOV_${name}}"`);
}
