import { describe, expect, test } from 'vitest';
import { type Equivalence, LIME_SQUARE, box, draw, expectEquivalent, square } from './draw.ts';

/** Lime up to the middle, and blue after it. */
const HALVES = '<stop offset="50%" stop-color="lime"/><stop offset="0.5" stop-color="blue"/>';
const blue = (x: number, y: number, width: number, height: number) => box(x, y, width, height, 'fill="blue"');
const LEFT_RIGHT = LIME_SQUARE + blue(20, 10, 10, 20);
const TOP_BOTTOM = LIME_SQUARE + blue(10, 20, 20, 10);
const painted = (server: string) => server + square('fill="url(#p)"');
const linear = (attributes: string, stops = HALVES) => `<linearGradient id="p" ${attributes}>${stops}</linearGradient>`;

describe('gradients', () => {
  test.each<Equivalence>([
    ['span the bounding box', painted(linear('')), LEFT_RIGHT],
    ['in user space', painted(linear('gradientUnits="userSpaceOnUse" x2="0" y2="100%"')), TOP_BOTTOM],
    ['gradientTransform', painted(linear('gradientTransform="rotate(90)"')), TOP_BOTTOM],
    ['reflect', painted(linear('x2="0.5" spreadMethod="reflect"')), LIME_SQUARE + blue(15, 10, 10, 20)],
    [
      'repeat',
      painted(linear('x2="0.5" spreadMethod="repeat"')),
      LIME_SQUARE + blue(15, 10, 5, 20) + blue(25, 10, 5, 20),
    ],
    [
      'take stops and attributes from templates',
      painted(
        `${linear('href="#q"', '')}<linearGradient id="q" x2="0" y2="1" href="#r"/><radialGradient id="r">${HALVES}</radialGradient>`,
      ),
      TOP_BOTTOM,
    ],
    [
      'offsets never fall',
      painted(linear('', '<stop offset=".5" stop-color="lime"/><stop offset=".1" stop-color="blue"/>')),
      LEFT_RIGHT,
    ],
    [
      'stops inherit where they stand',
      `<g color="lime">${linear('', '<stop stop-color="currentColor"/>')}</g>${square('color="red" fill="url(#p)"')}`,
      LIME_SQUARE,
    ],
    ['one of no length is its last colour', painted(linear('x2="0"')), blue(10, 10, 20, 20)],
    [
      'one of no radius is its last colour',
      painted(`<radialGradient id="p" r="0">${HALVES}</radialGradient>`),
      blue(10, 10, 20, 20),
    ],
    ['one with no stops paints nothing', LIME_SQUARE + linear('', '') + square('fill="url(#p) red"'), LIME_SQUARE],
    ['a missing one gives the fallback', square(`fill="url('#none') lime"`), LIME_SQUARE],
    [
      'a box with no height gives the fallback',
      `${linear('')}<path d="M10 20H30" stroke="url(#p) lime" stroke-width="20"/>`,
      LIME_SQUARE,
    ],
    [
      'on a circle they stay in user space',
      `${linear('gradientUnits="userSpaceOnUse"')}<circle cx="20" cy="20" r="99" fill="url(#p)"/>`,
      box(0, 0, 20, 40) + blue(20, 0, 20, 40),
    ],
  ])('%s', expectEquivalent);

  test('color-interpolation mixes in linear light', async () => {
    const stops = '<stop/><stop offset="1" stop-color="white"/>';
    const { at } = await draw(linear('color-interpolation="linearRGB"', stops) + box(0, 0, 40, 40, 'fill="url(#p)"'));
    for (const x of [0, 3, 20, 39])
      expect(at(x, 0)[0]).toBeCloseTo(255 * (1.055 * ((x + 0.5) / 40) ** (1 / 2.4) - 0.055), -0.5);
  });

  test('a radial one runs outwards, with stop and fill opacity multiplied', async () => {
    const stops = '<stop stop-opacity="0.5"/><stop offset="1" stop-opacity="0"/>';
    const { at } = await draw(
      `<radialGradient id="p">${stops}</radialGradient><rect width="41" height="41" fill="url(#p)" fill-opacity="50%"/>`,
    );
    for (const x of [20, 25, 30, 38]) expect(at(x, 20)[3]).toBeCloseTo(63.75 * (1 - (x - 20) / 20.5), -0.5);
  });
});

describe('patterns', () => {
  const STRIPES = box(10, 10, 5, 20) + box(20, 10, 5, 20);
  const pattern = (attributes: string, content: string) =>
    painted(`<pattern id="p" ${attributes}>${content}</pattern>`);
  test.each<Equivalence>([
    ['in user space', pattern('patternUnits="userSpaceOnUse" width="10" height="10"', box(0, 0, 5, 10)), STRIPES],
    ['on the bounding box', pattern('width="0.5" height="1"', box(0, 0, 5, 20)), STRIPES],
    [
      'with content on the bounding box',
      pattern('width="50%" height="1" patternContentUnits="objectBoundingBox"', box(0, 0, 0.25, 1)),
      STRIPES,
    ],
    ['with a viewBox', pattern('width="0.5" height="0.5" viewBox="2 2 2 2"', box(2, 2, 1, 2)), STRIPES],
    [
      'with a transform',
      pattern('patternUnits="userSpaceOnUse" width="5" height="5" patternTransform="scale(2)"', box(0, 0, 2.5, 5)),
      STRIPES,
    ],
    [
      'from a template',
      `<pattern id="q" width="0.5" height="1">${box(0, 0, 5, 20)}</pattern>${pattern('href="#q"', '')}`,
      STRIPES,
    ],
  ])('%s', expectEquivalent);
});

describe('context paint', () => {
  test.each<Equivalence>([
    [
      'comes from the use',
      `<defs>${square('id="a" fill="context-stroke" stroke="none"')}</defs><use href="#a" stroke="lime"/>`,
      LIME_SQUARE,
    ],
    [
      'passes through nested uses',
      `<defs>${square('id="a" fill="context-fill"')}<use id="b" href="#a" fill="context-stroke" stroke="none"/></defs><use href="#b" stroke="lime"/>`,
      LIME_SQUARE,
    ],
    ['is nothing without a context', LIME_SQUARE + square('fill="context-fill"'), LIME_SQUARE],
    [
      'spans the whole copy, whatever its transforms',
      `${linear('')}<defs><g id="a" fill="context-fill">${box(10, 10, 10, 20, '')}${box(10, 10, 10, 20, 'transform="rotate(180 20 20)"')}</g></defs><use href="#a" fill="url(#p)"/>`,
      LEFT_RIGHT,
    ],
  ])('%s', expectEquivalent);
});
