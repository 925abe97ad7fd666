import { existsSync } from 'node:fs';
import { compiledName, fitsShippedModules } from '@gov/kernel/sqlite-files';
import { cacheFile } from './launch/cache-folder';
import { CodeCache } from './launch/code-cache';
import { Loader } from './launch/loader';

/** A hash of all the bundles, filled in by the build. */
declare const BUILD_HASH: string;

function launch(): void {
  const cache = new CodeCache(cacheFile(BUILD_HASH));
  const loader = new Loader(__dirname, cache);

  // Saved last, because V8 compiles a function only when it is first called.
  process.on('exit', (exitCode) => cache.refresh(loader.bundles, exitCode));
  // Once nothing is left to do, an explicit exit spares Node taking its heap apart.
  process.on('beforeExit', () => process.exit());
  const [, , word] = process.argv;
  loader.require(word === 'hook' || word === 'rpc' ? `./${word}.cjs` : './command.cjs');
  loader.require('./main.cjs');
}

if (fitsShippedModules() || existsSync(`${__dirname}/sqlite/${compiledName()}`)) launch();
else require(`${__dirname}/hand-over.cjs`).handOver(launch);
