import { describe, expect, it } from 'vitest';
import { Renderer } from '../../src/index.ts';
import { pixelAt } from '../support/pixels.ts';
import { draw, foreign, lines } from './support.ts';

describe('numbers', () => {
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
    ['reversed=""', '', '2.1.'],
    ['start="26" style="list-style-type:lower-alpha"', '', 'z.aa.'],
    ['start="3" style="list-style-type:upper-roman"', 'value="1994"', 'III.MCMXCIV.'],
    ['start="9" style="list-style-type:decimal-leading-zero"', '', '09.10.'],
  ])('numbers <ol %s> with a second <li %s> as %s', async (list, item, numbers) => {
    const markers = numbers.replaceAll('.', '.\u00a0');
    const outlines = async (html) => (await draw(foreign(html))).glyphs.map(({ outline }) => outline);
    const [actual, expected] = [await outlines(`<ol ${list}><li/><li ${item}/></ol>`), await outlines(markers)];
    expect(actual.map((outline) => expected.indexOf(outline))).toEqual(Array.from(markers, (c) => markers.indexOf(c)));
  });

  it('stand outside the padding of their item, and are not underlined with it', async () => {
    const { xs, shapes } = await draw(
      foreign('<ol><li style="padding-left:5px;text-decoration:underline">a</li></ol>'),
    );
    expect(xs).toEqual([45, 10, 20, 30]);
    expect(shapes.map(({ box }) => box[0])).toEqual([45]);
  });
});

describe('bullets', () => {
  /** The kind of each, told by the middle and a corner of its picture. */
  async function bullets(html) {
    const { document, shapes } = await draw(foreign(html, 'font-size:20px;line-height:1;margin:-20px 0 0 -20px'));
    const renderer = await Renderer.create({ backend: 'cpu' });
    const image = await renderer.render(document.toScene().scene, { width: 200, height: 200 });
    renderer.dispose();
    return shapes.map(({ box: [left, top, right, bottom] }) => {
      if (pixelAt(image, Math.floor((left + right) / 2), Math.floor((top + bottom) / 2))[3] === 0) return 'circle';
      return pixelAt(image, left, top)[3] === 255 ? 'square' : 'disc';
    });
  }

  it.each([
    [
      '<ul><li/><ul><li/><ul style="padding:0"><li/><ul style="padding:0"><li/></ul></ul></ul></ul>',
      'disc circle square square',
    ],
    ['<ol><div><ul><li/></ul></div></ol>', 'circle'],
    ['<ul type="square"><li/><li type="circle"/><ul style="list-style:disc"><li/></ul></ul>', 'square circle disc'],
  ])('of %s are %s', async (html, kinds) => expect(await bullets(html)).toEqual(kinds.split(' ')));

  it.each([
    ['', [28, 14, 31, 17]],
    ['dir="rtl"', [69, 14, 72, 17]],
    ['style="direction:rtl"', [69, 14, 72, 17]],
  ])('stand at the start of the line in <ul %s>', async (attribute, box) => {
    expect((await draw(foreign(`<ul ${attribute}><li>a</li></ul>`))).shapes[0].box).toEqual(box);
  });
});

it.each([
  ['a list within a list has no margins', '<ul><li>a<ul><li>b</li></ul>c</li></ul>', '18:40 28:80 38:40'],
  ['an empty item takes a line', '<ul><li/><li>a</li></ul>', '28:40'],
  ['a definition is indented under its term', '<dl><dt>a</dt><dd>b</dd></dl>', '18:0 28:40'],
])('%s', async (_, html, starts) => {
  expect((await lines(html)).map(([y, x]) => `${y}:${x}`).join(' ')).toBe(starts);
});
