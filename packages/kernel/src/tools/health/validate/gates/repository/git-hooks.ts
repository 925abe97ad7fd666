import { join } from 'node:path';
import { step } from '../../../../../base/call/outcome';
import { readIfPresent } from '../../../../../base/system/files/atomic';
import { entryAt, namesIn, realPath } from '../../../../../base/system/files/tree';
import { RUNNER_FOLDER } from '../../../../git-hooks/scripts';
import { type Check, type Problem, skip } from '../../gate';
import type { Scene } from '../../scene';

const fix = step('hooks.install', {}, 'Install it again.');

export const check: Check = async (scene) => {
  const names = namesIn(join(scene.context.repo().commonDir, RUNNER_FOLDER)).sort();
  if (names.length === 0) skip('gov has installed no git hook.');
  if (overridesHooks(scene.context))
    skip("This shell sets core.hooksPath, so the repository's hooks are not seen.");
  return (await Promise.all(names.map((name) => examine(scene, name)))).flat();
};

/** As Gemini CLI's shell does. */
function overridesHooks({ env }: Scene['context']): boolean {
  return Object.entries(env).some(
    ([name, key]) => name.startsWith('GIT_CONFIG_KEY_') && key?.toLowerCase() === 'core.hookspath',
  );
}

async function examine({ context }: Scene, name: string): Promise<Problem[]> {
  const { activationSteps, findPlace } = await import('../../../../git-hooks/install');
  const place = await findPlace(context, { name });
  const { manager, path, gitHook } = place;
  if (!readIfPresent(path)?.includes(`/${RUNNER_FOLDER}/${name}`)) {
    return [{ path, message: `The ${name} hook no longer calls gov.`, fix }];
  }
  const isExecutable = ((entryAt(realPath(gitHook) ?? gitHook)?.mode ?? 0) & 0o100) !== 0;
  if (manager === 'git' && !isExecutable)
    return [{ path, message: 'It is not executable, so git passes over it.', fix }];
  return activationSteps(place).map((activate) => ({
    path,
    message: `git does not run ${manager} for ${name}.`,
    fix: activate,
  }));
}
