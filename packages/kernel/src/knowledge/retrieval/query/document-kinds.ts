const PROSE = /\.(?:md|mdx|mdc|markdown|rst|adoc)$/i;
const INSTRUCTIONS =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI|CONVENTIONS|CONTRIBUTING|copilot-instructions)(?:\.\w+)?\.md|\.(?:cursor|windsurf|cline)rules)$/i;
const INSTRUCTION_FOLDER =
  /(?:^|\/)(?:\.(?:cursor|claude|windsurf)\/rules|\.github\/instructions|\.clinerules)\//;
const README = /(?:^|\/)README(?:\.txt)?$/i;
const NAMED_ANYWHERE = /(?:^|\/)(?:README|ARCHITECTURE|DESIGN|SECURITY)\b[^/]*$/i;
const DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation|guides?|adrs?|decisions|architecture|rfcs?)\//i;
/** These match most queries and answer few. */
const RECORDS =
  /(?:^|\/)(?:CHANGELOG|CHANGES|HISTORY|LICEN[CS]E|COPYING|NOTICE|requirements)(?:[-.][A-Z.]+)?\.(?:md|rst|txt)$/i;
const HISTORY =
  /(?:^|\/)(?:release[-_]?notes|releases\/|changelogs?\b|changes\/|news\b|whats[-_]?new|migration[-_]guide|migrating|upgrading|upgrade[-_]guide|blog\/|versioned_docs\/|archived?\/)/i;
const OTHERS_WRITING =
  /(?:^|\/)(?:node_modules|bower_components|vendor|third_party|site-packages|\.?venv|_*fixtures_*|testdata)\//;
/** Worktrees are other checkouts, and the rules come in as policy. */
const GOVS_OWN = /^\.gov\/(?:worktrees\/|constitution\/|OVERRIDE\.md$)/;

/** Files that tell agents how to work in this repository. */
export function isInstructions(path: string): boolean {
  return INSTRUCTIONS.test(path) || (INSTRUCTION_FOLDER.test(path) && PROSE.test(path));
}

/** Pages about earlier versions. */
export function isHistory(path: string): boolean {
  return HISTORY.test(path);
}

export function isOthersWriting(path: string): boolean {
  return OTHERS_WRITING.test(path);
}

export function isUsualDocument(path: string): boolean {
  if (OTHERS_WRITING.test(path) || RECORDS.test(path)) return false;
  if (isInstructions(path) || README.test(path)) return true;
  if (DOCS_FOLDER.test(path)) return PROSE.test(path) || path.endsWith('.txt');
  return PROSE.test(path) && (!path.includes('/') || NAMED_ANYWHERE.test(path));
}

/** What no setting brings in. A folder's path ends in a slash. */
export function isNeverRead(path: string): boolean {
  return GOVS_OWN.test(path) || /(?:^|\/)node_modules\//.test(path);
}
