import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createKernel } from '@gov/kernel';
import { storeOfUnits } from '../seed';
import type { Case, Suite } from '../suite';

const suite: Suite = async (project, scale) => {
  const size = `${storeOfUnits(project, 10_000 * scale).length.toLocaleString('en-US')} units`;
  const kernel = createKernel({ cwd: project.path, env: project.env });
  const intent = { title: 'Round totals', acceptance: ['total([0.1, 0.2]) is 0.3'], scope: ['src/**'] };
  const started = await kernel.call('workunit.start', intent);
  kernel.close();
  if (!started.ok) throw new Error(started.interlock.message);
  const cwd = started.data.workspace.path;
  writeFileSync(`${cwd}/NOTES.md`, 'Notes\n');
  execFileSync('git', ['add', 'NOTES.md'], { cwd, env: project.env });

  const hook = (name: string, tool: string, input: object, isDenied = false): Case => ({
    name: `hook: ${name}`,
    size,
    target: 1.6,
    args: ['hook', 'claude-code'],
    input: JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: 'bench',
      cwd,
      tool_name: tool,
      tool_input: input,
    }),
    succeeded: (stdout) => (isDenied ? stdout.includes('"deny"') : stdout === '{}\n'),
  });
  return [
    hook('allowed write', 'Write', { file_path: `${cwd}/src/total.js`, content: 'exports.total = 0;\n' }),
    hook('allowed command', 'Bash', { command: 'git commit -am "Round totals" && npm test 2>&1 | tail' }),
    hook('denied write, tracked file', 'Write', { file_path: `${cwd}/NOTES.md`, content: '' }, true),
    hook('denied write, new file', 'Write', { file_path: `${cwd}/README.md`, content: '' }, true),
    hook('denied command', 'Bash', { command: 'git push origin HEAD:main' }, true),
  ];
};

export default suite;
