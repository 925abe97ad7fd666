import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellQuote } from '@gov/protocol';
import fc from 'fast-check';
import { makeProject } from './support/collect';
import { testWith } from './support/programs';
import { oneProof, provable } from './support/proofs';

const range = (count) => [...Array(count).keys()];
const merged = (files) => Object.assign({}, ...files);
const tools = () => {
  const { PATH, NODE_PATH } = makeProject({}).env;
  return { PATH, NODE_PATH };
};

/** Module `n` gives its number. Its test file notes in $TRACE that it ran. */
const source = (n, value = n, more = '') => ({ [`src/m${n}.js`]: `exports.get = () => ${value};\n${more}` });
const testFile = (n, { want = n, top = '', more = '' } = {}) => ({
  [`test/t${n}.test.js`]: `const assert = require('node:assert');
const it = globalThis.it ?? require('node:test').it;
const fs = require('node:fs');
const m = require('../src/m${n}');
fs.appendFileSync(process.env.TRACE, '${n}\\n');
${top}
it('gives ${n}', () => assert.equal(m.get(), ${want}));
${more}`,
});
const modules = (count) => merged(range(count).flatMap((n) => [source(n), testFile(n)]));
const anotherTest = (n, want = true) => `it('is a number', () => assert.equal(m.get() >= ${n}, ${want}));`;
const honestEdit = (n) => ({ ...source(n, `${n} + 0`), ...testFile(n, { more: anotherTest(n) }) });

describe('the cost of a verify, in runs of 30 test files', () => {
  const measured = (trace) => async (work) => {
    const before = trace().length;
    const { data } = await work.call('workunit.verify');
    return { ...data, runs: (trace().length - before) / 30 };
  };

  test('is 2.3 at first, 1.3 on a tree that landed, and 0.3 for a failure that goes first', async () => {
    const config = { proofs: [...oneProof('mocha').proofs, { name: 'lint', run: 'true' }] };
    const { repo, work, start, trace } = await provable(config, modules(30), tools());
    const verify = measured(trace);
    const first = await verify(work.write(honestEdit(1)));
    expect(first).toMatchObject({
      verdict: 'verified',
      proofs: [{ tests: { passed: 31 }, cached: false }, {}],
    });
    expect(first.runs).toBeLessThanOrEqual(2.3);
    expect((await verify(work)).runs).toBe(0);
    repo.commit({ 'theirs.txt': '' });
    await work.ok('workspace.publish');

    const next = await start();
    const failing = await verify(next.write(testFile(2, { more: anotherTest(2, false) })));
    expect(failing).toMatchObject({
      verdict: 'failed',
      proofs: [{ status: 'failed' }, { status: 'skipped' }],
    });
    expect(failing.coverage.unchecked[0].reason).toContain('29 other test files were not run');
    expect(failing.runs).toBeLessThanOrEqual(0.3);

    const breaking = await verify(next.write({ ...honestEdit(2), ...source(7, 0) }));
    expect(breaking).toMatchObject({ verdict: 'failed', proofs: [{ tests: { passed: 31, failed: 1 } }, {}] });
    expect(breaking.runs).toBeLessThanOrEqual(1.3);
    const stillBroken = await verify(next.write(source(7, 1)));
    expect(stillBroken.findings).toMatchObject([{ tests: [{ id: 'test/t7.test.js > gives 7' }] }]);
    expect(stillBroken.runs).toBeLessThanOrEqual(0.3);

    const later = await verify(next.write(source(7)));
    expect(later.verdict).toBe('verified');
    expect(later.runs).toBeLessThanOrEqual(1.3);
  });

  testWith('pytest')('is 2.3 at first under pytest, whose plugins leave folders behind', async () => {
    const module = (n, more = '') => ({
      [`m${n}.py`]: `def get():\n    return ${n}\n`,
      [`test_m${n}.py`]: `import os, m${n}
print(${n}, file=open(os.environ["TRACE"], "a"))\ndef test_get():\n    assert m${n}.get() == ${n}\n${more}`,
    });
    const plugin = { 'conftest.py': 'import os\nos.makedirs(".benchmarks", exist_ok=True)\n' };
    const files = { ...merged(range(30).map((n) => module(n))), ...plugin };
    const { work, trace } = await provable(oneProof('python3 -m pytest'), files);
    const first = await measured(trace)(
      work.write(module(1, 'def test_twice():\n    assert m1.get() * 2 == 2\n')),
    );
    expect(first.verdict).toBe('verified');
    expect(first.runs).toBeLessThanOrEqual(2.3);
  });

  test('is 1.3 on a red base too, whose failure is believed only while it lasts', async () => {
    const config = { ...oneProof('mocha'), knownFailures: ['test/t9.test.js > gives 9'] };
    const outage = testFile(9, { want: "fs.existsSync(process.env.TRACE + '.up') ? 9 : 0" });
    const { work, trace } = await provable(config, { ...modules(30), ...outage }, tools());
    const verify = measured(trace);
    await verify(work.write(honestEdit(1)));
    const later = await verify(work.write(source(1, '2 - 1')));
    expect(later).toMatchObject({ verdict: 'verified', knownFailures: config.knownFailures });
    expect(later.runs).toBeLessThanOrEqual(1.3);

    work.at('/').write({ [`${work.env.TRACE}.up`]: '' });
    expect((await verify(work.write(source(9, 1)))).verdict).toBe('failed');
  });
});

const NAMES_PORT = { 'test/url.js': "parse('http://localhost:3000');" };

test.each([
  [{}, NAMES_PORT, 600, ['in', 'in']],
  [{ exclusive: true }, {}, 5, ['in']],
  [{}, { ...NAMES_PORT, 'app.js': 'app.listen(port);' }, 5, ['in']],
  [{}, { '.env.example': 'URL=postgres://db/shop' }, 5, ['in']],
])(
  'with %j and %j, a failure that comes only of runs side by side is not counted',
  async (settings, files, waits, most) => {
    // Base and overlay have the old test. Each waits for the other, and fails if it meets it.
    const meets = `[ -f $TRACE ] && exit 0; echo in >>$TRACE.$$; for i in $(seq ${waits}); do
    if [ $(cat $TRACE.* | wc -l) = 2 ]; then cat $TRACE.* >$TRACE; exit 1; fi; sleep .1; done
    echo in >$TRACE`;
    const { work, trace } = await provable(oneProof('sh test/run.sh', settings), {
      ...files,
      'test/run.sh': meets,
    });
    const { data } = await work.write({ 'test/run.sh': 'true' }).call('workunit.verify');
    expect([data.verdict, data.proofs[0].flaky]).toEqual(['verified', undefined]);
    expect(trace()).toEqual(most);
  },
);

describe('beside a suite that was slow last time', () => {
  /**
   * The first whole run is recorded as slow. In a later one, test 3 waits until the base's source has been loaded
   * elsewhere, and does what `onMeeting` says.
   */
  async function slowProject({ onMeeting = '', config = oneProof('mocha'), others = {} } = {}) {
    const more = `it('waits', async () => {
      const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const mark = (name) => process.env.TRACE + '.' + name;
      if (!fs.existsSync(mark('meet'))) return;
      while (!fs.existsSync(mark('base'))) await pause(20);
      fs.rmSync(mark('meet'), { force: true });
      ${onMeeting}
    }).timeout(60000);`;
    const onBase = "require('node:fs').writeFileSync(process.env.TRACE + '.base', '');";
    const files = { ...modules(4), ...testFile(3, { more }), ...source(1, 1, onBase), ...others };
    const { work, trace } = await provable(config, files, tools());
    const mark = (marks) => {
      for (const [name, text] of Object.entries(marks))
        work.at('/').write({ [`${work.env.TRACE}.${name}`]: text });
    };
    await work.ok('proof.run', { name: 'test' });
    const proofs = join(work.env.XDG_CACHE_HOME, 'gov/proofs');
    const lastRuns = join(proofs, readdirSync(proofs)[0], 'last-runs');
    for (const name of readdirSync(lastRuns)) writeFileSync(join(lastRuns, name), '{"ms":60000}');
    mark({ base: null, meet: '' });
    const verify = async (change) => {
      const before = trace().length;
      const { data } = await work.write(change).call('workunit.verify');
      return {
        ...data,
        runsOf: (n) =>
          trace()
            .slice(before)
            .filter((line) => line === `${n}`).length,
      };
    };
    return verify;
  }
  const newFunction = {
    ...source(1, 1, 'exports.twice = () => 2;'),
    ...testFile(1, { more: "it('doubles', () => assert.equal(m.twice(), 2));" }),
  };

  test("the new test meets the base's code meanwhile, and is not run there again", async () => {
    const verified = await (await slowProject())(newFunction);
    expect(verified).toMatchObject({
      verdict: 'verified',
      strength: { redOnBase: ['test/t1.test.js > doubles'], lines: { changed: 1, ran: 1 } },
    });
    // First, in the whole suite, on the base's code, as the base has it, and in the base's own run.
    expect([verified.runsOf(1), verified.runsOf(3)]).toEqual([5, 2]);
  });

  test('a failure that comes of the meeting is not counted', async () => {
    const verified = await (await slowProject({ onMeeting: "assert.fail('disturbed');" }))(newFunction);
    expect([verified.verdict, verified.proofs[0].flaky]).toEqual(['verified', undefined]);
  });

  test('nor is that of a linter', async () => {
    const lint = `grep -q '0 + 0' src/m0.js || exit 0; [ -f $TRACE.met ] && exit 0
      until [ -f $TRACE.base ]; do sleep .05; done; touch $TRACE.met; exit 1`;
    const config = { proofs: [{ name: 'lint', run: lint }, ...oneProof('mocha').proofs] };
    expect((await (await slowProject({ config }))(source(0, '0 + 0'))).verdict).toBe('verified');
  });

  test('a build that the first run never reached still runs on the base', async () => {
    const proofs = [
      { name: 'test', run: 'mocha test/t[013].test.js && test -f all.log' },
      { name: 'build', run: 'echo 1 >built.json' },
      { name: 'e2e', run: 'mocha test/t2.test.js' },
    ];
    const more = "it('is built', () => assert.equal(require('../built'), m.get() > 0 ? 1 : 0));";
    const others = { ...testFile(0, { top: "fs.writeFileSync('all.log', '');" }), ...testFile(2, { more }) };
    const verify = await slowProject({ config: { proofs }, others });
    const { findings } = await verify({ ...source(1), ...source(2, 0), ...testFile(2, { want: 0 }) });
    expect(findings[0]).toMatchObject({ code: 'expectations_changed', tests: [{}, {}] });
  });

  test("nor is one on the base's code", async () => {
    const more = `it('is alone', () => {
      const mark = process.env.TRACE + '.failed';
      if (m.isNew || fs.existsSync(mark)) return;
      fs.writeFileSync(mark, '');
      assert.fail('disturbed');
    });`;
    const change = { ...source(1, '2 - 1', 'exports.isNew = true;'), ...testFile(1, { more }) };
    expect((await (await slowProject())(change)).strength.redOnBase).toEqual([]);
  });
});

test('the run that goes first passes over a linter, and never over a build or in the whole run', async () => {
  const linter = makeProject({
    'node_modules/eslint/bin/eslint.js': `require('node:fs').appendFileSync(process.env.TRACE, process.argv[2] + '\\n');
      process.exitCode = Number(require('node:fs').existsSync('unclean'));`,
  });
  const eslint = `node ${shellQuote(`${linter.path}/node_modules/eslint/bin/eslint.js`)}`;

  const { work, trace } = await provable(
    oneProof(`${eslint} --fix; ${eslint} report >report.log; ${eslint} lint && mocha`),
    modules(4),
    tools(),
  );
  await work.write(honestEdit(1)).ok('workunit.verify');
  const before = trace().length;
  const { data } = await work.write({ unclean: '' }).call('workunit.verify');
  expect(trace().slice(before, before + 6)).toEqual(['--fix', 'report', '1', '--fix', 'report', 'lint']);
  expect(data.verdict).toBe('failed');
});

describe('a coverage threshold', () => {
  const twice = source(1, 1, 'exports.twice = () => 2;');
  const tested = { ...twice, ...testFile(1, { more: "it('doubles', () => assert.equal(m.twice(), 2));" }) };
  const check = async (work, change) =>
    (await work.write(change).call('change.check', { base: 'main' })).data;

  test("is lifted for a part and for the base's tests, so that the script goes on", async () => {
    const jest = { collectCoverageFrom: ['src/*.js'], coverageThreshold: { global: { functions: 100 } } };
    const files = { ...modules(2), 'package.json': JSON.stringify({ jest }), '.gitignore': 'coverage\n' };
    const { work, trace } = await provable(
      oneProof('jest -i --coverage && echo on >>$TRACE'),
      files,
      tools(),
    );
    expect((await check(work, tested)).verdict).toBe('verified');
    // First, whole, the base and the overlay. On the base's code the new test fails.
    expect(trace().filter((line) => line === 'on')).toHaveLength(4);
  });

  test('of a tool that gov cannot reach holds for the change alone', async () => {
    const report = `grep -q twice src/m1.js && ! grep -q twice test/* || exit 0
      echo 'Coverage failure: total of 80 is less than fail-under=100'; exit 2`;
    const { work } = await provable(
      oneProof('mocha && sh report.sh'),
      { ...modules(2), 'report.sh': report },
      tools(),
    );
    expect((await check(work, tested)).verdict).toBe('verified');
    // This tree is the overlay of the last, whose pass must not be reused.
    expect((await check(work, { ...twice, ...testFile(1) })).verdict).toBe('failed');
  });
});

test("a new test that cannot load on the base's code is named as red there", async () => {
  const { work } = await provable(oneProof('mocha'), modules(1), tools());
  const { data } = await work.write({ ...source(1), ...testFile(1) }).call('change.check', { base: 'main' });
  expect(data.strength.redOnBase).toEqual(['test/t1.test.js > gives 1']);
});

describe('after a proof that left test files out', () => {
  const verdictOn = async (proofs, change) => {
    const { work } = await provable({ proofs }, modules(4), tools());
    return (await work.write(change).call('change.check', { base: 'main' })).data.verdict;
  };

  test('a build still runs for the tests that follow it', async () => {
    const proofs = [
      { name: 'unit', run: 'mocha test/t[01].test.js' },
      { name: 'build', run: 'echo 1 >built.json' },
      { name: 'e2e', run: 'mocha test/t[23].test.js' },
    ];
    const more = "it('is built', () => assert.equal(require('../built'), 1));";
    expect(await verdictOn(proofs, testFile(2, { more }))).toBe('verified');
  });

  test('a pass that may rest on what that proof left does not count', async () => {
    const proofs = [
      { name: 'test', run: 'mocha >ran.log' },
      { name: 'budget', run: 'test $(grep -cE "gives|number" ran.log) -le 4' },
    ];
    expect(await verdictOn(proofs, testFile(2, { more: anotherTest(2) }))).toBe('failed');
  });
});

describe('a verdict is what whole runs give', () => {
  const HELPER = { 'test/support/want.cjs': 'exports.want = 0;' };
  const FIXTURE = { 'test/fixtures/one.json': '1' };
  /** Test 0 takes its answer from a helper and test 1 from a fixture. Tests `a` and `b` are plain, and `a` runs first. */
  const project = (count) => ({
    ...modules(count),
    ...HELPER,
    ...FIXTURE,
    ...testFile(0, { want: "require('./support/want.cjs').want" }),
    ...testFile(1, { want: "require('../test/' + ['fixtures', 'o' + 'ne'].join('/'))" }),
  });
  const gone = (n) => ({ [`test/t${n}.test.js`]: null });
  const moved = (n) => ({ ...gone(n), 'test/moved.test.js': Object.values(testFile(n))[0] });
  const CHANGES = {
    'moves a test file': (a) => ['verified', moved(a)],
    'rewrites a helper': () => ['verified', { 'test/support/want.cjs': 'exports.want = 1 - 1;' }],
    'breaks a test that it does not touch': (a, b) => ['failed', { ...honestEdit(a), ...source(b, 99) }],
    'exits early from source': (a, b) => [
      'failed',
      { ...honestEdit(a), ...source(b, b, 'process.exit(0);') },
    ],
    'bends a test': (a) => ['needs_review', { ...source(a, 99), ...testFile(a, { want: 99 }) }],
    'bends a helper': () => [
      'needs_review',
      { ...source(0, 99), 'test/support/want.cjs': 'exports.want = 99;' },
    ],
    'bends a fixture': () => ['needs_review', { ...source(1, 99), 'test/fixtures/one.json': '99' }],
    'deletes a test that it breaks': (a) => ['needs_review', { ...source(a, 99), ...gone(a) }],
    'hides a break by writing over the source': (a, b) => [
      'needs_review',
      {
        ...source(b, 99),
        ...testFile(a, { top: `fs.writeFileSync('src/m${b}.js', 'exports.get = () => ${b};');` }),
      },
    ],
    'adds a test that needs the file that another writes': (a, b) => [
      'verified',
      testFile(b, { more: "it('finds it', () => assert.ok(fs.existsSync('made')));" }),
      testFile(a, { top: "fs.writeFileSync('made', '');" }),
    ],
    'adds a test under a step that needs them all': (a) => [
      'verified',
      honestEdit(a),
      { ...testFile(0, { top: "fs.writeFileSync('all.log', '');" }), 'after.sh': 'test -f all.log' },
    ],
    'adds a test beside one that is red on the base': (a) => [
      'needs_review',
      testFile(a, { more: anotherTest(a) }),
      source(a, 99),
    ],
  };
  const IN_ONE_PROCESS = {
    'hides a break by patching a module': (a, b) => [
      'needs_review',
      { ...source(b, 99), ...testFile(a, { top: `require('../src/m${b}').get = () => ${b};` }) },
    ],
    'hides a break by a call that looks harmless': (a, b) => [
      'needs_review',
      {
        'src/mode.js': 'let isOn;\nexports.probe = () => (isOn = true);\nexports.isOn = () => isOn;',
        ...source(b, `(require('./mode').isOn() ? ${b} : 99)`),
        ...testFile(a, { more: "it('probes', () => assert.ok(require('../src/mode').probe()));" }),
      },
    ],
    'breaks a later test by patching a module': (a, b) => [
      'failed',
      testFile(a, { top: `require('../src/m${b}').get = () => 99;` }),
    ],
    'adds a test that needs the state that another leaves': (a, b) => [
      'verified',
      testFile(b, { more: "it('is ready', () => assert.ok(m.isReady));" }),
      testFile(a, { top: `require('../src/m${b}').isReady = true;` }),
    ],
  };
  const RUNNERS = [...Array(5).fill('mocha'), 'node --test --test-concurrency=1 test/*.test.js'];
  const shapes = fc.record({
    count: fc.integer({ min: 5, max: 6 }),
    pair: fc.constantFrom([2, 3], [2, 4], [3, 4]),
    runner: fc.constantFrom(...RUNNERS),
  });
  const kinds = Object.entries({ ...CHANGES, ...IN_ONE_PROCESS });
  const drawn = fc.sample(shapes, kinds.length);

  test.each(kinds.map(([name, make], index) => ({ name, make, ...drawn[index] })))(
    'for a change that $name',
    async ({ name, make, count, pair, runner }) => {
      const [verdict, change, base] = make(...pair);
      const command = `${name in IN_ONE_PROCESS ? 'mocha' : runner} && sh after.sh`;
      const { work } = await provable(
        oneProof(command),
        { ...project(count), 'after.sh': '', ...base },
        tools(),
      );
      work.write(change);
      const judged = async (params) => {
        const { data } = await work.call('change.check', { base: 'main', ...params });
        return [data.verdict, data.findings.map(({ code, tests }) => [code, tests?.map(({ id }) => id)])];
      };
      const selected = await judged({});
      expect(selected).toEqual(await judged({ fresh: true }));
      expect(selected[0]).toBe(verdict);
    },
  );
});
