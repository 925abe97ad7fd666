/** One sentence of prose. In `shape`, each code span stands as its index between « and ». */
export interface Sentence {
  line: number;
  text: string;
  shape: string;
  spans: string[];
  /** The shape of what follows it in the same paragraph or item. */
  after: string;
  /** The shapes of what it stands under, nearest first: parent items, the line that leads its list, headings. */
  under: string[];
  /** Its item has an empty checkbox. */
  isToDo: boolean;
  isNumbered: boolean;
}

export interface Prose {
  /** Those outside code blocks. */
  sentences: Sentence[];
  /** The languages that the code blocks name. */
  languages: string[];
  /** The code blocks that are not shown as a warning. */
  examples: string[];
}

type Item = Pick<Sentence, 'line' | 'text' | 'under' | 'isToDo' | 'isNumbered'>;

const MAX_ITEM_LENGTH = 2000;
const FENCE = /^[\s>]*(`{3,}|~{3,})\s*([\w+#-]*)/;
const MARKER = /^[\s>]*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const HEADING = /^(#{1,6})\s+(.*)/;
/** Names that can only be code, with or without backticks. */
const UNMARKED_CODE =
  /(?<![\w.])(?:console\.log\b(?:\(\))?|(?:eval|print|\.?unwrap)\(\)|@ts-(?:ignore|nocheck)|!important)/g;
/** Words that are code only where they are all that is refused: "Never use var", "No 'any' types". */
const UNMARKED_KEYWORD =
  /(?<=\b(?:[Uu]se (?:the )?|[Nn]o |NO |[Nn]ever ))["']?(any|var)["']?(?= (?:types?|keyword)(?:$|[.,;]| [-—–(]| in )|[.,;]|$| [-—–(])/g;
const WARNING =
  /❌|✗|🚫|\b(?:bad|wrong|incorrect|avoid|don't|never|not|before|anti|old|legacy|deprecated)\b/i;

export function readProse(body: string, firstLine: number): Prose {
  const languages: string[] = [];
  const examples: string[] = [];
  let opening = 0;
  let fence = '';
  const uncommented = body.replace(/^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, (comment) =>
    comment.replace(/[^\n]/g, ''),
  );
  const lines = uncommented.split('\n').map((whole, index, all) => {
    const line = whole.slice(0, MAX_ITEM_LENGTH);
    const [, mark, language = ''] = FENCE.exec(line) ?? [];
    if (!mark) return fence ? '' : line;
    if (!fence) {
      [fence, opening] = [mark, index];
      languages.push(language.toLowerCase());
    } else if (mark.startsWith(fence) && !language) {
      fence = '';
      const [caption, code] = [
        all[opening - 1] || all[opening - 2],
        all.slice(opening + 1, index).join('\n'),
      ];
      if (!WARNING.test(`${caption} ${code}`)) examples.push(code);
    }
    return '';
  });
  return { sentences: itemsOf(lines, firstLine).flatMap(sentencesOf), languages, examples };
}

function itemsOf(lines: string[], firstLine: number): Item[] {
  const items: Item[] = [];
  const headings: string[] = [];
  let parents: { indent: number; item: Item }[] = [];
  let open: Item | undefined;
  for (const [index, line] of lines.entries()) {
    const [, hashes, title = ''] = HEADING.exec(line) ?? [];
    const marker = MARKER.exec(line)?.[0];
    if (hashes) {
      headings.length = hashes.length;
      headings[hashes.length - 1] = shapeOf(title).shape;
      parents = [];
    }
    if (hashes || line.trim() === '') {
      open = undefined;
    } else if (open && !marker && !/^\s*(\||\*\*)/.test(line)) {
      open.text = `${open.text} ${line.replace(/^[\s>]+/, '')}`.slice(0, MAX_ITEM_LENGTH);
    } else {
      const indent = line.search(/\S/) - (marker ? 0 : 0.5);
      parents = parents.filter((parent) => parent.indent < indent);
      const leads = parents.map(({ item }) => shapeOf(item.text).shape);
      const under = [...headings.filter(Boolean), ...leads].reverse();
      const text = line.slice(marker?.length).replace(/^[\s>]+/, '');
      const [isToDo, isNumbered] = [/\[ \]/.test(`${marker}`), /\d/.test(`${marker}`)];
      open = { line: firstLine + index, text, under, isToDo, isNumbered };
      items.push(open);
      parents.push({ indent, item: open });
    }
  }
  return items;
}

function shapeOf(text: string): { shape: string; spans: string[] } {
  const spans: string[] = [];
  const shape = text
    .replace(/[«»]/g, '"')
    .replace(/(`+)(.+?)\1/g, (_, __, span: string) => `«${spans.push(span.trim()) - 1}»`)
    .replace(UNMARKED_CODE, (span) => `«${spans.push(span) - 1}»`)
    .replace(/[*_]{1,3}|\uFE0F/g, '')
    .replace(UNMARKED_KEYWORD, (_, span: string) => `«${spans.push(span) - 1}»`)
    .replace(/^[^\p{L}\p{N}«|"'(]+/u, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ');
  return { shape: shape.trim(), spans };
}

function sentencesOf({ text, under, ...item }: Item): Sentence[] {
  const { shape, spans } = shapeOf(text);
  const parts = shape.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.) (?=[A-Z«])/);
  return parts.map((part, index) => ({
    ...item,
    text: part.replace(/«(\d+)»/g, (_, span: string) => `\`${spans[Number(span)]}\``),
    shape: part,
    spans,
    after: parts.slice(index + 1).join(' '),
    under: [...parts.slice(0, index).reverse(), ...under],
  }));
}
