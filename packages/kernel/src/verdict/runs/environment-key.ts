import { delimiter } from 'node:path';
import { canonicalJson } from '@gov/protocol';
import type { Context } from '../../base/call/context';
import { sha256 } from '../../base/system/crypto/hash';
import { childEnvironment } from '../../base/system/git/run';
import { inheritedEnvironment, replaceCheckouts } from './room/environment';
import { resolved, userCheckouts } from './room/other-checkouts';

/** These tell one shell, terminal, login, agent's session or CI job from another. A room sets PWD and CI itself. */
const IRRELEVANT = [
  /^(_|PWD|CI|SHLVL|SHELL|PS\d|PROMPT\w*|HIST(FILE|SIZE|FILESIZE|CONTROL)|LS_?COLORS|LESS\w*)$/,
  /^((GIT_|GH_)?(EDITOR|PAGER)|VISUAL|GIT_ASKPASS|GPG_TTY|VIRTUAL_ENV_PROMPT|FNM_MULTISHELL_PATH)$/,
  /^(TERM|COLORTERM|COLORFGBG|COLUMNS|LINES|STY|WINDOW|WINDOWID|SECURITYSESSIONID|CLAUDECODE)$/,
  /^(TERM_|TERMINAL_|LC_TERMINAL|TMUX|ZELLIJ|ITERM_|KITTY_|WEZTERM_|GHOSTTY_|ALACRITTY_|KONSOLE_|WT_)/,
  /^(GNOME_TERMINAL_|VTE_|VSCODE_|SSH_|XDG_SESSION_|XPC_|__CF|DIRENV_|STARSHIP_|ATUIN_|__MISE_)/,
  /^(CLAUDE_(CODE_|(PROJECT_DIR|PID|EFFORT)$)|CODEX_(THREAD|SESSION|TOOL_CALL)_|GEMINI_CLI|CURSOR_(AGENT|TRACE_ID))/,
  /^GITHUB_(RUN_|REF|(HEAD|BASE)_REF$|SHA$|EVENT_|(TRIGGERING_)?ACTOR|WORKFLOW_(REF|SHA)$|ACTION(_|$))/,
  /^(GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)|RUNNER_(NAME|TRACKING_ID)|ACTIONS_\w+)$/,
  /^(INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID)$/,
];
/** Codex makes one for each session, with links to itself. */
const SESSION_FOLDER = /\/codex-arg0\w+$/;

/** A hash of the variables that a room inherits, the same from any checkout. `only` narrows it by name. */
export function environmentKey(context: Context, only = /./): string {
  const checkouts = userCheckouts(context);
  const anywhere = (text: string) => replaceCheckouts(text, checkouts, '<checkout>');
  const entries = Object.entries(childEnvironment(inheritedEnvironment(context))).flatMap(([name, value]) => {
    if (value === undefined || !only.test(name) || IRRELEVANT.some((each) => each.test(name))) return [];
    if (name !== 'PATH') return [[name, anywhere(value)]];
    // Version managers give each shell a link of its own, and a nested shell repeats entries.
    const lasting = value.split(delimiter).filter((entry) => !SESSION_FOLDER.test(entry));
    const folders = lasting.map((entry) => (entry.startsWith('/') ? resolved(entry) : entry));
    return [[name, [...new Set(folders.map(anywhere))]]];
  });
  return sha256(canonicalJson(Object.fromEntries(entries)));
}
