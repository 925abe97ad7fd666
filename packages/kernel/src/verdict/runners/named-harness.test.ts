import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from '#test/folder';

test("a script behind timeout and the project's own wrapper is held to the base's version", async () => {
  const repo = makeRepo({
    'src/cart.js': 'exports.total = (a, b) => a + b;\n',
    'tools/totals': `#!/usr/bin/env node\nrequire('node:assert').equal(require('../src/cart').total(1, 2), 3);\n`,
    'tools/retry.sh': '"$@" || "$@"\n',
    '.gov/config.yaml': 'proofs: [{ name: test, run: timeout 60 sh tools/retry.sh tools/totals }]\n',
  });
  chmodSync(join(repo.path, 'tools/totals'), 0o755);
  repo.commit();
  repo.git('switch', '-qc', 'change');
  repo.commit({ 'src/cart.js': 'exports.total = () => 0;\n', 'tools/totals': '#!/usr/bin/env node\n' });
  const { data } = await repo.call('change.check', { base: 'main' });
  expect(data.verdict).toBe('needs_review');
});
