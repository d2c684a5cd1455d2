import { describe, expect, it } from 'vitest';

import { LimitError } from '../../src/host/errors.ts';
import {
  box,
  CLEAR,
  dataUrl,
  draw,
  type Equivalence,
  expectEquivalent,
  LIME,
  LIME_SQUARE,
  square,
  svg,
} from '../svg/draw.ts';

const WHOLE = 'filterUnits="userSpaceOnUse" x="0" y="0" width="40" height="40"';
const SRGB = `${WHOLE} color-interpolation-filters="sRGB"`;

/** The square from 10 to 30, through a filter of these primitives. */
const filtered = (primitives, attributes = WHOLE, fill = 'lime') =>
  `<filter id="f" ${attributes}>${primitives}</filter>${square(`fill="${fill}" filter="url(#f)"`)}`;
const styled = (filter, fill = 'lime') => square(`fill="${fill}" color="blue" style="filter: ${filter}"`);
const flood = (attributes = '') => `<feFlood flood-color="lime" ${attributes}/>`;
const ON_BOX = `${WHOLE} primitiveUnits="objectBoundingBox"`;

describe('filter elements', () => {
  it.each<Equivalence>([
    ['have a region a tenth larger than the bounding box', filtered(flood(), ''), box(8, 8, 24, 24)],
    ['take a subregion in user units', filtered(flood('x="5" width="25%"')), box(5, 0, 10, 40)],
    [
      'take a subregion on the bounding box',
      filtered(flood('x="0.5" y="0" width="25%" height="1"'), ON_BOX),
      box(20, 10, 5, 20),
    ],
    ['take lengths on the bounding box', filtered('<feOffset dx="0.25" dy="-0.5"/>', ON_BOX), box(15, 0, 20, 20)],
    ["keep to their input's subregion", filtered(`${flood('width="10"')}<feOffset dx="4"/>`), box(4, 0, 6, 40)],
    [
      'take attributes and primitives from a template',
      `<filter id="t" x="0" width="0.5">${flood()}</filter>${filtered('', 'href="#t" y="0" height="1"')}`,
      box(10, 10, 10, 20),
    ],
    [
      'read the latest result of a name, and the one before for a name that is unknown',
      filtered(
        `<feFlood result="a"/>${flood('result="a"')}<feFlood/><feOffset in="a"/><feComposite in="b" in2="SourceAlpha" operator="in"/>`,
        WHOLE,
        'red',
      ),
      LIME_SQUARE,
    ],
    ['read the fill as FillPaint', filtered('<feOffset in="FillPaint"/>'), box(0, 0, 40, 40)],
    [
      'work in linear light by default',
      filtered(
        '<feComposite in2="SourceGraphic" operator="arithmetic" k2="0.5" k4="0"/><feComponentTransfer><feFuncA type="table" tableValues="0 2"/><feFuncG type="linear" slope="0.5"/></feComponentTransfer>',
      ),
      box(10, 10, 20, 20, 'fill="#00bc00"'),
    ],
    [
      'work in sRGB when asked',
      filtered('<feComponentTransfer><feFuncG type="linear" slope="0.5"/></feComponentTransfer>', SRGB),
      box(10, 10, 20, 20, 'fill="#008000"'),
    ],
    [
      'turn a convolution matrix half round',
      filtered('<feConvolveMatrix order="3 1" targetX="0" kernelMatrix="5 0 0"/>'),
      box(8, 10, 20, 20),
    ],
    ['dilate', filtered('<feMorphology operator="dilate" radius="3 1"/>'), box(7, 9, 26, 22)],
    [
      'tile a subregion',
      filtered(`${flood('width="5"')}<feOffset x="0" width="20"/><feTile/>`),
      box(0, 0, 5, 40) + box(20, 0, 5, 40),
    ],
    [
      'displace by a map',
      filtered(
        '<feFlood flood-color="red"/><feDisplacementMap in="SourceGraphic" scale="8" xChannelSelector="R" yChannelSelector="G"/>',
      ),
      box(6, 14, 20, 20),
    ],
    [
      'draw an element from the corner of the subregion',
      `<defs>${box(0, 0, 20, 20, 'id="p" fill="lime"')}</defs>${filtered('<feImage href="#p" x="10" y="10"/>', WHOLE, 'red')}`,
      LIME_SQUARE,
    ],
    [
      'fit a picture into the subregion',
      filtered(
        `<feImage href="${dataUrl(svg(box(0, 0, 40, 40)))}" x="10" y="10" width="20" height="20"/>`,
        WHOLE,
        'red',
      ),
      LIME_SQUARE,
    ],
    [
      'light a flat surface evenly',
      filtered(
        `${flood()}<feDiffuseLighting lighting-color="lime"><feDistantLight elevation="30"/></feDiffuseLighting>`,
        SRGB,
      ),
      box(0, 0, 40, 40, 'fill="#008000"'),
    ],
    ['paint for an empty group', `<filter id="f" ${WHOLE}>${flood()}</filter><g filter="url(#f)"/>`, box(0, 0, 40, 40)],
  ])('%s', expectEquivalent);

  it.each([
    ['no primitives', filtered('')],
    ['an empty region', filtered(flood(), 'width="0"')],
    ['a primitive in error', filtered('<feConvolveMatrix kernelMatrix="1 2"/>')],
  ])('hide what they filter if they have %s', async (_, content) => {
    expect((await draw(content)).at(20, 20)).toEqual(CLEAR);
  });

  it('that are missing filter nothing, with a warning', async () => {
    const { at, warnings } = await draw(styled('url(#missing)'));
    expect([at(20, 20), warnings]).toEqual([LIME, [expect.stringContaining('#missing')]]);
  });

  it('that draw the element they filter break the cycle, with a warning', async () => {
    const { warnings } = await draw(`<filter id="f"><feImage href="#s"/></filter>${square('id="s" filter="url(#f)"')}`);
    expect(warnings).toEqual([expect.stringContaining('refers to itself')]);
  });

  it('count their primitives as elements, for each use', async () => {
    const content = filtered('<feOffset/>'.repeat(20)) + square('filter="url(#f)"').repeat(9);
    await expect(draw(content, { limits: { elements: 100 } })).rejects.toThrow(LimitError);
    expect((await draw(content, { limits: { elements: 300 } })).warnings).toEqual([]);
  });
});

describe('the filter property', () => {
  const inColor = (color) => box(10, 10, 20, 20, `fill="${color}"`);
  it.each<Equivalence>([
    ['applies functions in order', styled('invert() brightness(50%)'), inColor('#800080')],
    ['greys by luminance', styled('grayscale(2)'), inColor('#b6b6b6')],
    ['takes any unit of angle', styled('hue-rotate(0.5turn)'), styled('hue-rotate(180deg)')],
    ['blurs in sRGB', styled('blur(0.125em)', 'teal'), filtered('<feGaussianBlur stdDeviation="2"/>', SRGB, 'teal')],
    [
      'casts a shadow in the current colour',
      styled('drop-shadow(4px 5px)'),
      box(14, 15, 20, 20, 'fill="blue"') + LIME_SQUARE,
    ],
    [
      'casts the shadow that feDropShadow does',
      styled('drop-shadow(rgb(255 0 0 / 50%) 2px 2px 2px)'),
      filtered('<feDropShadow flood-color="red" flood-opacity="0.5"/>', SRGB),
    ],
    [
      'gives an element the result of the function before it',
      `<filter id="f"><feOffset in="SourceAlpha" dx="5"/></filter>${styled('opacity(0.5) url(#f) invert()')}`,
      box(15, 10, 17, 20, 'fill="white" opacity="0.5"'),
    ],
    ['is ignored if any function is not valid', styled('invert() blur(-1px)'), LIME_SQUARE],
  ])('%s', expectEquivalent);
});
