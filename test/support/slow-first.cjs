const { relative } = require('node:path');
const { default: Sequencer } = require('@jest/test-sequencer');

/** Where the slow files lie, slowest first. The quick set comes last of all. */
const SLOWEST = [
  /^test\/(selection|manual|repositories)\./,
  /^test\/(install|interlocks|model)\//,
  /\/(publish|runners|tracing|room|review|sync)\//,
  /^test\//,
];

function rankOf({ path, context: { config } }) {
  if (config.displayName.name === 'quick') return SLOWEST.length + 1;
  const rank = SLOWEST.findIndex((pattern) => pattern.test(relative(config.rootDir, path)));
  return rank === -1 ? SLOWEST.length : rank;
}

/** With no earlier times, jest starts the largest files first, but many of the slowest are small. */
module.exports = class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
};
