import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import MiniSearch from 'minisearch';
import { scratchFolder } from '#test/sandbox';
import { withIndex } from './open';
import { BLOCK_SIZE } from './tables';
import { termsOf } from './terms';

const definition = { name: 'test', version: 1, fields: { title: 3, body: 1 } };
const freshCache = () => ({ env: { XDG_CACHE_HOME: scratchFolder() } });
const source = (key, fields) => ({
  source: key,
  hash: JSON.stringify(fields),
  load: jest.fn(() => ({ documents: [{ key, fields, data: fields }] })),
});
const search = (context, sources, query, options) =>
  withIndex(context, definition, async (index) => {
    await index.sync(sources);
    return index.search(query, options);
  });
const keys = (hits) => hits.map((hit) => hit.key);
const pair = () => [
  source('a', { title: 'Migrations' }),
  source('b', { body: 'one migration a constructor' }),
];

test('after any edits, ranks and scores are those of a full MiniSearch index', async () => {
  const word = fc.constantFrom(
    ...'lock locks cache retry token parseUrl 数据库 café 42 constructor'.split(' '),
  );
  const text = fc.array(word, { maxLength: 9 }).map((words) => words.join(' '));
  const corpus = fc.array(fc.record({ title: text, body: text }), { maxLength: 12 });
  const context = freshCache();
  const agrees = async (documents, query) => {
    const full = new MiniSearch({ fields: ['title', 'body'], tokenize: termsOf });
    full.addAll(documents.map((fields, id) => ({ id: `d${id}`, ...fields })));
    const options = { boost: definition.fields, tokenize: (words) => [...new Set(termsOf(words))] };
    const expected = full.search(query, options);
    const sources = documents.map((fields, id) => source(`d${id}`, fields));
    const hits = await search(context, sources, query);
    expect(hits.map((hit) => hit.score)).toEqual(expected.map(({ score }) => expect.closeTo(score, 8)));
    for (const hit of hits) expect(hit.score).toBeCloseTo(expected.find(({ id }) => id === hit.key).score, 8);
    const weights = new Map(termsOf(query).map((term) => [term, 1]));
    const holding = (term) =>
      documents.filter(({ title, body }) => termsOf(`${title} ${body}`).includes(term)).length;
    expect(
      await withIndex(context, definition, async (index) => index.frequencies([...weights.keys()])),
    ).toEqual(new Map([...weights.keys()].filter(holding).map((term) => [term, holding(term)])));
  };
  await fc.assert(fc.asyncProperty(corpus, text, agrees), { numRuns: 100 });
});

test('a search that matches more documents than it reads still gives the full scores of the best', async () => {
  const documents = Array.from({ length: 60 }, (_, n) => ({
    title: n % 7 === 0 ? 'retry' : `page${n}`,
    body: `${'retry '.repeat(1 + (n % 4))}${Array.from({ length: n }, (_, filler) => `w${filler}`).join(' ')}`,
  }));
  const sources = documents.map((fields, id) => source(`d${id}`, fields));
  const all = await search(freshCache(), sources, 'retry');
  const few = await search(freshCache(), sources, 'retry', { candidates: 4 });
  expect(all).toHaveLength(60);
  expect(few.map(({ key, score }) => [key, score])).toEqual(
    all.slice(0, 4).map(({ key, score }) => [key, expect.closeTo(score, 8)]),
  );
});

test('scores hold across blocks of postings, and the first keys win a tie', async () => {
  const many = (name, count, body) => ({
    source: name,
    hash: body,
    load: () => ({
      documents: Array.from({ length: count }, (_, n) => ({ key: `${name}${n}`, fields: { body }, data: n })),
    }),
  });
  const context = freshCache();
  const sources = [many('z', BLOCK_SIZE - 3, 'retry'), many('b', 6, 'retry lock'), many('a', 2, 'retry')];
  const top = async (now, query) => keys(await search(context, now, query, { candidates: 8 })).join(' ');
  expect(await top(sources, 'retry lock')).toBe('b0 b1 b2 b3 b4 b5 a0 a1');
  const edited = sources.with(1, many('b', 1, 'lock'));
  expect(await top(edited, 'lock')).toBe('b0');
  expect(await top(edited, 'retry')).toBe('a0 a1 z0 z1 z10 z100 z1000 z10000');
});

test('a source is loaded again only when its hash changes', async () => {
  const [context, sources] = [freshCache(), pair()];
  await search(context, sources, 'migrate');
  expect(keys(await search(context, sources, 'migrate'))).toEqual(['a', 'b']);
  expect(sources[0].load).toHaveBeenCalledTimes(1);
});

test('weights reorder hits, and typos match only when asked', async () => {
  const context = freshCache();
  const weigh = ({ key }) => (key === 'b' ? 100 : 1);
  expect(keys(await search(context, pair(), 'migration', { weigh }))).toEqual(['b', 'a']);
  expect(await search(context, pair(), 'migrtion')).toEqual([]);
  expect(keys(await search(context, pair(), 'migartion constructer', { typos: true }))).toContain('b');
  expect(keys(await search(context, pair(), 'mirat', { typos: true }))).toEqual(['a', 'b']);
});

test('a damaged index is rebuilt, and an unusable cache is done without', async () => {
  const context = freshCache();
  const expected = await search(context, pair(), 'migration');
  const folder = join(context.env.XDG_CACHE_HOME, 'gov', 'search');
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, 'not a database'.repeat(100));
  expect(await search(context, pair(), 'migration')).toEqual(expected);
  expect(await search({ env: { XDG_CACHE_HOME: file } }, pair(), 'migration')).toEqual(expected);
});

test.each([
  ['parseHTTPHeader', 'http headers'],
  ['src/rate_limit.ts', 'rate limiting'],
  ['Déploiement', 'deploiement'],
  ['数据库迁移必须可以回滚', '回滚'],
  ['データベースの移行', '移行'],
  ['миграции базы', 'миграция'],
  ['배포를 하기', '배포'],
])('%s is found by %s', (text, query) => {
  expect(termsOf(query)).not.toEqual([]);
  expect(termsOf(text)).toEqual(expect.arrayContaining(termsOf(query)));
});
