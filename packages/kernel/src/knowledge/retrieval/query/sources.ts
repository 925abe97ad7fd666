import type { Config } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { Obstacle } from '../../../base/call/outcome';
import { withIndex } from '../../../base/search/open';
import type { SearchIndex } from '../../../base/search/search-index';
import { stampOfAll } from '../../../base/system/files/stamp-of-all';
import { entryAt } from '../../../base/system/files/tree';
import { repoIfAny } from '../../../base/system/git/repo';
import { effectiveRules, type Rule } from '../../constitution/rules';
import { artifactsFolder } from '../internalize/folder';
import {
  FIELD_WEIGHTS,
  type Field,
  type FragmentSource,
  fragmentKey,
  INDEX_VERSION,
  type IndexedFragment,
  MANIFESTS,
} from './fragment';
import type { Need } from './index-documents';
import type { Survey } from './project-documents';

export type FragmentIndex = SearchIndex<Field, IndexedFragment>;

const RULES = 'rules:';
const COMMANDS = 'commands:';

/** What an index was made from. */
interface Contents {
  /** All but the project's documents. They are made on every call, so they are cheap until `load` is called. */
  sources: FragmentSource[];
  /** How many documents are left for a later call. */
  unread: number;
}

/**
 * Runs `action`, which may only read, on this worktree's index, brought up to date. Outside a repository the index
 * holds the rules alone.
 */
export async function withFragments<Result>(
  context: Context,
  { config, listing, stamp }: Survey,
  need: Need,
  action: (index: FragmentIndex, contents: Contents) => Result,
): Promise<Result> {
  const repo = repoIfAny(context);
  const paths = listing?.documents ?? [];
  const own = repo ? [commands(context, config), ...(await mountedDocuments(context))] : [];
  const sources = [...(await rules(context)), ...own];
  const hashes = sources.map(({ source, hash }) => [source, hash]);
  const definition = {
    name: `context ${repo?.root ?? ''}`,
    family: `worktrees of ${repo?.commonDir ?? ''}`,
    version: INDEX_VERSION,
    fields: FIELD_WEIGHTS,
  };
  return withIndex(context, definition, async (index: FragmentIndex) => {
    // The index is nearly always current, so the answer is worked out while the documents are still being checked.
    const indexed = index.state();
    const answer = indexed ? { result: action(index, { sources, unread: 0 }) } : undefined;
    const state = JSON.stringify([hashes, listing?.hash, await stamp]);
    if (answer && indexed === state) return answer.result;
    const { indexDocuments } = await import('./index-documents');
    const unread = await indexDocuments(index, { root: repo?.root ?? '', paths, sources, state }, need);
    return action(index, { sources, unread });
  });
}

export async function rules(context: Context): Promise<FragmentSource[]> {
  const { fingerprint, load } = await effectiveRules(context);
  return [
    { source: RULES, hash: fingerprint, load: async () => ({ documents: (await load()).map(ruleDocument) }) },
  ];
}

function ruleDocument(rule: Rule) {
  const { id, path, heading, documentTitle, text, reason = '', authority, keywords, ops, paths } = rule;
  return {
    key: fragmentKey(RULES, id),
    fields: {
      heading,
      ancestors: documentTitle,
      keywords: keywords.join(' '),
      path: id,
      text: `${text}\n${reason}`,
    },
    data: { source: RULES, path, heading, text, authority, rule: id, ops, globs: paths },
  };
}

function commands(context: Context, config: Config): FragmentSource {
  // The root's own stamp changes with a new lockfile, which names another package manager.
  const stamp = stampOfAll(['', ...Object.values(MANIFESTS).flat()], `${context.repo().root}/`);
  const load = async () => {
    try {
      return await (await import('./commands')).readCommands(context, config, COMMANDS);
    } catch (error) {
      if (error instanceof Obstacle && error.code === 'unreadable_file') return { documents: [] };
      throw error;
    }
  };
  return { source: COMMANDS, hash: `${JSON.stringify(config)} ${stamp}`, load };
}

async function mountedDocuments(context: Context): Promise<FragmentSource[]> {
  // Most repositories have no artifact, and are spared opening the store.
  if (!entryAt(artifactsFolder(context))) return [];
  return (await import('../internalize/mounted')).mountedSources(context);
}
