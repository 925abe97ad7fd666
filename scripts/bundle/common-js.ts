import { transform } from 'esbuild';

const EXPORT_LIST = /^export \{([^}]*)\};$/m;
const BUNDLE_IMPORT = /\bimport\(("\.\/[^"]+\.cjs")\)/g;
const FUNCTION_DECLARATION = /^(?:async )?function\*? ([\w$]+)/gm;

/**
 * Turns one ES module that esbuild wrote into CommonJS. Exports and `import()` are rewritten here, since
 * esbuild's own conversion gives every file a set of helpers that take longer to run than most files do.
 */
export async function toCommonJs(
  module: string,
  { shortenNames }: { shortenNames: boolean },
): Promise<string> {
  const source = module
    .replace(BUNDLE_IMPORT, 'Promise.resolve().then(() => require($1))')
    .replace(EXPORT_LIST, (_, list: string) => exportsObject(module, list));
  const { code } = await transform(source, {
    format: 'cjs',
    target: 'node20',
    supported: { 'dynamic-import': false },
    // Modules are strict, and stay so as CommonJS.
    banner: '"use strict";',
    legalComments: 'none',
    logOverride: { 'commonjs-variable-in-esm': 'silent' },
    minifyWhitespace: true,
    minifySyntax: true,
    minifyIdentifiers: shortenNames,
  });
  return code;
}

/** A variable that may be assigned again is exported through a getter, which is slow in a loop. */
function exportsObject(module: string, list: string): string {
  const functions = new Set(Array.from(module.matchAll(FUNCTION_DECLARATION), ([, name]) => name));
  const fields = list.split(',').map((item) => {
    const [local = '', exported = local] = item.trim().split(' as ');
    return functions.has(local) || isSetOnce(module, local)
      ? `${exported}: ${local}`
      : `get ${exported}() { return ${local}; }`;
  });
  return `module.exports = { ${fields.join(', ')} };`;
}

/** esbuild turns each `const` of a module's top level into a `var`, so only the text can tell. */
function isSetOnce(module: string, name: string): boolean {
  const word = name.replaceAll('$', '\\$');
  const writes = module.match(
    new RegExp(`(?<![.\\w$])${word}(?: [-+*/%&|^?<>]*= |\\+\\+|--)|(?:\\+\\+|--)${word}\\b`, 'g'),
  );
  return writes?.length === 1 && module.includes(`\nvar ${name} = `);
}
