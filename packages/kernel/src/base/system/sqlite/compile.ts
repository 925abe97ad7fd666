// The build makes this a program, dist/compile-sqlite.cjs. It compiles the module for the Node that runs it.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { errorMessage } from '../errors';
import { writeAtomically } from '../files/atomic';
import { canWriteIn } from '../machine';
import { headersOf } from './module-files';
import { compiledPaths, moduleFolder } from './module-places';

const TIMEOUT_MS = 30 * 60_000;
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const LINES_SHOWN = 25;

/** Compiles in a folder of its own, so that two at once, or one that is interrupted, harm nothing. */
function compile(): void {
  const paths = [...compiledPaths()];
  const target = paths.find((path) => canWriteIn(dirname(path)));
  if (!target) throw new Error(`It needs write access to ${paths.map(dirname).join(' or ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'gov-sqlite-'));
  try {
    cpSync(join(moduleFolder(), 'source'), folder, { recursive: true });
    runNodeGyp(folder);
    const module = readFileSync(join(folder, 'build', 'Release', 'better_sqlite3.node'));
    writeAtomically(target, module, { durable: true });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** npm brings node-gyp, and puts it on the PATH of a script. */
function runNodeGyp(folder: string): void {
  const headers = headersOf(process.execPath);
  // Set in the script, since the user's npm configuration may name the headers of another Node.
  const script = 'npm_config_nodedir="$GOV_NODE_PREFIX" node-gyp rebuild --release --jobs max';
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts: { compile: script } }));
  const env = {
    ...process.env,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    GOV_NODE_PREFIX: headers ? dirname(dirname(headers)) : '',
  };
  const { error, status, stderr } = spawnSync('npm', ['run', '--silent', '--no-update-notifier', 'compile'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (error) throw error;
  if (status !== 0) throw new Error(stderr.trim().split('\n').slice(-LINES_SHOWN).join('\n'));
}

// Ctrl-C ends npm, and this program then stays to remove its folder.
process.on('SIGINT', () => {});
console.error(`gov: Compiling SQLite for Node ${process.version}. This takes a minute or two, once.`);
try {
  compile();
} catch (error) {
  console.error(errorMessage(error));
  console.error('gov: SQLite was not compiled. That takes npm, Python, make and a C++ compiler.');
  process.exitCode = 4;
}
