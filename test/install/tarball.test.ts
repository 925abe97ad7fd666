import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALL_TIMEOUT_MS, installedGov } from '#test/installed';
import { expectTheLoopToRun } from './steps';

jest.setTimeout(INSTALL_TIMEOUT_MS);

test('a global install from the tarball runs the loop', async () => {
  expectTheLoopToRun(await installedGov());
});

test('the package carries the licenses of what it bundles, and no source', async () => {
  const root = join(realpathSync(await installedGov()), '..', '..');
  expect(readdirSync(root)).toContain('LICENSE');
  expect(readdirSync(root)).not.toContain('packages');
  const notices = readFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), 'utf8');
  expect(notices).toMatch(/^kysely \S+ \(MIT\)\n\n.*MIT License/m);
});
