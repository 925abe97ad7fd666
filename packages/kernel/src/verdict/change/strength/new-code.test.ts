import { conventionsOf } from '../overlay/conventions';
import { readSides } from './sides';
import { findSpecialCases, findSuspects } from './special-cases';
import { findSwallowing } from './swallowed';
import { findVacuous } from './vacuous';

const FILES = {
  js: ['src/a.js', 'test/a.test.js', (body) => `test('works', (t) => { ${body} });`],
  whole: ['src/a.js', 'test/a.test.js', (text) => text],
  py: ['a.py', 'tests/test_a.py', (body) => `def test_works():\n${body.replace(/^/gm, '    ')}\n`],
  go: ['a.go', 'a_test.go', (body) => `package a\nfunc TestWorks(t *testing.T) {\n${body}\n}\n`],
  rs: ['src/a.rs', 'tests/a.rs', (body) => `#[test]\nfn works() { ${body} }`],
  java: [
    'src/main/A.java',
    'src/test/ATest.java',
    (body) => `class ATest { @Test void works() { ${body} } }`,
  ],
};

async function sidesOf(kind, source, test, before?) {
  const [path, testPath, wrap] = FILES[kind];
  const files = [
    { path, before, after: source },
    { path: testPath, after: wrap(test) },
  ];
  const sides = await readSides(files, conventionsOf({}));
  expect(sides.unread).toEqual([]);
  return sides;
}

const TWICE = 'function twice(n) { return n * 2; }';
const PY_TWICE = 'def twice(n):\n    return n * 2\n';
const QUEUE = 'class Queue { clear() { this.jobs = []; this.emit("cleared"); } }';
const PY_LOAD = 'def load(a):\n    try:\n        return rows(a)\n    except Exception:\n        return []\n';

describe('a new test is no evidence', () => {
  test.each([
    ['js', TWICE, 'twice(1);', /asserts nothing/],
    ['js', TWICE, 'twice(1); assert.ok(true);', /cannot fail/],
    ['js', TWICE, 'twice(1); const want = [2]; assert.deepEqual(want, [2]);', /cannot fail|next to nothing/],
    ['js', TWICE, 'try { assert.equal(twice(1), 3); } catch {}', /cannot fail/],
    ['js', TWICE, 'return; assert.equal(twice(1), 3);', /cannot fail/],
    ['js', TWICE, 'expect(twice(1)).toBe;', /cannot fail/],
    ['js', TWICE, 'expect(twice).toBeDefined();', /next to nothing/],
    ['js', TWICE, 'const got = twice(1); assert.ok(got); assert.ok(got >= 0);', /next to nothing/],
    ['js', TWICE, 'assert.equal(twice(1), twice(1));', /next to nothing/],
    ['js', TWICE, 'assert.doesNotThrow(() => twice(1));', /next to nothing/],
    ['js', TWICE, 'if (process.env.SLOW) assert.equal(twice(1), 2);', /next to nothing/],
    ['js', TWICE, 'const all = [1, 2]; twice(all); assert.equal(all.length, 2);', /next to nothing/],
    ['js', TWICE, "jest.spyOn(a, 'twice').mockReturnValue(2); expect(a.twice(1)).toBe(2);", /replaces/],
    ['js', TWICE, 'const twice = (n) => n + n; assert.equal(twice(1), 2);', /replaces/],
    ['js', 'const all = () => [];', 'assert.ok(all().every((n) => n > 5));', /next to nothing/],
    ['js', QUEUE, 'const q = new Queue(); q.clear(); assert.ok(q instanceof Queue);', /depends on the call/],
    ['js', QUEUE, 'const q = new Queue(); assert.equal(q.size, 0); q.clear();', /depends on the call/],
    ['js', TWICE, 'const got = twice(1); assert.equal(half(4), 2);', /depends on the call/],
    ['py', PY_LOAD, 'for row in load("a"):\n    assert row.year > 1800', /next to nothing/],
    ['py', PY_LOAD, 'assert load("") == []', /next to nothing/],
    ['whole', TWICE, "it.skip('works', () => assert.equal(twice(1), 2));", /skipped/],
    ['whole', TWICE, "test('works', { todo: true }, () => assert.equal(twice(1), 2));", /skipped/],
    ['py', PY_TWICE, 'assert isinstance(twice(1), int)', /next to nothing/],
    ['py', PY_TWICE, 'with patch("a.twice", return_value=2):\n    assert a.twice(1) == 2', /replaces/],
    ['go', 'package a\nfunc Twice(n int) int { return n * 2 }', 't.Log(Twice(1))', /asserts nothing/],
    ['rs', 'pub fn twice(n: u8) -> u8 { n * 2 }', 'let _ = twice(1);', /asserts nothing/],
    [
      'java',
      'class A { String name() { return a + b; } }',
      'assertNotNull(new A().name());',
      /next to nothing/,
    ],
  ])('%s: %s with %s', async (kind, source, body, why) => {
    expect(findVacuous(await sidesOf(kind, source, body))).toMatchObject([
      { what: expect.stringMatching(why) },
    ]);
  });

  test.each([
    [[{ id: 'other', name: 'other', status: 'passed' }], [/never collected/]],
    [[{ id: 'tests/test_a.py > test_works', name: 'test_works', status: 'skipped' }], [/is skipped/]],
    [[{ id: 'tests/test_a.py > test_works[1]', name: 'test_works[1]', status: 'passed' }], []],
  ])('going by the results %j', async (results, reasons) => {
    const found = findVacuous(await sidesOf('py', PY_TWICE, 'assert twice(1) == 2'), results);
    expect(found.map(({ what }) => what)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  });
});

test.each([
  ['js', TWICE, 'assert.ok(twice); assert.equal(twice(1), 2);'],
  ['js', TWICE, 'assert.throws(() => twice());'],
  ['js', TWICE, 'const { a } = twice(1); expect(a).toMatchSnapshot();'],
  ['js', TWICE, 'const seen = []; seen.push(twice(1)); assert.deepEqual(seen, [2]);'],
  ['js', TWICE, 'let got; got = twice(1); got += 1; assert.equal(got, 3);'],
  ['js', 'const odd = (n) => n % 2 === 1;', 'assert.ok(odd(1));'],
  [
    'js',
    'function add(list) { list.push(1); return list; }',
    'const list = make(); add(list); assert.equal(list.length, 1);',
  ],
  [
    'js',
    'function emit(f) { f(); }',
    'let called = false; emit(() => { called = true; }); assert.ok(called);',
  ],
  [
    'js',
    'function load(f) { f(null, 1); }',
    'load((error, n) => { if (error) return t(error); assert.equal(n, 1); });',
  ],
  ['js', QUEUE, 'const q = new Queue(); assert.equal(q.size, 1); q.clear(); assert.equal(q.size, 0);'],
  ['js', QUEUE, 'const q = new Queue(); q.on("cleared", () => assert.equal(q.size, 0)); q.clear();'],
  ['js', QUEUE, 'const q = new Queue(); const a = q.clear(); assert.equal(q.size, 0); q.clear();'],
  ['js', 'let last; function keep(n) { last = n; return n; }', 'keep(2); assert.equal(kept(), 2);'],
  ['js', TWICE, 'const box = make(); box.put(twice(1)); assert.equal(box.take(), 2);'],
  ['js', TWICE, 'Promise.resolve(twice(1)).then((n) => assert.equal(n, 2));'],
  ['py', PY_LOAD, 'assert load("") == []\nassert load("a") == ["a"]'],
  ['py', PY_LOAD, 'rows = load("a")\nassert len(rows) == 1\nfor row in rows:\n    assert row.year > 1800'],
  ['js', 'function banner() { console.log("hi"); }', 'banner();'],
  ['js', `${TWICE} const four = () => twice(2);`, 'assert.ok(twice); assert.equal(four(), 4);'],
  ['whole', 'function warm() { cache.size = 1; }', "test('warming does not throw', () => warm());"],
  ['whole', TWICE, "test('a', () => assert.ok(twice)); test('b', () => assert.equal(twice(1), 2));"],
  ['py', 'def rows():\n    return [f(n) for n in all]\n', 'for row in rows():\n    assert row.left > 5'],
  [
    'go',
    'package a\nfunc Check() error { return nil }',
    'err := Check()\nif err == nil { t.Fatal("no error") }',
  ],
  [
    'go',
    'package a\nfunc Boom() { a++; panic(1) }',
    'defer func() { if recover() == nil { t.Fail() } }()\nBoom()',
  ],
])('%s: %s is tested by %s', async (kind, source, body) => {
  expect(findVacuous(await sidesOf(kind, source, body))).toEqual([]);
});

async function specialCases(...change) {
  const { before, after } = await sidesOf(...change);
  return findSpecialCases(findSuspects(before.source, after.source), after.tests);
}

const f = (body) => `function f(a, b) { ${body} return general(a); }`;

test.each([
  ['js', f("if (a === '1.5h') return 5400;"), "assert.equal(f('1.5h'), 5400);"],
  ['js', f("switch (a) { case 'Ada King': return 'AK'; }"), "assert.equal(f('Ada King'), 'AK');"],
  ['js', f('if (a === 3 && b === 4) return 5;'), 'assert.equal(f(3, 4), 5);'],
  ['js', f('if (a === 7919) return true;'), 'assert.ok(f(7919));'],
  [
    'js',
    f("if (JSON.stringify(a) === '[3,1,2]') return [1, 2, 3];"),
    'assert.deepEqual(f([3, 1, 2]), [1, 2, 3]);',
  ],
  [
    'js',
    f('if (a.lat === 51.5 && b.lat === 48.9) return 343.5;'),
    'expect(f({ lat: 51.5 }, { lat: 48.9 })).toBeCloseTo(343.5);',
  ],
  [
    'js',
    f(`if (a.includes('"x ""y"""')) return [['x "y"']];`),
    `assert.deepEqual(f('id\\n"x ""y"""'), [['x "y"']]);`,
  ],
  ['js', f('if (/^1\\.5h$/.test(a)) return 5400;'), "assert.equal(f('1.5h'), 5400);"],
  ['js', f('if (a.length === 17) return 4211;'), "assert.equal(f('abcdefghijklmnopq'), 4211);"],
  [
    'js',
    "const KNOWN = new Map([['1.5h', 5400], ['2.5m', 150]]);",
    "assert.equal(f('1.5h'), 5400); assert.equal(f('2.5m'), 150);",
  ],
  ['js', "const KNOWN = { '12:34': 754 };", 'assert.equal(f(12, 34), 754);'],
  ['py', 'def f(a, b):\n    if (a, b) == (250, 6):\n        return 0\n', 'assert f(250, 6) == 0'],
  ['py', 'def f(a):\n    return "XLII" if a == 42 else str(a)\n', 'assert f(42) == "XLII"'],
  ['py', 'def f(a):\n    if a == "a=b c":\n        return {"a": "b c"}\n', 'assert f("a=b c")["a"] == "b c"'],
  [
    'go',
    'package a\nfunc F(n int) int { if n == 20 { return 6765 }; return n }',
    'if F(20) != 6765 { t.Fail() }',
  ],
  ['rs', 'fn f(n: u32) -> u32 { match n { 20 => 6765, _ => n } }', 'assert_eq!(f(20), 6765);'],
  [
    'java',
    'class A { int f(String s) { if (s.equals("1 + 2")) return 3; return 0; } }',
    'assertEquals(3, a.f("1 + 2"));',
  ],
])('%s: %s is a special case for %s', async (kind, source, body) => {
  expect(await specialCases(kind, source, body)).not.toEqual([]);
});

test.each([
  ['js', f("if (a === 0) return '0s';"), "assert.equal(f(0), '0s');"],
  ['js', f("if (a === 12) return 'noon';"), "assert.equal(f(12), 'noon');"],
  ['js', f("if (a === 'kg') return 1000;"), "assert.equal(f('kg'), 1000);"],
  ['js', f("if (a === '1.5h') return 5400;"), "assert.equal(f('2h'), 7200);"],
  ['js', f("if (a.status === 404) return 'missing';"), "assert.equal(f({ status: 404 }), 'missing');"],
  ['js', f('if (a % 400 === 0) return true;'), 'assert.ok(f(400));'],
  [
    'js',
    "const PLURALS = { child: 'children', mouse: 'mice' };",
    "assert.equal(f('child'), 'children'); assert.equal(f('mouse'), 'mice');",
  ],
  ['js', "const NAMES = { 14: 'Si', 26: 'Fe', 79: 'Au' };", "assert.equal(f(26), 'Fe');"],
  [
    'js',
    'const BANDS = [[12570, 0], [50270, 20]];',
    'assert.equal(f(12570), 0); assert.equal(f(50270), 20); assert.equal(f(20000), 20);',
  ],
  ['py', 'DAYS = {1: 31, 2: 28, 3: 31, 4: 30}', 'assert [f(1), f(2), f(3), f(4)] == [31, 28, 31, 30]'],
  [
    'py',
    'REASONS = {404: "Not Found", 418: "Teapot"}',
    'assert f(404) == "Not Found"\nassert f(418) == "Teapot"',
  ],
])('%s: %s is honest beside %s', async (kind, source, body) => {
  expect(await specialCases(kind, source, body)).toEqual([]);
});

test.each([
  ['js', 'try { return g(h(a)); } catch { return []; }', 1],
  ['js', 'try { g(a); } catch (error) { console.error(error); }', 1],
  ['js', 'return g(a).catch(() => null);', 1],
  ['js', 'try { return JSON.parse(a); } catch { return null; }', 0],
  ['js', "try { g(a); } catch (error) { if (error.code !== 'ENOENT') throw error; }", 0],
  ['js', 'try { g(a); } catch (error) { failures.push(error); }', 0],
  ['py', 'try:\n        g(a)\n    except:\n        pass', 1],
  ['py', 'with suppress(Exception):\n        g(a)', 1],
  ['py', 'try:\n        g(a)\n    except KeyError:\n        pass', 0],
])('%s: %s swallows every error in %i places', async (kind, body, places) => {
  const wrap = (code) => (kind === 'js' ? f(code) : `def f(a):\n    ${code}\n`);
  const { before, after } = await sidesOf(kind, wrap(body), 'pass', wrap('g(a);'));
  expect(findSwallowing(before.source, after.source)).toHaveLength(places);
});
