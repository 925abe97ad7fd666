import { join } from 'node:path';
import { makeFolder } from '#test/folder';
import { findOtherNode } from './other-node';

const nodeAt = (prefix, nodeApi) => ({
  [`${prefix}/bin/node`]: '',
  [`${prefix}/include/node/node_version.h`]: `#define NODE_API_SUPPORTED_VERSION_MAX ${nodeApi}\n`,
});

const machine = makeFolder().write({
  ...nodeAt('usr', 9),
  ...nodeAt('opt', 10),
  ...nodeAt('nvm/v20.20.2', 9),
  ...nodeAt('nvm/v22.13.0', 9),
  ...nodeAt('nvm/v24.1.0', 10),
  ...nodeAt('fnm/v20.20.2/installation', 9),
  ...nodeAt('fnm/v22.14.0/installation', 10),
  'shims/node': '',
});
const at = (path) => join(machine.path, path);

test.each([
  ['that installed gov', { installation: 'opt/lib/node_modules/gov' }, 'opt'],
  ['later on PATH, past a shim', { path: ['shims', 'missing', 'usr/bin', 'opt/bin'] }, 'opt'],
  ['that nvm keeps', { node: 'nvm/v20.20.2' }, 'nvm/v24.1.0'],
  ['that fnm keeps', { node: 'fnm/v20.20.2/installation' }, 'fnm/v22.14.0/installation'],
  ['in no folder that merely lies beside this one', {}, undefined],
])('finds a Node %s', (_, { installation = 'shop/node_modules/gov', node = 'usr', path = [] }, found) => {
  const whereabouts = {
    installation: at(installation),
    node: at(`${node}/bin/node`),
    path: path.map(at).join(':'),
  };
  expect(findOtherNode(whereabouts)).toBe(found && at(`${found}/bin/node`));
});
