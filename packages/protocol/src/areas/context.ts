import type { Static } from '@sinclair/typebox';
import {
  type Area,
  array,
  boolean,
  choice,
  duration,
  event,
  integer,
  json,
  list,
  nullable,
  number,
  object,
  op,
  optional,
  output,
  pageData,
  pageParams,
  shape,
  strict,
  string,
  text,
  time,
} from '../declare';
import { exit } from '../exit-codes';
import { memoryNode } from './memory';
import { seedRecord } from './seeds';
import { risk, unitId, unitParams } from './work';

const authority = choice(
  ['override', 'project', 'constitution', 'instructions', 'docs', 'outside'],
  'Whose words these are. Where they disagree, the one earlier in this list holds.',
);

const passage = {
  path: string("The document, from the repository's root. A mounted one has its file name."),
  heading: output('The heading that it stands under.'),
  text: output('The words themselves.'),
  authority,
  line: optional(integer('Where it starts in the document.', 1)),
  rule: optional(string("The rule's id, if it is one.")),
  truncated: optional(boolean('The text was cut to fit the budget.')),
};

const fragment = shape('Fragment', {
  ...passage,
  score: number('How well it fits. Comparable within one answer only.'),
  why: array(output('A reason.'), 'Why it was chosen.'),
});

const scopeData = {
  fragments: array(
    fragment,
    "Best first, and in a scope the project's own before shipped rules. Empty when nothing fits.",
  ),
  tokens: integer('An estimate of their size.'),
  omitted: integer('How many more fit the query, among the best matches, and were left out.'),
  runnersUp: array(
    object({
      path: passage.path,
      heading: passage.heading,
      reason: choice(['limit', 'budget'], 'What kept it out.'),
    }),
    'The first three of those.',
  ),
};

export const briefingData = object(scopeData, 'The rules and documents that bear most on the unit.');

const deadEnd = shape('DeadEnd', {
  text: output('What was tried.'),
  workunitId: string('The unit that recorded it.'),
  path: string('A file that both units touch.'),
});

const likelyFile = shape('LikelyFile', {
  path: string("The file, from the repository's root."),
  kind: choice(['source', 'test'], 'What its path says that it is.'),
});

const earlierCommit = shape('EarlierCommit', {
  commit: string('Its id.'),
  subject: output('The first line of its message.'),
  paths: array(string('A path.'), 'What it changed.'),
});

const knownData = {
  ...scopeData,
  files: array(
    likelyFile,
    'Up to five files of code that the task is likeliest to change, and then their tests.',
  ),
  commits: array(earlierCommit, 'Up to three earlier commits most like the task.'),
  unreadDocuments: optional(integer('How many documents are not indexed yet. Each call reads more.')),
  unreadFiles: optional(integer('How many files of code are not indexed yet. Each call reads more.')),
  memories: optional(
    array(memoryNode, 'Up to three that bear on it, and at a start the critical ones. Absent if none.'),
  ),
  seeds: optional(array(seedRecord, 'Up to three seeds that are ripe for it.')),
  deadEnds: optional(array(deadEnd, 'Up to five things that other units tried in vain in the same files.')),
};

export const unitBriefing = object(knownData, 'What is known that bears most on the unit.');

const holder = optional(string("Who holds the mount. Default: this workspace's unit, else the actor.", 200));

const scopeParams = {
  query: text('What you are about to do or want to know, in your own words.'),
  ...unitParams,
  op: optional(string('The op that you are about to call. Rules about it rank higher.', 100)),
  paths: optional(list(string('A path.'), "Files that you will touch, from the repository's root.", 200)),
  limit: optional(integer("Most fragments. Default: 5, or a capsule's cap.", 1, 100)),
  budgetTokens: optional(integer("Most tokens in them. Default: 2000, or a capsule's cap.", 1, 1_000_000)),
  holder: optional(string("Whose mounted documents take part. Default: the unit's and the actor's.", 200)),
};

const binding = {
  workunitId: nullable(string('The unit that it was made for.')),
  risk,
  policyHash: nullable(string('The hash of the policy. Null before the first commit.')),
  revision: nullable(string('The commit that was checked out.')),
};
const capsuleHash = string('SHA-256 of the canonical JSON of everything in the capsule but its id and hash.');
const capsuleRecord = {
  hash: capsuleHash,
  ...binding,
  fragmentCount: integer('How many fragments it binds.'),
};
const capsule = shape('Capsule', { id: string('Taken from the hash.'), ...capsuleRecord });
const capsuleId = string('A capsule, by its id or the start of it.', 64);

const capsuleFile = strict({
  format: integer('The version of this format.', 1, 1),
  id: capsule.properties.id,
  hash: capsuleHash,
  ...binding,
  query: scopeParams.query,
  op: scopeParams.op,
  paths: scopeParams.paths,
  fragments: list(strict({ ...passage, source: string('Where to look for it again.') }), 'Best first.', 100),
});

const artifactId = string('An artifact, by its id or the start of it.', 64);
const artifact = shape('Artifact', {
  id: string('The same for the same source, profile and params.'),
  name: string("The source's file name."),
  profile: string('The profile that made it.'),
  sourceHash: string('SHA-256 of the source.'),
  adapterHash: string('SHA-256 of what the profile made.'),
  bytes: integer('The size of what the profile made.'),
  createdAt: time('When it was made'),
});
const mount = shape('Mount', { holder: string('Who holds it.'), expiresAt: time('When the lease ends') });
const mounts = array(mount, 'Leases that have not ended.');
const outline = optional(
  output("Of the `outline` profile: headings and binding sentences, each after its line's number."),
);
const adapterPath = string('The file that the profile made.');
const mountEvent = { holder: text('Who holds the mount.', 200) };

export type Authority = Static<typeof authority>;
export type ContextFragment = Static<typeof fragment>;
export type LikelyFile = Static<typeof likelyFile>;
export type EarlierCommit = Static<typeof earlierCommit>;
export type DeadEnd = Static<typeof deadEnd>;
export type Briefing = Static<typeof briefingData>;
export type UnitBriefing = Static<typeof unitBriefing>;
export type Capsule = Static<typeof capsule>;
export type CapsuleFile = Static<typeof capsuleFile>;
export type InternalizedArtifact = Static<typeof artifact>;
export type Mount = Static<typeof mount>;

export const context = {
  title: 'Context',
  ops: {
    'context.scope': op({
      summary: 'Find the documents, rules, files and earlier commits that bear on a task.',
      effect: 'read',
      params: scopeParams,
      data: {
        ...knownData,
        skipped: array(
          object({ path: passage.path, reason: output('Why.') }),
          'Documents that were not read: the first 20.',
        ),
      },
      cli: {
        positionals: ['query'],
        flags: { op: 'for-op', paths: 'path' },
        examples: ['gov context scope "add a column to orders" --path db/schema.sql'],
      },
    }),
    'capsule.create': op({
      summary: 'Bind the fragments of a scope to the unit, its risk, the policy and the revision.',
      effect: 'write',
      params: scopeParams,
      data: { capsule, ...scopeData },
      cli: {
        positionals: ['query'],
        flags: { op: 'for-op', paths: 'path' },
        examples: ['gov capsule create "add a column to orders"'],
      },
    }),
    'capsule.verify': op({
      summary: 'Check that a capsule is unaltered, and that what it binds still holds.',
      effect: 'read',
      params: { capsuleId: optional(capsuleId), path: optional(string('An exported capsule to check.')) },
      data: { capsule, recorded: boolean("Whether this repository's log has a capsule with that hash.") },
      cli: {
        positionals: ['capsuleId'],
        examples: ['gov capsule verify cap_3f9a', 'gov capsule verify --path capsule.json'],
      },
    }),
    'capsule.export': op({
      summary: 'Write a capsule to a file.',
      effect: 'write',
      params: {
        capsuleId,
        path: string('The file to write.'),
        force: optional(boolean('Replace the file if it exists.')),
      },
      data: { capsule, path: string('The file that was written.') },
      cli: { positionals: ['capsuleId', 'path'], examples: ['gov capsule export cap_3f9a capsule.json'] },
    }),
    'capsule.list': op({
      summary: 'List capsules, newest first.',
      effect: 'read',
      params: { id: optional(unitId), ...pageParams },
      data: { capsules: array(capsule, "All, or the unit's."), ...pageData },
      cli: { positionals: ['id'], examples: ['gov capsule list'] },
    }),
    'internalize.create': op({
      summary: 'Turn a long outside document into an artifact that can be mounted.',
      effect: 'write',
      params: {
        source: string('A Markdown, text or HTML file.'),
        profile: optional(string('`outline` (the default), `index`, `noop`, or one from the policy.', 100)),
        budgetTokens: optional(integer('Most tokens in an outline. Default: 2000.', 50, 1_000_000)),
        model: optional(string('Passed to an outside profile as `base_model`.', 200)),
      },
      data: { artifact, cached: boolean('It had been made before.') },
      cli: { positionals: ['source'], examples: ['gov internalize create ../rfc9110.html --profile index'] },
    }),
    'internalize.attach': op({
      summary: 'Mount an artifact for one holder, or renew the lease.',
      effect: 'write',
      params: {
        artifactId,
        holder,
        lease: optional(duration('How long the mount lasts. Default: 30m.')),
      },
      data: { artifact, mount, outline, adapterPath },
      cli: { positionals: ['artifactId'], examples: ['gov internalize attach int_7c1e'] },
    }),
    'internalize.detach': op({
      summary: 'End a mount.',
      effect: 'write',
      params: { artifactId, holder },
      data: { artifact, detached: boolean('False when that holder had no running lease.') },
      cli: { positionals: ['artifactId'], examples: ['gov internalize detach int_7c1e'] },
    }),
    'internalize.inspect': op({
      summary: 'Show an artifact, its mounts, and whether it still matches its source.',
      effect: 'read',
      params: { artifactId },
      data: {
        artifact,
        status: choice(['valid', 'source_changed', 'source_missing', 'damaged'], 'Only a valid one mounts.'),
        source: string('The file that it was made from.'),
        adapterPath,
        mounts,
        outline,
      },
      cli: { positionals: ['artifactId'], examples: ['gov internalize inspect int_7c1e'] },
    }),
    'internalize.list': op({
      summary: "List this clone's artifacts and their mounts.",
      effect: 'read',
      params: pageParams,
      data: { artifacts: array(object({ ...artifact.properties, mounts }), 'By id.'), ...pageData },
      cli: { examples: ['gov internalize list'] },
    }),
  },
  events: {
    'capsule.created': event('A capsule was made. Its text stays in the clone that made it.', capsuleRecord),
    'internalize.created': event('An artifact was made.', {
      profile: artifact.properties.profile,
      sourceHash: artifact.properties.sourceHash,
      adapterHash: artifact.properties.adapterHash,
    }),
    'internalize.attached': event('An artifact was mounted.', {
      ...mountEvent,
      expiresAt: mount.properties.expiresAt,
    }),
    'internalize.detached': event('A mount was ended.', mountEvent),
  },
  interlocks: {
    capsule_tampered: { exit: exit.checkFailed, meaning: "A capsule's content does not match its hash." },
    capsule_stale: {
      exit: exit.checkFailed,
      meaning: 'A capsule is intact, but its fragments, risk tier, policy or revision have changed.',
    },
    source_changed: { exit: exit.checkFailed, meaning: "An artifact's source has changed or is gone." },
    artifact_damaged: { exit: exit.checkFailed, meaning: 'An artifact does not match its hash.' },
    profile_failed: { exit: exit.unavailable, meaning: 'An outside profile failed or ran out of time.' },
  },
  config: {
    context: optional(
      strict(
        {
          include: optional(list(string('A glob.'), 'Documents to search besides the usual ones.', 200)),
          exclude: optional(list(string('A glob.'), 'Documents to leave out.', 200)),
        },
        'Which files `context.scope` searches.',
      ),
    ),
    internalizers: optional(
      list(
        strict({
          name: string("The profile's name. The built-in names cannot be taken.", 100),
          run: string("A shell command, run at the worktree's root with `--input JSON` after it."),
          timeout: optional(duration('Its time limit. Default: 60s.')),
          params: optional(json('Passed on in the input.')),
        }),
        'Outside profiles for `internalize.create`.',
        50,
      ),
    ),
  },
  formats: { capsule: capsuleFile },
} satisfies Area;
