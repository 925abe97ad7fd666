import { join } from 'node:path';
import type { DeadEnd, MemoryNode } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { estimateTokens } from '../../../base/search/tokens';
import { entryAt } from '../../../base/system/files/tree';
import { repoIfAny } from '../../../base/system/git/repo';
import type { Database } from '../../../base/system/sqlite/database';
import type { Topic } from '../../memory/surface';

interface Recalled {
  memories: MemoryNode[];
  tokens: number;
}

/** The memories that bear on a topic and fit the budget. */
export async function recall(context: Context, topic: Topic, budgetTokens: number): Promise<Recalled> {
  const recalled: Recalled = { memories: [], tokens: 0 };
  const db = await storeIfAny(context);
  if (!db) return recalled;
  const { surfaceMemories } = await import('../../memory/surface');
  for (const memory of await surfaceMemories(context, db, topic)) {
    const size = estimateTokens(memory.title) + estimateTokens(memory.body ?? '');
    if (recalled.tokens + size > budgetTokens) continue;
    recalled.memories.push(memory);
    recalled.tokens += size;
  }
  return recalled;
}

export async function recallCritical(context: Context): Promise<MemoryNode[]> {
  const db = await storeIfAny(context);
  return db ? (await import('../../memory/surface')).criticalMemories(context, db) : [];
}

export async function recallDeadEnds(context: Context, paths: string[], unitId?: string): Promise<DeadEnd[]> {
  const db = paths.length > 0 && (await storeIfAny(context));
  return db ? (await import('../../memory/dead-ends')).deadEndsIn(context, db, paths, unitId) : [];
}

/** Where there is no store, none is opened. */
async function storeIfAny(context: Context): Promise<Database | undefined> {
  const repo = repoIfAny(context);
  if (!repo || !entryAt(join(repo.stateDir, 'state.db'))) return undefined;
  return (await import('../../../base/store/open')).readStore(context);
}
