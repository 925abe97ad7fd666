import { keepsState } from './module-state';
import { codeThatLeavesState } from './shared-state';
import { withUsers } from './users';

const isSource = (specifier) => /src|^rates/.test(specifier);
const js = (body) => ({ path: 'test/a.js', text: `const rates = require('../src/rates');\n${body}` });
const py = (body) => ({ path: 'test_a.py', text: `import os, rates\nfrom rates import reset\n${body}` });

test.each([
  js('rates.child = 5;'),
  js("it('a', () => { const alias = rates; alias.table.child++; });"),
  js("it('a', () => { require('../src/other').child = 5; });"),
  js("it('a', async () => { await rates.configure({ child: 5 }); });"),
  js("it('a', () => { delete process.env.ZONE; });"),
  js('global.expect = () => {};'),
  js('const patched = Object.assign(rates, { child: 5 });'),
  js('const old = rates.setChild(5);'),
  js('afterEach(() => {});'),
  js("require('./patches');"),
  js("it('a', () => {"),
  { path: 'a.ts', text: "import * as rates from '../src/rates';\n(rates as any).child = 5;" },
  py('rates.CHILD = 5'),
  py('def test_a():\n    reset()'),
  py('def test_a():\n    os.environ["ZONE"] = "1"'),
  py('def test_a():\n    mock.patch("rates.CHILD", 5).start()'),
  py('def test_a():\n    rates.TABLE.update(child=5)'),
  py('@pytest.fixture(scope="session")\ndef table(): pass'),
  { path: 'test_a.py', text: 'from rates import *\ndef test_a():\n    reset()' },
])('may leave state: $text', async (file) => {
  expect(await codeThatLeavesState(file, isSource)).not.toBe('');
});

test.each([
  js("it('a', () => { assert.equal(rates.fare(8), -5); });"),
  js("it('a', () => { const cart = new rates.Cart(); cart.add(1); cart.total = 2; });"),
  js("it('a', () => { assert.throws(() => { rates.fare(-1); }); rates.fare(8).should.equal(5); });"),
  js("describe('a', () => { beforeEach(function () { this.age = 8; }); });"),
  js("require('node:fs').appendFileSync(process.env.LOG, 'a');"),
  py('def test_a(monkeypatch):\n    monkeypatch.setattr(rates, "CHILD", 5)\n    assert rates.fare(8) == 5'),
  py('def test_a():\n    with pytest.raises(ValueError):\n        rates.fare(-1)'),
  py('class TestA:\n    def setup_method(self):\n        self.cart = rates.Cart()\n        self.cart.add(1)'),
])('leaves no state: $text', async (file) => {
  expect(await codeThatLeavesState(file, isSource)).toBe('');
});

test.each([
  [js("it('a', () => { rates.child = 5; });"), "\nit('b', () => {});", true],
  [py('def test_a():\n    reset()'), '\ndef test_b(): pass', true],
  [js('function cheapen() { rates.child = 5; }'), "\nit('b', cheapen);", false],
  [js("describe('a', () => { rates.child = CHILD; });"), '\nvar CHILD = 5;', false],
])('an edit beside the code that leaves state: %j', async (file, added, isSame) => {
  const before = await codeThatLeavesState(file, isSource);
  const after = await codeThatLeavesState({ ...file, text: file.text + added }, isSource);
  expect(before === after).toBe(isSame);
});

const named = (path) => (text) => ({ path, text });

test.each([
  ...[
    'let table;\nexports.load = () => { table = {}; return true; };',
    'const seen = new Map();\nexport const note = (key) => seen.set(key, 1);',
    'exports.load = function () { exports.ready = true; };',
    "const config = require('./config');\nfunction load(more) { return Object.assign(config, more); }",
    '(function () { var count = 0; window.next = function () { return ++count; }; })();',
    'class Store { put(x) { this.last = x; } }\nmodule.exports = new Store();',
    'class Ids { static next() { return this.last++; } }',
    'module.exports = { load() { this.ready = true; } };',
    'function counter() { let n = 0; return () => n++; }\nexports.next = counter();',
    'const RATES = { child: 5 };\nexports.rates = () => RATES;',
    'exports.rates = _.memoize(() => read());',
  ].map(named('a.js')),
  ...[
    'def load():\n    global table\n    table = {}',
    'SEEN = []\ndef note(x):\n    SEEN.append(x)\n    return True',
    'import os\ndef load():\n    os.environ["ZONE"] = "1"',
    'class Ids:\n    @classmethod\n    def next(cls):\n        cls.last += 1',
    'class Store:\n    def put(self, x):\n        self.items[x] = 1\nstore = Store()',
    '@functools.cache\ndef rates():\n    return read()',
    '@lru_cache(maxsize=1)\ndef rates():\n    return read()',
    'def counted(f):\n    calls = []\n    return lambda: calls.append(f())\n@counted\ndef rates(): pass',
  ].map(named('a.py')),
])('keeps state: $text', async (file) => {
  expect(await keepsState(file)).toBe(true);
});

test.each([
  ...[
    'const RATES = { child: 5 };\nRATES.adult = 8;\nexports.fare = (kind) => RATES[kind];',
    "const sum = require('./sum');\nexports.twice = (x) => sum.add(x, x);",
    'export function total(prices) { let sum = 0; prices.forEach((p) => { sum += p; }); return sum; }',
    'export function fill(cart, { items }) { cart.total = 0; for (const item of items) item.seen = true; }',
    'class Cart { add(x) { this.items.push(x); } }\nexports.make = () => new Cart();',
    'function Cart() { this.items = []; }\nCart.prototype = { add(x) { this.items.push(x); } };',
    '(function () { var RATE = 5; RATE++; exports.fare = function (n) { var all = []; all.push(n); }; })();',
  ].map(named('a.js')),
  ...[
    'RATES = {"child": 5}\ndef fare(kind):\n    total = 0\n    total += RATES[kind]\n    return total',
    'class Cart:\n    def add(self, x):\n        self.items.append(x)',
    'def save(path):\n    with open(path) as lines:\n        lines.clear()\n    for row in []:\n        row["a"] = 1',
  ].map(named('a.py')),
])('keeps no state: $text', async (file) => {
  expect(await keepsState(file)).toBe(false);
});

const FILES = {
  'test/app.js': "require('../src/app'); require('./support/make');",
  'test/cart.js': "require('../src/app'); load(name);",
  'test/more.js': "require('./cart');",
  'test/golden.js': "read(join(__dirname, 'expected', name));",
  'test/support/make.js': "require('./deep');",
  'test/support/deep.js': '',
  'tests/test_a.py': 'from tests.test_b import Base',
  'tests/test_b.py': '',
};

test.each([
  ['test/app.js', []],
  ['test/cart.js', ['test/more.js']],
  ['test/support/deep.js', ['test/app.js', 'test/support/make.js']],
  ['test/expected/one.txt', ['test/golden.js']],
  ['test/__snapshots__/more.js.snap', ['test/more.js']],
  ['tests/test_b.py', ['tests/test_a.py']],
  ['test/unnamed.json', []],
])('the users of %s', (path, users) => {
  const files = Object.entries(FILES).map(([path, text]) => ({ path, text }));
  const holdsTests = (each) => each in FILES && !each.includes('support');
  expect([...withUsers([path], files, holdsTests)].slice(1).sort()).toEqual(users);
});
