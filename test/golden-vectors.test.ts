import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { opNames } from '@gov/protocol';
import { makeRepo } from '#test/folder';
import { play } from '#test/golden';
import { projectRoot } from '#test/sandbox';
import { storeFile } from '#test/store';
import { connect } from '../packages/kernel/src/base/system/sqlite/connection';

const recording = process.env.RECORD_VECTORS === '1';
const path = (...parts) => join(projectRoot, 'golden-vectors', ...parts);
const names = (folder, extension) =>
  readdirSync(path(folder))
    .filter((file) => file.endsWith(extension))
    .map((file) => file.slice(0, -extension.length));
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const writeJson = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

async function stateOf(repo) {
  const { stateHash } = await repo.ok('store.verify');
  const db = connect(storeFile(repo), { readonly: true });
  const rows = db.prepare('select stream, state from derived_states order by stream').all();
  db.close();
  return { stateHash, states: Object.fromEntries(rows.map((row) => [row.stream, JSON.parse(row.state)])) };
}

test.each(names('requests', '.json'))('requests/%s gets exactly its replies', async (name) => {
  const vector = readJson(path('requests', `${name}.json`));
  const { repo, steps } = await play(vector);
  if (!recording) return expect(steps).toEqual(vector.steps);
  writeJson(path('requests', `${name}.json`), { ...vector, steps });
  if (!existsSync(path('logs', `${name}.jsonl`)) && (await repo.ok('store.log')).total > 0) {
    await repo.ok('store.export', { path: path('logs', `${name}.jsonl`) });
    writeJson(path('logs', `${name}.state.json`), await stateOf(repo));
  }
});

test.each(names('logs', '.jsonl'))('logs/%s gives exactly its state', async (name) => {
  const repo = makeRepo();
  await repo.ok('store.import', { path: path('logs', `${name}.jsonl`) });
  expect(await stateOf(repo)).toEqual(readJson(path('logs', `${name}.state.json`)));
});

test('every op has a vector', () => {
  const steps = names('requests', '.json').flatMap(
    (name) => readJson(path('requests', `${name}.json`)).steps,
  );
  expect(opNames.filter((op) => !steps.some((step) => step.op === op))).toEqual([]);
});
