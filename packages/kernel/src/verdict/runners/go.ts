import { join, posix } from 'node:path';
import { writeAtomically } from '../../base/system/files/atomic';
import { isPlainPath, standingIn } from './environment';
import type { Run, Runner } from './runner';
import { mayCallByPath, mentions } from './scripts';

/** In the variable, go ignores a flag that is not for the command at hand. As an argument, it refuses it. */
const PASSES_FLAGS_ON = /\$[({]?GOFLAGS\b/;

export const go: Runner = {
  name: 'go test',
  files: { tests: ['*_test.go'], harness: [] },
  filters: { GOFLAGS: /^--?(test\.)?(run|skip|short|exec|overlay|list)\b/ },
  listen(run) {
    const isTest = 'case $1 in -C) [ "$3" = test ] ;; -C=*) [ "$2" = test ] ;; *) [ "$1" = test ] ;; esac';
    const shims = { go: `${isTest} && ${standingIn(run, 'go-test.cjs')}` };
    if (!mayCallByPath(run, 'go') || !isPlainPath(run.folder) || mentions(run, PASSES_FLAGS_ON))
      return { shims };
    return { shims, prefixes: { GOFLAGS: `-exec=${writeStarter(run)} ` } };
  },
  // A package's test files are one program, and share every name.
  select: { holdsTests: ({ path }) => path.endsWith('_test.go'), unitOf: posix.dirname },
};

/** A go that gets past the shim starts each test program through this. So does `go run`, whose program is left alone. */
function writeStarter(run: Run): string {
  const path = join(run.folder, 'go-exec');
  const script = ['#!/bin/sh', `case $1 in *.test) ${standingIn(run, 'go-test.cjs')} ;; esac`, 'exec "$@"\n'];
  writeAtomically(path, script.join('\n'), { mode: 0o755 });
  return path;
}
