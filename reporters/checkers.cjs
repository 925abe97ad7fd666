// The run of the changed tests that goes first passes over linters and type checkers. The whole run has them all.
const { execFileSync } = require('node:child_process');
const { existsSync, fstatSync } = require('node:fs');
const { runFile } = require('./journal.cjs');

const CHECKER =
  /\/node_modules\/(eslint|stylelint|jshint|standard|xo|tsd|prettier|@biomejs\/biome|typescript)\/(bin|dist\/cli|cli)/;
const WRITES = /^(--(fix|write|apply|output|stdin)|-[wo]$)/;

/** Whether the command makes nothing that a later step could need. */
function onlyChecks(tool, script, args) {
  if (args.some((arg) => WRITES.test(arg))) return false;
  if (tool === 'prettier') return args.some((arg) => /^(--check|--list-different|-[cl])$/.test(arg));
  if (tool !== 'typescript') return true;
  const options = { env: {}, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'], timeout: 30_000 };
  const config = execFileSync(process.execPath, [script, ...args, '--showConfig'], options);
  return JSON.parse(config).compilerOptions.noEmit === true;
}

/** gov gives a command a socket to print to, where a shell gives a file or a pipe. A test file may start it too. */
function isReadByOthers() {
  return !fstatSync(1).isSocket() || Boolean(process.env.NODE_TEST_CONTEXT);
}

function passOverChecker(script) {
  const tool = CHECKER.exec(script)?.[1];
  if (!tool || !existsSync(runFile('tests-only')) || isReadByOthers()) return;
  if (!onlyChecks(tool, script, process.argv.slice(2))) return;
  require('./selection.cjs').notePartial();
  process.exit(0);
}

module.exports = { passOverChecker };
