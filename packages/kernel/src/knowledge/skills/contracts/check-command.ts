import type { Contract, Obligation } from '@gov/protocol';

const OPTION_WITH_VALUE = /^(-C|-c|--git-dir|--work-tree|--prefix|--cwd)$/;

/** Other spellings of an option, by the command in which they mean the same. */
const SPELLINGS: Record<string, Record<string, string>> = {
  rm: { '-R': '-r', '--recursive': '-r', '--force': '-f' },
  'git add': { '--all': '-A', '--force': '-f' },
  'git clean': { '--force': '-f' },
  'git commit': { '-n': '--no-verify', '--all': '-a' },
  'git push': { '--force': '-f' },
};

/** The bans that one simple command breaks: see `commandsIn`. Its options may come in any order. */
export function checkCommand(
  { obligations }: Pick<Contract, 'obligations'>,
  words: readonly string[],
): Obligation[] {
  return obligations.filter(
    ({ kind, text }) => kind === 'forbid_command' && isInstance(words, wordsOf(text)),
  );
}

function wordsOf(ban: string): string[] {
  return ban.split(/\s+/).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));
}

function isInstance(
  [program = '', ...args]: readonly string[],
  [banned = '', ...bannedArgs]: string[],
): boolean {
  if (program !== banned && !program.endsWith(`/${banned}`)) return false;
  const operands = operandsOf(args);
  const spellings = SPELLINGS[`${banned} ${operands[0]}`] ?? SPELLINGS[banned] ?? {};
  const usual = (option: string) => spellings[option] ?? option;
  const options = optionsOf(args).map(usual);
  return (
    operandsOf(bannedArgs).every((operand, index) => operands[index] === operand) &&
    optionsOf(bannedArgs).every((option) => options.includes(usual(option)))
  );
}

function operandsOf(args: string[]): string[] {
  let start = 0;
  while (args[start]?.startsWith('-')) start += OPTION_WITH_VALUE.test(args[start] ?? '') ? 2 : 1;
  return args.slice(start).filter((word) => !word.startsWith('-'));
}

/** `-rf` is two options, and `--depth=1` is also `--depth`. After `--` there are none. */
function optionsOf(args: string[]): string[] {
  return args
    .slice(0, args.includes('--') ? args.indexOf('--') : undefined)
    .filter((word) => word.startsWith('-'))
    .flatMap((word) =>
      /^-[a-z]+$/i.test(word)
        ? [...word.slice(1)].map((letter) => `-${letter}`)
        : [word, word.replace(/=.*/s, '')],
    );
}
