import { join } from 'node:path';
import { writeAtomically } from '../../../base/system/files/atomic';
import { writePythonModule } from '../../runners/python-hook';
import type { Places, Trace, TraceRequest } from './trace';

/** Sets a run up to be traced. Call what it returns once the command has ended. */
export async function startTrace(
  request: TraceRequest | undefined,
  { root, folder }: Places,
): Promise<() => Promise<Trace | undefined>> {
  if (!request) return async () => undefined;
  const enough = request.byTest ? undefined : request.earlier?.find(({ isAllReached }) => isAllReached);
  if (enough) return async () => ({ ...enough, isBorrowed: true });
  const statements = await request.statements();
  const paths = Object.keys(statements);
  const inPython = paths.filter((path) => path.endsWith('.py'));
  if (inPython.length < paths.length) {
    const files = Object.fromEntries(paths.map((path) => [path, true]));
    writeAtomically(join(folder, 'trace.json'), JSON.stringify({ room: root, files }));
  }
  if (inPython.length > 0) {
    const linesOf = (path: string) => statements[path]?.map(({ line, endLine }) => `${line}-${endLine}`);
    const records = inPython.flatMap((path) => [path, linesOf(path)?.join(' ')]);
    // Importing json would slow the start of every interpreter.
    writeAtomically(join(folder, 'trace.txt'), [request.byTest ? 'by test' : '', ...records].join('\0'));
    writePythonModule('gov_trace', folder);
  }
  return async () => {
    const { readTraceLog } = await import('./read-log');
    return { key: request.key, ...readTraceLog(statements, { root, folder }) };
  };
}
