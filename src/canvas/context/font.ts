// The `font` attribute, between CSS text and values.

import { Cache } from '../../common/cache.ts';
import { parseFont, parseFontStretch } from '../../text/css-font.ts';
import type { Font } from '../../text/font.ts';

/** Relative sizes count from the size of a context's first font. */
export const INITIAL_FONT_SIZE = 10;

export const FONT_STRETCHES: readonly string[] = [
  'normal',
  ...['condensed', 'expanded'].flatMap((way) => ['', 'semi-', 'extra-', 'ultra-'].map((degree) => degree + way)),
];

/** Charts assign the same few fonts for every label, and equal objects share their shaping caches. */
const fonts = new Cache<string, Font | undefined>(256);

export const readFont = (css: string): Font | undefined => fonts.obtain(css, () => parseFont(css, INITIAL_FONT_SIZE));

/** The attributes that the `font` shorthand sets besides its own. */
export const attributesOf = ({
  stretch,
  smallCaps,
}: Font): Pick<CanvasTextDrawingStyles, 'fontStretch' | 'fontVariantCaps'> => ({
  fontStretch: (FONT_STRETCHES.find((name) => parseFontStretch(name) === stretch) ?? 'normal') as CanvasFontStretch,
  fontVariantCaps: smallCaps ? 'small-caps' : 'normal',
});

export function writeFont({ style = 'normal', weight = 400, smallCaps, size, families }: Font): string {
  const words = [
    style !== 'normal' && 'italic',
    weight === 700 ? 'bold' : weight !== 400 && weight,
    smallCaps && 'small-caps',
    `${Number(size.toPrecision(6))}px`,
    families.map((family) => (/^-?[a-z_][\w-]*$/i.test(family) ? family : JSON.stringify(family))).join(', '),
  ];
  return words.filter(Boolean).join(' ');
}
