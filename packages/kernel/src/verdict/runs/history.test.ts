import { speaksOfHistory } from './history';

test.each([
  'jest --changedSince=origin/main',
  'vitest run --changed main',
  'nx affected -t test',
  'turbo run test --affected',
  'pnpm --filter "...[origin/main]" test',
  'commitlint --from main',
  'golangci-lint run --new-from-rev=main',
  'eslint $(git diff --name-only main...HEAD)',
  'git diff --name-only "$BASE" | xargs ruff check',
  'git --no-pager diff --check HEAD~1',
  'git diff $(git rev-parse main)',
  'git -C api log -1',
  "execFileSync('git', ['diff', '--name-only', base])",
  'subprocess.run(["git", "describe"])',
])('%s reads history', (text) => {
  expect(speaksOfHistory(text)).toBe(true);
});

test.each([
  'jest --coverage',
  'turbo run test --filter=cart',
  'npm run generate && git diff --exit-code && jest',
  'git diff --exit-code HEAD -- schemas',
  'git diff --quiet; echo done',
  'eslint $(git ls-files)',
  'cd "$(git rev-parse --show-toplevel)"',
])('%s does not', (text) => {
  expect(speaksOfHistory(text)).toBe(false);
});
