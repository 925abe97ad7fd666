import { collectIn, makeProject } from '#test/collect';
import { testWith } from '#test/programs';

const collect = (files, command, report = undefined) => collectIn(makeProject(files), command, report);
const nodeTest = (body) => `const { test, describe, after } = require('node:test');\n${body}`;
const manifest = (script, more = {}) => JSON.stringify({ scripts: { test: script }, ...more });
const PASSING = nodeTest(`test('adds', () => {});`);

describe('node:test', () => {
  test.each(['node --test --test-reporter=tap', 'node --test-reporter=tap a.test.js'])(
    '%s gives each outcome and keeps its own reporter',
    async (command) => {
      const body = `describe('cart', () => { test('adds', () => {}); test('later', { todo: true }, () => { throw 1; }); });
        test('rounds', () => { throw new Error('off by one'); });`;
      const run = await collect({ 'a.test.js': nodeTest(body) }, command);
      expect(run.results).toEqual([
        'a.test.js > cart > adds: passed',
        'a.test.js > cart > later: skipped',
        'a.test.js > rounds: failed',
      ]);
      expect(run.cases[2]).toMatchObject({ file: 'a.test.js', line: 3, message: 'off by one' });
      expect(run).toMatchObject({
        status: 1,
        incomplete: undefined,
        output: expect.stringContaining('not ok'),
      });
    },
  );

  test.each([
    ['in a test', `test('exits', () => process.exit(0));`],
    ['before its first test', `process.exit(0); test('never', () => {});`],
  ])('a file that exits %s is incomplete', async (_, body) => {
    const run = await collect({ 'a.test.js': nodeTest(body) }, 'node --test');
    expect(run).toMatchObject({
      status: 0,
      results: [],
      incomplete: expect.stringContaining('in a.test.js'),
    });
  });

  test('a file that cannot load is a failed case', async () => {
    expect((await collect({ 'a.test.js': 'throw 1' }, 'node --test')).results).toEqual(['a.test.js: failed']);
  });

  test('a runner that a test starts is left out, even with an early copy of the environment', async () => {
    const body = `const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
      test('drives', () => { require('child_process').spawnSync('node', ['--test', 'sample.js'], { env }); });`;
    const files = { 'a.test.js': nodeTest(body), 'sample.js': nodeTest(`test('bad', () => { throw 1; });`) };
    expect((await collect(files, 'node --test')).results).toEqual(['a.test.js > drives: passed']);
  });

  test('workspaces are told apart, behind a script that sets NODE_OPTIONS afresh', async () => {
    const files = {
      'package.json': manifest('true && NODE_OPTIONS=--no-warnings npm test --workspaces', {
        workspaces: ['a', 'b'],
      }),
      'a/package.json': manifest('node --test'),
      'a/test.js': PASSING,
      'b/package.json': manifest('NODE_OPTIONS=--no-deprecation node test.js'),
      'b/test.js': PASSING,
    };
    const { results } = await collect(files, 'npm test');
    expect(results).toEqual(['a/test.js > adds: passed', 'b/test.js > adds: passed']);
  });
});

describe('behind a wrapper', () => {
  const node = process.execPath;
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  const confined = `${permission} --allow-fs-read="$PWD/*" a.test.js`;
  const replacing = (spawn) => `require('child_process').${spawn}(process.execPath, ['a.test.js'],
    { env: { ...process.env, NODE_OPTIONS: '--no-warnings' } });`;

  test.each([
    ['keeps only NODE_OPTIONS', `env -i NODE_OPTIONS="$NODE_OPTIONS" ${node} a.test.js`, {}],
    ['keeps only PATH', 'sh scripts/run.sh', { 'scripts/run.sh': 'env -i PATH="$PATH" node a.test.js' }],
    ['replaces NODE_OPTIONS for its child', 'node wrap.js', { 'wrap.js': replacing('spawn') }],
    ['does so and waits', 'node wrap.js', { 'wrap.js': replacing('spawnSync') }],
    [
      'has node-options',
      'npm test',
      { '.npmrc': 'node-options=--no-warnings', 'package.json': manifest(`${node} a.test.js`) },
    ],
    ['confines Node', `node ${confined}`, {}],
  ])('that %s, tests are heard', async (_, command, files) => {
    const run = await collect({ ...files, 'a.test.js': PASSING }, command);
    expect(run).toMatchObject({ status: 0, results: ['a.test.js > adds: passed'], incomplete: undefined });
  });

  test('a confined Node that is named by its path still runs', async () => {
    expect((await collect({ 'a.test.js': PASSING }, `${node} ${confined}`)).status).toBe(0);
  });

  testWith('pytest')('a pytest that is named by path, with a PYTHONPATH of its own, is heard', async () => {
    const pytest = 'PYTHONPATH=src "$(PATH=$PLAIN; command -v pytest)"';
    const tests = 'def test_adds(): pass\ndef test_rounds(): assert 0\n';
    const project = makeProject({ 'test_a.py': tests, 'run.sh': pytest });
    const run = await collectIn(project, `export PLAIN='${project.env.PATH}'; ${pytest}; sh run.sh`);
    expect(run.results).toEqual([
      'pytest > test_a > test_adds: passed',
      'pytest > test_a > test_rounds: failed',
      'test_a.py > test_adds: passed',
      'test_a.py > test_rounds: failed',
    ]);
  });

  testWith('python3')("a project's own sitecustomize still runs", async () => {
    const project = makeProject({ 'site/sitecustomize.py': 'print("ours")' });
    const run = await collectIn(project, 'PYTHONPATH=site python3 -c pass');
    expect(run.output).toBe('ours\n');
  });

  testWith('go', 'version')('go may be given its folder on either side of test', async () => {
    const files = {
      'api/go.mod': 'module api\n',
      'api/a_test.go': 'package api\nimport "testing"\nfunc TestAdds(t *testing.T) {}\n',
    };
    const byPath = 'root=$(go env GOROOT); "$root/bin/go" -C api test -vet=off';
    const run = await collect(files, `go test -C api -vet=off && ${byPath}`);
    expect(run.results).toEqual(['api > TestAdds: passed', 'api > TestAdds: passed']);
  });
});

describe('a script that calls its runner by path', () => {
  const script = (...lines) => ({ 'run.sh': lines.join('\n') });

  testWith('go', 'version')('go gives each outcome, and `go run` is left alone', async () => {
    const files = {
      ...script('GO=$(go env GOROOT)/bin/go', '"$GO" run . && "$GO" test -vet=off ./...'),
      'go.mod': 'module api\n',
      'a.go': 'package main\nfunc main() { println("ran") }\n',
      'a_test.go': `package main\nimport "testing"\nfunc TestAdds(t *testing.T) {}
        func TestRounds(t *testing.T) { t.Error("off by one") }\n`,
    };
    const run = await collect(files, 'sh run.sh');
    expect(run).toMatchObject({ status: 1, results: ['api > TestAdds: passed', 'api > TestRounds: failed'] });
    expect(run.output).toMatch(/off by one.*ran/s);
  });

  testWith('go', 'version')(
    'go still builds where the script gives it GOFLAGS, and replays no pass',
    async () => {
      const files = {
        ...script('GO=go', '$GO build $GOFLAGS . && $GO test -vet=off . && $GO test -vet=off .'),
        'go.mod': 'module api\n',
        'a.go': 'package api\n',
        'a_test.go': 'package api\nimport "testing"\nfunc TestAdds(t *testing.T) {}\n',
      };
      const run = await collect(files, 'sh run.sh');
      expect(run.results).toEqual(['api > TestAdds: passed', 'api > TestAdds: passed']);
      expect(run.output).not.toContain('(cached)');
    },
  );

  testWith('bun', '--version')('bun gives the results of each run', async () => {
    const files = {
      ...script(
        'BUN=$(bun -e "console.log(process.execPath)")',
        '"$BUN" test ./a.test.js && "$BUN" test ./b.test.js',
      ),
      'a.test.js': "test('adds', () => {});",
      'b.test.js': "test('rounds', () => { throw new Error('off by one'); });",
    };
    expect(await collect(files, 'sh run.sh')).toMatchObject({
      output: expect.stringContaining('off by one'),
      results: ['a.test.js > adds: passed', 'b.test.js > rounds: failed'],
    });
  });
});

test("tape is heard under a loader that does without Node's own", async () => {
  const files = {
    'loader.js': `const Module = require('node:module');
      const { require: native } = Module.prototype;
      Module.prototype.require = function (name) {
        if (name !== './lib/results') return native.call(this, name);
        const loaded = new Module(name, this);
        loaded.load(Module._resolveFilename(name, this));
        return loaded.exports;
      };`,
    'a.js': "require('tape')('adds', (t) => { t.pass(); t.end(); });",
  };
  expect((await collect(files, 'node -r ./loader.js a.js')).results).toEqual(['a.js > adds: passed']);
});

test('a command with no runner has no cases, and is not incomplete', async () => {
  expect(await collect({}, 'node -e 1')).toMatchObject({
    runners: [],
    cases: undefined,
    incomplete: undefined,
  });
});

test('jest tells a todo and a retry, and its tests see nothing of gov', async () => {
  const body = `jest.retryTimes(1); let tries = 0; test.todo('later');
    test('is alone', () => expect(process.env.NODE_OPTIONS).toBeUndefined());
    test('wobbles', () => expect(tries++).toBe(1));`;
  const run = await collect({ 'package.json': '{}', 'a.test.js': body }, 'jest -i');
  expect(run.results).toEqual([
    'a.test.js > is alone: passed',
    'a.test.js > later: skipped',
    'a.test.js > wobbles: flaky',
  ]);
  expect(run.output).toContain('2 passed');
});

test('a mocha file that exits while loading is incomplete', async () => {
  expect((await collect({ 'test/a.js': 'process.exit(0)' }, 'mocha')).incomplete).toContain('mocha');
});

test('a jest that reads its config without a promise is given no promise', async () => {
  const files = {
    'node_modules/jest-config/index.js': 'exports.readConfigs = () => ({ globalConfig: {} });',
    'node_modules/@jest/core/cli.js':
      "console.log(require('jest-config').readConfigs({}).globalConfig.reporters);",
  };
  expect((await collect(files, 'node node_modules/@jest/core/cli.js')).output).toContain('jest.cjs');
});

testWith('pytest')('pytest names what was replaced while it ran', async () => {
  const source = `from _pytest import python, runner
python.Function.runtest = lambda self: None
runner.pytest_runtest_call.__code__ = (lambda item: None).__code__
def test_a(): assert 0
`;
  const { patched } = await collect({ 'test_a.py': source }, 'pytest');
  expect(patched).toEqual(['_pytest.runner.pytest_runtest_call', 'pytest.Function.runtest']);
});

testWith('pytest')('pytest is heard under a PYTHONPATH of its own, less nested runs', async () => {
  const files = {
    'sample.py': 'def test_bad(): assert 0\n',
    'test_a.py': [
      'import pytest, subprocess',
      'def test_drives(): assert subprocess.call(["pytest", "sample.py"]) == 1',
      '@pytest.mark.xfail',
      'def test_later(): assert 0',
      'def test_leaves(): pytest.exit("bye", 0)\n',
    ].join('\n'),
  };
  const run = await collect(files, 'PYTHONPATH=src pytest');
  expect(run.results).toEqual(['test_a.py > test_drives: passed', 'test_a.py > test_later: skipped']);
  expect(run).toMatchObject({ status: 0, incomplete: expect.stringContaining('pytest') });
});

const junit = (name) =>
  `<testsuite name="CartTest"><testcase classname="CartTest" name="${name}"/></testsuite>`;

test.each([
  ['maven', 'pom.xml', 'core/target/surefire-reports'],
  ['gradle', 'build.gradle', 'core/build/test-results/test'],
])("only this run's %s reports count", async (runner, buildFile, reports) => {
  const files = { [buildFile]: '', fresh: junit('adds'), [`${reports}/TEST-Old.xml`]: junit('old') };
  const run = await collect(files, `cp fresh ${reports}/TEST-CartTest.xml`);
  expect(run).toMatchObject({ runners: [runner], results: ['CartTest > adds: passed'] });
});

describe('a configured report', () => {
  test.each([
    ['', {}],
    ['>out.tap', { path: 'out.tap' }],
  ])('with a stray byte is still read %s', async (redirect, report) => {
    const run = await collect({}, String.raw`printf '1..1\nok caf\351\n' ${redirect}`, report);
    expect(run).toMatchObject({ results: ['caf\uFFFD: passed'], problem: undefined });
  });

  test.each(['out/new.xml', 'out', './out/*.xml'])('is read from %s, and other files stay', async (path) => {
    const files = { fresh: junit('adds'), 'out/new.xml': junit('old'), 'out/pom.xml': '<project/>' };
    const run = await collect(files, 'cp fresh out/new.xml', { path });
    expect(run).toMatchObject({ results: ['CartTest > adds: passed'], problem: undefined });
    expect(run.folder.has('out/pom.xml')).toBe(true);
  });

  test.each([
    ['is left from before', 'true', { path: 'old.xml' }, 'wrote no report'],
    ['lies outside the tree', 'true', { path: '../old.xml' }, 'outside the tree'],
    ['is cut short', 'echo 1..2; echo ok', { format: 'tap' }, 'cut short'],
    ['bailed out', 'echo "Bail out! no database"', {}, 'no database'],
    [
      'misses its score',
      `echo '{"files":{"a":{"mutants":[{"status":"Survived"}]}}}'`,
      { minScore: 1 },
      'below 1%',
    ],
    [
      'holds an error',
      `echo; echo '> lint'; echo '{"runs":[{"results":[{"level":"error"}]}]}'`,
      {},
      '1 result',
    ],
  ])('that %s is no pass', async (_, command, report, words) => {
    expect((await collect({ 'old.xml': junit('old') }, command, report)).problem).toContain(words);
  });
});

test.each([
  ["id 'org.gradle.test-retry'", ['Cart > adds: flaky']],
  ["id 'java'", ['Cart > adds: failed', 'Cart > adds: passed']],
])("with the plugin %s, Gradle's two cases of one name give %j", async (plugin, results) => {
  const tries = '<testcase name="adds"><failure/></testcase><testcase name="adds"/>';
  const files = {
    'build.gradle': plugin,
    report: `<testsuite name="Cart" failures="1">${tries}</testsuite>`,
  };
  const run = await collect(
    files,
    'mkdir -p build/test-results && cp report build/test-results/TEST-Cart.xml',
  );
  expect(run.results).toEqual(results);
});
