import type { Params } from '@gov/protocol';
import { done, type Handler, refuse } from '../../../base/call/outcome';
import { repoAround } from '../../../base/system/git/repo';
import { renewLease } from '../../../work/units/lease';
import { faultAdvisories } from '../faults';
import { noteEditing, readSession, updateSession, workplacesOf } from '../session';
import { noteWriter } from '../writers';
import type { Caller } from './denial';
import { denialText } from './reasons';
import type { Call } from './tool-call';
import { judgeWrites, type Ruling } from './writes';

export const beforeTool: Handler<'host.before_tool'> = async (context, params) => {
  const repo = repoAround(context.cwd, context.env);
  if (!repo) return done({});
  const { session, parent } = params;
  const found = await workplacesOf(context, session);
  const { own, lost } = parent && !found.own && !found.lost ? await workplacesOf(context, parent) : found;
  const isAssumed = params.isFolderUnknown && own?.repo.root !== repo.root;
  const caller = { context, repo, session, own, lost, assumedFolder: isAssumed ? own?.repo.root : undefined };
  const call = await readCall(caller, params);
  const ruling = await judgeWrites(caller, call.writes);
  const advisories = faultAdvisories(context);
  const [first, ...others] = [...call.denials, ...ruling.denials];
  if (first) {
    const reasons = [first, ...others].map(({ message }) => message);
    if (caller.assumedFolder && ruling.denials.length > 0)
      reasons.push(
        `If the command does not run in ${caller.assumedFolder}, begin it with cd and a full path.`,
      );
    return { ...refuse('tool_denied', denialText(reasons), first.instead), advisories };
  }
  remember({ ...caller, own: found.own }, call, ruling);
  return done({}, { advisories });
};

/** Keeps what an allowed call shows of where the conversation works. */
function remember({ context, repo, session, own }: Caller, call: Call, ruling: Ruling): void {
  const { writtenIn, writtenOutside } = ruling;
  if (call.startsUnit) updateSession(repo, session, { startedMs: context.now(), editing: undefined });
  else if (!own && !writtenIn && (writtenOutside || call.mayWrite))
    noteEditing(context, writtenOutside ?? repo, session, writtenOutside !== undefined);
  if (writtenIn && writtenIn.repo.root !== readSession(repo, session).workspace) {
    updateSession(repo, session, {
      workspace: writtenIn.repo.root,
      startedMs: undefined,
      editing: undefined,
    });
  }
  if (writtenIn && session !== undefined) noteWriter(writtenIn, session);
  // Dispatch has renewed the lease of the workspace that holds `cwd`.
  if (writtenIn && writtenIn.repo.root !== repo.root) renewLease(context, writtenIn.claim);
}

async function readCall(caller: Caller, params: Params<'host.before_tool'>): Promise<Call> {
  const { writes = [], patch, command, folder = '.', startsUnit = false } = params;
  const patched = patch === undefined ? [] : (await import('./patch-writes')).patchWrites(patch);
  const direct = [...writes, ...patched];
  if (command === undefined) return { writes: direct, denials: [], startsUnit };
  const script = await (await import('./script')).readScript(caller, command, folder);
  return { ...script, writes: [...direct, ...script.writes] };
}
