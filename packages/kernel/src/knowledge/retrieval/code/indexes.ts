import type { EarlierCommit } from '@gov/protocol';
import type { Repo } from '../../../base/call/context';
import type { SearchIndex } from '../../../base/search/search-index';

export const FILE_FIELDS = { name: 2, folders: 0.7, definitions: 0.6, words: 1, subject: 1 };
const COMMIT_FIELDS = { subject: 1 };

export type FileField = keyof typeof FILE_FIELDS;
/** A document's key is the file's path. */
export type FileIndex = SearchIndex<FileField, null>;
export type CommitIndex = SearchIndex<'subject', EarlierCommit>;

export const fileIndexOf = (repo: Repo) => definition('files', repo, FILE_FIELDS);
export const commitIndexOf = (repo: Repo) => definition('commits', repo, COMMIT_FIELDS);

function definition<Fields>(kind: string, { root, commonDir }: Repo, fields: Fields) {
  return { name: `${kind} ${root}`, family: `${kind} of ${commonDir}`, version: 2, fields };
}
