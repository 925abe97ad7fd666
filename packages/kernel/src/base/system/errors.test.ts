import { makeRepo } from '#test/folder';
import { explainSystemError } from './errors';

test("a read-only mount, which Node's mkdir calls a missing folder, is named with the way out of a sandbox", () => {
  const repo = makeRepo();
  const explain = (path) => {
    const context = { cwd: repo.path, env: repo.env, repo: () => ({ stateDir: path }) };
    return explainSystemError(context, { code: 'ENOENT', syscall: 'mkdir', path });
  };
  // Not even root can make a folder under a file.
  expect(explain(`${repo.path}/.git/HEAD/gov`).message).toMatch(/write access.*run gov outside it/);
  expect(explain(`${repo.path}/.git/gov`)).toBeUndefined();
});
