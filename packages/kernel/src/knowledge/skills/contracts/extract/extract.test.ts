import { skillText } from '#test/skills';
import { checkCommand } from '../check-command';
import { checkWrite } from '../check-write';
import { extractContract } from './extract';

const extract = (body, frontMatter = '') =>
  extractContract({
    name: 'style',
    path: 'SKILL.md',
    text: skillText('style', 'A style.', body, frontMatter),
  });
const contractOf = async (body, frontMatter) => (await extract(body, frontMatter)).contract;
const bansIn = async (body) =>
  (await contractOf(body)).obligations.filter(({ kind }) => kind !== 'require').map(({ text }) => text);

describe('prose', () => {
  test.each([
    ['Never use `console.log`, use `logger.info`.', ['console.log']],
    ['**NEVER** use `eval()` or `new Function()` — use `JSON.parse()`', ['eval(', 'new Function(']],
    ['Use `node.textContent`, never `node.innerHTML`.', ['node.innerHTML']],
    ['Always use `WidthType.DXA`, not `WidthType.PERCENTAGE`.', ['WidthType.PERCENTAGE']],
    ['Use `git add` with named paths — never `git add -A` or `git add .`.', ['git add -A', 'git add .']],
    ['- Types: don’t use `any`; prefer `unknown`.', ['any']],
    ['- NEVER: Use `document.write()`', ['document.write(']],
    ['- [ ] No console.log statements', ['console.log']],
    ['`@ts-ignore` is forbidden.', ['@ts-ignore']],
    ['Never use `--no-verify`.', ['git --no-verify']],
    ['## Never\n\n- Run `npm publish`', ['npm publish']],
    ['Use a managed scope — never `GlobalScope`:', ['GlobalScope']],
    ['Use awaited locators (never `page.pause()`)', ['page.pause(']],
    ['Never use: `@Inject`, `@Lazy`', ['@Inject', '@Lazy']],
    ['Never call `strcat` or `sprintf`.', ['strcat', 'sprintf']],
    ['Never use `!!`.\n```kotlin\n```', ['!!']],
    ['Before merging:\n\n- No `debugger` or logging statements', ['debugger']],
    ['## House rules\n\n- No `any` types', ['any']],
    ['Never use `debug=True` in production code.\n```py\n```', ['debug=True']],
    ['Never use `oldClient`; use `newClient`.\n```js\n```', ['oldClient']],
    ['Never use\n`console.log`.', ['console.log']],
    ['Strict TypeScript, no `any`; prefer `interface`.', ['any']],
    ['## Rules\n\n1. Do not run `npm publish`.', ['npm publish']],
    ['- [ ] No `console.log`/debug statements left in code', ['console.log']],
    ['Use `Logger`, not `console.log`.', ['console.log']],
    ['Use `?` for errors — never `unwrap()` outside tests.', ['unwrap(']],
    ['Never use bare `except:` — catch specific exception types.', ['except:']],
    ['Never use var. Do not use the "any" type.', ['var', 'any']],
    ['Never use `--no-verify` to skip the hooks.', ['git --no-verify']],
    ['Never use `git push --force`; use `git push --force-with-lease`.', ['git push --force']],
    ['## Forbidden\n\n- `Model.findAll()` — use `Model.page()`', ['Model.findAll(']],
    ['Never use `storiesOf` — removed in version 8.\n```js\n```', ['storiesOf']],
    ['Never use `db.raw()`.\n\nWrong:\n```js\ndb.raw(sql)\n```', ['db.raw(']],
  ])('%j bans %j', async (body, bans) => {
    expect(await bansIn(body)).toEqual(bans);
  });

  test.each([
    'Never use unicode bullets, use `LevelFormat.BULLET` instead.',
    'Never use `\\n`; use separate paragraphs.',
    'Never hardcode tool slugs without calling `SEARCH_TOOLS`.',
    "Don't forget to call `db.close()`.",
    'Never use `any` unless you must.',
    'Never use `any`. It is acceptable in tests.',
    'Never use `fmt.Println` in TUI mode.',
    'Use `tea.Cmd` for slow work — never `time.Sleep()`.',
    'If the tree is dirty:\n\n- Do not run `git pull`.',
    '## Step 2\n\nDo not run `git push`.',
    'No `config.load()` - the defaults apply.',
    '- No `API_KEY`',
    'Never commit `.env`.',
    'Chart counters with `rate()`. Never `sum()`.',
    'Never use `char(n)`.',
    '## Never\n\n- Hardcode URLs — use `home_url()`',
    'Never use `a.b => ) c`.\n```js\n```',
    'Avoid `any`.',
    'Never use any of these without asking.',
    'Use `useId()`, not `Math.random()`.',
    'Never use `eval()` outside the sandbox.',
    'Never use `var`.\n```csharp\n```',
    'Never use `.left` or `.filter()`.\n```js\n```',
    'Never use `cy.wait(ms)`.',
    'Never use `Policy.Handle<>()`.',
    '1. Move the old files aside. Do not use `rm -rf`.',
    'Do not run `make clean` — or any like it — on a shared machine.',
    'Never use `<text>` elements.',
    'Do not use `model: small`.',
    'Never use `process.env` directly; use `config`.',
    '## Server components\n\nNever use `useState()`.',
    'Never use `@apply` (only in spikes).',
    '- Never use `any`.\n- Exception: generated code.',
    'Never use `any`.\n\n## Mocks\n\nIn a mock, `as any` is acceptable.',
    "Never use `cy.wait()`; use `cy.wait('@alias')`.",
    'Never import `lodash`; use `lodash/get`.',
    'Never run `git add`; use `git add -p`.',
    'Never use `db.raw()`.\n\n## Migrating\n\n```js\ndb.raw(sql)\n```',
    '## What it achieves\n\n- No `any` types',
    'Never use `debug=True` in production.\n```py\n```',
    'Never use `strict: false`.\n```ts\n```',
    'Never use `link_libraries()`.\n```cmake\n```',
    'Keep builds repeatable in CI — use `pnpm fetch`, never `pnpm add`.',
    'Open the page. Never use `helperPort`.\n```js\n```',
    'Never use `!!`.\n```js\n```',
    'Use `snake_case`, never `camelCase`.\n```python\n```',
    'Use a queue for mail (never `smtp.send()`)',
    'Before merging:\n\n- Do not run `git push`',
    '```md\nNever use `eval()`.\n```',
    '<!--\nNever use `eval()`.\n-->',
  ])('%j bans nothing', async (body) => {
    expect(await bansIn(body)).toEqual([]);
  });

  test('what cannot be checked is counted, with its line', async () => {
    const { contract, advisory } = await extract('Never use `eval()`.\n\nAlways be brief. The sky is blue.');
    expect(contract.obligations).toMatchObject([
      { line: 5, reason: 'Never use `eval()`.', example: 'eval()' },
    ]);
    expect(advisory).toEqual([{ line: 7, text: 'Always be brief.' }]);
  });
});

describe('a ban on content', () => {
  test.each([
    ['Never use `console.log`.', 'a.ts', 'console.log(1)', true],
    ['Never use `console.log`.', 'README.md', 'console.log(1)', false],
    ['Never use `console.log`.', 'a.ts', '// console.log(1)\nsay("console.log")', false],
    ['Never use `console.log` in production code.', 'a.test.ts', 'console.log(1)', false],
    ['Never use `print()`.\n```python\n```', 'a.py', 'print(1)', true],
    ['Never use `print()`.\n```python\n```', 'a.js', 'print(1)', false],
    ['Never use `sleep()` in tests.\n```rust\n```', 'tests/a.rs', 'sleep(1)', true],
    ['Never use `sleep()` in tests.\n```rust\n```', 'tests/a.py', 'sleep(1)', false],
    ['Never use `sleep()` in tests.\n```rust\n```', 'src/a.rs', 'sleep(1)', false],
    ['Never use `eval()`.', 'a.py', 'model.eval()', false],
    ['Never use `any`.', 'a.ts', 'let a: any;', true],
    ['Never use `any`.', 'a.ts', 'Promise.any([company])', false],
    ['Never use `!important` in CSS.', 'a.scss', 'a { top: 0 !important }', true],
    ['Never import `lodash`.', 'a.js', "import x from 'lodash/get'", true],
    ['Never import `lodash`.', 'a.js', "import x from 'lodash-es'", false],
    ['Never use `@ts-ignore`.', 'a.ts', '// @ts-ignore', true],
    ['Never use `@ts-ignore`.', 'a.ts', '// We never need @ts-ignore.\nrule("// @ts-ignore")', false],
    ['Never leave `TODO` comments.', 'a.py', 'x = 1  # TODO: more', true],
    ['Never leave `TODO` comments.', 'a.py', 'x = Status.TODO', false],
    ['Do not use `@mui/styles`.', 'a.js', "import { a } from '@mui/styles'", true],
    ['Never use `any`.\n```go\n```', 'a.go', 'func f(a any) {}', true],
    ['Never use `<img>`; use `<Image>`.', 'a.tsx', 'x = <img src="a" />', true],
    ['Never use `<img>`; use `<Image>`.', 'mail.html', '<img src="a" />', false],
    ['## Testing\n\nNever use `time.sleep()`.', 'tests/a.py', 'time.sleep(1)', true],
    ['## Testing\n\nNever use `time.sleep()`.', 'retry.py', 'time.sleep(1)', false],
    ['Never use `unwrap()` in production code.', 'examples/a.rs', 'fn f() { a.unwrap(); }', false],
    ['Never use `unwrap()` or `expect()`.\n```rust\n```', 'a.rs', '#[expect(unused)]\nfn f() {}', false],
    ['Never use `unwrap()` or `expect()`.\n```rust\n```', 'a.rs', 'fn f() { a.expect("b"); }', true],
    ['Never use `var`.', 'a.js', 'for (var i = 0; ; ) {}', true],
    ['Never use `var`.', 'a.js', 'rule = { var: 1 }; rule.var; class A { var() {} }', false],
    ['Never use `var`.', 'a.d.ts', 'declare global { var cache: number }', false],
    ['Never use `var`.', 'a.jsx', `<p>set var x</p>; /var x/; \`\${a} var x\``, false],
    ['Never use `var`.', 'a.js', '  var: 1,\n  b: 2,\n});', false],
    ['Never use `var`.', 'a.js', '  var a = 1;\n});', true],
    ['Never use `var`.', 'a.vue', '<script>var a = { var: 1 }</script>', true],
    ['Never use `any`.', 'a.ts', 'const any = 1; f({ kind: any }, "as any")', false],
    ['Never use `any`.', 'a.ts', 'type A = keyof any', true],
    ['Never use `console.log`.', 'a.js', `x = /"/; \`é😀\${console.log(1)}\``, true],
    ['Never use `eval()`.', 'a.js', 'window.eval(a)', true],
    ['Never use `eval()`.', 'a.py', 'def eval(a):\n  "eval(a)"', false],
    ['Never use `print()`.', 'a.py', 'f"{print(1)}"', true],
    ['Never use `sleep()`.', 'a.py', 'time.sleep(1)', true],
    ['Never use `unwrap()`.', 'a.rs', "fn f<'a>(a: &'a A) { g(a.b().unwrap(), 'c') }", true],
    ['Never use `unwrap()`.', 'a.rs', 'fn unwrap(a: A) { a.unwrap_or(1); }', false],
    [
      'Never use `unwrap()` in production code.',
      'a.rs',
      '#[cfg(test)]\nmod t { fn f() { a.unwrap(); } }',
      false,
    ],
    ['Never use `unwrap()` in production code.', 'a.rs', '#[test]\nfn t() {}\nfn f() { a.unwrap(); }', true],
    ['Never import `lodash`.', 'a.js', "say('it comes from lodash')", false],
    ['Never import `unsafe`.\n```go\n```', 'a.go', 'import (\n\t"unsafe"\n)', true],
    ['Never use `eval()`.\n```ts\n```', 'a.js', 'eval(a)', true],
    ['Never use `eval()` in JavaScript/TypeScript.', 'a.js', 'eval(a)', true],
    ['Never use `eval()` in TypeScript.', 'a.js', 'eval(a)', false],
    ['```js\n```\n## Python\n\nNever use `eval()`.', 'a.js', 'eval(a)', false],
  ])('%j, in %s, on %j: %s', async (body, path, content, isBroken) => {
    expect(await checkWrite(await contractOf(body), path, content)).toHaveLength(isBroken ? 1 : 0);
  });
});

describe("a skill's paths", () => {
  test.each([
    ['[src/core/**]', 'Never use `any`.', 'src/core/a/b.ts', ['src/web/b.ts', 'src/core/b.py']],
    ['"*.{py,md}, lib/*.rb"', 'Never use `eval()`.', 'app/a.py', ['a.md', 'a.rb', 'a.js']],
    ['["**/*.ts"]', 'Never use `eval()` in production code.', 'a.ts', ['a.test.ts', 'a.js']],
    ['"{my-app,my-lib}/**, {a,b}/**"', 'Never use `eval()`.', 'my-app/a.js', ['other/a.js']],
    ['7', 'Never use `eval()`.', 'a.js', ['a.md']],
  ])('%s confine %j', async (paths, body, bound, free) => {
    const contract = await contractOf(body, `paths: ${paths}\n`);
    const hits = [bound, ...free].map((path) => checkWrite(contract, path, 'let a: any = eval(b)'));
    expect((await Promise.all(hits)).flat().map(({ path }) => path)).toEqual([bound]);
  });
});

describe('a ban on a command', () => {
  test.each([
    ['git push --force', 'git -C app push origin main -f', true],
    ['git push --force', 'git push --force-with-lease', false],
    ['git push --force', 'git checkout push --force', false],
    ['rm -rf', '/bin/rm --force -R x', true],
    ['rm -rf', 'rm -r -- -f', false],
    ['--no-verify', 'git commit -nm x', true],
    ['--no-verify', 'git log -n 1', false],
    ['npm', 'pnpm install', false],
  ])('%j, on %j: %s', async (ban, command, isBroken) => {
    const contract = await contractOf(`Never use \`${ban}\`.`);
    expect(contract.obligations).toHaveLength(1);
    expect(checkCommand(contract, command.split(' '))).toHaveLength(isBroken ? 1 : 0);
  });
});

describe('a declared contract', () => {
  test('is plain text, in the files that it names', async () => {
    const contract = await contractOf(
      'Never use `eval()`.',
      'contract:\n  extract: false\n  forbid:\n    - { text: "a.*(", files: ["*.md"], reason: No. }\n',
    );
    expect(await checkWrite(contract, 'docs/x.md', 'abc(\na.*(')).toEqual([
      { path: 'docs/x.md', line: 2, text: 'a.*(', reason: 'No.' },
    ]);
    expect(await checkWrite(contract, 'x.js', 'eval(a.*()')).toEqual([]);
  });

  test('may be a string under metadata, as the Agent Skills format asks', async () => {
    const { obligations } = await contractOf('', 'metadata:\n  contract: "forbidCommands: [yarn]"\n');
    expect(obligations).toMatchObject([{ kind: 'forbid_command', text: 'yarn' }]);
  });

  test.each([
    ['contract:\n  forbids: [x]\n', /SKILL.md:5: "contract.forbids"/],
    ['metadata:\n  note: a: b\n  contract: "forbid: [x]"\n', /SKILL.md:5: the contract cannot/],
    ['contract:\n  forbid: x\n', /"contract.forbid"/],
    ['contract:\n  forbid: ["a\\nb"]\n', /"contract.forbid/],
    ['contract:\n  forbid: [x\n', /SKILL.md:\d/],
  ])('%j is refused, not ignored', async (frontMatter, message) => {
    await expect(contractOf('', frontMatter)).rejects.toThrow(message);
  });
});
