import { type Config, canonicalJson, VERSION } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { cacheKey } from '../../../base/system/files/cache-key';
import { keep, readKept } from '../../../base/system/files/kept-file';
import { cachePath } from '../../../base/system/files/paths';
import { stampByFind } from '../../../base/system/files/stamp-by-find';
import { stampOfAll } from '../../../base/system/files/stamp-of-all';
import { repoIfAny } from '../../../base/system/git/repo';
import { currentPolicy } from '../../../work/policy/policy';
import type { Listing } from './list-documents';

/** A worktree as a search finds it. Outside a repository there is no listing. */
export interface Survey {
  config: Config;
  listing: Listing | undefined;
  /** Of all the documents. It may still be in the making, so do other work first. */
  stamp: string | Promise<string>;
}

export async function surveyProject(context: Context): Promise<Survey> {
  const root = repoIfAny(context)?.root;
  if (root === undefined) return { config: {}, listing: undefined, stamp: '' };
  const config = (await currentPolicy(context))?.config ?? {};
  const listing = await currentListing(context, config.context ?? {});
  const { documents, plan } = listing;
  const stamp = plan ? stampByFind(context.env, root, documents, plan) : stampOfAll(documents, `${root}/`);
  return { config, listing, stamp };
}

/** Git is asked only when a folder has gained or lost an entry, or what it ignores has changed. */
async function currentListing(context: Context, settings: NonNullable<Config['context']>): Promise<Listing> {
  const key = canonicalJson([VERSION, context.repo().root, settings]);
  const file = cachePath(context.env, 'search', `${cacheKey(key)}.json`);
  const kept = readKept<Listing>(file);
  if (kept?.stamp && kept.stamp === stampOfAll(kept.watched)) return kept;
  const listing = await (await import('./list-documents')).listDocuments(context, settings);
  keep(file, listing);
  return listing;
}
