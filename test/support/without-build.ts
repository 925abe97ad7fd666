// A quick test fails when it reaches for the build or SQLite, even in a checkout that has them.
function mockRefusal() {
  throw new Error("A quick test cannot use the build or SQLite. If it must, add: import '#test/built';");
}

jest.mock('../../packages/kernel/src/base/system/installation', () => {
  const { installationPath } = jest.requireActual('../../packages/kernel/src/base/system/installation');
  return {
    installationPath: (...parts) =>
      ['bin', 'dist'].includes(parts[0]) ? mockRefusal() : installationPath(...parts),
  };
});
