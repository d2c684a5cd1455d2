import { describe, expect, it } from 'vitest';
import { LimitError } from '../../src/host/errors.ts';
import { BUNGEE_SPICE_SVG, INTER, blockFont, u16 } from '../text/block-font.ts';
import { draw } from './support.ts';

const RED = [1, 0, 0, 1];

describe('where characters go along the line', () => {
  it.each([
    ['one after another', '<text x="5">ab</text>', [5, 15]],
    ['by a list of x', '<text x="5 50">abc</text>', [5, 50, 60]],
    ['by a list of dx', '<text dx="1 2">abc</text>', [1, 13, 23]],
    ['by an inner list over an outer one', '<text x="0 20 40">a<tspan x="70">bc</tspan></text>', [0, 70, 40]],
    ['counting an emoji as one character', '<text x="0 30 60">😀ab</text>', [0, 30, 60]],
    ['not counting hidden elements', '<text x="0 30">a<tspan display="none">b</tspan>c</text>', [0, 30]],
    ['leaving room for invisible ones', '<text>a<tspan visibility="hidden">b</tspan>c</text>', [0, 20]],
    ['with white space collapsed across elements', '<text>\n a <tspan> b\n</tspan>\tc </text>', [0, 20, 40]],
    ['with xml:space', '<g xml:space="preserve"><text> a\n b</text></g>', [10, 40]],
    ['with white-space', '<text style="white-space:pre">a  b</text>', [0, 30]],
    ['anchored in the middle', '<text x="50" text-anchor="middle">ab </text>', [40, 50]],
    ['anchored chunk by chunk', '<text x="50" text-anchor="end">ab<tspan x="90">c</tspan></text>', [30, 40, 80]],
    ['from the right, by dx', '<text x="50" direction="rtl" dx="0 -5">אב</text>', [25, 40]],
    ['from the right', '<text x="50" direction="rtl">אב</text>', [30, 40]],
    [
      'spaced, with no room after the last',
      '<text x="50" text-anchor="end" letter-spacing="2" word-spacing="3">a b</text>',
      [13, 40],
    ],
    ['spread over a length', '<text x="50" text-anchor="middle" textLength="50">abc</text>', [25, 45, 65]],
    ['around an inner length', '<text textLength="100"><tspan textLength="30">ab</tspan>cd</text>', [0, 20, 40, 90]],
    [
      'from another element',
      '<defs><text id="t">a<tspan>b</tspan></text></defs><text x="5"><tref href="#t"/></text>',
      [5, 15],
    ],
    ['quoted from any SVG element', '<desc id="t">ab</desc><text x="5"><tref href="#t"/></text>', [5, 15]],
    ['not quoted from an unknown one', '<note id="t">ab</note><text x="5"><tref href="#t"/>c</text>', [5]],
  ])('%s', async (_, body, xs) => expect((await draw(body)).xs).toEqual(xs));

  it('stretches glyphs to a length', async () => {
    const { glyphs } = await draw('<text textLength="60" lengthAdjust="spacingAndGlyphs">ab</text>');
    expect(glyphs[1].transform).toEqual([30, 0, 0, 10, 30, 0]);
  });

  it('turns each character by its angle, and the rest by the last', async () => {
    const { glyphs } = await draw('<text rotate="0 90">abc</text>');
    expect(glyphs.map(({ transform }) => transform[1])).toEqual([0, 10, 10]);
  });

  it('reorders across elements, and reverses on request', async () => {
    expect(
      (await draw('<text>א<tspan fill="red">ב</tspan></text>')).glyphs.find(({ paint }) => paint[0] === 1).transform[4],
    ).toBe(0);
    const { glyphs } = await draw('<text>ab</text><text direction="rtl" unicode-bidi="bidi-override">ab</text>');
    expect(glyphs[2].outline).toBe(glyphs[1].outline);
  });

  it('gives an embedded element its own direction', async () => {
    const { glyphs } = await draw('<text>!a<tspan direction="rtl" unicode-bidi="embed">b!</tspan></text>');
    expect(glyphs.map(({ outline }) => outline === glyphs[0].outline)).toEqual([true, false, true, false]);
  });

  it('kerns across a change of colour', async () => {
    const fonts = { system: false, files: [INTER] };
    const [whole, split] = await Promise.all(
      ['AV', 'A<tspan fill="red">V</tspan>'].map((text) => draw(`<text>${text}</text>`, { fonts })),
    );
    expect(split.xs).toEqual(whole.xs);
    expect((await draw('<text style="font-kerning:none">AV</text>', { fonts })).xs[1]).toBeGreaterThan(whole.xs[1]);
  });

  it('kerns across a change of size or weight, but not of baseline', async () => {
    const fonts = { system: false, files: [INTER] };
    const second = async (attributes: string) =>
      (await draw(`<text>A<tspan ${attributes}>V</tspan></text>`, { fonts })).xs[1];
    const kerned = await second('');
    expect([await second('font-size="30"'), await second('font-weight="bold"')]).toEqual([kerned, kerned]);
    expect(await second('font-size="30" baseline-shift="super"')).toBeGreaterThan(kerned);
  });

  it('changes case', async () => {
    const { glyphs } = await draw('<text>AbC</text><text style="text-transform:capitalize">a<tspan>b c</tspan></text>');
    expect(glyphs.slice(3).map(({ outline }, index) => outline === glyphs[index].outline)).toEqual([true, true, true]);
  });
});

describe('where characters go across the line', () => {
  it.each([
    ['by y and dy', '<text y="5 20" dy="0 0 3">abcd</text>', [5, 20, 23, 23]],
    [
      'by the dominant baseline',
      '<g dominant-baseline="central"><text>a<tspan font-size="20">b</tspan></text></g>',
      [3, 6],
    ],
    ['by the alignment baseline', '<text>a<tspan alignment-baseline="text-before-edge">b</tspan></text>', [0, 8]],
    [
      'by shifts that add up',
      '<text><tspan baseline-shift="super">a<tspan baseline-shift="50%">b</tspan></tspan>c</text>',
      [-4, -9, 0],
    ],
  ])('%s', async (_, body, ys) => expect((await draw(body)).ys).toEqual(ys));

  it('turns Latin in a vertical line, and keeps Japanese upright', async () => {
    const { glyphs } = await draw('<text x="50" y="20" writing-mode="tb">a日</text>');
    expect(glyphs.map(({ transform }) => transform)).toEqual([
      [0, 10, -10, 0, 47, 20],
      [10, 0, 0, 10, 45, 38],
    ]);
  });
});

it("stacks upright characters by the font's vertical metrics", async () => {
  const tables = { vhea: u16(...new Array(17).fill(0), 1), vmtx: u16(1500, 0, 100) };
  const fonts = { system: false, size: 10, files: [blockFont({ characters: '日', tables })] };
  expect((await draw('<text writing-mode="tb">日日</text>', { fonts })).ys).toEqual([9, 24]);
});

it('underlines a vertical line clear of its upright characters', async () => {
  const { shapes } = await draw('<text x="50" writing-mode="tb" text-decoration="underline">日</text>');
  expect(shapes.map(({ box }) => box)).toEqual([[44.5, 0, 45.5, 10]]);
});

it('steps named sizes by 1.2 in SVG, and by the table of browsers in HTML', async () => {
  const { glyphs } = await draw(
    `<text font-size="x-large">a</text><text style="font: X-LARGE Block">a</text>
    <foreignObject width="99" height="99"><div style="font-size:x-large">a</div></foreignObject>`,
  );
  expect(glyphs.map(({ transform }) => transform[0])).toEqual([14.4, 14.4, 15]);
});

it('measures ch in the font of the element, even in a file with no text', async () => {
  const files = [blockFont(), blockFont({ family: 'Narrow', advance: 300 })];
  const { shapes } = await draw(
    '<g font-family="Block"><rect width="2ch" height="1"/><rect width="2ch" height="1" font-family="Narrow"/></g>',
    { fonts: { system: false, size: 10, files } },
  );
  expect(shapes.map(({ box }) => box[2])).toEqual([20, 6]);
});

describe('text on a path', () => {
  const along = (attributes: string, text = 'abc', path = '') =>
    draw(
      `<defs><path id="p" d="M0 10h20v20" ${path}/></defs><text><textPath href="#p" ${attributes}>${text}</textPath></text>`,
    );

  it('follows it round a corner, and stops at its end', async () => {
    const { glyphs, origins } = await along('', 'abcde');
    expect(origins).toEqual([
      [0, 10],
      [10, 10],
      [20, 10],
      [20, 20],
    ]);
    expect(glyphs[2].transform.slice(0, 4)).toEqual([0, 10, -10, 0]);
  });

  it('starts at a share of it, or in its own units', async () => {
    expect((await along('startOffset="25%" text-anchor="middle"', 'a')).origins).toEqual([[5, 10]]);
    expect((await along('startOffset="1"', 'a', 'pathLength="4"')).origins).toEqual([[10, 10]]);
  });

  it('runs back along the other side', async () =>
    expect((await along('side="right"', 'a')).origins).toEqual([[20, 30]]));

  it('takes a path of its own, and the transform of a linked one', async () => {
    expect((await along('path="M5 5h50"', 'a')).origins).toEqual([[5, 5]]);
    expect((await along('', 'a', 'transform="translate(3 4)"')).origins).toEqual([[3, 14]]);
  });

  it('is left out, with a warning, where the path is missing', async () => {
    const { xs, warnings } = await draw('<text>a<textPath href="#nothing">b</textPath>c</text>');
    expect(xs).toEqual([0, 10]);
    expect(warnings).toEqual([expect.stringContaining('#nothing')]);
  });
});

describe('painting', () => {
  it('decorates in the paint of the element that asks for it', async () => {
    const { shapes } = await draw(
      '<text y="20" fill="red" text-decoration="underline line-through"><tspan fill="blue">ab</tspan></text>',
    );
    expect(shapes).toEqual([
      { paint: RED, box: [0, 20.5, 20, 21.5] },
      { paint: RED, box: [0, 16.5, 20, 17.5] },
    ]);
  });

  it('puts shadows under the text, the first on top', async () => {
    const { glyphs, origins } = await draw('<text style="text-shadow:1px 2px red, blue 3px 4px">a</text>');
    expect(origins).toEqual([
      [3, 4],
      [1, 2],
      [0, 0],
    ]);
    expect(glyphs[1].paint).toEqual(RED);
  });

  it('applies the effects of a tspan to it alone, but not its transform', async () => {
    const { document, xs } = await draw('<text>a<tspan opacity="0.5" transform="scale(2)">b</tspan>c</text>');
    expect(document.toScene().scene.items.map(({ kind }) => kind)).toEqual(['glyphs', 'layer', 'glyphs', 'glyphs']);
    expect(xs).toEqual([0, 10, 20]);
  });

  it('has the box of its cells', async () => {
    expect((await draw('<text id="t" x="5" y="20">a b</text>')).document.elementBox('t')).toEqual([5, 12, 35, 22]);
  });

  it('draws glyphs that a font gives as SVG', async () => {
    const { glyphs, warnings } = await draw('<text>A</text>', { fonts: { system: false, files: [BUNGEE_SPICE_SVG] } });
    expect(glyphs[0].picture.items[0].scene.items).toContainEqual(
      expect.objectContaining({ paint: expect.objectContaining({ kind: 'linear' }) }),
    );
    expect(warnings).toEqual([]);
  });
});

describe('@font-face', () => {
  const url = (bytes: Uint8Array) => `url(data:font/ttf;base64,${Buffer.from(bytes).toString('base64')})`;
  const withFaces = (rules: string[], attributes = '') =>
    draw(
      `<style>${rules.map((rule) => `@font-face{font-family:"Web";${rule}}`).join('')}</style><text font-family="web" ${attributes}>abc</text>`,
    );
  const wide = url(blockFont({ advance: 2000 }));

  it('goes by the descriptors, not by the font', async () => {
    const rules = [`src:${wide};font-weight:600 900`, `src:${url(blockFont({ advance: 3000 }))}`];
    expect((await withFaces(rules, 'font-weight="bold"')).xs).toEqual([0, 20, 40]);
    expect((await withFaces(rules)).xs).toEqual([0, 30, 60]);
  });

  it('keeps a face to its unicode-range', async () => {
    expect((await withFaces([`src:${wide};unicode-range:U+62`])).xs).toEqual([0, 10, 30]);
  });

  it('goes on from sources that are absent, remote or damaged', async () => {
    const { xs, warnings } = await withFaces([
      `src:local(Nothing),url(https://fonts.invalid/a.woff2),${url(new Uint8Array(40))},${wide}`,
    ]);
    expect(xs).toEqual([0, 20, 40]);
    expect(warnings).toEqual([
      expect.stringContaining('fonts.invalid'),
      expect.stringContaining('font "Web" was not used'),
    ]);
  });

  it('parses a font once for all the files that hold it, and lends it to no other', async () => {
    const [first, second] = [await withFaces([`src:${wide}`]), await withFaces([`src:${wide}`])];
    expect(second.glyphs[0].outline).toBe(first.glyphs[0].outline);
    expect((await withFaces([])).warnings).toEqual([
      expect.stringMatching(/^input.svg:1:\d+: <text> font family "web" was not found/),
    ]);
  });
});

it('counts characters against the limit on work', async () => {
  const limits = { work: 50_000 };
  expect((await draw(`<text>${'a'.repeat(100)}</text>`, { limits })).glyphs).toHaveLength(100);
  await expect(draw(`<text>${'a'.repeat(1000)}</text>`, { limits })).rejects.toThrow(LimitError);
});

it('changes case by the rules of the language', async () => {
  const { glyphs } = await draw('<text>İ<tspan xml:lang="tr-TR" style="text-transform:uppercase">i</tspan></text>');
  expect(glyphs[1].outline).toBe(glyphs[0].outline);
});
