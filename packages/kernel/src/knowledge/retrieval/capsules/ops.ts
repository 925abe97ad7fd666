import { resolve } from 'node:path';
import { done, type Handler, Obstacle } from '../../../base/call/outcome';
import { masked } from '../../../base/secrets/mask';
import { streamOf } from '../../../base/store/event';
import { readStore } from '../../../base/store/open';
import { DEFAULT_PAGE_SIZE, readCursor, toPage } from '../../../base/store/paging';
import { settle } from '../../../base/store/transaction';
import { writeAtomically } from '../../../base/system/files/atomic';
import { checkOverwrite } from '../../../base/system/files/overwrite';
import { isInside } from '../../../base/system/files/paths';
import { followLinks } from '../../../base/system/files/saved-files';
import { entryAt } from '../../../base/system/files/tree';
import { findUnit } from '../../../work/units/facts';
import { surveyProject } from '../query/project-documents';
import { findScope, toBriefing, unitInQuestion } from '../query/scope';
import { CAPS, capsuleText, currentBinding, findCapsule, seal, summaryOf } from './capsule';
import { capsulePath } from './files';
import { capsuleQuery, capsules, recordedCapsule } from './projection';
import { readStoredCapsule } from './read-capsule';

export const createCapsule: Handler<'capsule.create'> = async (context, params) => {
  const unit = await unitInQuestion(context, params.id);
  const binding = await currentBinding(context, unit);
  const cap = CAPS[binding.risk];
  const { query, op, paths, limit = cap.limit, budgetTokens = cap.budgetTokens } = params;
  const size = { limit: Math.min(limit, cap.limit), budgetTokens: Math.min(budgetTokens, cap.budgetTokens) };
  const scope = await findScope(context, await surveyProject(context), { ...params, ...size }, unit);
  const fragments = scope.chosen.map(({ fragment: { ops, globs, ...bound } }) => bound);
  const file = seal({
    format: 1,
    ...binding,
    query,
    op,
    paths: paths && [...new Set(paths)].sort(),
    fragments: await masked(context, fragments),
  });
  const { id, ...payload } = summaryOf(file);
  const message = `At ${binding.risk} risk a capsule holds ${cap.limit} fragments and ${cap.budgetTokens} tokens at most.`;
  const isCapped = size.limit < limit || size.budgetTokens < budgetTokens;
  writeAtomically(capsulePath(context, id), capsuleText(file), { durable: true });
  return settle(context, ({ db, append }) => {
    if (!recordedCapsule(db, id)) append(streamOf(capsules.kind, id), { type: 'capsule.created', payload });
    const advisories = isCapped ? [{ code: 'capsule_capped', message }] : [];
    if (scope.unread > 0) advisories.push(unreadAdvisory(scope.unread));
    return done({ capsule: summaryOf(file), ...toBriefing(scope) }, { advisories });
  });
};

function unreadAdvisory(count: number) {
  const message = `Documents that are not indexed yet were left out: ${count}. Each call reads more, so make the capsule again.`;
  return { code: 'documents_unread', message };
}

export const exportCapsule: Handler<'capsule.export'> = (context, params) => {
  const capsule = findCapsule(context, params.capsuleId);
  const file = readStoredCapsule(context, capsule);
  const path = followLinks(resolve(context.cwd, params.path));
  if (isInside(context.repo().stateDir, path) || entryAt(path)?.isFile() === false) {
    throw new Obstacle(
      'invalid_input',
      `A capsule cannot go to ${path}. Name a file outside gov's own state.`,
    );
  }
  checkOverwrite(context, path, params.force);
  writeAtomically(path, capsuleText(file), { durable: true });
  return done({ capsule, path });
};

export const listCapsules: Handler<'capsule.list'> = (context, { id, limit = DEFAULT_PAGE_SIZE, cursor }) => {
  const db = readStore(context);
  let query = capsuleQuery.selectFrom('derived_capsules');
  if (id !== undefined) query = query.where('unit', '=', findUnit(context, db, id).id);
  const total = db.first(query.select(({ fn }) => fn.countAll<number>().as('count')))?.count ?? 0;
  if (cursor) {
    const last = readCursor(cursor, [0, '']);
    query = query.where((is) => is(is.refTuple('clock', 'id'), '<', is.tuple(...last)));
  }
  const rows = db.all(
    query
      .selectAll()
      .orderBy('clock', 'desc')
      .orderBy('id', 'desc')
      .limit(limit + 1),
  );
  const page = toPage(rows, limit, (row) => [row.clock, row.id]);
  return done({
    capsules: page.rows.flatMap((row) => recordedCapsule(db, row.id) ?? []),
    total,
    cursor: page.cursor,
  });
};
