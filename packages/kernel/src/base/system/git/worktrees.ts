import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Context, Repo } from '../../call/context';
import { readIfPresent, writeAtomically } from '../files/atomic';
import { ancestors } from '../files/paths';
import { namesIn } from '../files/tree';
import { oncePerCall } from '../memo';
import { repoAround } from './repo';
import { gitFields } from './run';
import { linkedGitDir, registeredPath } from './stray-worktree';

export interface Worktree {
  path: string;
  /** Without `refs/heads/`. Undefined on a detached HEAD. */
  branch: string | undefined;
  isBare: boolean;
  /** git still lists it, but its folder is gone. */
  isMissing: boolean;
}

export type GitOperation = 'merge' | 'rebase' | 'am' | 'cherry-pick' | 'revert';

const MAIN_CHECKOUT_FILE = 'gov-main-checkout';

const OPERATION_MARKERS: [file: string, operation: GitOperation][] = [
  ['rebase-apply/applying', 'am'],
  ['rebase-apply', 'rebase'],
  ['rebase-merge', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
];

/** Every worktree of the repository, the main one first. */
export async function listWorktrees(context: Context): Promise<Worktree[]> {
  const { root } = context.repo();
  const fields = await gitFields(context, root, ['worktree', 'list', '--porcelain', '-z']);
  const worktrees: Worktree[] = [];
  for (const field of fields) {
    const current = worktrees.at(-1);
    if (field.startsWith('worktree ')) {
      const listed = field.slice('worktree '.length);
      // In a submodule, or with --separate-git-dir, git lists the git folder in place of the main checkout.
      const path = current ? listed : (findMainCheckout(context) ?? listed);
      worktrees.push({ path, branch: undefined, isBare: false, isMissing: !existsSync(join(path, '.git')) });
    } else if (current && field.startsWith('branch ')) {
      current.branch = field.slice('branch refs/heads/'.length);
    } else if (current && field === 'bare') {
      current.isBare = true;
    }
  }
  return worktrees;
}

/** With --separate-git-dir, git keeps no record of the main checkout, so a worktree elsewhere could not find it. */
export function rememberMainCheckout({ root, gitDir, commonDir }: Repo): void {
  if (gitDir !== commonDir || commonDir === join(root, '.git')) return;
  writeAtomically(join(commonDir, MAIN_CHECKOUT_FILE), root);
}

/** It is around this worktree, or named in the config, as a submodule's is, or was remembered. */
function findMainCheckout(context: Context): string | undefined {
  const { root, commonDir } = context.repo();
  const named = /^\s*worktree\s*=\s*"?(.+?)"?\s*$/m.exec(readIfPresent(join(commonDir, 'config')) ?? '')?.[1];
  const recorded = [named, readIfPresent(join(commonDir, MAIN_CHECKOUT_FILE))];
  const candidates = [
    ...ancestors(root),
    ...recorded.flatMap((path) => (path ? resolve(commonDir, path) : [])),
  ];
  return candidates.find((path) => gitDirOf(context, path) === commonDir);
}

/** The top of the main worktree. Undefined when there is none, as with the worktrees of a bare repository. */
export const mainCheckout = oncePerCall(async (context): Promise<string | undefined> => {
  const { root, gitDir, commonDir } = context.repo();
  if (gitDir === commonDir) return root;
  const [main] = await listWorktrees(context);
  return main && !main.isBare && !main.isMissing ? main.path : undefined;
});

/** The git folder of the worktree whose top is `path`, if it is one of this repository's. */
export function gitDirOf(context: Context, path: string): string | undefined {
  const repo = repoAround(path, context.env);
  return repo?.root === path && repo.commonDir === context.repo().commonDir ? repo.gitDir : undefined;
}

/** Whether `path` is a worktree of another repository, such as the one that this is a copy of. */
export function isAnothers(context: Context, path: string): boolean {
  return repoAround(path, context.env)?.root === path && !gitDirOf(context, path);
}

/** A path, which need not exist yet, as git will record it. */
export function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(withoutLinks(dirname(path)), basename(path));
}

/** The git folder of the worktree that git believes to be at `path`. */
export function registeredGitDir({ commonDir }: Repo, path: string): string | undefined {
  const records = join(commonDir, 'worktrees');
  return namesIn(records)
    .map((name) => join(records, name))
    .find((gitDir) => registeredPath(gitDir) === path);
}

/** Whether a worktree was this git folder's before a move or a copy, and no repository has it now. */
export function isStrandedFrom(context: Context, path: string, gitDir: string): boolean {
  const isLinked = readIfPresent(join(path, '.git')) !== undefined;
  return isLinked && basename(linkedGitDir(path)) === basename(gitDir) && !repoAround(path, context.env);
}

/** Joins a worktree and a git folder, as `git worktree repair` does. */
export function linkWorktree(path: string, gitDir: string): void {
  writeAtomically(join(gitDir, 'gitdir'), `${join(path, '.git')}\n`);
  writeAtomically(join(path, '.git'), `gitdir: ${gitDir}\n`);
}

export function unfinishedOperation(gitDir: string): GitOperation | undefined {
  return OPERATION_MARKERS.find(([file]) => existsSync(join(gitDir, file)))?.[1];
}

/** A worktree lists no branch while it is rebasing one, but that branch must not move under it. */
export function isRebasing(gitDir: string, branch: string): boolean {
  const headNames = ['rebase-merge', 'rebase-apply'].map((folder) => join(gitDir, folder, 'head-name'));
  return headNames.some((file) => readIfPresent(file)?.trim() === `refs/heads/${branch}`);
}

/** Hides a folder, given from the top of a checkout, through `info/exclude`: no tracked file changes. */
export function hideFromGit(context: Context, folder: string): void {
  hideFileFromGit(context, `${folder}/`);
}

export function hideFileFromGit(context: Context, file: string): void {
  const path = join(context.repo().commonDir, 'info', 'exclude');
  const pattern = `/${file.replace(/[\\*?[\]]/g, '\\$&')}`;
  const patterns = readIfPresent(path) ?? '';
  if (patterns.split(/\r?\n/).includes(pattern)) return;
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${patterns === '' || patterns.endsWith('\n') ? '' : '\n'}${pattern}\n`);
}
