import MarkdownIt, { type Token } from 'markdown-it';
import { lineAtOffset } from './syntax';

/** A heading, or a paragraph, list, table or piece of code as it was written. Lines count from 1. */
export type Block = { line: number; text: string } & (
  | { kind: 'heading'; level: number }
  | { kind: 'prose' | 'code' }
);

const parser = new MarkdownIt({ html: true });

/** Plain text reads well as Markdown too: its paragraphs and underlined headings are found. Lines must end in LF. */
export function markdownBlocks(text: string, firstLine = 1): Block[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, {}, tokens);
  const lines = text.split('\n');
  return tokens.flatMap((token, index): Block[] => {
    if (token.level > 0 || !token.map || token.type === 'hr') return [];
    const [start, end] = token.map;
    const line = start + firstLine;
    const written = lines.slice(start, end).join('\n').trimEnd();
    if (token.type === 'heading_open') return [heading(line, token.tag, tokens[index + 1]?.content ?? '')];
    if (token.type === 'html_block') return htmlBlock(line, written);
    return [{ kind: token.type === 'fence' ? 'code' : 'prose', line, text: written }];
  });
}

function htmlBlock(line: number, written: string): Block[] {
  const [whole, tag, title] = /^\s*<(h[1-6])\b[^<>]*>(.{0,1000}?)<\/\1>/is.exec(written) ?? [];
  if (whole && tag && title) {
    const rest = written.slice(whole.length).trim();
    const restLine = line + lineAtOffset(written, written.indexOf(rest, whole.length)) - 1;
    const after: Block[] = rest ? [{ kind: 'prose', line: restLine, text: rest }] : [];
    return [heading(line, tag, title.replace(/<[^<>]*>/g, '')), ...after];
  }
  const isComment = written.trimStart().startsWith('<!--') && written.endsWith('-->');
  return isComment ? [] : [{ kind: 'prose', line, text: written }];
}

function heading(line: number, tag: string, written: string): Block {
  const text = written
    .slice(0, 1000)
    .replace(/!\[[^[\]]*\]\([^()]*\)|<\/?(?:a|img)\b[^<>]*>|\{#[\w-]+\}/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\s+/g, ' ');
  return { kind: 'heading', level: Number(tag.slice(1)), line, text: text.trim().slice(0, 200) };
}
