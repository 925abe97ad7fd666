import { canonicalJson } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { grammarOf } from '../../../base/syntax/grammars';
import { sha256 } from '../../../base/system/crypto/hash';
import type { TraceRequest } from '../../runs/tracing/trace';
import type { Change } from '../change';

/** Asks the change's run which changed statements it reaches. Undefined if it has no source that gov can read. */
export function traceRequestFor(context: Context, change: Change): TraceRequest | undefined {
  const { isTest, isHarness } = change.conventions;
  const source = change.files.filter(({ path }) => grammarOf(path) && !isTest(path) && !isHarness(path));
  if (!source.some(({ after }) => after)) return undefined;
  const byTest = change.mutate === true;
  return {
    // Only Python's tracer works differently for it.
    key: sha256(canonicalJson([source, byTest && source.some(({ path }) => path.endsWith('.py'))])),
    byTest,
    async statements() {
      const { changedLogic } = await import('./changed-logic');
      const { traced } = await changedLogic(context, change);
      return Object.fromEntries([...traced].map(([path, own]) => [path, own.map(({ span }) => span)]));
    },
  };
}
