import { join } from 'node:path';
import { type Config, canonicalJson } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { Obstacle, shellStep } from '../../base/call/outcome';
import { sha256 } from '../../base/system/crypto/hash';
import { repoAround } from '../../base/system/git/repo';
import { isLeftOut } from '../../base/system/git/sparse';
import { memoize } from '../../base/system/memo';
import { CONFIG_PATH } from './config-path';
import { resolveTarget, type Target } from './target';

export { CONFIG_PATH };

/** The rules that a change is held to. They come from the target, so that a change cannot write its own. */
export interface Policy {
  target: Target;
  config: Config;
  hash: string;
}

const configFiles = () => import('./config-files');

export async function readPolicy(context: Context, target: Target): Promise<Policy> {
  const config = await memoize(context, `config-${target.tip}`, () => readTargetConfig(context, target));
  return {
    target,
    config,
    // Hooks and searches never ask for it, and so do not load `crypto`.
    get hash() {
      return policyHash(config);
    },
  };
}

export function policyHash(config: Config): string {
  return sha256(canonicalJson(config));
}

/** The default target's policy. Undefined where there is no repository, no commit or no such target. */
export async function currentPolicy(context: Context): Promise<Policy | undefined> {
  if (!repoAround(context.cwd, context.env)) return undefined;
  try {
    return await readPolicy(context, await resolveTarget(context));
  } catch (error) {
    // Validation judges no change, so it can do without a target that CI's shallow clone lacks.
    const absences = ['no_commit', 'unknown_target', ...(context.readOnly ? ['shallow_clone'] : [])];
    if (error instanceof Obstacle && absences.includes(error.code)) return undefined;
    throw error;
  }
}

/** The config in a commit or tree. Undefined when it has none. */
export async function readConfigAt(context: Context, treeish: string): Promise<Config | undefined> {
  return (await configFiles()).readFromTree(context, treeish);
}

/** The config on disk in this worktree, which is not policy until it is committed on the target. */
export async function readWorkingConfig(context: Context): Promise<Config | undefined> {
  if (await isLeftOut(context, CONFIG_PATH)) return readConfigAt(context, 'HEAD');
  return (await configFiles()).readFromDisk(join(context.repo().root, CONFIG_PATH));
}

async function readTargetConfig(context: Context, { name, tip }: Target): Promise<Config> {
  try {
    return (await readConfigAt(context, tip)) ?? {};
  } catch (error) {
    if (!(error instanceof Obstacle) || error.code !== 'invalid_config') throw error;
    throw new Obstacle(
      'invalid_config',
      `${error.message} Policy is read from ${name}: mend the file there and commit it with git.`,
      shellStep(`git log -1 --patch ${tip} -- :/${CONFIG_PATH}`, 'See the change that broke it.'),
    );
  }
}
