import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { afterEach, expect, it, vi } from 'vitest';
import { Scope } from '../../src/svg/resolve/scope.ts';
import { supportsHtml } from '../../src/svg/text/html/support.ts';
import { Fonts } from '../../src/text/fonts.ts';
import { ascii, blockFont, manyLayers, u16, u32 } from '../text/block-font.ts';
import { draw, foreign } from './support.ts';

afterEach(() => vi.restoreAllMocks());

const each = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const text = (content, attributes = '') => `<text ${attributes}>${content}</text>`;
const copies = (leaf) => `<g id="a">${leaf}</g>${'<use href="#a"/>'.repeat(99)}`;
const nested = (tag, content, depth = 300) =>
  `<${tag}>`.repeat(depth) + content + `</${tag.split(' ')[0]}>`.repeat(depth);
const inFont = (bytes, body, faces = 1) =>
  `<style>${`@font-face{font-family:a;src:url(data:;base64,${Buffer.from(bytes).toString('base64')})}`.repeat(faces)}</style>
  <g font-family="a">${body}</g>`;
const withTables = (tables) => blockFont({ characters: 'a', tables });

/** Says that it has an "a", and gives glyph 0 for it. */
const HOLLOW = withTables({ cmap: [...u16(0, 1, 3, 10, 0, 12, 12, 0), ...u32(28, 0, 1, 97, 97, 0)] });

/** Turns its empty glyph for "a" into 200 of them. */
const MULTIPLYING = withTables({
  loca: u32(0, 0, 0),
  GSUB: [
    ...u16(1, 0, 10, 30, 44, 1),
    ...ascii('DFLT'),
    ...u16(8, 4, 0, 0, 0xffff, 1, 0, 1),
    ...ascii('liga'),
    ...u16(8, 0, 1, 0, 1, 4, 2, 0, 1, 8, 1, 8, 1, 14, 1, 1, 1, 200, ...Array(200).fill(1)),
  ],
});

function largeBitmap() {
  const data = [
    ...u16(0, 0),
    ...ascii('png '),
    ...PNG.sync.write(new PNG({ width: 900, height: 900 }), { filterType: 0 }),
  ];
  return withTables({ sbix: [...u16(1, 1), ...u32(1, 12), ...u16(9, 72), ...u32(16, 16, 16 + data.length), ...data] });
}

/** States a size of 0. */
function packedZeros() {
  const stream = deflateSync(Buffer.alloc(2e6));
  const header = [...ascii('wOFF'), ...u32(0x10000, 64 + stream.length), ...u16(1, 0), ...u32(0, 0, 0, 0, 0, 0, 0)];
  return [...header, ...ascii('glyf'), ...u32(64, stream.length, 2e6, 0), ...stream];
}

it.each(
  Object.entries({
    'the outlines that a long text will have': () => text('\u00a0'.repeat(6000)),
    'short labels': () => text('a').repeat(3000),
    chunks: () => copies(text('a'.repeat(50), `x="${'1 '.repeat(50)}"`)),
    'kerning across fonts': () => copies(text('a<a font-size="9">a</a>'.repeat(6))),
    'children that draw nothing': () => copies(text('<desc/>'.repeat(3000))),
    'the elements that a tref passes': () =>
      `<g id="b">${'<g/>'.repeat(3000)}</g>${text('<tref href="#b"/>'.repeat(99))}`,
    'the path of a textPath': () => copies(text(`<textPath path="M0 0${'h1'.repeat(200)}">a</textPath>`)),
    'nested lengths': () => text(nested('tspan textLength="9"', 'a'.repeat(1000))),
    'nested rotations': () => text(nested('tspan rotate="9"', 'a'.repeat(3000))),
    'nested embeddings': () => text(nested('tspan unicode-bidi="embed"', 'a'.repeat(200)), `x="${'1 '.repeat(200)}"`),
    'first-strong isolates': () => text(`א${'\u2068'.repeat(3000)}`),
    'paragraph separators': () => text(`א${'\u2029'.repeat(2000)}`),
    'bars of decoration': () => text('a'.repeat(2500), 'rotate="9" text-decoration="underline overline line-through"'),
    'lists of families': () =>
      `<g font-family="${'a,'.repeat(3000)}">${each(20, (size) => text('a', `font-size="${size}"`))}</g>`,
    'sets of features': () => each(200, (index) => text('a', `style="font-feature-settings:'a${100 + index}'"`)),
    'faces that are added': () => inFont(HOLLOW, text(''), 120),
    'faces that are tried': () => inFont(HOLLOW, text('a'.repeat(200)), 20),
    'glyphs that a font adds': () => inFont(MULTIPLYING, text('a'.repeat(99))),
    'colour glyphs that are painted again': () =>
      inFont(manyLayers(99), (text('a') + text('a', 'fill="red"')).repeat(40)),
    'bitmap glyphs': () => inFont(largeBitmap(), text('a')),
    'what a font unpacks to': () => inFont(packedZeros(), text('a')),
    'list markers': () => foreign(`<ol start="1000000000">${'<li/>'.repeat(500)}</ol>`),
    'the attributes of a list': () => copies(foreign(`<ol start="${'1'.repeat(3000)}"/>`)),
    'the boxes on each line': () => foreign(nested('span', 'a '.repeat(200), 50), 'width:1px'),
  }),
)('counts %s as work', async (_, body) => {
  await expect(draw(body(), { limits: { work: 1e6 } })).rejects.toMatchObject({ limit: 'work' });
});

it('lets 50,000 plain labels and 15,000 in HTML through the default limit', async () => {
  const limits = { work: 1e6 };
  expect((await draw(text('Label 1234').repeat(500), { limits })).glyphs).toHaveLength(500 * 9);
  expect((await draw(foreign('<span><p>Label 1234</p></span>').repeat(150), { limits })).glyphs).toHaveLength(150 * 9);
});

it('looks up the font once for a row of labels that look alike', async () => {
  const chain = vi.spyOn(Fonts.prototype, 'chain');
  await draw(each(50, (y) => text('a', `y="${y}"`)));
  expect(chain).toHaveBeenCalledTimes(1);
});

it('reads and measures a path once for all the labels on it', async () => {
  const geometry = vi.spyOn(Scope.prototype, 'geometry');
  const road = '<path id="p" d="M0 0h99" transform="translate(0 7)"/>';
  expect((await draw(road + text('<textPath href="#p">a</textPath>').repeat(3))).ys).toEqual([7, 7, 7]);
  expect(geometry).toHaveBeenCalledTimes(1);
});

it('measures a path again in a viewport of another size', async () => {
  const label = text('<textPath href="#p">a</textPath>');
  const { ys } = await draw(`<line id="p" x2="99" y1="50%" y2="50%"/>${label}<svg height="40">${label}</svg>`);
  expect(ys).toEqual([100, 20]);
});

it('looks through the HTML of a foreignObject once, however many copies ask', () => {
  const children = vi.fn(() => []);
  const element = Object.defineProperty({}, 'children', { get: children }) as never;
  expect([supportsHtml(element), supportsHtml(element)]).toEqual([true, true]);
  expect(children).toHaveBeenCalledTimes(1);
});
