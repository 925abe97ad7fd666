// Installs whatever is missing or stale. Plain JavaScript, since it runs before anything is installed.
const { installMissingPackages } = require('./setup/packages.cjs');
const { provideSqlite } = require('./setup/sqlite.cjs');

installMissingPackages();
if (!process.argv.includes('--no-sqlite') && !provideSqlite()) process.exit(1);
