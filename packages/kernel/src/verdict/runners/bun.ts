import { join } from 'node:path';
import { shellQuote } from '@gov/protocol';
import { readIfPresent } from '../../base/system/files/atomic';
import { namesIn } from '../../base/system/files/tree';
import { installationPath } from '../../base/system/installation';
import { isPlainPath, shimFolder, standingIn } from './environment';
import { NODE_TESTS } from './node-preload';
import { readJunit } from './report-files';
import type { Account, Run, Runner } from './runner';
import { mayCallByPath, mentions } from './scripts';

const IS_A_DEPENDENCY = /ependencies"\s*:\s*\{[^}]*"bun"\s*:/;
const CHOOSES_REPORTER = /bun\b.* test\b.*--reporter/i;

export const bun: Runner = {
  name: 'bun test',
  files: {
    tests: [...NODE_TESTS, '*_spec.{js,cjs,mjs,jsx,ts,cts,mts,tsx}'],
    harness: ['bunfig.toml'],
    setup: { config: /^bunfig\.toml$/, options: ['preload'] },
  },
  variables: /^BUN_OPTIONS$/,
  listen(run) {
    const steps = [
      `[ "$1" = test ] && ${standingIn(run, 'bun-test.cjs')}`,
      // The scripts that bun runs need the shim too. The count ends a circle with a version manager's own shim.
      `bun=$(command -v bun) && [ \${#GOV_BUN_DEPTH} -lt 8 ] &&`,
      `  export GOV_BUN_DEPTH=".$GOV_BUN_DEPTH" PATH=${shellQuote(shimFolder(run, 'bun'))}":$PATH" && exec "$bun" "$@"`,
    ];
    return {
      shims: { bun: steps.join('\n') },
      prefixes: askingDirectly(run),
      finish: () => readReports(run),
    };
  },
};

/** A Bun that gets past the shim is asked through its variable, unless that would replace the project's own report. */
function askingDirectly(run: Run): Record<string, string> {
  const preload = installationPath('reporters', 'bun-preload.cjs');
  if (!mayCallByPath(run, 'bun') && !mentions(run, IS_A_DEPENDENCY)) return {};
  const hasOwnReport =
    run.report ||
    mentions(run, CHOOSES_REPORTER) ||
    readIfPresent(join(run.root, 'bunfig.toml'))?.includes('junit');
  if (hasOwnReport || ![preload, run.folder].every(isPlainPath)) return {};
  const report = join(run.folder, 'direct-bun.xml');
  return { BUN_OPTIONS: `--preload=${preload} --reporter=junit --reporter-outfile=${report} ` };
}

/** Each `bun test` leaves a report beside the journals. Direct runs that overlap overwrite theirs, and then none counts. */
function readReports({ root, folder }: Run): Promise<Account[]> {
  const named = (pattern: RegExp) => namesIn(folder).filter((name) => pattern.test(name));
  const direct = named(/^direct-bun.*\.xml$/);
  const isWhole = direct.length === named(/^direct-bun.*\.began$/).length;
  const names = [...named(/^bun-.*\.xml$/), ...(isWhole ? direct : [])];
  return Promise.all(names.map((name) => readJunit(bun.name, root, join(folder, name))));
}
