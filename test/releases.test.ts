import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { VERSION } from '@gov/protocol';
import { Type } from '@sinclair/typebox';
import { makeRepo } from '#test/folder';
import { projectRoot } from '#test/sandbox';
import { createUnit, storeFile } from '#test/store';
import { modes } from '../packages/cli/src/modes';
import { connect } from '../packages/kernel/src/base/system/sqlite/connection';
import { breakingChanges } from '../scripts/surface/breaks';
import { addFields, currentSurface } from '../scripts/surface/surface';

const frozen = (...parts) => join(projectRoot, 'releases', ...parts);
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const versions = readdirSync(frozen()).filter((name) => /^\d/.test(name));
const RETRY = { title: 'Asked twice', acceptance: ['It is made once'], requestKey: 'frozen' };

function wholeSurface() {
  const { fields, names } = currentSurface();
  const exported = Object.entries(require(join(projectRoot, 'dist/library.cjs')));
  for (const [name, value] of exported) names[`export ${name}`] = typeof value;
  for (const name of Object.keys(modes)) names[`command ${name}`] = name;
  return { fields, names };
}

/** Every golden log, and what only a database holds: a claim's token and a request's saved answer. */
async function freezeStore(folder) {
  const repo = makeRepo();
  const logs = join(projectRoot, 'golden-vectors', 'logs');
  for (const name of readdirSync(logs).filter((name) => name.endsWith('.jsonl'))) {
    await repo.ok('store.import', { path: join(logs, name) });
  }
  const { id } = await createUnit(repo, RETRY.title, RETRY);
  const { claimToken } = await repo.ok('workunit.claim', { id });
  await repo.ok('store.export', { path: join(folder, 'events.jsonl') });
  const db = connect(storeFile(repo));
  // A store remembers its own path, to notice when it is a copy.
  db.exec(`update local_records set value = json_set(value, '$.file', 'elsewhere') where area = 'chain'`);
  db.prepare('vacuum into ?').run(join(folder, 'store.sqlite'));
  db.close();
  const { stateHash, events } = await repo.ok('store.verify');
  writeFileSync(
    join(folder, 'state.json'),
    `${JSON.stringify({ stateHash, events, id, claimToken }, null, 2)}\n`,
  );
}

test('this version is frozen', async () => {
  if (process.env.FREEZE_RELEASE === '1' && !existsSync(frozen(VERSION))) {
    mkdirSync(frozen(VERSION));
    const lines = (entries) =>
      Object.entries(entries).map((entry) => entry.map((part) => JSON.stringify(part)).join(':'));
    const parts = Object.entries(wholeSurface()).map(
      ([key, entries]) => `"${key}":{\n${lines(entries).join(',\n')}\n}`,
    );
    writeFileSync(frozen(VERSION, 'surface.json'), `{${parts.join(',')}}\n`);
    await freezeStore(frozen(VERSION));
  }
  expect(readdirSync(frozen())).toContain(VERSION);
});

for (const version of versions) {
  describe(`release ${version}`, () => {
    const { stateHash, events, id, claimToken } = readJson(frozen(version, 'state.json'));

    test('has no caller that would break', () => {
      expect(breakingChanges(readJson(frozen(version, 'surface.json')), wholeSurface())).toEqual([]);
    });

    test('left an export that gives the same state', async () => {
      const repo = makeRepo();
      await repo.ok('store.import', { path: frozen(version, 'events.jsonl') });
      expect(await repo.ok('store.verify')).toMatchObject({ stateHash, events });
    });

    test('left a database that opens whole, and can be worked on', async () => {
      const repo = makeRepo();
      mkdirSync(dirname(storeFile(repo)));
      cpSync(frozen(version, 'store.sqlite'), storeFile(repo));
      expect(await repo.ok('store.verify')).toMatchObject({ stateHash, events });
      const { path } = await repo.ok('store.export', { path: '../events.jsonl' });
      expect(repo.read(path)).toBe(readFileSync(frozen(version, 'events.jsonl'), 'utf8'));
      expect((await repo.ok('workunit.create', RETRY)).workunit.id).toBe(id);
      await repo.ok('workunit.release', { id, claimToken, reason: 'Done for now' });
      expect((await repo.ok('store.verify')).events).toBe(events + 1);
    });
  });
}

describe('the check for breaks', () => {
  const { Array: List, Integer, Null, Object: Fields, Optional, String: Text, Union } = Type;
  const choice = (...values) => Text({ enum: values });
  const surfaceOf = (flow, properties) => {
    const fields = {};
    addFields(fields, 'op', [Fields(properties)], { flow });
    return { fields, names: {} };
  };

  test.each([
    ['in', { a: Text() }, {}, 'op.a: is gone'],
    ['in', {}, { a: Text() }, 'op.a: is new, and required'],
    ['in', { a: Optional(Text()) }, { a: Text() }, 'op.a: is now required'],
    ['in', { a: List(Text()) }, { a: List(Text({ maxLength: 9 })) }, 'op.a.*: has a tighter maxLength'],
    ['in', { a: choice('x', 'y') }, { a: choice('x') }, 'op.a: lost the value y'],
    ['in', { a: Union([Text(), Integer()]) }, { a: Text() }, 'op.a: no longer takes integer'],
    ['out', { a: Text() }, { a: Union([Text(), Null()]) }, 'op.a: may now be null'],
    ['out', { a: Text() }, { a: Optional(Text()) }, 'op.a: may now be missing'],
    [
      'out',
      { a: Fields({ b: Text() }, { title: 'Shape' }) },
      { a: Fields({}, { title: 'Shape' }) },
      'Shape.b: is gone',
    ],
    ['both', {}, { a: Text() }, 'op.a: is new, and required'],
    [
      'in',
      { a: Text({ maxLength: 9 }) },
      { a: Optional(Text()), b: Optional(Fields({ c: Text() })) },
      undefined,
    ],
    ['in', { a: Text() }, { a: Union([Text(), List(Text(), { maxItems: 9 })]) }, undefined],
    ['out', { a: choice('x') }, { a: choice('x', 'y'), b: Text() }, undefined],
  ])('%s, case %#', (flow, before, after, expected) => {
    expect(breakingChanges(surfaceOf(flow, before), surfaceOf(flow, after))).toEqual(
      expected ? [expected] : [],
    );
  });

  test('sees a respelt flag and a changed exit code', () => {
    const { fields, names } = currentSurface();
    const released = { ...names, 'workunit.start acceptance': '--criterion', 'exit of not_verified': 1 };
    expect(breakingChanges({ fields, names: released }, { fields, names })).toEqual([
      'exit of not_verified: was 1, and is 3',
      'workunit.start acceptance: was --criterion, and is --accept',
    ]);
  });
});
