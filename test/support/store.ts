import { join } from 'node:path';
import { connect } from '../../packages/kernel/src/base/system/sqlite/connection';

export const storeFile = (repo) => join(repo.path, '.git', 'gov', 'state.db');

/** Goes behind gov's back, as a careless script would. */
export function editStore(repo, statements) {
  const db = connect(storeFile(repo));
  try {
    db.exec(statements);
  } finally {
    db.close();
  }
}

export async function createUnit(repo, title = 'Round totals', more = {}) {
  const { workunit } = await repo.ok('workunit.create', { title, acceptance: ['It works'], ...more });
  return workunit;
}

/** Carries every event of one repository to another, through an export. */
export async function carryEvents(from, to) {
  const { path } = await from.ok('store.export', { path: '../events.jsonl', force: true });
  return to.ok('store.import', { path });
}

export const stateHash = async (repo) => (await repo.ok('store.verify')).stateHash;
