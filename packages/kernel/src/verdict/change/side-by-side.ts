import { availableParallelism } from 'node:os';
import type { Context } from '../../base/call/context';
import { filesMatching } from '../../base/system/git/grep';
import { wasExecuted } from '../runs/result';
import type { SuiteRun } from '../runs/suite';
import type { Change } from './change';
import type { CandidateRun } from './rerun';

/** With these, one run could get its answers from the other's server, and pass. */
const FIXED_PORT =
  /\b(localhost|127\.0\.0\.1|0\.0\.0\.0)['"]?(:|, ?)[1-9]\d{2,4}\b|\b(listen|port)\W{1,4}[1-9]\d{2,4}\b/i;
const LAUNCHER = /\b(docker|podman|start-server-and-test|wait-on)\b/i;
/** Many tests name a port that nothing opens, as in a URL or an option. For git grep. */
const SERVES = [
  '[lL]isten(AndServe|TCP)?\\(',
  'Listener::bind',
  'bind\\(\\(',
  'Server\\(|webServer|http[.-]server',
  '[. ]serve(_forever)?\\(',
  '\\.run\\(.*port',
];
const IN_BACKGROUND = /(?<![&>|])&(?![&>])/;
/** Two runs may leave a database that they share unfit for the next. Its address is seldom in the tests. */
const DATABASE = [
  ...['postgres', 'postgresql', 'mysql', 'mariadb', 'mongodb', 'redis', 'amqp'].map((name) => `${name}://`),
  ...['DATABASE_URL', 'DB_HOST', 'backends.postgresql', 'backends.mysql', 'jdbc:postgresql', 'jdbc:mysql'],
];
const CODE_AND_SETTINGS = [':!*.md', ':!*.rst', ':!*.txt', ':!*.lock', ':!*-lock.*'];

/** Whether two runs of the tests may overlap. */
export async function mayOverlap(
  context: Context,
  { tree }: Change,
  { plan, selector }: Pick<CandidateRun, 'plan' | 'selector'>,
): Promise<boolean> {
  if (availableParallelism() < 2 || plan.proofs.some(({ exclusive }) => exclusive)) return false;
  const scripts = [
    ...[plan.setup ?? [], plan.proofs].flat().map(({ run }) => run),
    ...(await selector.testEdits()).named.shells.map(({ text }) => text),
  ];
  const signs = [IN_BACKGROUND, LAUNCHER, FIXED_PORT];
  if (scripts.some((text) => signs.some((sign) => sign.test(text))) || (await selector.mention(LAUNCHER)))
    return false;
  const patterns = [...DATABASE, ...((await selector.mention(FIXED_PORT)) ? SERVES : [])];
  const search = { patterns, areRegexes: true, pathspecs: CODE_AND_SETTINGS };
  return (await filesMatching(context, tree, search)).length === 0;
}

/** Runs these at once. One that fails may have been disturbed, so it is run again alone. */
export async function sideBySide(runs: (() => Promise<SuiteRun>)[]): Promise<SuiteRun[]> {
  const started = runs.map((run) => run());
  // Nothing is left running when one of them throws.
  await Promise.allSettled(started);
  const suites = await Promise.all(started);
  const ran = (suite: SuiteRun) => suite.proofs.filter(wasExecuted);
  const busy = suites.filter((suite) => suite.failedSetup || ran(suite).length > 0);
  for (const [index, suite] of suites.entries()) {
    const hasFailed = suite.failedSetup || ran(suite).some(({ status }) => status !== 'passed');
    const again = hasFailed && busy.length > 1 ? await runs[index]?.() : undefined;
    if (again) suites[index] = again;
  }
  return suites;
}
