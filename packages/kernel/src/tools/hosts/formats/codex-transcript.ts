import { readStart } from '../../../base/system/files/log-files';
import { type Fields, textOf } from './payload';

const HEADER_BYTES = 16_384;
/** The first version that was seen to do so. 0.153 still gave the session's folder. */
const FIRST_MINOR_WITH_WORKDIR = 177;

/** Whether Codex gives the folder of a command as `cwd`. Only the header of its transcript tells its version. */
export function tellsWorkdir(payload: Fields): boolean {
  const header = readStart(textOf(payload.transcript_path) ?? '', HEADER_BYTES);
  const [, major, minor] = /"cli_version":"(\d+)\.(\d+)/.exec(header) ?? [];
  return Number(major) > 0 || Number(minor) >= FIRST_MINOR_WITH_WORKDIR;
}
