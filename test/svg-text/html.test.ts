import { describe, expect, it } from 'vitest';
import { draw } from './support.ts';

const foreign = (html: string, style = '') =>
  `<foreignObject width="100" height="100"><div xmlns="http://www.w3.org/1999/xhtml" style="${style}">${html}</div></foreignObject>`;

/** Each line as its baseline, the x of its first glyph and the number of its glyphs. */
async function lines(html: string, style = '') {
  const found: number[][] = [];
  for (const [x, y] of (await draw(foreign(html, style))).origins) {
    if (found.at(-1)?.[0] === y) found.at(-1)![2]++;
    else found.push([y, x, 1]);
  }
  return found;
}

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

  it('numbers the items of a list', async () => {
    const { glyphs, origins } = await draw(foreign('<ol style="margin:0"><li>1</li><li>2</li></ol>'));
    expect(origins).toContainEqual([10, 18]);
    const second = glyphs.filter(({ transform }) => transform[5] === 18);
    expect(
      second.filter(({ outline }) => outline === second.find(({ transform }) => transform[4] === 40).outline),
    ).toHaveLength(2);
  });

  it.each([
    ['start="0"', '', '0.1.'],
    ['type="A"', 'type="i"', 'A.ii.'],
    ['', 'value="7"', '1.7.'],
    ['start="26" style="list-style-type:lower-alpha"', '', 'z.aa.'],
    ['start="3" style="list-style-type:upper-roman"', 'value="1994"', 'III.MCMXCIV.'],
    ['start="9" style="list-style-type:decimal-leading-zero"', '', '09.10.'],
  ])('numbers <ol %s> with a second <li %s> as %s', async (list, item, numbers) => {
    const markers = numbers.replaceAll('.', '.\u00a0');
    const outlines = async (html) => (await draw(foreign(html))).glyphs.map(({ outline }) => outline);
    const [actual, expected] = [await outlines(`<ol ${list}><li/><li ${item}/></ol>`), await outlines(markers)];
    expect(actual.map((outline) => expected.indexOf(outline))).toEqual(Array.from(markers, (c) => markers.indexOf(c)));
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

  it('is drawn as plain blocks with a warning where there is none', async () => {
    const { glyphs, warnings } = await draw(table);
    expect(glyphs).toHaveLength(2);
    expect(warnings[0]).toContain('<table> is not supported');
  });
});
