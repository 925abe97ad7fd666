import type { ContextFragment } from '@gov/protocol';
import type { Source } from '../../../base/search/types';

/** Raise it when the same document or rule would give other fragments. */
export const INDEX_VERSION = 4;

export const FILE_PREFIX = 'file:';

/** The files at the root that say how a project is built and tested, by ecosystem or tool. */
export const MANIFESTS = {
  node: ['package.json'],
  deno: ['deno.json', 'deno.jsonc'],
  python: ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'pytest.ini'],
  go: ['go.mod'],
  cargo: ['Cargo.toml'],
  maven: ['pom.xml'],
  gradle: ['build.gradle', 'build.gradle.kts'],
  make: ['Makefile'],
  just: ['justfile', 'Justfile'],
};

export const FIELD_WEIGHTS = { heading: 1, ancestors: 0.2, keywords: 0.8, path: 0.2, text: 1 };

export type Field = keyof typeof FIELD_WEIGHTS;

/** What the index keeps of a fragment. */
export interface IndexedFragment extends Omit<ContextFragment, 'score' | 'why'> {
  source: string;
  /** The ops and the globs of paths that a rule is about. */
  ops?: string[];
  globs?: string[];
}

export type FragmentSource = Source<Field, IndexedFragment> & {
  /** Where present, only these may see its fragments. */
  holders?: string[];
};

/** A fragment's key is its source, this, and its position there. */
const KEY_SEPARATOR = '\n';

export function fragmentKey(source: string, position: number | string): string {
  return `${source}${KEY_SEPARATOR}${position}`;
}
