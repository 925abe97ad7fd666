import type { ReportConfig } from '@gov/protocol';
import type { Environment } from '../../base/call/context';
import type { FileText } from '../../base/system/git/changed-texts';
import type { TestCase } from '../test-reports/cases';

/** What gov knows of one test runner. */
export interface Runner {
  /** As its accounts give it. */
  name: string;
  files: RunnerFiles;
  /** Variables that it leaves for its children, or that steer it. A clean room inherits none. */
  variables?: RegExp;
  /** Options that choose tests, by the variable that can hold them. A clean room keeps the other words. */
  filters?: Record<string, RegExp>;
  /** Called before each command, since any command may start it. A function that runners share is called once. */
  listen(run: Run): Listener | undefined;
  /** Set if it can leave test files out of a run. Its code in reporters/ does that, and only ever narrows. */
  select?: Selecting;
}

export interface Selecting {
  /** Whether a file has tests of its own, and is no mere helper. */
  holdsTests(file: FileText): boolean;
  /** Whether this file runs in one process with the others. `scripts` is all the shell that the command reaches. */
  sharesProcess?(path: string, scripts: string): boolean;
  /** What runs or is left out as one. Default: the file. */
  unitOf?(path: string): string;
}

/** A glob holds in every folder, unless it starts with `/`. */
export interface RunnerFiles {
  tests: string[];
  harness: string[];
  /** By file name, the dotted keys that steer it. For a `.cfg` file, how the names of those sections start. */
  keys?: Record<string, string[]>;
  /** The names of its config files, and the options in them that name files to load. */
  setup?: { config: RegExp; options: string[] };
}

/** What a run of tests may do without. One that does so is partial. */
export interface Omissions {
  /** Test files that need not run, from the root. */
  leaveOut?: string[];
  /** With `leaveOut`: linters and type checkers need not run either. */
  testsOnly?: boolean;
  /** The tests were not written for this code, so no coverage threshold holds. */
  noThresholds?: boolean;
}

/** One run of a proof's command. */
export interface Run extends Omissions {
  root: string;
  command: string;
  env: Environment;
  report?: ReportConfig;
  /** For helper files. It is deleted after the run. */
  folder: string;
}

/** A runner that writes a journal, through a file in reporters/, needs no `finish`. */
export interface Listener {
  /** What to put before the value of each variable. A prefix ends in its separator. */
  prefixes?: Record<string, string>;
  /** By program, the shell to run before it whenever it is started from PATH. */
  shims?: Record<string, string>;
  onOutput?(chunk: Buffer, stream: 'stdout' | 'stderr'): void;
  /** How many tests it has seen so far. */
  testsDone?(): number;
  finish?(): Account[] | Promise<Account[]>;
  /** Its accounts count only if no other runner gave one. */
  isFallback?: boolean;
}

/** What one runner process, or one report, had to say. */
export interface Account {
  runner: string;
  cases: TestCase[] | undefined;
  incomplete?: string;
  patched?: string[];
}
