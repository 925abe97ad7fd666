import { shellQuote } from '@gov/protocol';
import { commandsIn } from './shell-script';

const read = (script) => commandsIn(`pwsh -NoProfile -Command ${shellQuote(script)}`).slice(1);
const linesOf = (script) =>
  read(script).map(({ words, writes }) => [...words, ...writes.map((path) => `>${path}`)].join('·'));

test.each([
  ['git commit -m "say `"hi`" "" ok" `\r\n  --no-verify', ['git·commit·-m·say "hi" " ok·--no-verify']],
  ["git commit -m 'it''s; git push -f' # git push", ["git·commit·-m·it's; git push -f"]],
  ["git commit -m @'\ndon't; git push -f\n'@; ls", ["git·commit·-m·don't; git push -f", 'ls']],
  ['ls "a\\"; git push -f', ['ls·a\\', 'git·push·-f']],
  ["& 'C:\\Program Files\\git.exe' push -f", ['C:/Program Files/git·push·-f']],
  ['<# git push #> $out = git status 2>&1', ['git·status']],
  ['$text = "git push -f"', ['echo·git push -f']],
  ['if (Test-Path a) { git push -f }', ['Test-Path·a', 'git·push·-f', 'if·$_·$_']],
  ['git commit -m (Get-Content m) -n', ['Get-Content·m', 'git·commit·-m·$_·-n']],
  ["$env:HUSKY = '0'; $env:A=1", ['export·HUSKY=0', 'export·A=1']],
  ['iex "git push -f"', ['pwsh·-c·git push -f', 'git·push·-f']],
  ['ls *> logs\\a.txt', ['ls·>logs/a.txt']],
  ['Set-Content src\\a.js x', ['tee·--·src/a.js']],
  ['add-content -Val x -Enc utf8 a, b -Force', ['tee·--·a·b']],
  ["'x' |\n Out-File -FilePath:a -Append", ['echo·x', 'tee·--·a']],
  ['New-Item -ItemType Directory a; ni -Path a -Name b -Force', ['mkdir·a', 'tee·--·a/b']],
  ['Remove-Item -Recurse -LiteralPath a,b -ErrorAction Stop', ['rm·--·a·b']],
  ['Remove-Item a -WhatIf; Remove-Item Env:A; del * -Include *.tmp', ['rm·--', 'rm·--']],
  ['Copy-Item -Dest b a; Move-Item a b', ['cp·--·a·b', 'mv·--·a·b']],
  ['Rename-Item src\\a.js b.js', ['mv·--·src/a.js·src/b.js']],
  ['Invoke-WebRequest localhost -OutFile a', ['tee·--·a']],
])('reads the PowerShell %j', (script, lines) => {
  expect(linesOf(script)).toEqual(lines);
});

test('a folder and the text that is written are followed', () => {
  expect(read('Set-Location src\\a; Set-Content b "x`ny"; "z" | Out-File c')).toMatchObject([
    { words: ['cd', 'src/a'] },
    { folder: 'src/a', input: 'x\ny' },
    {},
    { folder: 'src/a', input: 'z\n' },
  ]);
});

test.each(['(', '"', '<#', "@'\n", '`', 'a,'])('ends on a long run of %j', (piece) => {
  expect(linesOf(`ls; ${piece.repeat(20_000)}`)).toContain('ls');
});
