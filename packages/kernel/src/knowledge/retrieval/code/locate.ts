import { join, posix } from 'node:path';
import type { Data } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { Obstacle } from '../../../base/call/outcome';
import { weightOf } from '../../../base/search/lexicon';
import { withIndex } from '../../../base/search/open';
import { termsOf } from '../../../base/search/terms';
import { stampOfAll } from '../../../base/system/files/stamp-of-all';
import { entryAt } from '../../../base/system/files/tree';
import { checkedOutCommit } from '../../../base/system/git/refs';
import { repoIfAny } from '../../../base/system/git/repo';
import type { Effort } from '../effort';
import { isCode, subjectKey } from './code-files';
import { type CommitIndex, commitIndexOf, type FileIndex, fileIndexOf } from './indexes';
import { type Evidence, leadersOf, likelyFiles, scoreFiles } from './rank-files';

const MAX_TERMS = 32;
const FILE_CANDIDATES = 30;
const COMMIT_CANDIDATES = 20;
const COMMITS_SHOWN = 3;
/** The share of a task's words, by weight, that a commit's subject must have to be shown. */
const LIKE_ENOUGH = 0.25;
/** Only the task's first line is read, since criteria speak of tests whatever the task is. */
const ABOUT_TESTS = /^.*\b(?:tests?|testing|specs?|coverage|flaky)\b/i;

type Located = Pick<Data<'context.scope'>, 'files' | 'commits' | 'unreadFiles'>;
type Terms = Map<string, number>;

interface Task {
  text: string;
  /** Paths or globs that it will touch. */
  paths: string[];
  /** Files that no commit holds yet. */
  newFiles: string[];
  effort: Effort;
}

/** The files that a task is likely to change, and the earlier commits most like it. */
export async function locate(context: Context, { text, paths, newFiles, effort }: Task): Promise<Located> {
  const repo = repoIfAny(context);
  const head = repo && (await checkedOutCommit(context));
  if (!repo || (!head && newFiles.length === 0)) return { files: [], commits: [] };
  const terms: Terms = new Map(
    [...new Set(termsOf(text))].slice(0, MAX_TERMS).map((term) => [term, weightOf(term)]),
  );
  const history = head ? await searchHistory(context, head, terms, effort) : { commits: [], recent: [] };
  return withIndex(context, fileIndexOf(repo), async (index: FileIndex) => {
    const state = `${head} ${stampOfAll(newFiles.map((path) => join(repo.root, path)))}`;
    const unreadFiles = index.isAt(state)
      ? 0
      : await (await import('./read-files')).readFiles(
          context,
          index,
          { head, newFiles, state },
          { effort, terms },
        );
    const byWords = index
      .search(terms, { candidates: FILE_CANDIDATES })
      .map(({ key, score }) => ({ path: key, score }));
    const named = [
      ...paths.filter(isCode),
      ...byWords.map(({ path }) => path).filter(isNamedBy(text, paths)),
    ];
    const scored = scoreFiles({
      ...history,
      byWords,
      named: [...new Set(named)],
      isAboutTests: ABOUT_TESTS.test(text),
    });
    const leaders = leadersOf(scored);
    const subjects = [...leaders.keys()].flatMap((path) => termsOf(subjectKey(path)));
    const relatives = index
      .search(new Map(subjects.map((term) => [term, 1])), { candidates: FILE_CANDIDATES })
      .map(({ key }) => key);
    return {
      files: likelyFiles(
        scored,
        { leaders, relatives, recent: history.recent },
        (path) => entryAt(join(repo.root, path)) !== undefined,
      ),
      commits: history.commits
        .filter(({ likeness }) => likeness >= LIKE_ENOUGH)
        .slice(0, COMMITS_SHOWN)
        .map(({ score, likeness, ...commit }) => commit),
      ...(unreadFiles > 0 && { unreadFiles }),
    };
  });
}

function searchHistory(context: Context, head: string, terms: Terms, effort: Effort) {
  return withIndex(context, commitIndexOf(context.repo()), async (index: CommitIndex) => {
    try {
      if (!index.isAt(head)) await (await import('./read-commits')).readCommits(context, index, head, effort);
    } catch (error) {
      // A partial clone may lack the old trees. The files' own words still point the way.
      if (error instanceof Obstacle && error.code === 'git_failed') return { commits: [], recent: [] };
      throw error;
    }
    const recent: Evidence['recent'] = JSON.parse(index.notes()[0]?.note ?? '[]');
    const hits = index.search(terms, { candidates: COMMIT_CANDIDATES });
    const commits = hits.map(({ data, score, queryTerms }) => {
      return { ...data, score, likeness: weigh(queryTerms, terms) / weigh(terms.keys(), terms) };
    });
    return { commits, recent };
  });
}

function isNamedBy(text: string, paths: string[]): (path: string) => boolean {
  const words = new Set(text.split(/[^\w.-]+|\.(?!\w)/));
  const folders = paths.map((path) => `${path.replace(/\/[^/]*[*?[{].*$|\/$/, '')}/`);
  return (path) => words.has(posix.basename(path)) || folders.some((folder) => path.startsWith(folder));
}

function weigh(some: Iterable<string>, terms: Terms): number {
  return [...some].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
}
