import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { namesIn } from '../files/tree';
import { headersOf, SHIPPED_NODE_API } from './module-files';

export interface Whereabouts {
  /** The folder that holds gov's bin/ and dist/. */
  installation: string;
  node: string;
  path: string;
}

const GLOBAL_INSTALL = /^(.*)\/lib\/node_modules\//;
/** As nvm, fnm, Volta, asdf, mise and GitHub's runners name the folder of each Node. */
const VERSION_FOLDER = /^(.*)\/v?\d+\.\d+\.\d+(\/.*)$/;

/**
 * Another Node on this machine that the shipped modules serve: the one that installed gov, one on PATH, or one
 * that the same version manager keeps. None is run to find out.
 */
export function findOtherNode({ installation, node, path }: Whereabouts): string | undefined {
  const prefix = GLOBAL_INSTALL.exec(installation)?.[1];
  const folders = [...(prefix === undefined ? [] : [`${prefix}/bin`]), ...path.split(delimiter)];
  const named = folders.filter(isAbsolute).map((folder) => join(folder, 'node'));
  return [...named, ...otherVersionsOf(node)].find(isFit);
}

function otherVersionsOf(node: string): string[] {
  const [, versions, rest = ''] = VERSION_FOLDER.exec(node) ?? [];
  return versions ? namesIn(versions).map((version) => join(versions, version, rest)) : [];
}

function isFit(node: string): boolean {
  if (!existsSync(node)) return false;
  const { uid } = statSync(node);
  const headers = headersOf(realpathSync(node));
  // Some of these places are open to other users.
  if (!headers || (uid !== 0 && uid !== process.getuid?.())) return false;
  const defines = readFileSync(join(headers, 'node_version.h'), 'utf8');
  return Number(/NODE_API_SUPPORTED_VERSION_MAX (\d+)/.exec(defines)?.[1]) >= SHIPPED_NODE_API;
}
