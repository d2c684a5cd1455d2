import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { IDENTITY, multiply } from '../../src/geometry/transform.ts';
import { Fonts, layoutText } from '../../src/text/index.ts';
import { BUNGEE_SPICE, INTER, NASKH, PRINTABLE, TWO_LAYERS, ascii, blockFont, u16, u32 } from './block-font.ts';

const png = [...PNG.sync.write(new PNG({ width: 4, height: 2 }))];
const sbix = (image: number[]) => [
  ...u16(1, 1),
  ...u32(1, 12),
  ...u16(4, 72),
  ...u32(16, 16, 24 + image.length),
  ...u16(0, 0),
  ...ascii('png '),
  ...image,
];

/** One strike of 8 pixels to the em, whose only image has its top left corner 1 right of the pen and 3 above it. */
const cbdt = {
  CBLC: [
    ...u32(0x30000, 1, 56, 24, 1, 0, 0, 0, 0, 0, 0, 0),
    ...u16(1, 1),
    8,
    8,
    32,
    1,
    ...u16(1, 1, 0, 8, 1, 17),
    ...u32(4, 0, 9 + png.length),
  ],
  CBDT: [...u32(0x30000), 2, 4, 1, 3, 8, ...u32(png.length), ...png],
};

const warnings: string[] = [];
const fonts = await Fonts.load({
  system: false,
  onWarning: ({ message }) => warnings.push(message),
  files: [
    blockFont({ characters: `${PRINTABLE}אבג❤\u{10900}\u{10901}𝟏𝟐🫠` }),
    blockFont({ family: 'Marks', characters: 'x\u0301', advance: 300 }),
    blockFont({ family: 'Emoji', characters: '❤😀', advance: 2000, tables: TWO_LAYERS }),
    blockFont({ family: 'Bitmap', characters: 'a', tables: { sbix: sbix(png) } }),
    blockFont({ family: 'Torn', characters: 'a', tables: { sbix: sbix(png.slice(0, 40)) } }),
    blockFont({ family: 'Strike', characters: 'a', tables: cbdt }),
    NASKH,
    INTER,
    BUNGEE_SPICE,
  ],
});

const lay = (text: string, font = '10px Block', options = {}) => layoutText(fonts, text, font, options);
const outlines = (text: string, font?, options?) => lay(text, font, options).run.map((glyph) => glyph.outline);
const inter = (settings) => ({ families: ['Inter'], size: 14, ...settings });

/** The characters of `text` from left to right, told by their glyphs. */
function drawnOrder(text: string, options = {}) {
  const known = new Map(Array.from(text, (character) => [outlines(character)[0], character]));
  return outlines(text, undefined, options).map((outline) => known.get(outline));
}

describe('placing', () => {
  it('gives the advance, the metrics and the ink in px', () => {
    const layout = lay('a b ', '10px Block', { x: 5, y: 20 });
    expect(layout).toMatchObject({ left: 5, baseline: 20, width: 40, metrics: { ascent: 8, descent: 2, xHeight: 5 } });
    expect(layout.bounds()).toEqual([5, 12, 35, 22]);
  });

  it.each([
    [{ align: 'center' }, -10],
    [{ align: 'end' }, -20],
    [{ direction: 'rtl' }, -20],
    [{ align: 'left', direction: 'rtl' }, 0],
  ])('aligns by %j', (options, left) => expect(lay('ab', undefined, options).left).toBe(left));

  it.each(Object.entries({ top: 8, hanging: 6.4, mathematical: 4, central: 3, middle: 2.5, bottom: -2 }))(
    'hangs from the %s line',
    (baseline, y) => expect(lay('a', undefined, { baseline }).baseline).toBeCloseTo(y),
  );

  it('spaces letters and words', () =>
    expect(lay('a b', undefined, { letterSpacing: 1, wordSpacing: 5 }).width).toBe(38));

  it('draws nothing for empty text, controls and joiners', () => {
    for (const text of ['', '\u0001', '\u200d\ufe0f']) expect(lay(text)).toMatchObject({ run: [], width: 0 });
  });

  it('says what a font should look like', () => {
    expect(() => lay('a', 'Arial')).toThrow('"Arial" is not a CSS font');
    expect(() => lay('a', inter({ size: NaN }))).toThrow('NaN is not a font size');
  });
});

describe('shaping', () => {
  it('orders digits above U+FFFF as digits, and takes a recent emoji for neutral', () => {
    expect(drawnOrder('א𝟏𝟐ב').join('')).toBe('ב𝟏𝟐א');
    expect(drawnOrder('א🫠ב').join('')).toBe('ב🫠א');
  });

  it('shares one outline among all sizes of a glyph', () =>
    expect(outlines('a')[0]).toBe(outlines('ba', '99px Block')[1]));

  it('kerns unless told not to', () => {
    expect(lay('AVA', inter({})).width).toBeLessThan(lay('AVA', inter({ features: { kern: 0 } })).width - 1);
  });

  it('joins Arabic letters, and does not space them', () => {
    const font = '20px "Noto Naskh Arabic"';
    expect(outlines('سسس', font)).not.toContain(outlines('س', font)[0]);
    expect(lay('سسس', font, { letterSpacing: 5 }).width).toBe(lay('سسس', font).width);
  });

  it.each([
    ['kerning and ligatures', 'AVATAR -> To. ', '14px Inter'],
    ['nothing but kerned pairs', 'AV', '14px Inter'],
    ['joined letters', 'السلام سسس ', '20px "Noto Naskh Arabic"'],
    ['marks, surrogates and fallback', 'ax\u0301😀😀', '10px Block'],
  ])('sets a long line of %s as it sets a short one', (_, unit, font) => {
    const [two, three, long] = [2, 3, 1500].map((count) => lay(unit.repeat(count), font, { direction: 'rtl' }));
    const period = three.run.length - two.run.length;
    expect(long.run).toHaveLength(two.run.length + 1498 * period);
    expect(long.width).toBeCloseTo(two.width + 1498 * (three.width - two.width), 4);
    expect(long.run.every(({ outline }, index) => outline === three.run[index % period].outline)).toBe(true);
  });

  it('orders mixed directions', () => {
    expect(drawnOrder('aאב12גb')).toEqual(['a', 'ג', '1', '2', 'ב', 'א', 'b']);
    expect(drawnOrder('אab!', { direction: 'rtl' })).toEqual(['!', 'a', 'b', 'א']);
  });

  it('knows the direction of characters above U+FFFF', () => {
    expect(drawnOrder('\u{10900}\u{10901}')).toEqual(['\u{10901}', '\u{10900}']);
    expect(drawnOrder('א😀ב')).toEqual(['ב', '😀', 'א']);
  });

  it('falls back for a letter and its mark together', () => {
    expect(outlines('xx\u0301', '10px Block, Marks').slice(0, 2)).toEqual([
      outlines('x')[0],
      outlines('x', '10px Marks')[0],
    ]);
    expect(lay('xx\u0301x', '10px Block, Marks').width).toBeCloseTo(23);
  });

  it('falls back to a font that the text does not name', () => {
    expect(outlines('سلام')).toEqual(outlines('سلام', '10px "Noto Naskh Arabic"'));
  });
});

describe('styles', () => {
  it('sets the axes of a variable font from weight and size, and lets settings override them', () => {
    const ems = (settings) => lay('mmm', inter(settings)).width / (settings.size ?? 14);
    expect(ems({ weight: 900 })).toBeGreaterThan(ems({ weight: 650 }));
    expect(ems({ weight: 900, variations: { wght: 400 } })).toBe(ems({}));
    expect(ems({ size: 32 })).toBeLessThan(ems({}));
    expect(ems({ size: 32, opticalSizing: false })).toBeCloseTo(ems({}));
  });

  it('makes up a bold that is thicker all round and no wider', () => {
    const layout = lay('a', 'bold 56px Block');
    expect(layout.bounds()).toEqual([-1, -45.8, 57, 12.2].map((edge) => expect.closeTo(edge)));
    expect(layout.width).toBe(56);
  });

  it('makes up a slant', () =>
    expect(lay('a', 'italic 100px Block').bounds()).toEqual([-5, -80, 120, 20].map((edge) => expect.closeTo(edge))));

  it('makes up small capitals', () => {
    expect(lay('Aaß', 'small-caps 10px Block').width).toBeCloseTo(10 + 7 + 14);
    expect(outlines('a', 'small-caps 10px Block')[0]).toBe(outlines('A')[0]);
    expect(lay('Aa', { families: ['Block'], size: 10, smallCaps: true, features: { c2sc: 1 } }).width).toBeCloseTo(14);
  });
});

describe('colour glyphs', () => {
  const paints = (layout) =>
    layout.run[0].picture.items.filter((item) => item.kind === 'shape').map((item) => item.paint);

  it('paints layers from the palette and in the colour of the text', () => {
    expect(paints(lay('❤', '10px Emoji', { color: 'blue' }))).toEqual([
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ]);
    expect(paints(lay('❤', '10px Emoji', { color: 'lime' }))[1]).toEqual([0, 1, 0, 1]);
  });

  it('paints gradients', () =>
    expect(paints(lay('A', '10px "Bungee Spice"'))).toContainEqual(expect.objectContaining({ kind: 'linear' })));

  it('takes a colour font for a character that asks to be an emoji', () => {
    expect(lay('❤').run[0].picture).toBeUndefined();
    expect(lay('❤\ufe0f').run[0].picture).toBeDefined();
  });

  it.each([
    ['Bitmap', [0.25, 0, 0, 0.25, 0, -0.3]],
    ['Strike', [0.125, 0, 0, 0.125, 0.125, -0.375]],
  ])('places the image of the %s font as its table says', (family, expected) => {
    const [{ paint, paintTransform }] = lay('a', `10px ${family}`).run[0].picture.items;
    expect(multiply(paintTransform, paint.transform ?? IDENTITY)).toEqual(
      expected.map((value) => expect.closeTo(value)),
    );
  });

  it('draws a bitmap, and the outline with a warning where the bitmap is damaged', () => {
    expect(paints(lay('a', '10px Bitmap'))).toMatchObject([{ kind: 'image', image: { width: 4, height: 2 } }]);
    expect(lay('a', '10px Torn').run).toMatchObject([{ picture: undefined }]);
    expect(warnings.at(-1)).toContain('glyph 1 of font "Torn"');
  });
});
