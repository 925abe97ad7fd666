import type { Config } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { Obstacle } from '../../../base/call/outcome';
import { resolveCommit } from '../../../base/system/git/refs';
import { gitFields } from '../../../base/system/git/run';
import { once } from '../../../base/system/memo';
import { type Policy, readPolicy } from '../../../work/policy/policy';
import { CI_VARIABLES, resolveTarget, type Target } from '../../../work/policy/target';
import type { WorkspaceRecord } from '../../../work/units/locate-workspace';
import type { Unit } from '../../../work/units/unit';

export interface Publishing {
  unit: Unit;
  workspace: WorkspaceRecord;
  base: string;
  tree: string;
}

/** What a gate is given. */
export interface Scene {
  context: Context;
  root: string;
  /** Undefined where there is no commit yet, or the target's config is broken. */
  policy: Policy | undefined;
  /** The policy's, or an empty one. */
  config: Config;
  publishing?: Publishing;
  /** Tracked, or untracked and not ignored; from the root. A tracked one may have been deleted. */
  files(): Promise<string[]>;
}

export function makeScene(caller: Context, policy: Policy | undefined, publishing?: Publishing): Scene {
  const context = readOnly(caller);
  const { root } = context.repo();
  const listFiles = async () => {
    const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
    return [...new Set(await gitFields(context, root, args))].sort();
  };
  return {
    context,
    root,
    policy,
    config: policy?.config ?? {},
    publishing,
    files: once(listFiles),
  };
}

/** CI's variables name the target, so they could point at a branch whose config waives a gate. */
function readOnly(context: Context): Context {
  const env = Object.entries(context.env).filter(([name]) => !CI_VARIABLES.includes(name));
  return { ...context, env: Object.fromEntries(env), readOnly: true };
}

/** The main line, or HEAD in a clone that has none, as CI makes them. */
export async function findTarget(context: Context): Promise<Target | undefined> {
  try {
    return await resolveTarget(readOnly(context));
  } catch (error) {
    const isAbsent =
      error instanceof Obstacle && ['no_commit', 'unknown_target', 'shallow_clone'].includes(error.code);
    if (!isAbsent) throw error;
    const tip = await resolveCommit(context, 'HEAD');
    return tip === undefined ? undefined : { name: 'HEAD', tip };
  }
}

/** A broken config waives nothing, and is for `config_schema` to report. */
export async function findPolicy(context: Context): Promise<Policy | undefined> {
  const target = await findTarget(context);
  try {
    return target && (await readPolicy(readOnly(context), target));
  } catch (error) {
    if (error instanceof Obstacle && error.code === 'invalid_config') return undefined;
    throw error;
  }
}
