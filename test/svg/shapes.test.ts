import { describe, expect, test } from 'vitest';
import { type Equivalence, LIME_SQUARE, box, draw, expectEquivalent, square } from './draw.ts';

const disc = (rx: number, ry = rx) =>
  `<path d="M${20 + rx} 20A${rx} ${ry} 0 0 1 ${20 - rx} 20A${rx} ${ry} 0 0 1 ${20 + rx} 20z"/>`;
const rule = (attributes: string) => `<path d="M0 20H40" stroke="lime" stroke-width="4" ${attributes}/>`;
const dashes = (...spans: [number, number][]) => spans.map(([from, to]) => box(from, 18, to - from, 4)).join('');

describe('shapes', () => {
  test.each<Equivalence>([
    ['rect', square('fill="lime"'), LIME_SQUARE],
    ['one corner radius serves for both', square('rx="10"'), disc(10)],
    ['corner radii are cut to half a side each', '<rect x="5" y="10" width="30" height="20" rx="99"/>', disc(15, 10)],
    ['circle', '<circle cx="20" cy="20" r="12"/>', disc(12)],
    ['ellipse', '<ellipse cx="20" cy="20" rx="15" ry="8"/>', disc(15, 8)],
    ['ellipse with one radius', '<ellipse cx="20" cy="20" ry="8"/>', disc(8)],
    ['line', '<line x1="10" y1="20" x2="30" y2="20" stroke="lime" stroke-width="20"/>', LIME_SQUARE],
    ['polygon drops an odd number', '<polygon points="10,10 30,10 30,30 10,30 5" fill="lime"/>', LIME_SQUARE],
    ['points stop at a letter', '<polyline points="1e1 10 30 10 30 30 10 30 L0 0" fill="lime"/>', LIME_SQUARE],
    ['path data is kept up to an error', '<path d="M10 10H30V30H10L5 x" fill="lime"/>', LIME_SQUARE],
    ['geometry in CSS', '<rect x="1" style="x:10px;y:25%;width:20px;height:50%" fill="lime"/>', LIME_SQUARE],
    ['d in CSS', `<path d="M0 0H9V9z" style="d:path('M10 10H30V30H10z')" fill="lime"/>`, LIME_SQUARE],
  ])('%s', expectEquivalent);

  test.each(['<rect width="-5" height="9"/>', '<rect width="9"/>', '<circle r="0"/>', '<path d="L9 9 0 9"/>'])(
    '%s draws nothing',
    (content) => expectEquivalent('', LIME_SQUARE + content, LIME_SQUARE),
  );
});

describe('units', () => {
  test.each([
    '24px',
    '24PX',
    '0.25in',
    '6.35mm',
    '0.635cm',
    '25.4Q',
    '18pt',
    '1.5pc',
    '2.4e1',
    '60%',
    '60vw',
    '60vmin',
    '2em',
    '4ex',
    '1.5rem',
    'calc(50% + 4px)',
    'calc((1em - 4px) * 6 / 2)',
    'min(24px, 90%)',
    'clamp(2em, 1px, 40px)',
  ])('%s is 24 user units', (width) =>
    expectEquivalent('', `<rect width="${width}" height="9" font-size="12" fill="lime"/>`, box(0, 0, 24, 9)),
  );

  test('dpi sizes physical units', async () => {
    const { at } = await draw('<rect width="1in" height="1in"/>', { dpi: 20 });
    expect([at(19, 19)[3], at(20, 19)[3]]).toEqual([255, 0]);
  });
});

describe('strokes', () => {
  test.each<Equivalence>([
    ['an odd dash list repeats', rule('stroke-dasharray="10"'), dashes([0, 10], [20, 30])],
    ['dashes in percent', rule('stroke-dasharray="25%, 50%" stroke-dashoffset="-5"'), dashes([5, 15], [35, 40])],
    [
      'pathLength scales dashes',
      rule('pathLength="4" stroke-dasharray="1 2" stroke-dashoffset="-1"'),
      dashes([10, 20]),
    ],
    ['a negative dash is solid', rule('stroke-dasharray="5 -1"'), dashes([0, 40])],
    ['dashes that sum to zero are solid', rule('stroke-dasharray="0 0"'), dashes([0, 40])],
    ['a width of zero draws nothing', square('fill="lime" stroke="red" stroke-width="0"'), LIME_SQUARE],
    [
      'paint-order',
      square('fill="lime" stroke="red" stroke-width="4" paint-order="stroke"'),
      box(8, 8, 24, 24, 'fill="red"') + LIME_SQUARE,
    ],
    [
      'crispEdges',
      '<rect x="9.7" y="10.2" width="20.1" height="20" fill="lime" shape-rendering="crispEdges"/>',
      LIME_SQUARE,
    ],
    [
      'a hard edge on the centre of a pixel goes right and down',
      '<rect x="9.5" y="9.5" width="20" height="20" fill="lime" shape-rendering="crispEdges"/>',
      LIME_SQUARE,
    ],
    [
      'a handle a hair from its point does not round the join',
      '<path d="M30 -90C30 -60 30.01 30 30 30H0" fill="none" stroke="lime" stroke-width="12"/>',
      box(24, 0, 12, 36) + box(0, 24, 30, 12),
    ],
    [
      'shapes that share a colour keep their own pens',
      rule('stroke-dasharray="5 99"') +
        '<path d="M20 20H30" stroke="lime" stroke-width="4"/><path d="M0 5H9" stroke="lime" stroke-width="2"/>',
      dashes([0, 5], [20, 30]) + box(0, 4, 9, 2),
    ],
  ])('%s', expectEquivalent);
});

describe('transforms', () => {
  const moved = (attributes: string) => `<rect width="10" height="10" fill="lime" ${attributes}/>`;
  test.each<Equivalence>(
    [
      'transform="translate(10,10) scale(2)"',
      'transform="matrix(2 0 0 2 10 10)"',
      'transform="translate(30+10),scale(-2+2)"',
      'transform="rotate(90 20 20) translate(10 10)scale(2)"',
      'transform="skewX(45) skewX(-45) translate(10 10) scale(2)"',
      'transform="scale(9)" style="transform: translate(25%, 10px) rotate(0.25turn) scale(2, -200%)"',
      'style="scale: 2; translate: 30px 10px; rotate: 90deg"',
      'style="transform: translate(30px, 10px) rotateY(180deg) rotate(calc(1turn - 360deg)) scale(calc(1 + 1))"',
      'transform="matrix(2 0 0 2 10 10)" style="transform: translate(5, 5); transform: rotate(45)"',
      'transform="scale(2)" transform-origin="-10 -10"',
      'style="transform: translate(15px, 15px) scale(2); transform-box: fill-box; transform-origin: center"',
      'style="transform: translate(100%, 100%) scale(2); transform-box: fill-box"',
    ].map((attributes) => [attributes, moved(attributes), LIME_SQUARE]),
  )('%s', expectEquivalent);

  test('one that is not valid is ignored whole', () =>
    expectEquivalent('', square('fill="lime" transform="scale(2) spin(3)"'), LIME_SQUARE));

  test('one that flattens the plane draws nothing', () =>
    expectEquivalent('', LIME_SQUARE + square('stroke="red" transform="scale(1 0)"'), LIME_SQUARE));
});
