import { basename, join } from 'node:path';
import { type Config, didYouMean, type Params, shellQuote } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { Obstacle, step } from '../../../base/call/outcome';
import { durationMs } from '../../../base/system/clock';
import { tempFolder, withTempFolder } from '../../../base/system/files/tree';
import { MIB, unreadable } from '../../../base/system/formats/text';
import { runShell } from '../../../base/system/processes/shell';
import { currentPolicy } from '../../../work/policy/policy';
import { type ParsedDocument, parseDocument, sectionsOf } from '../document';
import { MAX_ADAPTER_BYTES, readIfReadable } from './artifact';
import { outlineOf } from './outline';

/** Change it when a built-in profile's artifacts must be made again. They then get new ids. */
const BUILT_IN_REVISION = '0.1.0';
const DEFAULT_OUTLINE_TOKENS = 2000;
const DEFAULT_TIMEOUT = '60s';

type Request = Params<'internalize.create'> & { profile: string };
type Declared = NonNullable<Config['internalizers']>[number];
type Make = (request: Request, bytes: Buffer) => Promise<string | Buffer>;

export interface Profile {
  /** Part of an artifact's id, so that a changed profile makes a new artifact. */
  definition: unknown;
  make: Make;
}

const builtIn = new Map<string, Make>([
  [
    'outline',
    async ({ source, budgetTokens = DEFAULT_OUTLINE_TOKENS }, bytes) =>
      outlineOf((await readSource(source, bytes)).blocks, budgetTokens),
  ],
  [
    'index',
    async ({ source }, bytes) =>
      JSON.stringify(sectionsOf(await readSource(source, bytes), basename(source))),
  ],
  ['noop', async () => ''],
]);

export async function findProfile(context: Context, request: Request): Promise<Profile> {
  const make = builtIn.get(request.profile);
  if (make) return { definition: BUILT_IN_REVISION, make };
  const declared = (await currentPolicy(context))?.config.internalizers ?? [];
  const outside = declared.find(({ name }) => name === request.profile);
  if (outside) return { definition: outside, make: () => runOutside(context, outside, request) };
  const names = [...builtIn.keys(), ...declared.map(({ name }) => name)];
  throw new Obstacle(
    'invalid_input',
    `There is no profile "${request.profile}".${didYouMean(request.profile, names)} There are ${names.join(', ')}. ` +
      'Others go under "internalizers" in the config, committed on the target branch.',
    outlineInstead(request),
  );
}

function outlineInstead({ source }: Request) {
  return step('internalize.create', { source, profile: 'outline' }, 'Make an outline instead.');
}

async function readSource(path: string, bytes: Buffer): Promise<ParsedDocument> {
  const document = await parseDocument(path, bytes);
  if (!document) throw unreadable(path, 'it is binary. Convert it to Markdown, text or HTML');
  if (document.blocks.length === 0) throw unreadable(path, 'it has no text');
  return document;
}

function runOutside(context: Context, profile: Declared, request: Request): Promise<Buffer> {
  const { name, run, timeout = DEFAULT_TIMEOUT, params } = profile;
  const failed = (cause: string, tail: string) =>
    new Obstacle('profile_failed', `The profile ${name} ${cause}.\n${tail}`.trim(), outlineInstead(request));
  return withTempFolder(tempFolder(context.env), async (folder) => {
    const input = {
      source_path: request.source,
      base_model: request.model ?? '',
      output_dir: folder,
      params: params ?? {},
    };
    const { timedOut, exitCode, signal, tail } = await runShell(context, {
      command: `${run.trim()} --input ${shellQuote(JSON.stringify(input))}`,
      cwd: context.repo().root,
      env: context.env,
      timeoutMs: durationMs(timeout),
    });
    if (timedOut) throw failed(`was stopped at its time limit of ${timeout}`, tail);
    if (exitCode !== 0) throw failed(`ended with ${signal ?? `exit code ${exitCode}`}`, tail);
    const adapter = readIfReadable(join(folder, 'adapter.bin'), MAX_ADAPTER_BYTES);
    if (!adapter)
      throw failed(`left no adapter.bin of up to ${MAX_ADAPTER_BYTES / MIB} MiB in output_dir`, tail);
    return adapter;
  });
}
