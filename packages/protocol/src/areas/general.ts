import type { Area } from '../declare';
import { exit } from '../exit-codes';

export const general = {
  title: 'Any op',
  ops: {},
  events: {},
  interlocks: {
    invalid_input: { exit: exit.badInput, meaning: 'The params fit the schema but make no sense together.' },
    unreadable_file: { exit: exit.badInput, meaning: 'A file is missing, too large or not in its format.' },
    file_exists: {
      exit: exit.badInput,
      meaning: 'The op would overwrite a file, and `force` was not given.',
    },
    unknown_id: { exit: exit.badInput, meaning: 'Nothing has that id.' },
    ambiguous_id: { exit: exit.badInput, meaning: 'Several ids start with that prefix.' },
    request_key_reused: {
      exit: exit.badInput,
      meaning: 'The `requestKey` was used with other params, or for other code.',
    },
    not_a_repository: { exit: exit.badInput, meaning: 'The folder is not inside a git repository.' },
    bare_repository: { exit: exit.badInput, meaning: 'The repository has no working tree.' },
    git_unavailable: { exit: exit.unavailable, meaning: 'git is not installed, or not on PATH.' },
    git_failed: { exit: exit.unavailable, meaning: 'A git command failed. The message has its words.' },
    not_writable: { exit: exit.unavailable, meaning: 'A folder that gov must use is read-only or full.' },
    lock_unavailable: { exit: exit.unavailable, meaning: 'Another process held a lock for too long.' },
    native_module_mismatch: {
      exit: exit.unavailable,
      meaning: 'No SQLite module fits this Node and machine.',
    },
    cancelled: { exit: exit.unavailable, meaning: 'The caller cancelled the op before it ended.' },
  },
  config: {},
} satisfies Area;
