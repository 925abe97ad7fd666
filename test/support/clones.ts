import { renameSync } from 'node:fs';
import { makeFolder } from './folder';
import { makeLintedProject } from './project';

export const LEDGER = 'refs/gov/ledger/v1';

/** A bare remote that holds the tiny project, and a clock that its clones share. */
export function makeRemote(files = {}) {
  const remote = makeFolder();
  remote.git('clone', '-q', '--bare', makeLintedProject(files).path, '.');
  const clock = { aheadMs: 0 };

  /** A clone that acts under this name and has not synced. */
  function clone(name, ...flags) {
    const folder = makeFolder({ env: { GOV_ACTOR: name }, now: () => Date.now() + clock.aheadMs });
    folder.git('clone', '-q', ...flags, `file://${remote.path}`, '.');
    return folder;
  }

  async function synced(...names) {
    const clones = names.map((name) => clone(name));
    for (const folder of clones) await folder.ok('sync.run');
    return clones;
  }

  async function whileDown(action) {
    renameSync(remote.path, `${remote.path}.away`);
    try {
      return await action();
    } finally {
      renameSync(`${remote.path}.away`, remote.path);
    }
  }

  return Object.assign(remote, { clock, clone, synced, whileDown });
}

export const advisoryCodes = (envelope) => envelope.advisories.map(({ code }) => code);

export async function titles(clone) {
  const { workunits } = await clone.ok('workunit.list');
  return workunits.map(({ title }) => title).sort();
}
