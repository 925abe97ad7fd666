import type { Config } from '@gov/protocol';
import type { Context } from '../../../base/call/context';
import { matcher } from '../../../base/system/files/globs';
import { shorten } from '../../../base/system/formats/shorten';
import { detectOnDisk } from '../../../work/policy/detect/detect';
import type { Project } from '../../../work/policy/detect/ecosystem';
import { packageManagerOf } from '../../../work/policy/detect/package-managers';
import { projectOnDisk } from '../../../work/policy/detect/project';
import { CONFIG_PATH } from '../../../work/policy/policy';
import { fragmentKey, MANIFESTS } from './fragment';

const MAX_COMMANDS = 12;
const MAX_BODY_LENGTH = 120;
const TOX_ENVIRONMENT = /^\[(?:testenv:|tool\.tox\.env\.)([\w-]+)\]/gm;
const RECIPE = /^([a-zA-Z][\w.-]*)(?: [^:=\n]*)?:(?![=:]).*\n(?:[ \t]+@?echo .*\n)*(?:[ \t]+@?(.+))?/gm;

/** A command belongs to the first whose pattern fits its name. The words are those in which people ask for it. */
const PURPOSES = [
  { names: /lint|style|clippy|\bvet|ruff|flake/i, heading: 'Lint the code', words: 'linter style' },
  { names: /format|fmt|prettier/i, heading: 'Format the code', words: 'formatter style' },
  { names: /typ(?:e|ing)|tsc|mypy/i, heading: 'Check the types', words: 'typecheck' },
  { names: /test|spec|e2e|cov|^check$/i, heading: 'Run the tests', words: 'suite' },
  { names: /build|compile|bundle|^all$/i, heading: 'Build the project', words: 'compile' },
  { names: /install|setup|bootstrap/i, heading: 'Install the dependencies', words: 'setup' },
  { names: /^(?:dev|start|serve|run)\b/i, heading: 'Start the app', words: 'dev server locally' },
  { names: /./, heading: 'Other scripts', words: '' },
];

/** What these tools do with no script to say so. Where a file serves several tools, `sign` shows that this one is in use. */
const BUILT_IN: { path: string; sign?: RegExp; runs: Record<string, string> }[] = [
  { path: 'go.mod', runs: { build: 'go build ./...', lint: 'go vet ./...', format: 'go fmt ./...' } },
  { path: 'Cargo.toml', runs: { build: 'cargo build', lint: 'cargo clippy', format: 'cargo fmt' } },
  { path: 'pom.xml', runs: { build: 'mvn package' } },
  { path: 'pyproject.toml', sign: /^\[build-system\]/m, runs: { build: 'python3 -m build' } },
  { path: 'pyproject.toml', sign: /^\[tool\.ruff\b/m, runs: { lint: 'ruff check' } },
  { path: 'pyproject.toml', sign: /^\[tool\.black\]/m, runs: { format: 'black .' } },
  { path: 'pyproject.toml', sign: /^\[tool\.mypy\]/m, runs: { types: 'mypy .' } },
  { path: 'setup.cfg', sign: /^\[flake8\]/m, runs: { lint: 'flake8' } },
  { path: '.pre-commit-config.yaml', runs: { lint: 'pre-commit run --all-files' } },
];

interface Command {
  path: string;
  name: string;
  run: string;
  /** What a script runs in its turn. */
  body?: string | undefined;
}

/** How the project is built, tested and linted, from its manifests and proofs: one fragment a file and purpose. */
export async function readCommands(context: Context, config: Config, source: string) {
  const project = await projectOnDisk(context, context.repo().root);
  const isExcluded = matcher(config.context?.exclude ?? []);
  const commands = [...scriptsOf(project), ...(await proofsOf(context, config, project))];
  const groups = new Map<
    string,
    { path: string; heading: string; words: string; lines: Map<string, string> }
  >();
  for (const { path, name, run, body } of commands) {
    const purpose = PURPOSES.find(({ names }) => names.test(name));
    if (!purpose || isExcluded(path)) continue;
    const key = fragmentKey(source, `${path} ${purpose.heading}`);
    const group = groups.get(key) ?? { path, ...purpose, lines: new Map() };
    groups.set(key, group);
    const line = body ? `\`${run}\` runs \`${shorten(body, MAX_BODY_LENGTH)}\`` : `\`${run}\``;
    if (!group.lines.has(run) && group.lines.size < MAX_COMMANDS) group.lines.set(run, line);
  }
  const documents = [...groups].map(([key, { path, heading, words, lines }]) => {
    const text = [...lines.values()].join('\n');
    const fields = { heading, keywords: `${words} run command script`, text };
    return { key, fields, data: { source, path, heading, text, authority: 'docs' as const } };
  });
  return { documents };
}

function scriptsOf(project: Project): Command[] {
  const recipes = (path: string, tool: string) =>
    [...`${project.text(path)}\n`.replaceAll('\r', '').matchAll(RECIPE)].map(([, name = '', body]) => ({
      path,
      name,
      run: `${tool} ${name}`,
      body,
    }));
  const environments = (path: string) =>
    [...project.text(path).matchAll(TOX_ENVIRONMENT)].map(([, name = '']) => ({
      path,
      name,
      run: `tox -e ${name}`,
    }));
  const builtIn = BUILT_IN.filter(
    ({ path, sign }) => project.has(path) && (sign?.test(project.text(path)) ?? true),
  ).flatMap(({ path, runs }) => Object.entries(runs).map(([name, run]) => ({ path, name, run })));
  return [
    ...packageScripts(project),
    ...MANIFESTS.make.flatMap((path) => recipes(path, 'make')),
    ...MANIFESTS.just.flatMap((path) => recipes(path, 'just')),
    ...MANIFESTS.python.flatMap(environments),
    ...builtIn,
  ];
}

function packageScripts(project: Project): Command[] {
  const path = 'package.json';
  const { scripts, packageManager } = parseJsonOr(project.text(path));
  const manager = packageManagerOf(project, String(packageManager ?? '')).name;
  return Object.entries(scripts ?? {}).map(([name, body]) => ({
    path,
    name,
    run: name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`,
    body: String(body),
  }));
}

function parseJsonOr(text: string): { scripts?: object; packageManager?: unknown } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

async function proofsOf(context: Context, { proofs, setup }: Config, project: Project): Promise<Command[]> {
  const configured = [...(proofs ?? []), ...(setup ? [{ name: 'setup', run: setup.run }] : [])];
  const manifests: Record<string, string[]> = MANIFESTS;
  const detected = (await detectOnDisk(context)).flatMap((detection) => {
    // A Node project is detected under its package manager's name.
    const path = (manifests[detection.ecosystem] ?? MANIFESTS.node).find(project.has) ?? '.';
    const runs = { test: !proofs && detection.test, setup: !setup && detection.setup };
    return Object.entries(runs).flatMap(([name, run]) => (run ? { path, name, run } : []));
  });
  return [...configured.map(({ name, run }) => ({ path: CONFIG_PATH, name, run })), ...detected];
}
