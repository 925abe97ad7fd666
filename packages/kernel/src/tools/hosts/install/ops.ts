import { delimiter, dirname, join } from 'node:path';
import { type Advisory, type Data, type HostName, shellQuote } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { done, type Handler, step } from '../../../base/call/outcome';
import { writeAtomically } from '../../../base/system/files/atomic';
import { kindAt } from '../../../base/system/files/folder-entries';
import { ancestors, isInside } from '../../../base/system/files/paths';
import { makePrivateFolder, removeIfEmpty, removeTree } from '../../../base/system/files/tree';
import { hideFileFromGit } from '../../../base/system/git/worktrees';
import { type Grant, grantFor } from './grant';
import type { HostFile } from './host-file';
import { isDependency } from './launch';
import { forgetOriginal, originalOf, saveOriginal } from './originals';
import { CLAUDE_LOCAL_SETTINGS, filesOf, GEMINI_SETTINGS, profiles } from './profiles';
import { readHostFile, type SavedFile } from './saved-file';
import { hostStates } from './status';
import { agentsFile } from './text-files';

type Action = Data<'host.install'>['files'][number]['action'];

interface Change {
  file: HostFile;
  saved: SavedFile;
  action: Action;
  /** Undefined deletes the file. */
  content: Buffer | undefined;
}

const COMMIT_FIRST =
  'Commit these files before you start a unit, or a host that is started in its workspace has no hooks.';

export const installHost: Handler<'host.install'> = async (context, { host, dryRun }) => {
  const grant = await grantFor(context, host);
  // All are worked out before any is written, so that a refusal leaves nothing behind.
  const changes = plan(context, host, grant, (file, saved) => {
    const text = file.add(saved.text);
    if (text === saved.text) return kept(file, saved);
    return { file, saved, action: saved.bytes ? 'updated' : 'created', content: Buffer.from(text) };
  });
  for (const { file, saved, action, content } of dryRun ? [] : changes) {
    if (action === 'kept' || !content) continue;
    const earlier = originalOf(context, saved.destination);
    const before = earlier ? withoutGov(context, file, saved).content : saved.bytes;
    saveOriginal(context, saved.destination, { before, after: content });
    writeAtomically(saved.destination, content, { durable: true });
  }
  if (grant && !dryRun) {
    // Hosts drop a folder that does not exist when they start.
    makePrivateFolder(grant.folder);
    if (host === 'claude-code') hideFileFromGit(context, CLAUDE_LOCAL_SETTINGS);
  }
  const next = dryRun ? [step('host.install', { host }, 'Write these files.')] : [];
  return done(report(host, changes), { advisories: installAdvisories(context, host, grant), next });
};

export const uninstallHost: Handler<'host.uninstall'> = async (context, { host, dryRun }) => {
  const isShared = hostStates(context).some(
    (other) => other.host !== host && ['installed', 'partial'].includes(other.state),
  );
  const changes = plan(context, host, await grantFor(context, host), (file, saved) => {
    const isNeeded = file === agentsFile && (isShared || !originalOf(context, saved.destination));
    return isNeeded ? kept(file, saved) : withoutGov(context, file, saved);
  });
  for (const { saved, action, content } of dryRun ? [] : changes) {
    if (action === 'kept') continue;
    if (content) writeAtomically(saved.destination, content, { durable: true });
    else removeWithFolders(context, saved.destination);
    forgetOriginal(context, saved.destination);
  }
  return done(report(host, changes), {
    next: dryRun ? [step('host.uninstall', { host }, 'Change these files.')] : [],
  });
};

/** Where CLAUDE.md and AGENTS.md are one file, it is changed once. */
function plan(
  context: Context,
  host: HostName,
  grant: Grant | undefined,
  change: (file: HostFile, saved: SavedFile) => Change,
): Change[] {
  const changes: Change[] = [];
  for (const file of filesOf(host, context.repo().root, grant?.route)) {
    const saved = readHostFile(context, file.path);
    const isPlanned = changes.some((earlier) => earlier.saved.destination === saved.destination);
    changes.push(isPlanned ? kept(file, saved) : change(file, saved));
  }
  return changes;
}

function kept(file: HostFile, saved: SavedFile): Change {
  return { file, saved, action: 'kept', content: saved.bytes };
}

function withoutGov(context: Context, file: HostFile, saved: SavedFile): Change {
  if (!saved.bytes) return kept(file, saved);
  const original = originalOf(context, saved.destination);
  if (original?.after.equals(saved.bytes)) {
    return { file, saved, action: original.before ? 'restored' : 'removed', content: original.before };
  }
  const text = file.remove(saved.text, original?.before?.toString() ?? '');
  if (text === saved.text) return kept(file, saved);
  if (text.trim() === '') return { file, saved, action: 'removed', content: undefined };
  return { file, saved, action: 'updated', content: Buffer.from(text) };
}

function removeWithFolders(context: Context, path: string): void {
  removeTree(path);
  const { root } = context.repo();
  for (const folder of ancestors(dirname(path))) {
    if (folder !== root && isInside(root, folder)) removeIfEmpty(folder);
  }
}

function report(host: HostName, changes: Change[]): Data<'host.install'> {
  return { host, files: changes.map(({ file: { path, holds }, action }) => ({ path, action, holds })) };
}

function installAdvisories(context: Context, host: HostName, grant: Grant | undefined): Advisory[] {
  const advisories: Advisory[] = [];
  const isOnPath = (context.env.PATH ?? '')
    .split(delimiter)
    .some((folder) => kindAt(join(folder, 'gov')) === 'file');
  if (!isOnPath && !isDependency(context.repo().root)) {
    const message = 'The hooks call gov by name, and it is not on PATH. Put it there, or they check nothing.';
    advisories.push({ code: 'gov_not_on_path', message });
  }
  const steps = [COMMIT_FIRST, ...profiles[host].afterInstall];
  if (grant && !grant.route) {
    const command = `gemini --include-directories ${shellQuote(grant.folder)}`;
    steps.push(
      `To let it reach the workspaces from the main checkout, start it with: ${command}`,
      `It needs no flag if git ignores ${GEMINI_SETTINGS} when you run this install.`,
    );
  }
  return [...advisories, ...steps.map((message) => ({ code: 'host_step', message }))];
}
