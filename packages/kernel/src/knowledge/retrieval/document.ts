import { clipToTokens, estimateTokens } from '../../base/search/tokens';
import { readFrontMatter } from '../../base/system/formats/front-matter';
import { asciiDocBlocks, restructuredTextBlocks } from '../../base/system/formats/light-markup';
import { type Block, markdownBlocks } from '../../base/system/formats/markdown';
import { savedText } from '../../base/system/formats/text';

const MAX_SECTION_TOKENS = 450;
const SNIFFED_BYTES = 8000;
const MAX_CONTROL_SHARE = 0.02;

export interface ParsedDocument {
  /** From the front matter. */
  title: string;
  keywords: string;
  blocks: Block[];
}

/** The text under one heading, or a part of it where that is long. */
export interface Section {
  heading: string;
  /** The headings above it, outermost first. */
  ancestors: string[];
  line: number;
  text: string;
}

/** Undefined for a binary file. Throws an Obstacle for text that is not UTF-8. */
export async function parseDocument(name: string, bytes: Buffer): Promise<ParsedDocument | undefined> {
  const start = bytes.toString('utf8', 0, SNIFFED_BYTES);
  if (start.includes('\0\0') || start.startsWith('%PDF-')) return undefined;
  const text = savedText(name, bytes);
  if (isFullOfControls(start)) return undefined;
  if (/\.x?html?$/i.test(name) || /^\s*<(?:!doctype html|html)\b/i.test(text)) {
    const { htmlBlocks } = await import('../../base/system/formats/html');
    return { title: '', keywords: '', blocks: htmlBlocks(text) };
  }
  const { fields, body, bodyLine } = readFrontMatter(text);
  const words = (...values: unknown[]) =>
    values
      .flat()
      .filter((value) => typeof value === 'string')
      .join(' ');
  return {
    title: words(fields.title).slice(0, 200),
    keywords: words(fields.description, fields.keywords, fields.tags).slice(0, 1000),
    blocks: readerFor(name, body)(body, bodyLine),
  };
}

/** Some Sphinx projects name their pages `.txt`. */
function readerFor(name: string, text: string): typeof markdownBlocks {
  if (/\.rst$/i.test(name) || (/\.txt$/i.test(name) && /^\.\. \S/m.test(text))) return restructuredTextBlocks;
  return /\.adoc$/i.test(name) ? asciiDocBlocks : markdownBlocks;
}

function isFullOfControls(start: string): boolean {
  const controls = start.replace(/[\t\n\f\r -\uFFFF]/g, '').length;
  return controls > 2 && controls > start.length * MAX_CONTROL_SHARE;
}

/** Text before any heading stands under the title, or under `name`. */
export function sectionsOf({ title, blocks }: ParsedDocument, name: string): Section[] {
  const sections: Section[] = [];
  let trail = title ? [{ level: 0, text: title }] : [];
  let open: Section | undefined;
  let headingLine: number | undefined;
  for (const block of blocks) {
    if (block.kind === 'heading') {
      trail = [...trail.filter(({ level }) => level < block.level), block];
      [open, headingLine] = [undefined, block.line];
      continue;
    }
    for (const piece of piecesOf(block)) {
      if (open && estimateTokens(open.text + piece.text) <= MAX_SECTION_TOKENS) {
        open.text += `\n\n${piece.text}`;
        continue;
      }
      const ancestors = trail.map(({ text }) => text);
      open = {
        heading: ancestors.pop() || name,
        ancestors,
        line: headingLine ?? piece.line,
        text: piece.text,
      };
      headingLine = undefined;
      sections.push(open);
    }
  }
  return sections;
}

function* piecesOf({ line, text }: Block): Generator<{ line: number; text: string }> {
  for (let [rest, restLine] = [text, line]; rest !== ''; ) {
    const piece = clipToTokens(rest, MAX_SECTION_TOKENS);
    if (piece.trim() !== '') yield { line: restLine, text: piece };
    const gap = /\s/.test(rest.charAt(piece.length)) ? 1 : 0;
    restLine += rest.slice(0, piece.length + gap).split('\n').length - 1;
    rest = rest.slice(piece.length + gap);
  }
}
