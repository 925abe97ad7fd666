import type { Coverage, Finding } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { inStage } from '../../base/call/progress';
import { someOf } from '../../base/call/wording';
import { isRequiredTest } from '../../work/policy/proof-kind';
import { type Change, pathsToProve } from '../change/change';
import { traceRequestFor } from '../change/logic/trace-request';
import type { CandidateRun } from '../change/rerun';
import { openSelector } from '../change/selection/selector';
import type { CommandRun } from '../runs/command';
import type { RunPlan } from '../runs/plan';
import type { ProofRun } from '../runs/result';
import { runSuite, type SuiteRun } from '../runs/suite';
import { runInOrder } from './fail-early';
import { proofsReached } from './reach';

/** What one step of the verdict found. */
export interface Evidence {
  findings: Finding[];
  proofs: ProofRun[];
  coverage: Coverage;
  /** Why no verdict can be given. It may hold output and paths of this machine. */
  unavailable?: string;
  notNarrowed?: string[];
  /** The run that the proofs come from, if they ran. */
  run?: CandidateRun;
}

/** Runs a plan on the change. What fails is tried on the base, to learn whether the change broke it. */
export async function runCandidate(context: Context, change: Change, plan: RunPlan): Promise<Evidence> {
  if (!plan.proofs.some((proof) => proof.required !== false)) {
    const message =
      plan.proofs.length > 0
        ? 'Every proof is optional, so nothing shows that this change works. Make one required in .gov/config.yaml.'
        : 'No proof is configured and no test command was detected. Name one under `proofs` in .gov/config.yaml.';
    return finding({ code: 'no_proofs', message });
  }
  const { names: only, unclaimed } = proofsReached(plan.proofs, pathsToProve(change));
  const tests = plan.proofs.filter((proof) => isRequiredTest(proof) && only.includes(proof.name));
  const commands = tests.map(({ run }) => run);
  const selector = openSelector(context, change, commands);
  const { run, findings, unrunnable } = await runInOrder(
    context,
    change,
    { ...change, plan, only, trace: traceRequestFor(context, change) },
    selector,
  );
  const { failedSetup, proofs } = run.suite;
  if (failedSetup) return explainSetup(context, change, plan, failedSetup, proofs);
  return {
    findings,
    proofs,
    coverage: coverageOf(run.suite, only, unclaimed),
    unavailable:
      unrunnable && couldNotRun(`The proof "${unrunnable.name}" needs a tool that is missing`, unrunnable),
    run,
  };
}

/** Evidence that consists of one finding, for which nothing was run. */
export function finding(found: Finding): Evidence {
  const unchecked = [{ check: 'proofs', reason: 'Nothing was run.' }];
  return { findings: [found], proofs: [], coverage: { checked: [], unchecked } };
}

async function explainSetup(
  context: Context,
  { base, baseTree }: Change,
  plan: RunPlan,
  failedSetup: CommandRun,
  proofs: ProofRun[],
): Promise<Evidence> {
  const setup = { name: 'setup', run: plan.setup?.run ?? '', required: true, cached: false, ...failedSetup };
  const ending = setup.status === 'timeout' ? 'ran past its time limit' : 'failed';
  const stage = inStage(context, 'Trying the same on the base');
  const onBase = await runSuite(stage, { tree: baseTree, base, plan: { ...plan, proofs: [] } });
  const message = `Setup ${ending} on this change, and works on the base.`;
  return {
    ...finding({
      code: setup.status === 'timeout' ? 'proof_timeout' : 'proof_failed',
      message,
      proof: 'setup',
    }),
    proofs: [setup, ...proofs],
    unavailable: onBase.failedSetup && couldNotRun(`Setup (${setup.run}) ${ending}`, failedSetup),
  };
}

function couldNotRun(cause: string, { excerpt, log }: CommandRun): string {
  return [`${cause}, on the base too, so there is no verdict.`, excerpt, `Log: ${log}`]
    .filter(Boolean)
    .join('\n');
}

function endedEarly({ length }: string[]): string {
  if (length === 0)
    return 'A test failed, so the linters that this proof calls were not run. `--fresh` runs them.';
  const others = length === 1 ? '1 other test file was' : `${length} other test files were`;
  return `A test that went first failed, so at least ${others} not run. \`--fresh\` runs them all.`;
}

function coverageOf(
  { proofs, missingSubmodules }: SuiteRun,
  reached: string[],
  unclaimed: string[],
): Coverage {
  const submodules = missingSubmodules.map((path) => ({
    check: `submodule ${path}`,
    reason:
      'Its commit is not on this machine, so it was left empty. Run `git submodule update --init --recursive`.',
  }));
  const notRun = proofs.flatMap(({ name, status, required, lacksTool, leftOut }) => {
    const check = `proof ${name}`;
    if (leftOut) return [{ check, reason: endedEarly(leftOut) }];
    if (status === 'skipped' && reached.includes(name))
      return [{ check, reason: 'A test failed first, so it was not run.' }];
    if (status === 'skipped') return [{ check, reason: 'The change touches none of its `paths`.' }];
    return !required && lacksTool ? [{ check, reason: 'It needs a tool that is missing.' }] : [];
  });
  const onTrust = new Map(
    proofs.flatMap(({ unchecked = [] }) => unchecked).map((note) => [note.check, note]),
  );
  const reason = `No proof's \`paths\` hold ${someOf(unclaimed)}. All were run, but none may test that.`;
  const outside = unclaimed.length > 0 ? [{ check: 'paths', reason }] : [];
  return { checked: ['proofs'], unchecked: [...submodules, ...notRun, ...outside, ...onTrust.values()] };
}
