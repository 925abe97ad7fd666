import { asciiDocBlocks, restructuredTextBlocks } from './light-markup';

const outline = (blocks) => blocks.map(({ line, level, text }) => `${line} ${'#'.repeat(level ?? 0)}${text}`);

test.each([
  [
    'levels follow the first use of an underline',
    'A\n~~~\n\nB\n===\nb\n\nC\n~~~',
    ['1 #A', '4 ##B', '6 b', '8 #C'],
  ],
  ['an overline makes another level', '===\n A\n===\n\nB\n===', ['1 #A', '5 ##B']],
  ['a rule between paragraphs is no heading', 'a\n\n----\n\nb', ['1 a', '3 ----', '5 b']],
  ['an indented sample holds no heading', 'a::\n\n  B\n  ===', ['1 a::', '3   B\n  ===']],
  ['a described setting is a heading', '.. py:data:: DEBUG\n\n   On.', ['1 #########DEBUG', '3    On.']],
  ['labels and lists of pages are left out', '.. _a:\n\n.. toctree::\n\n   b\n\nc', ['7 c']],
  ['a title may follow its label at once', '.. _a:\nA\n===\n\n  a', ['2 #A', '5   a']],
])('in reStructuredText, %s', (_, text, blocks) =>
  expect(outline(restructuredTextBlocks(text))).toEqual(blocks),
);

test('in AsciiDoc, a heading in a listing is text', () => {
  const blocks = asciiDocBlocks('= A\n\n----\n== no\n----\n\n== B\nb');
  expect(outline(blocks)).toEqual(['1 #A', '3 ----\n== no\n----', '7 ##B', '8 b']);
});
