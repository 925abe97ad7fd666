import { shellQuote } from '@gov/protocol';
import { commandsIn } from './shell-script';

const linesOf = (script) => commandsIn(script).map(({ words }) => words.join(' '));

test.each([
  ['a 1 && b | c; d &\ne', ['a 1', 'b', 'c', 'd', 'e']],
  ['A=1 "g"it \'pu\'sh \\\n --force # rm', ['git push --force']],
  ['echo "$(git push) and `rm x`"', ['echo $(git push) and `rm x`', 'git push', 'rm x']],
  ["echo 'git push; $(rm x)'", ['echo git push; $(rm x)']],
  ["cat <<'END'\ngit push $(rm x)\nEND\nls", ['cat', 'ls']],
  ['cat <<END\ngit push $(rm x)\nEND', ['cat', 'rm x']],
  ['if a; then for f in 1; do b; done; fi; f() { c; }', ['a', 'b', 'c']],
  ['sudo -u me env A=1 rm x', ['sudo -u me env A=1 rm x', 'env A=1 rm x', 'rm x']],
  ['timeout -s KILL 5 make', ['timeout -s KILL 5 make', 'make']],
  ['/bin/bash -lc "a; eval b"', ['/bin/bash -lc a; eval b', 'a', 'eval b', 'b']],
  ['echo "rm x" | sh', ['echo rm x', 'sh', 'rm x']],
  ['echo "rm x" | sh -n', ['echo rm x', 'sh -n']],
  ['echo "rm x" | sh -nv', ['echo rm x', 'sh -nv']],
  ['bash -n -c "rm x"', ['bash -n -c rm x']],
  ['bash -login -c "rm x" -n', ['bash -login -c rm x -n', 'rm x']],
  ['echo rm | xargs sh', ['echo rm', 'xargs sh', 'sh']],
  ['command -v yarn', ['command -v yarn']],
  ['ls; echo "never closed', ['ls', 'echo never closed']],
  ['', []],
])('finds the commands of %j', (script, commands) => {
  expect(linesOf(script)).toEqual(commands);
});

test('parts the files that are written from the words', () => {
  expect(commandsIn('sort <in >"my out" 2>&1 -u; { ls; } >>log')).toEqual([
    { words: ['sort', '-u'], writes: ['my out'] },
    { words: [], writes: ['log'] },
    { words: ['ls'], writes: [] },
  ]);
});

test('ends on a script that nests without end', () => {
  expect(linesOf(`${'eval '.repeat(500)}ls`)).toHaveLength(9);
  expect(linesOf(`ls; ${'$('.repeat(5000)}`)).toContain('ls');
});

test('text that printf multiplies is followed only so far', () => {
  const [, { input }] = commandsIn(`printf '${'x'.repeat(1000)}%s' ${'a '.repeat(1000)}| gov rpc`);
  expect(input.length).toBeLessThan(100_000);
  let script = `echo ${'x'.repeat(5000)};`;
  for (let level = 0; level < 3; level++)
    script = `printf ${shellQuote(`${script}%s`)} ${"'' ".repeat(15)}| sh;`;
  const commands = commandsIn(`${script} rm last`);
  expect(commands.length).toBeLessThan(1000);
  expect(commands.at(-1).words).toEqual(['rm', 'last']);
});

test.each([
  ['ls *.js(N) -l; git a', 'ls *.js -l'],
  ['for f (a b) echo $f; git a', 'echo $f'],
  ['for f (a b) { rm $f }; git a', 'git a'],
  ['foreach f (a b)\nrm $f\nend\ngit a', 'rm $f'],
  ['diff =(ls) b && git a', 'diff = b'],
  ['ls (a|b).js; git a', 'git a'],
  ['repeat 3 do b; done; git a', 'git a'],
  ['() { b }; git a', 'git a'],
  ['noglob caffeinate -t 5 git a', 'caffeinate -t 5 git a'],
  ['& git a', 'git a'],
  ['for f in *.js(N) b; do rm $f; done; git a', 'rm $f'],
  ['for k v in 1 2; do git a; done', 'git a'],
  ['ls (#i)readme; git a', 'ls readme'],
])('reads on past the syntax of other shells in %j', (script, line) => {
  const lines = commandsIn(script, { anyShell: true }).map(({ words }) => words.join(' '));
  expect(lines).toContain(line);
  expect(lines.filter((each) => each === 'git a')).toHaveLength(1);
});

test("zsh's redirections write, and a folder lasts past its syntax", () => {
  const commands = commandsIn('cd a; for f (b) c; d >! e; f >>| g', { anyShell: true });
  expect(commands.slice(-2)).toMatchObject([
    { words: ['d'], writes: ['e'], folder: 'a' },
    { words: ['f'], writes: ['g'], folder: 'a' },
  ]);
  expect(commandsIn(') '.repeat(50_000), { anyShell: true })).toEqual([]);
});
