import type { Context } from '../../base/call/context';
import { Obstacle } from '../../base/call/outcome';
import { sha256 } from '../../base/system/crypto/hash';
import { readText } from '../../base/system/formats/text';
import { repoAround } from '../../base/system/git/repo';
import { installationPath } from '../../base/system/installation';
import { memoize } from '../../base/system/memo';
import { resolveTarget } from '../../work/policy/target';
import { combineRules } from './combine';
import {
  type Rule,
  type RuleProblem,
  type RuleSet,
  SHIPPED_FINGERPRINT_FILE,
  SHIPPED_RULES_FILE,
} from './rule';

export type { Rule, RuleProblem };

export interface EffectiveRules {
  /** Changes when the rules do, and not with other commits. */
  fingerprint: string;
  load(): Promise<Rule[]>;
  /** What is wrong with the project's documents: unknown or repeated ids, broken front matter, skipped files. */
  problems(): Promise<RuleProblem[]>;
}

/** The shipped rules and the project's, with overrides applied. The project's come from the target's tip. */
export async function effectiveRules(context: Context): Promise<EffectiveRules> {
  const project = await projectRules(context);
  const combine = () => combineRules([...shippedRules(), ...project.rules]);
  return {
    fingerprint: readShipped(SHIPPED_FINGERPRINT_FILE) + project.hash,
    load: async () => combine().rules,
    problems: async () => [...project.problems, ...combine().problems],
  };
}

export function shippedRules(): Rule[] {
  return JSON.parse(readShipped(SHIPPED_RULES_FILE));
}

function readShipped(name: string): string {
  return readText(installationPath('dist', name));
}

async function projectRules(context: Context): Promise<RuleSet & { hash: string }> {
  const tip = await targetTip(context);
  if (tip === undefined) return { rules: [], problems: [], hash: '' };
  return memoize(context, `rules-${tip}`, async () => {
    const { readProjectRules } = await import('./project-rules');
    const set = await readProjectRules(context, tip);
    return { ...set, hash: set.rules.length > 0 ? sha256(JSON.stringify(set.rules)) : '' };
  });
}

async function targetTip(context: Context): Promise<string | undefined> {
  if (!repoAround(context.cwd, context.env)) return undefined;
  try {
    return (await resolveTarget(context)).tip;
  } catch (error) {
    if (error instanceof Obstacle && ['no_commit', 'unknown_target'].includes(error.code)) return undefined;
    throw error;
  }
}
