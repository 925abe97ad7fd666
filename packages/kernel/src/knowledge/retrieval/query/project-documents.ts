import { type Config, canonicalJson, VERSION } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { cacheKey } from '../../../base/system/files/cache-key';
import { keep, readKept } from '../../../base/system/files/kept-file';
import { cachePath } from '../../../base/system/files/paths';
import { stampOfAll } from '../../../base/system/files/stamp-of-all';
import type { Listing } from './list-documents';

/** Git is asked only when a folder has gained or lost an entry, or what it ignores has changed. */
export async function currentListing(
  context: Context,
  settings: NonNullable<Config['context']>,
): Promise<Listing> {
  const key = canonicalJson([VERSION, context.repo().root, settings]);
  const file = cachePath(context.env, 'search', `${cacheKey(key)}.json`);
  const kept = readKept<Listing>(file);
  if (kept?.stamp && kept.stamp === stampOfAll(kept.watched)) return kept;
  const listing = await (await import('./list-documents')).listDocuments(context, settings);
  keep(file, listing);
  return listing;
}
