import { describe, expect, it } from 'vitest';
import { expandFont, parseFont, parseFontFamily, parseFontWeight, parseTagValues } from '../../src/text/css-font.ts';

describe('the font shorthand', () => {
  it('reads every part, in any order and letter case', () => {
    expect(parseFont('Condensed BOLD small-caps italic 12PT/1.5 "Open Sans", Serif')).toEqual({
      families: ['Open Sans', 'Serif'],
      size: 16,
      weight: 700,
      style: 'italic',
      stretch: 75,
      smallCaps: true,
    });
  });

  it.each([
    ['150% a', 30],
    ['2em a', 40],
    ['larger a', 24],
    ['small a', 13],
    ['1in a', 96],
    ['600 .5px a', 0.5],
    ['0 a', 0],
    ['oblique 10deg 9px"a"', 9],
  ])('finds the size of %s', (css, size) => expect(parseFont(css, 20)?.size).toBe(size));

  it.each(['', 'serif', '12px', 'bold serif', '12 serif', '-1px serif', '12parsecs serif', 'inherit'])(
    'refuses "%s"',
    (css) => expect(parseFont(css)).toBeUndefined(),
  );

  it('keeps a calculated size and a spaced line height as text', () => {
    expect(expandFont('calc(1px + 2em) / 20px a')).toMatchObject({
      'font-size': 'calc(1px + 2em)',
      'line-height': '20px',
    });
  });
});

it('splits a family list outside quotes, and undoes escapes', () => {
  expect(parseFontFamily(String.raw`'A, B',  Times   New Roman ,"\5B8B\4F53"`)).toEqual([
    'A, B',
    'Times New Roman',
    '宋体',
  ]);
});

it('steps relative weights as CSS does', () => {
  expect([100, 400, 700, 950].map((weight) => parseFontWeight('bolder', weight))).toEqual([400, 700, 900, 950]);
  expect([50, 400, 700, 900].map((weight) => parseFontWeight('lighter', weight))).toEqual([50, 100, 400, 700]);
});

it('reads feature and variation settings', () => {
  expect(parseTagValues(`"liga" off, 'tnum', "slnt" -7.5, "toolong" 1`)).toEqual({ liga: 0, tnum: 1, slnt: -7.5 });
});
