import type { DoctorCheck } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { Obstacle } from '../../../base/call/outcome';
import { git, tryGit } from '../../../base/system/git/run';
import { nodeProgram, nodeVersion } from '../../../base/system/machine';
import { connect } from '../../../base/system/sqlite/connection';
import { HANDED_OVER } from '../../../base/system/sqlite/module-files';

const LEAST = { Node: '20.3', git: '2.38' };
const GIT_TIMEOUT_MS = 10_000;

export function checkNode(): DoctorCheck {
  const check = checkVersion('Node', nodeVersion());
  if (process.argv0 !== HANDED_OVER) return check;
  const reason = `gov runs under ${nodeProgram()}, since your Node has no SQLite module. Proofs still get yours.`;
  return { ...check, message: `${check.message} ${reason}` };
}

export async function checkGit(context: Context): Promise<DoctorCheck> {
  try {
    const answer = await git(context, '/', ['--version'], { timeoutMs: GIT_TIMEOUT_MS });
    return checkVersion('git', /\d+(\.\d+)+/.exec(answer)?.[0] ?? '0');
  } catch (error) {
    return failed('git', error, 'Install git, and put it on PATH.');
  }
}

export function checkSqlite(): DoctorCheck {
  try {
    const connection = connect(':memory:');
    const version = connection.prepare('select sqlite_version()').pluck().get();
    connection.close();
    return { name: 'sqlite', status: 'pass', message: `The native module loads, with SQLite ${version}.` };
  } catch (error) {
    return failed('sqlite', error, 'Install gov again.');
  }
}

export async function checkIdentity(context: Context): Promise<DoctorCheck> {
  const name = 'git_identity';
  const { status } = await tryGit(context, context.repo().root, ['var', 'GIT_COMMITTER_IDENT'], {
    timeoutMs: GIT_TIMEOUT_MS,
  });
  if (status === 0) return { name, status: 'pass', message: 'git knows who is committing.' };
  const message = 'git does not know who is committing, so publish would be refused.';
  return { name, status: 'warn', message, fix: 'Set user.name and user.email with "git config".' };
}

function checkVersion(program: keyof typeof LEAST, version: string): DoctorCheck {
  const name = program.toLowerCase();
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const [leastMajor = 0, leastMinor = 0] = LEAST[program].split('.').map(Number);
  if (major > leastMajor || (major === leastMajor && minor >= leastMinor))
    return { name, status: 'pass', message: `${program} ${version}.` };
  return {
    name,
    status: 'fail',
    message: `${program} ${version} is too old.`,
    fix: `Install ${program} ${LEAST[program]} or later.`,
  };
}

function failed(name: string, error: unknown, usualFix: string): DoctorCheck {
  if (!(error instanceof Obstacle) || error.code === 'cancelled') throw error;
  const [next] = error.code === 'native_module_mismatch' ? error.next : [];
  return { name, status: 'fail', message: error.message, fix: next?.op === null ? next.cli : usualFix };
}
