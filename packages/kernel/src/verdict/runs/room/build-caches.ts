import { join } from 'node:path';
import type { Environment } from '../../../base/call/context';
import { readIfPresent } from '../../../base/system/files/atomic';
import { ancestors, homeFolder } from '../../../base/system/files/paths';

/**
 * Keeps build tools from answering with what they made or ran elsewhere. A replayed task has no per-test
 * results, and gov only runs a proof when it knows of no pass that still holds.
 */
export function ownBuildCaches(env: Environment, room: string): Environment {
  return {
    ...cargoFolders(env, room),
    GOFLAGS: env.GOFLAGS ?? savedGoFlags(env),
    GRADLE_OPTS: `${env.GRADLE_OPTS ?? ''} -Dorg.gradle.caching=false`.trim(),
    NX_SKIP_NX_CACHE: 'true',
    TURBO_FORCE: 'true',
    // It would contradict TURBO_FORCE.
    TURBO_CACHE: undefined,
  };
}

/** Cargo goes by file times, so in a shared folder it takes another checkout's build for this one's. */
function cargoFolders(env: Environment, room: string): Environment {
  const configIn = (folder: string) =>
    ['config.toml', 'config'].map((name) => readIfPresent(join(folder, name)) ?? '').join('\n');
  const [own = '', ...above] = ancestors(room).map((folder) => configIn(join(folder, '.cargo')));
  const outer = [...above, configIn(env.CARGO_HOME ?? join(homeFolder(env), '.cargo'))].join('\n');
  const isShared = (key: string) =>
    new RegExp(`^[^#\\n]*\\b${key}["']?\\s*=`, 'm').test(outer) ||
    new RegExp(`^[^#\\n]*\\b${key}["']?\\s*=\\s*["'](/|\\.\\.|\\{cargo)`, 'm').test(own);
  const target = join(room, 'target');
  return {
    ...((env.CARGO_TARGET_DIR || env.CARGO_BUILD_TARGET_DIR || isShared('target-dir')) && {
      CARGO_TARGET_DIR: target,
    }),
    ...((env.CARGO_BUILD_BUILD_DIR || isShared('build-dir')) && { CARGO_BUILD_BUILD_DIR: target }),
  };
}

/** What `go env -w` saved, which a flag that gov puts in the variable would hide. */
function savedGoFlags(env: Environment): string | undefined {
  const home = homeFolder(env);
  const settings =
    process.platform === 'darwin'
      ? join(home, 'Library', 'Application Support')
      : (env.XDG_CONFIG_HOME ?? join(home, '.config'));
  return /^GOFLAGS=(.*)$/m.exec(readIfPresent(env.GOENV || join(settings, 'go', 'env')) ?? '')?.[1];
}
