import type { UnitBriefing } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import type { Unit } from '../../work/units/unit';
import { SLIGHT_EFFORT } from './effort';
import { recallCritical } from './query/recall';

const BRIEFING_SIZE = { limit: 3, budgetTokens: 600 };

/** A small scope for a unit that has just been started. Undefined when it cannot be had: the start stands. */
export async function briefingFor(context: Context, unit: Unit): Promise<UnitBriefing | undefined> {
  try {
    const [{ scopeWithMemories }, { tellingPart }] = await Promise.all([
      import('./query/scope'),
      import('./stock-criteria'),
    ]);
    const details = tellingPart(unit.intent.acceptance.map(({ text }) => text));
    const request = { query: unit.intent.title, details, effort: SLIGHT_EFFORT, ...BRIEFING_SIZE };
    const { skipped: _, ...scope } = await scopeWithMemories(context, request, unit);
    const all = [...(await recallCritical(context)), ...(scope.memories ?? [])];
    const memories = [...new Map(all.map((memory) => [memory.id, memory])).values()];
    return memories.length > 0 ? { ...scope, memories } : scope;
  } catch {
    // `context.scope` reports the cause to whoever asks for context.
    return undefined;
  }
}
