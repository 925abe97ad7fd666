const { join, relative } = require('node:path');
const { quickTestFiles } = require('./test/support/quick-set.cjs');

const roots = [join(__dirname, 'packages'), join(__dirname, 'test')];
const quickFiles = quickTestFiles(roots).map((path) => `**/${relative(__dirname, path)}`);

const shared = {
  roots,
  // secretlint's rules and unbash are published only as ES modules.
  transform: { '(\\.ts|/(@secretlint|unbash)/.*\\.js)$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  transformIgnorePatterns: ['/node_modules/(?!@secretlint/|unbash/)'],
  moduleNameMapper: { '^#test/(.*)$': '<rootDir>/test/support/$1' },
};

module.exports = {
  projects: [
    {
      ...shared,
      displayName: 'quick',
      testMatch: quickFiles,
      setupFilesAfterEnv: ['<rootDir>/test/support/seed.ts', '<rootDir>/test/support/without-build.ts'],
    },
    {
      ...shared,
      displayName: 'built',
      testMatch: ['**/*.test.ts', ...quickFiles.map((pattern) => `!${pattern}`)],
      setupFilesAfterEnv: ['<rootDir>/test/support/seed.ts', '<rootDir>/test/support/setup.ts'],
    },
  ],
  globalSetup: '<rootDir>/test/support/run-folder.cjs',
  testSequencer: '<rootDir>/test/support/slow-first.cjs',
  maxWorkers: '100%',
  // A worker's heap grows with each file, and so does the cost of every fork: from 4 ms to 14 ms in 25 files.
  workerIdleMemoryLimit: '100MB',
  testTimeout: 120_000,
};
