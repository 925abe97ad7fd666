import { MIB } from '../../base/system/formats/text';

/** How much one call may add to the indexes. The next call goes on from there. */
export interface Effort {
  documentBytes: number;
  /** Files of code, and their bytes. */
  files: number;
  bytes: number;
  commits: number;
}

export const USUAL_EFFORT: Effort = { documentBytes: 8 * MIB, files: 2500, bytes: 16_000_000, commits: 2000 };
/** For a caller that did not ask for a search, and must not wait for one. */
export const SLIGHT_EFFORT: Effort = { documentBytes: MIB, files: 400, bytes: 2_000_000, commits: 200 };
