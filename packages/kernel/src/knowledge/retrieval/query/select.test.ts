import { select } from './select';

const candidate = (path, text, score) => ({
  fragment: { source: path, path, heading: 'Sync', text, authority: 'docs' as const },
  score,
  subject: [1],
  why: () => [],
});

test.each([
  ['that many files repeat gives way', ['b/README.md', 'c/README.md'], 'other.md'],
  [
    'that is kept for earlier versions too does not',
    ['versioned_docs/1/a.md', 'versioned_docs/2/a.md'],
    'a.md',
  ],
])('text %s', (_, copies, first) => {
  const repeated = ['a.md', ...copies].map((path) => candidate(path, 'same', 2));
  const { chosen } = select([...repeated, candidate('other.md', 'other', 1)], 5, 1000);
  expect(chosen).toHaveLength(2);
  expect(chosen[0].fragment.path).toBe(first);
});
