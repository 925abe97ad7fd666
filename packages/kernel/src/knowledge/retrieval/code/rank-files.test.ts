import { leadersOf, likelyFiles, scoreFiles } from './rank-files';

const fitting = (...paths) => paths.map((path) => ({ path, score: 1 }));
const best = { path: 'cart.js', score: 3 };

function likely({ relatives = [], ...given }) {
  const evidence = { byWords: fitting('a.js', 'b.js'), commits: [], recent: [], named: [], ...given };
  const scored = scoreFiles(evidence);
  const company = { leaders: leadersOf(scored), relatives, recent: evidence.recent };
  return likelyFiles(scored, company, () => true).map(({ path }) => path);
}

test.each([
  ['the one that the task names', { named: ['b.js'] }, 'b.js a.js'],
  ['the one that a like commit changed', { commits: [{ paths: ['b.js'], score: 1 }] }, 'b.js a.js'],
  ['the one changed last, but none for that alone', { recent: [['b.js'], ['c.js'], ['a.js']] }, 'b.js a.js'],
  ['a source before a test', { byWords: fitting('a.test.js', 'b.js') }, 'b.js a.test.js'],
  [
    'a test, if the task is about tests',
    { byWords: fitting('a.js', 'b.test.js'), isAboutTests: true },
    'b.test.js a.js',
  ],
  [
    'the one that changes with the likeliest',
    {
      byWords: [best, ...fitting('a.js', 'b.js')],
      recent: [
        ['a.js', 'x.js'],
        ['b.js', 'cart.js'],
      ],
    },
    'cart.js b.js a.js',
  ],
])('of files that fit alike, first comes %s', (_, evidence, order) =>
  expect(likely(evidence).join(' ')).toBe(order),
);

test("a likely file's test is named, though none of its words fit", () => {
  expect(likely({ byWords: [best], relatives: ['test/cart.js'] })).toEqual(['cart.js', 'test/cart.js']);
});
