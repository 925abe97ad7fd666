// Has `go test` write a cover profile of the changed packages, and tells gov which blocks ran.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { dirname, join, relative } = require('node:path');
const { tell, traceSettings } = require('./trace-log.cjs');

const BLOCK = /^(.+):(\d+)\.(\d+),(\d+)\.(\d+) \d+ (\d+)$/gm;
/** The project's own profile must stay as it is, and -C leads to a module that is not looked for here. */
const IN_THE_WAY = /(^| )--?(test\.)?(coverprofile|coverpkg|C|toolexec|overlay)\b/;

const isTestFile = (name) => name.endsWith('_test.go');

/** Gives the flags to add, and what to call once go has ended. Undefined if there is nothing to trace. */
function traceGo(args) {
  const { room, folder, files = {} } = traceSettings() ?? {};
  const root = room && moduleRoot(process.cwd(), room);
  const paths = Object.keys(files).filter((path) => path.endsWith('.go'));
  if (!root || paths.length === 0) return undefined;
  if (IN_THE_WAY.test([...args, process.env.GOFLAGS].join(' '))) return leaveUntraced();

  const [, module] = /^module\s+"?([^\s"]+)/m.exec(readFileSync(join(root, 'go.mod'), 'utf8'));
  // To cover a package that has no tests, go needs a tool that some of its installs lack.
  const isTraced = (dir) => moduleRoot(dir, room) === root && readdirSync(dir).some(isTestFile);
  const own = paths.filter((path) => isTraced(dirname(join(room, path))));
  const byName = new Map(own.map((path) => [`${module}/${relative(root, join(room, path))}`, path]));
  if (byName.size === 0) return undefined;
  const packages = new Set([...byName.keys()].map((name) => dirname(name)));
  const profile = join(folder, `cover-${process.pid}`);
  tell({ opened: own });
  return {
    flags: [`-coverprofile=${profile}`, `-coverpkg=${[...packages]}`],
    finish() {
      const blocks = [...readFileSync(profile, 'utf8').matchAll(BLOCK)];
      for (const [name, path] of byName) {
        const ofFile = blocks.filter((block) => block[1] === name).map((block) => block.slice(2).map(Number));
        if (ofFile.length > 0) tell({ watched: [path], blocks: ofFile, loaded: [path] });
      }
      tell({ closed: own });
    },
  };
}

/** Tells gov that the changed files may run unseen. */
function leaveUntraced() {
  const paths = Object.keys(traceSettings()?.files ?? {}).filter((path) => path.endsWith('.go'));
  if (paths.length > 0) tell({ opened: paths });
}

function moduleRoot(folder, room) {
  if (!`${folder}/`.startsWith(`${room}/`)) return undefined;
  return existsSync(join(folder, 'go.mod')) ? folder : moduleRoot(dirname(folder), room);
}

module.exports = { leaveUntraced, traceGo };
