import type { Obligation } from '@gov/protocol';
import { checkCommand } from '../check-command';
import { standsIn } from '../check-write';
import { permits, recommendedIn } from './grammar';
import { knownTerm } from './known-terms';
import type { Prose, Sentence } from './sentences';

const EXCEPTION = /^(?:(?:the )?(?:only|one|sole) exception|exceptions?(?::|$)|except\b|unless\b)/i;
/** How many sentences after a ban an exception may still belong to it. */
const REACH = 3;

/** Whether the skill itself allows what the ban would catch. Then the ban says more than its author meant. */
export function hasException(
  ban: Obligation,
  term: string,
  sentence: Sentence,
  { sentences, examples }: Prose,
): boolean {
  const catches = (code: string) =>
    ban.kind === 'forbid_command'
      ? checkCommand({ obligations: [ban] }, code.split(' ')).length > 0
      : standsIn(ban, ban.match === 'import' && !code.includes(' ') ? `import '${code}'` : code);
  const next = sentences.indexOf(sentence) + 1;
  if (sentences.slice(next, next + REACH).some(({ shape }) => EXCEPTION.test(shape))) return true;
  // Under "Never", an item that starts with "Use" is the ban itself.
  if (recommendedIn(sentence).some((span) => span !== term && catches(span))) return true;
  if (sentences.some((other) => permits(other).some(catches))) return true;
  // Examples are careless with the likes of `any`, and their authors still mean the ban.
  return ban.kind === 'forbid' && !knownTerm(ban.text)?.isUsualBan && examples.some(catches);
}
