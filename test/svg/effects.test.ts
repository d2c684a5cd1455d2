import { describe, expect, test } from 'vitest';
import { type Equivalence, LIME_SQUARE, box, draw, expectEquivalent, square } from './draw.ts';

const whole = (attributes: string) => box(0, 0, 40, 40, `fill="lime" ${attributes}`);
const clipped = (attributes: string, content: string) =>
  `<clipPath id="c" ${attributes}>${content}</clipPath>${whole('clip-path="url(#c)"')}`;
const masked = (attributes: string, content: string) =>
  `<mask id="m" ${attributes}>${content}</mask>${whole('mask="url(#m)"')}`;

describe('clip paths', () => {
  test.each<Equivalence>([
    ['ignore paint', clipped('', square('fill="none" stroke="red" stroke-width="9" opacity="0.1"')), LIME_SQUARE],
    ['unite their children', clipped('', box(10, 10, 15, 20) + '<path d="M20 10V30H30V10z"/>'), LIME_SQUARE],
    ['follow clip-rule', clipped('clip-rule="evenodd"', '<path d="M10 10H35V30H10zM30 10H35V30H30z"/>'), LIME_SQUARE],
    ['on the bounding box', clipped('clipPathUnits="objectBoundingBox"', box(0.25, 0.25, 0.5, 0.5)), LIME_SQUARE],
    ['with transforms', clipped('transform="scale(2)"', box(0, 0, 10, 10, 'transform="translate(5 5)"')), LIME_SQUARE],
    ['through use', `<defs>${square('id="a"')}</defs>${clipped('', '<use href="#a"/>')}`, LIME_SQUARE],
    [
      'clipped themselves',
      `<clipPath id="d">${box(0, 0, 30, 30)}</clipPath>${clipped('clip-path="url(#d)"', box(10, 10, 30, 30))}`,
      LIME_SQUARE,
    ],
    [
      'with a clipped child',
      `<clipPath id="d">${box(0, 0, 30, 30)}</clipPath>${clipped('', box(10, 10, 30, 30, 'clip-path="url(#d)"'))}`,
      LIME_SQUARE,
    ],
    ['an empty one hides', LIME_SQUARE + clipped('', `<g>${square()}</g>`), LIME_SQUARE],
    ['a missing one clips nothing', square('fill="lime" clip-path="url(#none)"'), LIME_SQUARE],
  ])('%s', expectEquivalent);

  test.each([
    ['inset(10px)', square()],
    ['inset(25% 10px round 5px)', square('rx="5"')],
    ['rect(10px 30px 30px 10px)', square()],
    ['xywh(10px 10px 50% 50%)', square()],
    ['circle(10px)', '<circle cx="20" cy="20" r="10"/>'],
    ['circle(at left 25%) view-box', ''],
    ['ellipse(closest-side 25% at 15px center) fill-box', '<ellipse cx="15" cy="20" rx="15" ry="10"/>'],
    ['polygon(evenodd, 0 0, 100% 0, 50% 100%)', '<path d="M0 0H40L20 40z"/>'],
    ["path('M0 0H40L20 40z')", '<path d="M0 0H40L20 40z"/>'],
  ])('%s', (shape, plain) =>
    expectEquivalent('', box(0, 0, 1, 1) + whole(`style="clip-path: ${shape}"`), box(0, 0, 1, 1) + clipped('', plain)),
  );
});

describe('masks', () => {
  test.each<Equivalence>([
    ['use luminance', masked('', square('fill="lime"')), square('fill="lime" opacity="0.7154"')],
    ['or alpha', masked('mask-type="alpha"', square()), LIME_SQUARE],
    [
      'are cut to their region',
      masked('x="25%" y="0.25" width="0.5" height="0.5"', box(0, 0, 40, 40, 'fill="white"')),
      LIME_SQUARE,
    ],
    [
      'with content on the bounding box',
      masked('maskContentUnits="objectBoundingBox"', box(0.25, 0.25, 0.5, 0.5, 'fill="white"')),
      LIME_SQUARE,
    ],
    ['an empty one hides', LIME_SQUARE + masked('', ''), LIME_SQUARE],
  ])('%s', expectEquivalent);
});

describe('compositing', () => {
  const overYellow = async (content: string) => (await draw(square('fill="yellow"') + content)).at(20, 20);
  const MULTIPLIED = square('fill="cyan" style="mix-blend-mode: multiply"');

  test.each<Equivalence>([
    [
      'group opacity applies once',
      `<g opacity="0.5">${square('fill="red"')}${LIME_SQUARE}</g>`,
      square('fill="lime" fill-opacity="0.5"'),
    ],
    [
      'so does that of a filled and stroked shape',
      box(12, 12, 16, 16, 'fill="lime" stroke="lime" stroke-width="4" opacity="0.5"'),
      square('fill="#00ff0080"'),
    ],
    [
      'opacities multiply',
      `<g opacity="50%">${square('fill="lime" opacity="0.5"')}</g>`,
      square('fill="rgb(0 255 0 / 25%)"'),
    ],
  ])('%s', expectEquivalent);

  test('a blend mode reaches through a plain group', async () => {
    expect(await overYellow(`<g transform="translate(1)">${MULTIPLIED}</g>`)).toEqual([0, 255, 0, 255]);
  });

  test.each(['isolation: isolate', 'clip-path: inset(0)'])('%s stops it', async (css) => {
    expect(await overYellow(`<g style="${css}">${MULTIPLIED}</g>`)).toEqual([0, 255, 255, 255]);
  });
});
