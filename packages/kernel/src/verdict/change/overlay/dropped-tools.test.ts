import { locksTheSame } from './dropped-tools';

const npm = (packages) => JSON.stringify({ packages: { '': {}, ...packages } });
const NPM = npm({ ms: { version: '1.0.0' }, should: { version: '1.0.0', dev: true } });
const YARN = 'ms@1:\n  version "1.0.0"\n\nshould@1:\n  version "1.1.0"\n';

test.each([
  [NPM, npm({ chai: { version: '4.0.0', dev: true }, ms: { version: '1.0.0' } }), true],
  [NPM, npm({ ms: { version: '1.1.0' } }), false],
  [YARN, 'ms@1:\n  version "1.0.0"\n', true],
  [YARN, 'ms@1:\n  version "1.2.0"\n', false],
])('the lock file %j and %j ship the same: %s', (before, after, isSame) => {
  expect(locksTheSame({ before, after })).toBe(isSame);
});
