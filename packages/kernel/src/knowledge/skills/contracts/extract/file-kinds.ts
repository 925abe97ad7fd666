import { knownTerm } from './known-terms';
import { globOf, narrowed } from './own-paths';

const SCRIPT = 'js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,astro';
const WITH_TAGS = ['jsx', 'tsx', 'vue', 'svelte', 'astro'];
/** Languages whose files gov does not search. */
const UNSEARCHED = /^(cmake|makefile|dockerfile|hcl|terraform|nix|lua|solidity|zig|haskell|r|powershell)$/;
const MARKUP = /^(sql|css|scss|less|html?)$/;

const TYPESCRIPT = /^(typescript|tsx?)$/;
const LANGUAGE_NAME =
  /\b(?:JavaScript|TypeScript|Python|Rust|Golang|Java|Kotlin|Swift|Dart|Ruby|PHP)\b|\bC#|^Go$/g;

/** File extensions, by the names that prose and code fences give a language. */
const LANGUAGES: [name: RegExp, extensions: string][] = [
  [TYPESCRIPT, 'ts,tsx,mts,cts,vue,svelte,astro'],
  [/^(javascript|jsx?|vue|svelte|react|angular|nextjs|nodejs)$/, SCRIPT],
  [/^(python|py|django|fastapi)$/, 'py'],
  [/^(go|golang)$/, 'go'],
  [/^(rust|rs)$/, 'rs'],
  [/^java$/, 'java'],
  [/^(kotlin|kt)$/, 'kt,kts'],
  [/^(swift|swiftui)$/, 'swift'],
  [/^(dart|flutter)$/, 'dart'],
  [/^(ruby|rb|rails)$/, 'rb'],
  [/^(php|laravel|wordpress)$/, 'php'],
  [/^perl$/, 'pl,pm'],
  [/^(csharp|cs|c#|dotnet)$/, 'cs'],
  [/^(c|cpp|c\+\+)$/, 'c,h,cc,cpp,hpp'],
  [/^(elixir|ex)$/, 'ex,exs'],
  [/^scala$/, 'scala'],
  [/^sql$/, 'sql'],
  [/^(css|scss|less|stylesheets)$/, 'css,scss,less'],
  [/^html$/, 'html,htm'],
];

const TESTS = [
  '**/{test,tests,__tests__,e2e,spec,cypress,*Tests}/**/*',
  '**/*{.,_}{test,spec,cy}',
  '**/{test_*,conftest,tests}',
];
/** Neither tests nor production code. */
const ASIDES = ['{scripts,examples,benches}/**/*', '**/*.stories'];

const CODE_EXTENSIONS = [...extensionsOf(undefined), 'sh', 'bash', 'zsh'];

export const ALL_CODE = globOf('**/*', CODE_EXTENSIONS);

/** What a skill shows of the files that it is about. */
export interface Subject {
  /** Words that may name a language: those of its code blocks, its name and its paths. */
  languages: string[];
  paths: string[];
  /** Its name, or a heading over the sentence, is about testing. */
  isAboutTests: boolean;
}

/** With no languages named, those of all. */
function extensionsOf(languages: string[] | undefined): string[] {
  const known = LANGUAGES.filter(([name]) => languages?.some((language) => name.test(language)) ?? true);
  return [...new Set(known.flatMap(([, extensions]) => extensions.split(',')))];
}

/** The files that a term concerns. Empty when its sentence has a scope that is no kind of file. */
export function filesFor(text: string, scope: string | undefined, subject: Subject): string[] {
  const { paths, isAboutTests } = subject;
  const usual = extensionsFor(text, subject.languages);
  const filesWith = (extensions: string[]) =>
    paths.length > 0 ? narrowed(paths, extensions) : globOf('**/*', extensions);
  const files = filesWith(usual);
  const filesAt = (places: string[]) =>
    files.length > 0 ? places.flatMap((place) => globOf(place, usual)) : [];
  if (scope === undefined || /^(code|codebase|source|committed|project)$/i.test(scope))
    return isAboutTests && paths.length === 0 ? filesAt(TESTS) : files;
  if (/^(production|prod|application|non-test|outside (of )?tests?)$/i.test(scope))
    return [...files, ...filesAt([...TESTS, ...ASIDES]).map((glob) => `!${glob}`)];
  if (/^tests?$/i.test(scope)) return filesAt(TESTS);
  const extension = /^\*?\.([a-z]{1,6})$/.exec(scope)?.[1];
  return filesWith(extension ? [extension] : extensionsOf(scope.toLowerCase().split(/\/| or | and /)));
}

function extensionsFor(text: string, languages: string[]): string[] {
  // What is wrong in TypeScript is as wrong in JavaScript, unless it is about types.
  const shown = extensionsOf(languages.map((name) => (TYPESCRIPT.test(name) ? 'js' : name)));
  const own = knownTerm(text)?.languages ?? [];
  const unsaid = languages.some((name) => UNSEARCHED.test(name)) ? [] : CODE_EXTENSIONS;
  if (own.length === 0) return shown.length > 0 ? shown : unsaid;
  const isShown = (language: string) =>
    extensionsOf([language]).some((extension) => shown.includes(extension));
  const meant = own.find(isShown);
  // These are words of many languages: a skill about C# does not mean JavaScript's `var`.
  if (!meant && /^(var|any|enum)$/.test(text) && shown.some((extension) => !MARKUP.test(extension)))
    return [];
  return text.startsWith('<') ? WITH_TAGS : extensionsOf([meant ?? `${own[0]}`]);
}

export function languagesIn(prose: string): string[] {
  return (prose.match(LANGUAGE_NAME) ?? []).map((name) => name.toLowerCase());
}

/** A heading such as "JavaScript/TypeScript" says what its section is about. A sentence may only mention one. */
export function languagesOfHeading(heading: string): string[] {
  return heading.split(' ').length <= 4 ? languagesIn(heading) : [];
}

export function namesLanguage(words: string[]): boolean {
  return extensionsOf(words).length > 0;
}
