import { describe, expect, it } from 'vitest';
import { LIGATURES } from '../text/block-font.ts';
import { draw, foreign, lines } from './support.ts';

it.each([
  ['+1', '4'],
  ['-5', '1'],
  ['9', '7'],
])('reads <font size="%s"> as size %s', async (given, plain) => {
  const sizeOf = async (size) => (await draw(foreign(`<font size="${size}">a</font>`))).glyphs[0].transform[0];
  expect(await sizeOf(given)).toBe(await sizeOf(plain));
  expect(await sizeOf(given)).not.toBe(await sizeOf('none'));
});

describe('lines', () => {
  it.each([
    [
      'wrap at spaces',
      'aaaa bbbbb cc',
      '',
      [
        [8, 0, 9],
        [18, 0, 2],
      ],
    ],
    [
      'wrap after a hyphen',
      'aaaaaa-bbbbb',
      '',
      [
        [8, 0, 7],
        [18, 0, 5],
      ],
    ],
    [
      'wrap between ideographs, but not before a full stop',
      '日本日。',
      'width:30px',
      [
        [8, 0, 2],
        [18, 0, 2],
      ],
    ],
    [
      'do not wrap at a no-break space',
      'a b&#160;c',
      'width:30px',
      [
        [8, 0, 1],
        [18, 0, 3],
      ],
    ],
    ['overflow at their end with a long word', 'aaaa', 'width:30px;text-align:center', [[8, 0, 4]]],
    [
      'split a long word on request',
      'aaaa',
      'width:30px;overflow-wrap:break-word',
      [
        [8, 0, 3],
        [18, 0, 1],
      ],
    ],
    ['do not wrap on request', 'aa bb', 'width:30px;white-space:nowrap', [[8, 0, 4]]],
    [
      'break at br, and drop the spaces around it',
      ' a <br/> <br/> b<br/>',
      'text-align:right',
      [
        [8, 90, 1],
        [28, 90, 1],
      ],
    ],
    [
      'keep spaces and breaks in pre',
      ' a\n  b',
      'white-space:pre',
      [
        [8, 10, 1],
        [18, 20, 1],
      ],
    ],
    [
      'share the leading above and below',
      'a<br/>b',
      'line-height:2',
      [
        [13, 0, 1],
        [33, 0, 1],
      ],
    ],
    ['grow for larger text', 'a<span style="font-size:20px">b</span>', '', [[16, 0, 2]]],
    ['start at the right in right-to-left text', 'אב', 'direction:rtl', [[8, 80, 2]]],
  ])('%s', async (_, html, style, expected) => expect(await lines(html, style)).toEqual(expected));
});

it('counts the space at the end of a line with break-spaces, as Mermaid writes it', async () => {
  expect(await lines('a bb', 'width:30px;white-space:break-spaces;text-align:right')).toEqual([
    [8, 10, 1],
    [18, 10, 2],
  ]);
});

/** The characters that `html` draws, line by line and from left to right. */
async function spelled(html: string, style = '') {
  const alphabet = 'abcfil-!12אב';
  const known = (await draw(foreign(alphabet.split('').join('<br/>')))).glyphs.map(({ outline }) => outline);
  const { glyphs, ys } = await draw(foreign(html.replaceAll('~', '&#173;'), style));
  return glyphs.map(({ outline }, at) => (ys[at] > ys[at - 1] ? '/' : '') + alphabet[known.indexOf(outline)]).join('');
}

describe('a soft hyphen', () => {
  it.each([
    ['shows only where the line breaks', 'a~a~bbb~c', 'aa-/bbbc'],
    ['is passed over where its hyphen would not fit', 'aa~bb~cc', 'aa-/bbcc'],
    ['overflows where there is no other place to break', 'aaaa~b', 'aaaa-/b'],
    ['breaks before a digit', 'aaa~12', 'aaa-/12'],
    ['does not show before a space or a br', 'aaa~ b~<br/>c~', 'aaa/b/c'],
    ['shows on the left of right-to-left text', '<div dir="rtl">אאא~בב</div>', '-אאא/בב'],
  ])('%s', async (_, html, expected) => expect(await spelled(html, 'width:40px')).toBe(expected));

  it('counts in the alignment of its line and in the least width of its block', async () => {
    const html = '<div style="display:inline-block">aa&#173;bb</div>';
    expect(await lines(html, 'width:0;text-align:right')).toEqual([
      [8, 0, 3],
      [18, 10, 2],
    ]);
  });

  it('parts letters that would make a ligature', async () => {
    const options = { fonts: { system: false, files: [LIGATURES], families: { default: 'Block' } } };
    expect((await draw(foreign('fi'), options)).glyphs).toHaveLength(1);
    const { ys } = await draw(foreign('f&#173;i', 'width:0'), options);
    expect(ys.map((y) => y > ys[0])).toEqual([false, false, true]);
  });
});

it.each([
  ['br ends a paragraph', 'א<br/>1 2', 'א/12'],
  ['dir isolates an inline element', 'a <span dir="rtl">b!</span> c', 'a!bc'],
  ['an isolate goes on past br', '<span dir="rtl">a!<br/>b!</span>', '!a/!b'],
  ['a block is outside the isolate around it', '<span dir="rtl"><div style="direction:ltr">a!</div></span>', 'a!'],
])('in text of both directions, %s', async (_, html, expected) => expect(await spelled(html)).toBe(expected));

it('takes a tab to the next stop, and may wrap after it', async () => {
  const { origins } = await draw(foreign('a\tb<br/>aaa\tb\tc', 'white-space:pre-wrap'));
  expect(origins.filter(([x]) => x % 80 === 0).join(' ')).toBe('0,8 80,8 0,18 80,18 0,28');
});

describe('blocks', () => {
  it.each([
    [
      'collapse their margins',
      '<p>a</p><p style="margin:4px 5px">b</p>',
      '',
      [
        [18, 0, 1],
        [38, 5, 1],
      ],
    ],
    [
      'stand within inline elements',
      '<b>a<div>b</div>c</b>',
      '',
      [
        [8, 0, 1],
        [18, 0, 1],
        [28, 0, 1],
      ],
    ],
    ['centre by their margins', 'a', 'width:20px;margin:0 auto;padding:2px;border:1px solid', [[11, 40, 1]]],
    [
      'centre in a flex row',
      '<span>ab</span>',
      'display:flex;height:100%;align-items:center;justify-content:center',
      [[53, 40, 2]],
    ],
    [
      'end a flex column',
      '<i>a</i><i>b</i>',
      'display:flex;flex-direction:column;height:50px;justify-content:flex-end',
      [
        [38, 0, 1],
        [48, 0, 1],
      ],
    ],
    [
      'centre in a table cell',
      'ab',
      'display:table-cell;width:60px;height:30px;vertical-align:middle;text-align:center',
      [[18, 20, 2]],
    ],
    [
      'shrink a table cell to its text',
      'aa<br/>b',
      'display:table-cell;max-width:90px;text-align:center',
      [
        [8, 0, 2],
        [18, 5, 1],
      ],
    ],
  ])('%s', async (_, html, style, expected) => expect(await lines(html, style)).toEqual(expected));

  it('centres a label on a point, as draw.io writes it', async () => {
    const label =
      '<div style="font-size:0;text-align:center"><div style="display:inline-block;font-size:10px;line-height:1.2">aaa b</div></div>';
    const anchor =
      'display:flex;align-items:unsafe center;justify-content:unsafe center;width:2px;height:2px;padding-top:49px;margin-left:49px';
    expect(await lines(label, anchor)).toEqual([
      [47, 35, 3],
      [59, 45, 1],
    ]);
  });
});

describe('painting', () => {
  it('fills the backgrounds of blocks and of inline elements', async () => {
    const { shapes } = await draw(
      foreign('a<span style="background:blue;padding:0 2px">b</span>', 'background-color:red'),
    );
    expect(shapes).toEqual([
      { paint: [1, 0, 0, 1], box: [0, 0, 100, 10] },
      { paint: [0, 0, 1, 1], box: [10, 0, 24, 10] },
    ]);
  });

  it('stretches the items of a flex row that state no height', async () => {
    const items = ['', 'height:5px', 'max-height:20px'].map((css) => `<b style="background:red;${css}">a</b>`);
    const { shapes } = await draw(foreign(items.join(''), 'display:flex;height:50px'));
    expect(shapes.map(({ box }) => box[3])).toEqual([50, 5, 20]);
  });

  it('colours text by color, not by fill, and underlines it', async () => {
    const { glyphs, shapes } = await draw(foreign('<u><font color="blue">a</font></u>', 'color:red;fill:lime'));
    expect([glyphs[0].paint, shapes[0].paint]).toEqual([
      [0, 0, 1, 1],
      [1, 0, 0, 1],
    ]);
  });
});

describe('HTML that is not supported', () => {
  const table = foreign('<table><tr><td>ab</td></tr></table>');

  it("gives way to the file's own fallback", async () => {
    expect((await draw(`<switch>${table}<text x="70">c</text></switch>`)).xs).toEqual([70]);
  });

  it('names the CSS that was ignored, unless it asks for nothing', async () => {
    const { warnings } = await draw(foreign('a', 'float:left;border-top:1px solid;text-indent:0px;box-shadow:none'));
    expect(warnings).toEqual([expect.stringContaining('<div> was laid out without float, border-top')]);
  });

  it('says that a dashed border was drawn solid', async () => {
    expect((await draw(foreign('a', 'border:1px dashed'))).warnings[0]).toContain('without border-style: dashed');
  });

  it('is drawn as plain blocks with a warning where there is none', async () => {
    const { glyphs, warnings } = await draw(table);
    expect(glyphs).toHaveLength(2);
    expect(warnings[0]).toContain('<table> is not supported');
  });
});
