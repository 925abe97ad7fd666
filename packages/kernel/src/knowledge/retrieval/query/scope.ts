import { isAbsolute, posix, relative } from 'node:path';
import type { Briefing, Data, Params } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { done, type Handler } from '../../../base/call/outcome';
import { actorOf } from '../../../base/system/actor';
import { repoIfAny } from '../../../base/system/git/repo';
import { readClaimFile } from '../../../work/units/lease';
import type { Unit } from '../../../work/units/unit';
import { ripeSeeds } from '../../seeds/ripe';
import { locate } from '../code/locate';
import { type Effort, USUAL_EFFORT } from '../effort';
import { FILE_PREFIX, type FragmentSource, fragmentKey } from './fragment';
import { type Survey, surveyProject } from './project-documents';
import { presence, readQuestion } from './question';
import { recall, recallDeadEnds } from './recall';
import { boostsOf, breadthOf, describeMatch, fits, relevanceOf, type Situation } from './relevance';
import { type Candidate, merged, type Selection, selectOwnFirst } from './select';
import { type FragmentIndex, withFragments } from './sources';

export const DEFAULT_LIMIT = 5;
const DEFAULT_BUDGET_TOKENS = 2000;
const MEMORY_SHARE = 0.5;
const CANDIDATES = 24;
const SKIPPED_NAMED = 20;
const SEEDS_NAMED = 3;

/** `details` say more than the query does. They find more, but cannot push out what the query alone finds best. */
type Request = Params<'context.scope'> & { details?: string; effort?: Effort };
type Scope = Selection & Pick<Data<'context.scope'>, 'skipped'> & { unread: number };

export const scopeContext: Handler<'context.scope'> = async (context, params) => {
  return done(await scopeWithMemories(context, params, await unitInQuestion(context, params.id)));
};

/** Memories are paid for first, out of a share of the budget. A capsule has none: they change as work goes on. */
export async function scopeWithMemories(
  context: Context,
  request: Request,
  unit: Unit | undefined,
): Promise<Data<'context.scope'>> {
  const { query, details = '', effort = USUAL_EFFORT, budgetTokens = DEFAULT_BUDGET_TOKENS } = request;
  const topic = { text: `${query}\n${details}`, paths: pathsOf(context, request, unit) };
  const survey = await surveyProject(context);
  const recalled = await recall(context, topic, budgetTokens * MEMORY_SHARE);
  const [scope, seeds, code] = await Promise.all([
    findScope(context, survey, { ...request, budgetTokens: budgetTokens - recalled.tokens }, unit),
    ripeSeeds(context, [topic.text, ...topic.paths].join('\n')),
    locate(context, { ...topic, newFiles: survey.listing?.newCode ?? [], effort }),
  ]);
  // A unit's own scope says better than a guess which files it will touch.
  const touched = topic.paths.length > 0 ? topic.paths : code.files.map(({ path }) => path);
  const deadEnds = await recallDeadEnds(context, touched, unit?.id);
  return {
    ...toBriefing(scope),
    ...code,
    tokens: scope.tokens + recalled.tokens,
    ...(recalled.memories.length > 0 && { memories: recalled.memories }),
    ...(seeds.length > 0 && { seeds: seeds.slice(0, SEEDS_NAMED) }),
    ...(deadEnds.length > 0 && { deadEnds }),
    ...(scope.unread > 0 && { unreadDocuments: scope.unread }),
    skipped: scope.skipped,
  };
}

/** The named unit, else this workspace's, else none. */
export async function unitInQuestion(context: Context, id: string | undefined): Promise<Unit | undefined> {
  const repo = repoIfAny(context);
  if (id === undefined && !(repo && readClaimFile(repo.gitDir))) return undefined;
  const [{ findUnit }, { readStore }] = await Promise.all([
    import('../../../work/units/facts'),
    import('../../../base/store/open'),
  ]);
  return findUnit(context, readStore(context), id);
}

export async function findScope(
  context: Context,
  survey: Survey,
  request: Request,
  unit: Unit | undefined,
): Promise<Scope> {
  const { query, details, limit = DEFAULT_LIMIT, budgetTokens = DEFAULT_BUDGET_TOKENS } = request;
  const situation = await situationOf(context, request, unit);
  const hints = [unit?.intent.title, ...situation.paths.map((path) => path.replace(/\.\w+$/, ''))].join(' ');
  const holders = () => (request.holder ? [request.holder] : [unit?.id, actorOf(context)]);
  const need = { query: `${query}\n${details ?? ''}`, effort: request.effort ?? USUAL_EFFORT };
  return withFragments(context, survey, need, (index, { sources, unread }) => {
    const search = { limit, hints, situation, hidden: hiddenKeys(sources, holders) };
    const queries = details ? [query, `${query}\n${details}`] : [query];
    const candidates = merged(queries.map((text) => findCandidates(index, { ...search, query: text })));
    const notes = index.notes().slice(0, SKIPPED_NAMED);
    const skipped = notes.map(({ source, note }) => ({
      path: source.replace(FILE_PREFIX, ''),
      reason: note,
    }));
    return { ...selectOwnFirst(candidates, limit, budgetTokens), skipped, unread };
  });
}

export function toBriefing({ chosen, tokens, omitted, runnersUp }: Selection): Briefing {
  const fragments = chosen.map(({ fragment: { source, ops, globs, ...shown }, score, why }) => ({
    ...shown,
    score: Number(score.toPrecision(4)),
    why: why(),
  }));
  return { fragments, tokens, omitted, runnersUp };
}

function pathsOf(context: Context, { paths = [] }: Request, unit: Unit | undefined): string[] {
  const root = repoIfAny(context)?.root ?? context.cwd;
  const given = paths.map((path) => (isAbsolute(path) ? relative(root, path) : posix.normalize(path)));
  const inScope = (unit?.intent.scope ?? []).filter((glob) => /^[^!*]/.test(glob));
  return [...new Set([...given.sort(), ...inScope])];
}

async function situationOf(context: Context, request: Request, unit: Unit | undefined): Promise<Situation> {
  const { op } = request;
  const all = pathsOf(context, request, unit);
  if (all.length === 0) return { op, paths: all, pathUnder: () => undefined };
  const { matcher } = await import('../../../base/system/files/globs');
  const answers = new Map<string, string | undefined>();
  const pathUnder = (globs: string[]) => {
    const key = globs.join('\n');
    if (!answers.has(key)) answers.set(key, all.find(matcher(globs)));
    return answers.get(key);
  };
  return { op, paths: all, pathUnder };
}

/** How the keys start of fragments that are mounted only for others. */
function hiddenKeys(sources: FragmentSource[], holders: () => (string | undefined)[]): string[] {
  return sources
    .filter(
      (source) => source.holders && !holders().some((holder) => holder && source.holders?.includes(holder)),
    )
    .map(({ source }) => fragmentKey(source, ''));
}

interface Search {
  query: string;
  limit: number;
  hints: string;
  situation: Situation;
  hidden: string[];
}

export function findCandidates(
  index: FragmentIndex,
  { query, limit, hints, situation, hidden }: Search,
): Candidate[] {
  const question = readQuestion(index, query, hints);
  const hits = index.search(question.terms, {
    candidates: Math.max(CANDIDATES, limit * 2),
    weigh: (match) => (hidden.some((start) => match.key.startsWith(start)) ? 0 : breadthOf(question, match)),
  });
  const fitting = hits.filter((hit) => fits(question, hit));
  const candidates = fitting.map((hit) => ({
    fragment: hit.data,
    score: relevanceOf(question, situation, hit),
    subject: question.concepts.map((concept) => presence(concept, hit)),
    why: () => [
      ...describeMatch(question, hit),
      ...boostsOf(question, situation, hit).map(({ reason }) => reason),
    ],
  }));
  return candidates.sort((a, b) => b.score - a.score);
}
