import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { Script } from 'node:vm';
import type { CodeCache, CompiledBundle } from './code-cache';
import { isCostlyBuiltin, lazyBuiltin } from './lazy-builtin';

type Factory = (exports: object, require: unknown, module: object, filename: string, folder: string) => void;

/** Runs the CommonJS bundles of one flat folder as Node would, but through a code cache. */
export class Loader {
  readonly bundles = new Map<string, CompiledBundle>();
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly packed: Record<string, Factory> = {};
  private readonly folder: string;
  private readonly cache: CodeCache;

  constructor(folder: string, cache: CodeCache) {
    this.folder = folder;
    this.cache = cache;
  }

  /** The `require` that bundles see. */
  readonly require = Object.assign(
    (specifier: string): unknown => {
      if (specifier.startsWith('./')) return this.load(specifier.slice(2));
      return isCostlyBuiltin(specifier) ? lazyBuiltin(specifier) : require(specifier);
    },
    {
      resolve: require.resolve,
      /** Takes many bundles from one script, which is quicker than a script for each. None runs until it is required. */
      provide: (factories: Record<string, Factory>) => Object.assign(this.packed, factories),
    },
  );

  private load(name: string): unknown {
    const loaded = this.modules.get(name);
    if (loaded) return loaded.exports;

    const filename = this.folder + sep + name;
    const factory = this.packed[name] ?? this.compile(name, filename);
    const module = { exports: {} };
    this.modules.set(name, module);
    try {
      factory(module.exports, this.require, module, filename, this.folder);
    } catch (error) {
      this.modules.delete(name);
      this.bundles.delete(name);
      throw error;
    }
    return module.exports;
  }

  private compile(name: string, filename: string): Factory {
    const cached = this.cache.read(name);
    const source = cached?.source ?? wrap(readFileSync(filename, 'utf8'));
    const script = new Script(source, { filename, cachedData: cached?.code });
    this.bundles.set(name, { source, script, wasCached: script.cachedDataRejected === false });
    return script.runInThisContext();
  }
}

function wrap(code: string): string {
  return `(function(exports,require,module,__filename,__dirname){${code}\n})`;
}
