import type { Data, UnitBriefing } from '@gov/protocol';
import { commitLine, fileLines, unreadLines } from './context';
import { fields, indent, oneLine } from './kit/layout';
import { onSuccess, type Renderers, type View } from './kit/renderer';
import { changeLine, replyFields } from './kit/units';
import { shortHash } from './kit/words';
import { deadEndLine, memoryRows, seedLine } from './memory';
import { renderJudgement } from './proof';

type Fragment = Data<'context.scope'>['fragments'][number];

/** gov's own rules are in no file of the repository, so their line gives the command that shows them. */
function readingLine({ path, heading, authority, rule }: Fragment): string {
  const place = authority === 'constitution' ? `gov docs show ${rule ?? path}` : path;
  return oneLine(`${heading} (${place})`);
}

function readingLines({ fragments, unreadDocuments }: UnitBriefing): string[] {
  return [...fragments.map(readingLine), ...unreadLines(unreadDocuments, 'document')];
}

export function startLines(started: Data<'workunit.start'>, { style }: View): string[] {
  const { workunit, workspace, claimToken, briefing } = started;
  const lines = fields(
    [
      ['workspace', workspace.path],
      ['branch', workspace.branch],
      ['claim token', claimToken],
      ...replyFields(workunit, style),
      ['remembered', memoryRows(briefing?.memories ?? [])],
      ['ripe seeds', briefing?.seeds?.map(seedLine)],
      ['tried in vain', briefing?.deadEnds?.map(deadEndLine)],
      ['read first', briefing && readingLines(briefing)],
      ['likely files', briefing && fileLines(briefing)],
      ['like commits', briefing?.commits.map(commitLine)],
    ],
    style.dim,
  );
  return [changeLine('Started', workunit, style), ...indent(lines)];
}

export const renderers: Renderers = {
  'workunit.start': onSuccess(startLines),
  'workspace.publish': (envelope, view) => {
    if (!envelope.ok) return renderJudgement(envelope, view);
    const { workunit, mode, commit, target, pullRequest, added = [], addedTotal = 0 } = envelope.data;
    const unnamed = addedTotal > added.length ? [`and ${addedTotal - added.length} more`] : [];
    const { style } = view;
    const lines = fields(
      [
        ['commit', `${shortHash(commit)} ${mode === 'land' ? 'on' : 'for'} ${target}`],
        ['new files', [...added.map((path) => oneLine(path)), ...unnamed]],
        ['pull request', pullRequest],
      ],
      style.dim,
    );
    const pushed = view.params.forReview ? 'Pushed for review' : 'Pushed';
    return [changeLine(mode === 'land' ? 'Landed' : pushed, workunit, style), ...indent(lines)];
  },
};
