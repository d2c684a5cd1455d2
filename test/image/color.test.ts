import { describe, expect, it } from 'vitest';
import { parseColor, toColor } from '../../src/image/color.ts';

const bytes = (css) => parseColor(css)?.map((channel) => Math.round(channel * 255));

describe('parseColor', () => {
  it.each([
    [' RebeccaPurple ', [102, 51, 153, 255]],
    ['transparent', [0, 0, 0, 0]],
    ['#08F', [0, 136, 255, 255]],
    ['#08f4', [0, 136, 255, 68]],
    ['#fe0102', [254, 1, 2, 255]],
    ['#fe010203', [254, 1, 2, 3]],
    ['rgb(300, -5, 1e2)', [255, 0, 100, 255]],
    ['rgba(100%,50%,0%,.2)', [255, 128, 0, 51]],
    ['rgb(1 20% none/40%)', [1, 51, 0, 102]],
    ['hsl(-240, 100%, 25%)', [0, 128, 0, 255]],
    ['hsla(0.5turn 100 50 / 2)', [0, 255, 255, 255]],
    ['hwb(240 20% 40%)', [51, 51, 153, 255]],
    ['hwb(0 90% 60%)', [153, 153, 153, 255]],
    ['lab(54.29 80.8 69.89)', [255, 0, 0, 255]],
    ['lch(54.29% 106.84 40.86deg)', [255, 0, 0, 255]],
    ['oklab(0.452 -0.0325 -0.3115)', [0, 0, 255, 255]],
    ['oklch(62.8% 0.2577 29.23)', [255, 0, 0, 255]],
    ['color(srgb-linear 0.2158605 0 100%)', [128, 0, 255, 255]],
    ['color(display-p3 0 1 0 / 0.2)', [0, 255, 0, 51]],
    ['light-dark(rgb(1, 2, 3), #fff)', [1, 2, 3, 255]],
    ['color-mix(in srgb, #f06 40%, #33f)', [133, 31, 194, 255]],
    ['color-mix(in srgb, 20% rgb(255 0 0), transparent)', [255, 0, 0, 51]],
    ['color-mix(in srgb, red 10%, blue 30%)', [64, 0, 191, 102]],
    ['color-mix(in hsl, red, blue)', [255, 0, 255, 255]],
    ['color-mix(in hsl longer hue, red, blue)', [0, 255, 0, 255]],
    ['color-mix(in hsl, lime, white)', [159, 223, 159, 255]],
    ['color-mix(in oklab, black, light-dark(white, red))', [99, 99, 99, 255]],
  ])('reads %s', (css, expected) => {
    expect(bytes(css)).toEqual(expected);
  });

  it.each([
    '',
    'constructor',
    'currentColor',
    '#12345',
    '#ggg',
    'rgb(1,2)',
    'rgb(1,2,3,)',
    'rgb(1,2%,3)',
    'rgb(1 2 3 4)',
    'rgb(1, 2 3)',
    'rgb(1px 2 3)',
    'rgb(NaN,0,0)',
    'hsl(10%,10%,10%)',
    'hwb(0,0%,0%)',
    'color(cmyk 0 0 0)',
    'red blue',
    'light-dark(red)',
    'color-mix(in srgb, red 0%, blue 0%)',
    'color-mix(in cmyk, red, blue)',
  ])('refuses "%s"', (css) => {
    expect(parseColor(css)).toBeUndefined();
  });
});

describe('toColor', () => {
  it('names the text that is not a colour', () => {
    expect(() => toColor('bleu')).toThrow('"bleu" is not a colour');
  });
});
