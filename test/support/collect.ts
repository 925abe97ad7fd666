import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { startCollector } from '../../packages/kernel/src/verdict/runners/collector';
import { makeFolder } from './folder';
import { projectRoot } from './sandbox';

const modules = join(projectRoot, 'node_modules');

/** A folder with these files, in which this project's own test runners can be started. */
export function makeProject(files) {
  const tools = { PATH: `${join(modules, '.bin')}:${process.env.PATH}`, NODE_PATH: modules };
  return makeFolder({ env: { ...tools, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME } }).write(files);
}

/** Runs a command under the collector. Its output arrives in pieces that cut through lines. */
export async function collectIn(folder, command, report = undefined, leaveOut = undefined) {
  const { path: root, env } = folder;
  const context = { env: makeFolder().env, random: randomBytes };
  const collector = await startCollector(context, { root, command, env, report, leaveOut });
  const options = { cwd: root, env: collector.env, timeout: 110_000 };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', collector.command], options);
  collector.onOutput(stderr, 'stderr');
  for (let at = 0; at < stdout.length; at += 7) collector.onOutput(stdout.subarray(at, at + 7), 'stdout');
  const collected = await collector.finish();
  const results = collected.cases?.map(({ id, status, flaky }) => `${id}: ${flaky ? 'flaky' : status}`);
  return { ...collected, results, status, folder, output: `${stdout}${stderr}` };
}
