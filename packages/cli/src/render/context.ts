import type {
  Briefing,
  Capsule,
  EarlierCommit,
  InternalizedArtifact,
  Mount,
  UnitBriefing,
} from '@gov/protocol';
import type { Style } from '../terminal/style';
import { fields, indent, oneLine, paragraphs, table } from './kit/layout';
import { onSuccess, type Renderers } from './kit/renderer';
import { count, shortHash } from './kit/words';
import { deadEndLine, memoryPassages, seedLine } from './memory';

export function briefingLines({ fragments, omitted, runnersUp }: Briefing, style: Style): string[] {
  if (fragments.length === 0 && omitted === 0) return ['Nothing fits that query.'];
  const shown = fragments.map(({ path, line, heading, text, authority, why, truncated }) => [
    `${style.bold(oneLine(heading))}  ${style.magenta(oneLine(line ? `${path}:${line}` : path))}`,
    style.dim(oneLine(`${authority}; ${why.join('; ')}`)),
    ...indent(`${text}${truncated ? ' …' : ''}`.split('\n')),
  ]);
  const leftOut = runnersUp.map(({ path, heading, reason }) => [heading, path, `over the ${reason}`]);
  const notice = omitted > 0 ? [`Left out ${count(omitted, 'fragment')}:`, ...indent(table(leftOut))] : [];
  return paragraphs(...shown, notice.map(style.dim));
}

export function unreadLines(unread: number | undefined, kind: string): string[] {
  return unread ? [`(${count(unread, kind)} not read yet: each search reads more)`] : [];
}

export function fileLines({ files, unreadFiles }: UnitBriefing): string[] {
  return [...files.map(({ path }) => oneLine(path)), ...unreadLines(unreadFiles, 'file')];
}

export const commitLine = ({ commit, subject }: EarlierCommit) => `${shortHash(commit)} ${oneLine(subject)}`;

const capsuleRow = ({ id, workunitId, risk, fragmentCount, revision }: Capsule) => [
  id,
  workunitId ?? '',
  `${risk} risk`,
  count(fragmentCount, 'fragment'),
  shortHash(revision ?? ''),
];
const artifactRow = ({ id, profile, name }: InternalizedArtifact) => [id, profile, name];
const lease = ({ holder, expiresAt }: Mount) => `${oneLine(holder)} until ${expiresAt}`;
const outlineLines = (outline: string | undefined) => outline?.trimEnd().split('\n') ?? [];

export const renderers: Renderers = {
  'context.scope': onSuccess((scope, { style }) => {
    const section = (title: string, lines: string[] = []) =>
      lines.length > 0 ? [style.bold(title), ...indent(lines)] : [];
    const known = paragraphs(
      section('Likely files', fileLines(scope)),
      section('Earlier commits', scope.commits.map(commitLine)),
      section('Remembered', memoryPassages(scope.memories ?? [])),
      section('Ripe seeds', scope.seeds?.map(seedLine)),
      section('Tried in vain', scope.deadEnds?.map(deadEndLine)),
    );
    return paragraphs(
      known,
      known.length > 0 && scope.fragments.length === 0 ? [] : briefingLines(scope, style),
      unreadLines(scope.unreadDocuments, 'document'),
      scope.skipped.map(({ path, reason }) => style.dim(`Skipped ${oneLine(path)}: ${reason}.`)),
    );
  }),
  'capsule.create': onSuccess((made, { style }) =>
    paragraphs(table([capsuleRow(made.capsule)]), briefingLines(made, style)),
  ),
  'capsule.verify': onSuccess(({ capsule }) => [`${capsule.id} is intact and current.`]),
  'capsule.export': onSuccess(({ capsule, path }) => [`Wrote ${capsule.id} to ${path}`]),
  'capsule.list': onSuccess(({ capsules }) =>
    capsules.length > 0 ? table(capsules.map(capsuleRow)) : ['No capsules.'],
  ),
  'internalize.create': onSuccess(({ artifact }) => table([artifactRow(artifact)])),
  'internalize.attach': onSuccess(({ artifact, mount, outline }) =>
    paragraphs([`Mounted ${artifact.id} for ${lease(mount)}.`], outlineLines(outline)),
  ),
  'internalize.detach': onSuccess(({ artifact, detached }) => [
    detached ? `Detached ${artifact.id}.` : `${artifact.id} was not mounted for that holder.`,
  ]),
  'internalize.inspect': onSuccess(({ artifact, status, source, adapterPath, mounts, outline }, { style }) =>
    paragraphs(
      table([artifactRow(artifact)]),
      fields(
        [
          ['Status', status],
          ['Source', source],
          ['Adapter', adapterPath],
          ['Mounts', mounts.map(lease)],
        ],
        style.dim,
      ),
      outlineLines(outline),
    ),
  ),
  'internalize.list': onSuccess(({ artifacts }) => {
    if (artifacts.length === 0) return ['No artifacts.'];
    return table(
      artifacts.map((artifact) => [...artifactRow(artifact), artifact.mounts.map(lease).join(', ')]),
    );
  }),
};
