import { makeFolder, makeRepo } from '#test/folder';
import { callsFor } from './calls';

const SHELL = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'echo > a' } };

afterEach(() => {
  jest.restoreAllMocks();
  delete process.env.CLAUDE_PROJECT_DIR;
});

function codexTranscript(cli_version) {
  const header = JSON.stringify({ type: 'session_meta', payload: { cli_version } });
  return `${makeFolder().write({ 'log.jsonl': header }).path}/log.jsonl`;
}

test.each([
  ['0.153.3', true],
  ['0.177.3', undefined],
  ['1.0.0', undefined],
  [undefined, true],
])("in Codex %s, a command's folder is unknown: %s", async (version, isFolderUnknown) => {
  const payload = {
    ...SHELL,
    cwd: process.cwd(),
    transcript_path: version ? codexTranscript(version) : null,
  };
  expect(await callsFor('codex', 'host.before_tool', payload)).toEqual([
    { command: 'echo > a', cwd: process.cwd(), isFolderUnknown },
  ]);
});

test("an agent that has left the repository is still judged in the host's project", async () => {
  const [repo, outside] = [makeRepo(), makeFolder()];
  jest.spyOn(process, 'cwd').mockReturnValue(repo.path);
  process.env.CLAUDE_PROJECT_DIR = repo.path;
  const payload = { ...SHELL, cwd: outside.path, transcript_path: codexTranscript('0.177.3') };
  for (const host of ['claude-code', 'codex']) {
    const calls = await callsFor(host, 'host.before_tool', payload);
    expect(calls).toMatchObject([{ cwd: repo.path, folder: `${outside.path}/.` }]);
  }
  expect(await callsFor('claude-code', 'host.on_stop', { cwd: outside.path })).toMatchObject([
    { cwd: repo.path },
  ]);
});

test("a subagent's call names its parent", async () => {
  const payload = { ...SHELL, session_id: 'one', agent_id: 'sub' };
  expect(await callsFor('claude-code', 'host.before_tool', payload)).toMatchObject([
    { session: 'one-sub', parent: 'one' },
  ]);
});

test.each([
  ['Stop', { type: 'subagent', status: 'running' }, 0],
  ['Stop', { type: 'shell', status: 'running', command: "gov -C '/my café' verify" }, 0],
  ['Stop', { type: 'shell', status: 'running', command: 'npm run dev' }, 1],
  ['Stop', { type: 'subagent', status: 'completed' }, 1],
  ['SubagentStop', { type: 'subagent', status: 'running' }, 1],
])('a %s beside %j is judged %d times', async (hook_event_name, task, times) => {
  const payload = { hook_event_name, background_tasks: [task] };
  expect(await callsFor('claude-code', 'host.on_stop', payload)).toHaveLength(times);
});
