import { join } from 'node:path';
import { VERSION } from '@gov/protocol';
import { makeRepo } from '#test/folder';
import { COMPILED_MODULE, copyOfGov } from '#test/gov-copy';
import { writeScript } from '#test/project';
import { quickRepo } from '#test/review';
import { govBin, projectRoot } from '#test/sandbox';
import { DESCRIPTION } from '#test/skill-checks';
import { makeSkillFolder, skillFiles } from '#test/skills';
import { createUnit, editStore } from '#test/store';
import { tryLock } from '../../packages/kernel/src/base/system/files/lock';
import { nativeModule } from '../../packages/kernel/src/base/system/sqlite/native-module';
import { change } from './scenes';

const start = ['workunit.start', { title: 'Round totals', acceptance: ['0.1 + 0.2 gives 0.3'] }];

/** Gives the folder's shell this program. */
function install(folder, name, script) {
  const tools = folder.at('../tools');
  writeScript(tools, name, script);
  folder.env.PATH = `${tools.path}:${folder.env.PATH}`;
}

export const cases = {
  cancelled: () => ({ folder: makeRepo(), call: [...start, { signal: AbortSignal.abort() }] }),
  git_unavailable() {
    const folder = makeRepo();
    const { PATH } = folder.env;
    folder.env.PATH = folder.path;
    return { folder, call: start, before: () => Object.assign(folder.env, { PATH }) };
  },
  machine_unfit() {
    const folder = quickRepo({ proofs: [{ name: 'lint', run: 'rare-tool' }] });
    return { folder, call: ['doctor.run'], before: () => install(folder, 'rare-tool', 'true') };
  },
  not_writable() {
    const folder = quickRepo().write({ ...change, out: 'In the way' });
    const before = () => folder.write({ out: null });
    return { folder, call: ['change.check', { summary: 'out/summary.md' }], before };
  },
  lock_unavailable() {
    const folder = makeRepo();
    const lock = tryLock(join(folder.path, '.git/gov/locks/worktrees'));
    const tomorrow = Date.now() + 24 * 3600 * 1000;
    const onProgress = () => jest.spyOn(Date, 'now').mockReturnValueOnce(tomorrow);
    return { folder, call: [...start, { onProgress }], before: () => lock.release() };
  },
  async store_too_new() {
    const folder = makeRepo();
    await createUnit(folder);
    folder.kernel.close();
    editStore(folder, 'pragma user_version = 999');
    install(folder, 'gov', `exec "${process.execPath}" "${govBin}" "$@"`);
    return { folder, call: ['workunit.list'], shows: VERSION, instead: true };
  },
  native_module_mismatch() {
    const folder = makeRepo();
    const copy = copyOfGov().withoutSqlite().withQuickCompile();
    copy.write({ [COMPILED_MODULE]: 'built on another machine' });
    // Where only a shipped module is at hand, the quick compile has none of its own kind to give.
    const after = () => nativeModule().isShipped && copy.restore('dist/sqlite');
    return { folder, attempt: () => copy.call(folder, 'workunit.list'), after };
  },
  skill_check_unfinished() {
    // So many that they are checked on threads.
    const skills = Array.from({ length: 251 }, (_, index) => [`skill-${index}`, DESCRIPTION]);
    const folder = makeSkillFolder(skillFiles(Object.fromEntries(skills)));
    const copy = copyOfGov();
    folder.env.NODE_PATH = join(projectRoot, 'node_modules');
    copy.write({ 'dist/worker.cjs': 'module.exports = () => process.exit(1);' });
    const before = () => copy.restore('dist/worker.cjs');
    return { folder, attempt: () => copy.call(folder, 'skill.validate'), before };
  },
};
