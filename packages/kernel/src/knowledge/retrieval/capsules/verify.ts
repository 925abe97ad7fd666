import { resolve } from 'node:path';
import type { CapsuleFile, Params } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { done, type Handler, Obstacle, refuse, step } from '../../../base/call/outcome';
import { REMOVED } from '../../../base/secrets/known';
import { readStore } from '../../../base/store/open';
import { readState } from '../../../base/store/states';
import { workunits } from '../../../work/units/projection';
import { USUAL_EFFORT } from '../effort';
import { surveyProject } from '../query/project-documents';
import { withFragments } from '../query/sources';
import { type Binding, currentBinding, findCapsule, summaryOf } from './capsule';
import { recordedCapsule } from './projection';
import { readIntactCapsule, readStoredCapsule } from './read-capsule';

const UNRECORDED = {
  code: 'capsule_unrecorded',
  message: "This repository's log has no such capsule: it was made elsewhere, or rewritten with a new hash.",
};

export const verifyCapsule: Handler<'capsule.verify'> = async (context, params) => {
  const file = readNamed(context, params);
  const db = readStore(context);
  const data = { capsule: summaryOf(file), recorded: recordedCapsule(db, file.id)?.hash === file.hash };
  const advisories = data.recorded ? [] : [UNRECORDED];
  const unit = file.workunitId === null ? undefined : readState(db, workunits, file.workunitId);
  const changes = [
    ...bindingChanges(file, await currentBinding(context, unit)),
    ...(await fragmentChanges(context, file)),
  ];
  if (changes.length === 0) return done(data, { advisories });
  const { query, op, paths } = file;
  const again = step('capsule.create', { query, id: unit?.id, op, paths }, 'Make one from what holds now.');
  return {
    ...refuse('capsule_stale', `${file.id} is out of date: ${changes.join('; ')}.`, again),
    data,
    advisories,
  };
};

function readNamed(context: Context, { capsuleId, path }: Params<'capsule.verify'>): CapsuleFile {
  const recorded = capsuleId === undefined ? undefined : findCapsule(context, capsuleId);
  if (path !== undefined) return readIntactCapsule(resolve(context.cwd, path), recorded);
  if (recorded) return readStoredCapsule(context, recorded);
  const list = step('capsule.list', {}, 'See the capsules.');
  throw new Obstacle('invalid_input', 'Name a capsule by its id, or give the path of an exported one.', list);
}

function bindingChanges(then: Binding, now: Binding): string[] {
  const changes: string[] = [];
  if (then.workunitId === now.workunitId && then.risk !== now.risk)
    changes.push(`the unit's risk is now ${now.risk}`);
  if (then.policyHash !== now.policyHash) changes.push('the policy has changed');
  if (then.revision !== now.revision) changes.push('another commit is checked out');
  return changes;
}

async function fragmentChanges(context: Context, { query, fragments }: CapsuleFile): Promise<string[]> {
  const need = { query, effort: USUAL_EFFORT, sources: fragments.map(({ source }) => source) };
  return withFragments(context, await surveyProject(context), need, (index) => {
    const changed = fragments.filter(
      (bound) =>
        !index.dataOf(bound.source).some(({ path, heading, authority, text }) => {
          const comparable = bound.truncated ? text.slice(0, bound.text.length) : text;
          return (
            path === bound.path &&
            heading === bound.heading &&
            authority === bound.authority &&
            (comparable === bound.text || differsBySecrets(bound.text, text))
          );
        }),
    );
    return changed.map(({ path, heading }) => `"${heading}" in ${path} has changed or is gone`);
  });
}

function differsBySecrets(masked: string, text: string): boolean {
  return masked.includes(REMOVED) && masked.split(REMOVED).every((piece) => text.includes(piece));
}
