/** A stretch of a source file. Lines count from 1, and columns from 0. The end is not part of it. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Asks a run which of these statements it reaches. */
export interface TraceRequest {
  /** With the tree, it fixes the rest. A cached pass answers only the request that it was made for. */
  key: string;
  /** By file. They are worked out only if something has to run. */
  statements(): Promise<Record<string, Span[]>>;
  /** Also learn which test files reach them, where that costs more. */
  byTest: boolean;
  /** What runs of some test files have said of the same tree. If one reached everything, this run is not slowed. */
  earlier?: Trace[];
}

export interface Places {
  /** The real path of the room. */
  root: string;
  /** The folder of the hooks that watch the run's origin. They start a tracer when they find its settings there. */
  folder: string;
}

/** Statements are given by their index in the request. One that is in neither list was compiled away. */
export interface FileTrace {
  ran: number[];
  missed: number[];
  /** For each process or test that ran some, the files that may be its test file. */
  beside: string[][];
}

/** What one run of a command had to say. */
export interface Trace {
  key: string;
  files: Record<string, FileTrace>;
  /** Every file of the project that was loaded as code. One that has a source map stands for its sources. */
  loaded: string[];
  /** Files that may have run unseen. `*.js` and `*.py` stand for all of a language. */
  doubted: string[];
  /** Whether every statement that was asked about ran, so that no further run could add to it. */
  isAllReached?: boolean;
  /** Set if it stems from a run of some test files, so that `beside` lacks the others. */
  isBorrowed?: boolean;
}

/** Whether a run that gave this trace, or none, can stand for one with that request. */
export function answers(trace: Trace | undefined, request: TraceRequest | undefined): boolean {
  return !request || (trace?.key === request.key && !(request.byTest && trace.isBorrowed));
}
