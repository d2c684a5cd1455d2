import { describe, expect, test } from 'vitest';
import { type SceneOptions, parseSvg } from '../../src/svg/index.ts';
import { CLEAR, LIME, box, dataUrl, drawFile, square, svg } from './draw.ts';

describe("a file's own size", () => {
  test.each([
    ['width="30" height="20.5"', 30, 20.5],
    ['width="1in" height="36pt"', 96, 48],
    ['viewBox="5 5 80 60"', 80, 60],
    ['width="100%" height="100%" viewBox="0,0,80,60"', 80, 60],
    ['height="30" viewBox="0 0 80 60"', 40, 30],
    ['width="2em" height="9" style="font-size: 10px; height: 5px"', 20, 5],
    ['', 31, 31],
  ])('with %s', async (attributes, width, height) => {
    const document = await parseSvg(svg(square('stroke="red" stroke-width="2"'), attributes));
    expect([document.width, document.height]).toEqual([width, height]);
  });
});

describe('toScene', () => {
  const WIDE = svg(box(-99, -99, 300, 300), 'width="40" height="20"');

  test.each<[SceneOptions, number, number]>([
    [{}, 40, 20],
    [{ width: 100 }, 100, 50],
    [{ height: 5 }, 10, 5],
    [{ zoom: 1.5 }, 60, 30],
    [{ width: 1 }, 1, 1],
    [{ width: 30, height: 30 }, 30, 30],
  ])('sizes %j', async (options, width, height) => {
    expect((await parseSvg(WIDE)).toScene(options)).toMatchObject({ width, height });
  });

  test('contain centres the picture and cuts what lies outside it, and fill stretches it', async () => {
    const contained = await drawFile(WIDE, { width: 20, height: 20 });
    expect([4, 5, 14, 15].map((y) => contained.at(0, y))).toEqual([CLEAR, LIME, LIME, CLEAR]);
    expect((await drawFile(WIDE, { width: 20, height: 20, fit: 'fill' })).at(0, 0)).toEqual(LIME);
  });

  test('id draws one element, cropped to what it paints', async () => {
    const content = `<g transform="scale(0.5)">${square('id="a" stroke="lime" stroke-width="4"')}</g>${box(0, 0, 40, 40, 'fill="red"')}`;
    const { width, height, at } = await drawFile(svg(content), { id: 'a' });
    expect([width, height, at(0, 0), at(6, 6)]).toEqual([12, 12, LIME, [0, 0, 0, 255]]);
  });

  test.each<[SceneOptions, RegExp]>([
    [{ width: 0 }, /width must be a positive number/],
    [{ zoom: NaN }, /zoom must be/],
    [{ fit: 'cover' as 'fill' }, /fit must be/],
    [{ id: 'none' }, /no element with the id "none"/],
  ])('refuses %j', async (options, message) => {
    const document = await parseSvg(WIDE);
    expect(() => document.toScene(options)).toThrow(message);
  });

  test('refuses a file with no area', async () => {
    const document = await parseSvg(svg('', 'width="0" height="9"'));
    expect(() => document.toScene()).toThrow(/has no area/);
  });
});

test("elementBox is in the document's pixels", async () => {
  const inner = `<image width="9" height="9" href="${dataUrl(svg(square('id="inner"')))}"/>`;
  const content = `<g id="g" transform="translate(5)"><circle id="c" cx="9" cy="9" r="4" stroke="red"/>${inner}</g><defs>${square('id="unused"')}</defs>`;
  const document = await parseSvg(svg(content, 'width="80" viewBox="0 0 40 40"'));
  expect(document.elementBox('c')).toEqual([20, 10, 36, 26]);
  expect(document.elementBox('c', { painted: true })).toEqual([19, 9, 37, 27]);
  expect(document.elementBox('g')).toEqual([10, 0, 36, 26]);
  expect(['unused', 'inner', 'none'].map((id) => document.elementBox(id))).toEqual([undefined, undefined, undefined]);
});
