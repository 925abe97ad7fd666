import type { Block } from './markdown';

const ADORNMENT = /^([=\-~^"'`#*+:._])\1{2,}$/;
/** Sphinx describes an option, a setting or a function under one of these, as Markdown would under a heading. */
const DESCRIPTION =
  /^\.\. (?:\w+:)?(?:data|option|envvar|confval|setting|attribute|function|method|class|exception):: +(.+)/;
/** Labels, link targets and lists of pages show no text of their own. */
const UNSHOWN = /^\.\. (?:_[^\n]*:|(?:toctree|contents|index|image|currentmodule|module|highlight)::)/;
const PARAGRAPH_LINE = /^\w/;
const DESCRIPTION_LEVEL = 9;
const ASCIIDOC_HEADING = /^(={1,6}) +(\S.*)$/;
const ASCIIDOC_FENCE = /^(?:-{4,}|\.{4,}|```.*)$/;
const MAX_HEADING_LENGTH = 200;

/** A heading's level is the order in which its kind of underline first appears. Lines must end in LF. */
export function restructuredTextBlocks(text: string, firstLine = 1): Block[] {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const styles: string[] = [];
  const blocks = new BlockList();
  let isUnshown = false;
  for (let at = 0; at < lines.length; at++) {
    const [written = '', line] = [lines[at], at + firstLine];
    if (/^\S/.test(written)) isUnshown = UNSHOWN.test(written);
    const title = titleAt(lines, at);
    const described = DESCRIPTION.exec(written)?.[1];
    if (title) {
      if (!styles.includes(title.style)) styles.push(title.style);
      blocks.addHeading(line, styles.indexOf(title.style) + 1, title.text);
      at += title.length - 1;
      isUnshown = false;
    } else if (described) blocks.addHeading(line, DESCRIPTION_LEVEL, described);
    else blocks.addLine(line, isUnshown ? '' : written);
  }
  return blocks.all;
}

function titleAt(lines: string[], at: number) {
  if (PARAGRAPH_LINE.test(lines[at - 1] ?? '')) return undefined;
  const [first = '', second = '', third] = lines.slice(at, at + 3);
  if (ADORNMENT.test(first))
    return second && third === first ? { text: second, style: `over ${first[0]}`, length: 3 } : undefined;
  if (/^\S/.test(first) && ADORNMENT.test(second)) return { text: first, style: second.charAt(0), length: 2 };
  return undefined;
}

export function asciiDocBlocks(text: string, firstLine = 1): Block[] {
  const blocks = new BlockList();
  let isFenced = false;
  text.split('\n').forEach((padded, at) => {
    const written = padded.trimEnd();
    if (ASCIIDOC_FENCE.test(written)) isFenced = !isFenced;
    const [, marks, title] = ASCIIDOC_HEADING.exec(written) ?? [];
    if (marks && title && !isFenced) blocks.addHeading(at + firstLine, marks.length, title);
    else blocks.addLine(at + firstLine, written);
  });
  return blocks.all;
}

/** Joins lines into paragraphs, which a blank line or a heading ends. */
class BlockList {
  readonly all: Block[] = [];
  private open: Block | undefined;

  addHeading(line: number, level: number, text: string): void {
    this.all.push({ kind: 'heading', level, line, text: text.trim().slice(0, MAX_HEADING_LENGTH) });
    this.open = undefined;
  }

  addLine(line: number, text: string): void {
    if (text === '') this.open = undefined;
    else if (this.open) this.open.text += `\n${text}`;
    else {
      this.open = { kind: 'prose', line, text };
      this.all.push(this.open);
    }
  }
}
