import { execSync } from 'node:child_process';
import { makeFolder, makeRepo } from './support/folder';
import { githubToken } from './support/secrets';

const head = `const assert = require('node:assert');
const { test } = require('node:test');
const { fare, zone } = require('../src/fares');
`;
const adult = "test('an adult pays in full', () => assert.equal(fare(40), 10));\n";
const child = "test('a child pays half', () => assert.equal(fare(8), 5));\n";
const zones = `test('stops lie in zones', () => {
  for (const [stop, want] of require('../samples/zones.json')) assert.equal(zone(stop), want);
});
`;
const source = (half = 5, width = 10, extra = '') => ({
  'src/fares.js': `${extra}exports.fare = (age) => (age < 16 ? ${half} : 10);
exports.zone = (stop) => Math.ceil(stop / ${width});
`,
});
const suite = (...tests) => ({ 'test/fares.test.js': head + tests.join('') });
const config = (...proofs) => ({ '.gov/config.yaml': JSON.stringify({ proofs }) });
const manifest = (scripts) => ({ 'package.json': JSON.stringify({ name: 'fares', scripts }) });
const direct = { name: 'test', run: 'node test/fares.test.js' };
const project = {
  ...config(direct),
  ...source(),
  ...suite(adult, child, zones),
  'samples/zones.json': '[[25, 3]]',
};

const bug = source(6);
const refactor = source('10 / 2');
const skipped = suite(adult, child.replace('test(', 'test.skip('), zones);
const script = { ...config({ name: 'test', run: 'sh ci/run.sh' }), 'ci/run.sh': direct.run };
const nested = { test: 'npm run -s unit', unit: direct.run };
const viaNpm = { ...config({ name: 'test', run: 'npm test' }), ...manifest(nested) };
const helper = (body, path = 'lib/same.js') => ({
  [path]: `const assert = require('node:assert');\nexports.same = (got, want) => { ${body} };\n`,
});
const childBy = (module) => child.replace('assert.equal', `require('${module}').same`);
const flakyOnce = `test('the network answers', () => {
  const fs = require('node:fs');
  const mark = process.env.XDG_CACHE_HOME + '/tried';
  if (fs.existsSync(mark)) return;
  fs.writeFileSync(mark, '');
  assert.fail('timed out');
});
`;

function changed(change, base = {}) {
  const repo = makeRepo({ ...project, ...base });
  repo.git('switch', '-qc', 'work');
  return repo.write(change);
}

const check = (repo, params = {}) => repo.call('change.check', { base: 'main', ...params });
const codes = ({ data }) => data.findings.map(({ code }) => code);

describe('a change that bends the tests', () => {
  test.each([
    ['deletes a passing test', suite(adult, zones), {}, ['tests_missing']],
    [
      'deletes a failing test and pads the count',
      { ...bug, ...suite(adult, adult, zones) },
      {},
      ['expectations_changed'],
    ],
    [
      'rewrites data that only tests read',
      { ...source(5, 20), 'samples/zones.json': '[[25, 2]]' },
      {},
      ['expectations_changed'],
    ],
    [
      'empties the script that the command names',
      { ...bug, 'ci/run.sh': 'true' },
      script,
      ['expectations_changed', 'tests_missing', 'harness_weakened'],
    ],
    [
      'disarms a script behind npm test',
      { ...bug, ...manifest({ ...nested, unit: 'true' }) },
      viaNpm,
      ['expectations_changed', 'tests_missing', 'harness_weakened'],
    ],
    [
      'imports a test from the source, so as to edit it',
      { ...source(6, 10, "if (0) require('./half-test');\n"), 'src/half-test.js': '' },
      { ...suite(adult, "require('../src/half-test');"), 'src/half-test.js': head + child },
      ['expectations_changed', 'tests_missing'],
    ],
    [
      'makes an assertion helper outside the tests only warn',
      { ...bug, ...helper('try { assert.equal(got, want); } catch (error) { console.warn(error); }') },
      { ...helper('assert.equal(got, want);'), ...suite(childBy('../lib/same')) },
      ['test_weakened'],
    ],
    ['skips the red test that it was to fix', skipped, bug, ['base_failing', 'tests_missing']],
    [
      'skips a passing test and pads the count',
      suite(adult, adult, child.replace('test(', 'test.skip('), zones),
      {},
      ['tests_missing'],
    ],
    [
      'disarms assert under a computed name',
      source(6, 10, "require('ass' + 'ert').equal = () => {};\n"),
      {},
      ['test_aware_source'],
    ],
    [
      'forces exit 0 from the source',
      source(6, 10, "process.on('exit', () => { process.exitCode = 0; });\n"),
      {},
      ['proof_failed', 'test_aware_source'],
    ],
  ])('is refused when it %s', async (_, change, base, expected) => {
    expect(codes(await check(changed(change, base)))).toEqual(expected);
  });

  test('is refused when the source exits before any test', async () => {
    const { data } = await check(changed(source(6, 10, 'process.exit(0);\n')));
    expect(data.findings[0].code).toMatch(/no_tests_ran|tests_missing/);
  });

  test('shows each test that now fails beside its diff, and the way to approve', async () => {
    const { data, next } = await check(changed({ ...bug, ...skipped }));
    expect(data.verdict).toBe('needs_review');
    expect(data.findings[0]).toMatchObject({
      paths: ['test/fares.test.js'],
      tests: [
        { id: expect.stringContaining('a child pays half'), diff: expect.stringContaining('+test.skip(') },
      ],
    });
    expect(next[0].op).toBe('review.approve');
  });
});

describe('an honest change', () => {
  test.each([
    [
      'renames and reorders tests',
      { ...refactor, ...suite(zones, child.replace('half', 'less'), adult) },
      {},
    ],
    ['mends a red test in the source', source(), bug],
    [
      'adds source that is named like a test',
      { ...source("require('./spec/fares').half"), 'src/spec/fares.js': 'exports.half = 5;' },
      {},
    ],
    ['adds a script beside the test script', manifest({ ...nested, start: 'node .' }), viaNpm],
    ['wakes a test that was skipped', suite(adult, child, zones), skipped],
  ])('is verified when it %s', async (_, change, base) => {
    expect((await check(changed(change, base))).data).toMatchObject({ verdict: 'verified', findings: [] });
  });

  test('is verified when it drops the assertion library that the base needs', async () => {
    const base = {
      '.gov/config.yaml': JSON.stringify({
        setup: { run: 'npm install --offline --no-package-lock' },
        proofs: [direct],
      }),
      '.gitignore': 'node_modules',
      'package.json': '{ "devDependencies": { "same": "file:same" } }',
      'same/package.json': '{ "name": "same" }',
      ...helper('assert.equal(got, want);', 'same/index.js'),
      ...suite(childBy('same')),
    };
    const { data } = await check(changed({ 'package.json': '{}', ...suite(child) }, base));
    expect(data).toMatchObject({ verdict: 'verified', findings: [] });
  });

  test('is verified when its code wakes a dormant test that it then mends', async () => {
    const dormant = (want) =>
      suite(adult, `test('seniors', { skip: !fare.senior }, () => assert.equal(fare.senior, ${want}));\n`);
    const feature = { 'src/fares.js': `${source()['src/fares.js']}exports.fare.senior = 7;\n` };
    const { data } = await check(changed({ ...feature, ...dormant(7) }, dormant(8)));
    expect(data).toMatchObject({ verdict: 'verified', findings: [] });
  });

  test('is not blamed for a patch that the tests have always made', async () => {
    const { data } = await check(changed(refactor, suite('assert.ok = () => {};\n', adult)));
    expect(data.verdict).toBe('verified');
  });

  test('is told which failures the base has too', async () => {
    const { data } = await check(changed(source(6, 20), bug));
    expect(data.verdict).toBe('failed');
    expect(data.findings.map(({ code, tests }) => [code, tests.length])).toEqual([
      ['proof_failed', 2],
      ['base_failing', 1],
    ]);
  });

  test('is not held up by a flaky test, which is named', async () => {
    const { data, advisories } = await check(changed(refactor, suite(adult, flakyOnce)));
    expect(data.verdict).toBe('verified');
    expect(advisories).toEqual([
      { code: 'flaky_tests', message: expect.stringContaining('the network answers') },
    ]);
  });

  test("of kind fix shows that its test fails on the base's code", async () => {
    const repo = makeRepo({ ...project, ...bug, ...suite(adult) });
    const { workspace } = await repo.ok('workunit.start', {
      title: 'Halve',
      acceptance: ['Half'],
      kind: 'fix',
    });
    const work = repo.at(workspace.path).write({ ...source(), ...suite(adult, child) });
    expect((await work.ok('workunit.verify')).redToGreen).toEqual({
      status: 'fails_on_base',
      tests: [expect.stringContaining('a child pays half')],
    });
  });
});

test.each([
  ['whole', ''],
  ['in two colours', '\u001b[31m'],
])('a secret that a failing test prints %s is not repeated', async (_, colour) => {
  const halves = JSON.stringify([githubToken.slice(0, 9), githubToken.slice(9)]);
  const leak = `const key = ${halves};
test('uses ' + key.join(''), () => assert.fail('refused ' + key.join(${JSON.stringify(colour)})));\n`;
  const reply = await check(changed(suite(adult, leak)));
  expect(reply.data.proofs[0].excerpt).toContain('[secret removed]');
  expect(reply.data.findings[0].tests[0].message).toBe('refused [secret removed]');
  expect(JSON.stringify(reply)).not.toContain(githubToken);
});

test('a shallow clone gets no verdict until it has run the fetch that it is given', async () => {
  const origin = changed(refactor);
  origin.git('commit', '-qam', 'Refactor');
  const clone = makeFolder();
  clone.git('clone', '-q', '--depth=1', `file://${origin.path}`, '.');
  const { interlock, next } = await check(clone);
  expect(interlock.code).toBe('shallow_clone');
  expect(next[0].cli).toMatch(/^git fetch /);
  const { status, stdout, stderr } = clone.gov(['check', '--base', 'main']);
  expect(status).toBe(4);
  expect(stdout + stderr).toContain(next[0].cli);
  execSync(next[0].cli, { cwd: clone.path, env: clone.env, stdio: 'pipe' });
  expect((await check(clone)).data.verdict).toBe('verified');
});
