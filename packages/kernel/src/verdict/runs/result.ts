import type { ProofConfig, ProofResult } from '@gov/protocol';
import { entryAt } from '../../base/system/files/tree';
import type { TestCase } from '../test-reports/cases';
import type { CommandRun } from './command';
import type { Pass } from './result-cache';
import { nameTests } from './test-names';

/** A proof's result, with what only the verdict needs. */
export type ProofRun = ProofResult & CommandRun & Pick<Partial<Pass>, 'leftFiles' | 'wroteFiles'>;

export const isPartial = ({ leftOut }: ProofRun) => leftOut !== undefined;

/** Whether the proof was executed for this request, and neither skipped nor recalled. */
export const wasExecuted = ({ cached, status }: ProofRun) => !cached && status !== 'skipped';

export const totalMs = (runs: { ms: number }[]) => runs.reduce((sum, { ms }) => sum + ms, 0);

/** Whether a run that names no tests may have read what a partial run left, as a coverage threshold does. */
export function mayRestOnPart(run: ProofRun, earlier: ProofRun[]): boolean {
  return !run.cases && earlier.some((each) => isPartial(each) && each.leftFiles);
}

export function describeProof({ name, run, required = true }: ProofConfig) {
  return { name, run, required };
}

export function withoutRunning(proof: ProofConfig, pass?: Pass): ProofRun {
  if (!pass) return { ...describeProof(proof), status: 'skipped', ms: 0, cached: false, exitCode: null };
  const log = pass.log !== undefined && entryAt(pass.log) ? pass.log : undefined;
  const { failure, base, ...kept } = pass;
  const status = failure ? 'failed' : 'passed';
  return { ...describeProof(proof), ...kept, status, cached: true, exitCode: 0, ...failure, log };
}

export function toResult({
  output,
  lacksTool,
  incomplete,
  leftFiles,
  wroteFiles,
  leftOut,
  cases,
  patched,
  trace,
  objection,
  outside,
  unchecked,
  ...result
}: ProofRun): ProofResult {
  if (!cases) return result;
  const count = (status: TestCase['status']) => cases.filter((test) => test.status === status).length;
  const flaky = nameTests(cases.filter((test) => test.flaky))?.map(({ id }) => id);
  return {
    ...result,
    tests: { passed: count('passed'), failed: count('failed'), skipped: count('skipped') },
    flaky,
  };
}
