import { callsIn, recipesOf } from './commands';

const WRAPPERS = [
  '',
  'timeout -k 5 60',
  'nice -n 10 env -u A B=1',
  '/usr/bin/time -f %e',
  'npx -p c8 c8 --reporter text',
  'cross-env A="b c"',
  'uv run --with six',
  'dotenv -e .env.test --',
  'flock /tmp/lock stdbuf -oL',
  'xvfb-run -s "-screen 0 1x1x8"',
];

describe.each(WRAPPERS)('behind %j', (wrapper) => {
  test.each(['node tools/check', './tools/check', 'sh -c "cd tools && python3 check"'])(
    '%s runs its file',
    (command) => {
      expect(callsIn(`${wrapper} ${command}`, '').files).toContain('tools/check');
    },
  );

  test('make and package scripts are followed', () => {
    expect(callsIn(`${wrapper} make check`, '').makes).toContainEqual({
      file: 'Makefile',
      targets: ['check'],
    });
    expect(callsIn(`${wrapper} npm run unit`, '').scripts).toContain('unit');
  });
});

test.each([
  'unheard-of --tries 3 node tools/a.js',
  '.venv/bin/python -W error tools/a.js',
  'python -m coverage run tools/a.js',
  'node --max-old-space-size 4096 tools/a.js',
  'node --require=./tools/a.js b.js',
  'NODE_OPTIONS="--require ./tools/a.js" jest',
  '(cd web && tsc); if true; then node "tools/a.js"; fi',
  'cd "$(dirname "$0")/.." && node tools/a.js',
  'concurrently "tsc -w" "timeout 9 node tools/a.js"',
  '$(NODE) $ROOT/tools/a.js',
])('%s runs or loads tools/a.js', (command) => {
  expect(callsIn(command, '').files).toContain('tools/a.js');
});

test.each([
  'timeout 60 eslint . tools/a.js',
  'python -m flake8 tools/a.js',
  'node lint.js tools/a.js',
  'esbuild --platform node tools/a.js',
  'echo "then; node tools/a.js" # node tools/a.js',
])('%s only names tools/a.js', (command) => {
  expect(callsIn(command, '').files).not.toContain('tools/a.js');
});

test('each line of a recipe starts in the folder of its makefile', () => {
  const recipes = recipesOf('test: web\n\t@cd web && tsc\n\t-nice \\\n\tnode tools/a.js\n', ['test']);
  expect(recipes.flatMap((recipe) => callsIn(recipe, '').files)).toContain('tools/a.js');
});
