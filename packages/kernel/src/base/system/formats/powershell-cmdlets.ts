/** One argument: a value, or those of a list such as `a, b`. */
export type Word = string[];

interface PosixCommand {
  words: string[];
  input?: string;
}

/** By the parameter's name in lower case. */
type Given = Partial<Record<string, Word>>;

interface Cmdlet {
  names: RegExp;
  /** The parameters that may be given without their names, in order. */
  positions: string[];
  posix(given: Given): PosixCommand;
}

/** The parameters that take a value. The start of a name stands for the first that has it. */
const WITH_VALUE =
  `path literalpath filepath destination newname name value inputobject command outfile itemtype type
  target uri method encoding filter include exclude width erroraction ea`.split(/\s+/);
const SAME_AS: Record<string, string> = { literalpath: 'path', filepath: 'path', inputobject: 'value' };
const SET_VARIABLE = /^\$env:(\w+) ?= ?(.*)$/is;

const paths = (word: Word = []) => word.map((path) => path.replaceAll('\\', '/'));
const writing = (files: string[], value?: Word) => ({
  words: ['tee', '--', ...files],
  input: value?.join('\n'),
});
const transfer = (program: string, { path, destination = ['.'] }: Given) => ({
  words: [program, '--', ...paths(path), ...paths(destination)],
});

const CMDLETS: Cmdlet[] = [
  {
    names: /^((set|add|clear)-content|out-file|tee-object|clc)$/,
    positions: ['path', 'value'],
    posix: ({ path, value }) => writing(paths(path), value),
  },
  {
    names: /^(new-item|ni)$/,
    positions: ['path'],
    posix({ path = ['.'], name, value, itemtype, type }) {
      const files = paths(name ? path.map((folder) => `${folder}/${name[0]}`) : path);
      return /^d/i.test(String(itemtype ?? type)) ? { words: ['mkdir', ...files] } : writing(files, value);
    },
  },
  {
    names: /^(invoke-webrequest|invoke-restmethod|iwr|irm)$/,
    positions: ['uri'],
    posix: ({ outfile }) => writing(paths(outfile)),
  },
  {
    names: /^(remove-item|ri|del|erase|rd)$/,
    positions: ['path'],
    // With a filter, which of the files go cannot be told. `Env:NAME` is no file.
    posix: ({ path, filter, include, exclude }) => ({
      words: [
        'rm',
        '--',
        ...paths(filter || include || exclude ? [] : path).filter((file) => !/^\w+:/.test(file)),
      ],
    }),
  },
  {
    names: /^(copy-item|cpi|copy)$/,
    positions: ['path', 'destination'],
    posix: (given) => transfer('cp', given),
  },
  {
    names: /^(move-item|mi|move)$/,
    positions: ['path', 'destination'],
    posix: (given) => transfer('mv', given),
  },
  {
    names: /^(rename-item|rni|ren)$/,
    positions: ['path', 'newname'],
    posix: ({ path = [], newname = ['$_'] }) =>
      transfer('mv', { path, destination: paths(path).map((old) => old.replace(/[^/]*$/, '') + newname[0]) }),
  },
  {
    names: /^((set|push)-location|sl|cd|chdir|pushd)$/,
    positions: ['path'],
    posix: ({ path }) => ({ words: ['cd', ...paths(path)] }),
  },
  { names: /^pop-location$/, positions: [], posix: () => ({ words: ['popd'] }) },
  {
    names: /^(write-output|write)$/,
    positions: ['value'],
    posix: ({ value = [] }) => ({ words: ['echo', ...value] }),
  },
  {
    names: /^(invoke-expression|iex)$/,
    positions: ['command'],
    posix: ({ command = [] }) => ({ words: ['pwsh', '-c', ...command] }),
  },
];

/** One command of PowerShell, as the POSIX command that has the same effect on files. Programs stay as they are. */
export function posixFormOf(words: Word[]): PosixCommand {
  const [path, ...args] = words.flat();
  if (path === undefined) return { words: [] };
  const [, variable, value] = SET_VARIABLE.exec([path, ...args].join(' ')) ?? [];
  if (variable) return { words: ['export', `${variable}=${value}`] };
  const cmdlet = CMDLETS.find(({ names }) => names.test(path.toLowerCase()));
  if (!cmdlet) return { words: [path.replaceAll('\\', '/').replace(/\.(exe|cmd)$/i, ''), ...args] };
  const onlyShows = args.some((word) => /^-whatif$/i.test(word));
  return onlyShows ? { words: [] } : cmdlet.posix(bind(words.slice(1), cmdlet.positions));
}

function bind(args: Word[], positions: string[]): Given {
  const given: Given = {};
  const unnamed: Word[] = [];
  const rest = args.toReversed();
  for (let word = rest.pop(); word; word = rest.pop()) {
    const [, start, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(word[0] ?? '') ?? [];
    const name = start && WITH_VALUE.find((each) => each.startsWith(start.toLowerCase()));
    if (!start) unnamed.push(word);
    else if (name) given[SAME_AS[name] ?? name] = attached ? [attached, ...word.slice(1)] : rest.pop();
  }
  for (const name of positions) given[name] ??= unnamed.shift();
  return given;
}
