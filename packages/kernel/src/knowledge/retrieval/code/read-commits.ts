import type { EarlierCommit } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { stateSource } from '../../../base/search/search-index';
import { shorten } from '../../../base/system/formats/shorten';
import { git } from '../../../base/system/git/run';
import type { Effort } from '../effort';
import { isCode } from './code-files';
import type { CommitIndex } from './indexes';

const MAX_COMMITS = 2000;
const RECENT_COMMITS = 100;
/** A commit that touches more is a sweep, and says little of any one file. */
const MAX_PATHS = 30;
const MAX_SUBJECT_LENGTH = 200;
const GIT_OPTIONS = { timeoutMs: 10_000, env: { GIT_NO_LAZY_FETCH: '1' } };

/** Indexes the latest commits that lead to `head`, and notes the code that the very latest changed. */
export async function readCommits(context: Context, index: CommitIndex, head: string, effort: Effort) {
  const args = ['rev-list', '--no-merges', `--max-count=${MAX_COMMITS}`, head, '--'];
  const ids = (await git(context, context.repo().root, args, GIT_OPTIONS)).split('\n').filter(Boolean);
  const known = index.hashes();
  const recent = ids.slice(0, RECENT_COMMITS);
  const unread = ids.slice(RECENT_COMMITS).filter((id) => !known.has(id));
  const commits = await describe(context, [...recent, ...unread.slice(0, effort.commits)]);
  const sources = commits
    .filter(({ commit }) => !known.has(commit))
    .map((data) => {
      const document = { key: data.commit, fields: { subject: data.subject }, data };
      const documents = data.paths.length > 0 ? [document] : [];
      return { source: data.commit, hash: data.commit, load: () => ({ documents }) };
    });
  for (const id of ids) known.delete(id);
  const note = JSON.stringify(commits.slice(0, RECENT_COMMITS).map(({ paths }) => paths.filter(isCode)));
  const state = stateSource<'subject', EarlierCommit>(unread.length <= effort.commits ? head : '', note);
  await index.update([...sources, state], [...known.keys()]);
}

async function describe(context: Context, ids: string[]): Promise<EarlierCommit[]> {
  if (ids.length === 0) return [];
  const format = [
    '--format=%x00%H %s',
    '--name-only',
    '-z',
    '--no-renames',
    '--no-show-signature',
    '--encoding=UTF-8',
  ];
  const args = ['log', '--no-walk=unsorted', '--stdin', ...format];
  const output = await git(context, context.repo().root, args, {
    ...GIT_OPTIONS,
    input: `${ids.join('\n')}\n`,
  });
  return output.split('\0\0').map((record) => {
    const [header = '', ...names] = record.split('\0').filter(Boolean);
    const [commit = '', ...words] = header.split(' ');
    const paths = names.length > MAX_PATHS ? [] : names.map((name) => name.replace(/^\n/, ''));
    return { commit, subject: shorten(words.join(' '), MAX_SUBJECT_LENGTH), paths };
  });
}
