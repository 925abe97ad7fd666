import { renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { makeFolder } from '#test/folder';
import { stampByFind } from './stamp-by-find';

const paths = ['docs/a.md', '-odd name/b.md', 'docs/link.md', 'top.md', 'docs/newest.md'];
const plan = { folders: ['./docs', './-odd name', './.'], extensions: ['.md'], newest: 'docs/newest.md' };

function rewrite(file) {
  const { atime, mtime } = statSync(file);
  writeFileSync(file, 'new');
  utimesSync(file, atime, mtime);
}

const changes = {
  'an edit of the same size and time': (at) => rewrite(at('docs/a.md')),
  'one in the root': (at) => rewrite(at('top.md')),
  'one under an odd name': (at) => rewrite(at('-odd name/b.md')),
  'one behind a link': (at) => rewrite(at('far/target.txt')),
  'one of the newest file': (at) => rewrite(at('docs/newest.md')),
  'a deletion': (at) => rmSync(at('docs/a.md')),
  'an older folder moved into place': (at) => {
    rmSync(at('-odd name'), { recursive: true });
    renameSync(at('far/spare'), at('-odd name'));
  },
};

test.each([
  ['with', process.env],
  ['without', { PATH: '/nowhere' }],
])('%s find, the stamp changes with the files and with nothing else', async (_, env) => {
  // The plan's newest file must look seconds old.
  const realNow = Date.now;
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => realNow() + 5000);
  for (const [name, change] of Object.entries(changes)) {
    const names = ['far/spare/b.md', 'far/target.txt', 'docs/other.js', ...paths];
    const texts = names.filter((path) => path !== 'docs/link.md').map((path) => [path, 'old']);
    const root = makeFolder().write(Object.fromEntries(texts)).path;
    const at = (path) => join(root, path);
    symlinkSync('../far/target.txt', at('docs/link.md'));
    const stamp = () => stampByFind(env, root, paths, plan);
    await setTimeout(25);
    const before = await stamp();
    rewrite(at('docs/other.js'));
    expect([name, await stamp()]).toEqual([name, before]);
    change(at);
    expect([name, await stamp()]).not.toEqual([name, before]);
  }
  clock.mockRestore();
});
