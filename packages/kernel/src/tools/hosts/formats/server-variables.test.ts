import { withVariablesAdvice } from './server-variables';

test.each([
  ['codex-mcp-client', 'remote_unavailable', [], /env_vars/],
  ['gemini-cli-mcp-client', 'needs_review', [{ code: 'base_failing' }], /\.gemini/],
  ['codex-mcp-client', 'out_of_scope', [{ code: 'out_of_scope' }], /^$/],
  ['claude-code', 'remote_unavailable', [], /^$/],
])('%s, refused with %s and %j, is told %s', (client, code, findings, advice) => {
  const envelope = { ok: false, interlock: { code }, data: { findings }, advisories: [] };
  expect(withVariablesAdvice(envelope, client).advisories[0]?.message ?? '').toMatch(advice);
});
