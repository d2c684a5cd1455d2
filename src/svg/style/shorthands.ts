import { expandFont } from '../../text/css-font.ts';
import { borderStyle } from './box-properties.ts';
import { color } from './property.ts';
import { oneOf, parseUrl, splitList } from './syntax.ts';
import { decorationLine } from './text-properties.ts';

interface Shorthand {
  readonly longhands: readonly string[];
  /** A value for each longhand, undefined for its initial one; or undefined if `text` is not valid. */
  expand(text: string): (string | undefined)[] | undefined;
}

/** A shorthand, or an old name, that gives its whole value to each of `longhands`. */
const alias = (...longhands: string[]): Shorthand => ({ longhands, expand: (text) => longhands.map(() => text) });

/** A shorthand whose words come in any order: each longhand takes those that pass its test. */
function anyOrder(tests: Record<string, (word: string) => unknown>): Shorthand {
  const longhands = Object.keys(tests);
  const expand = (text: string) => {
    const words = splitList(text);
    return longhands.map((longhand) => words.filter(tests[longhand]).join(' ') || undefined);
  };
  return { longhands, expand };
}

function sides(name: string): Shorthand {
  const expand = (text: string) => {
    const [top, right = top, bottom = top, left = right] = splitList(text);
    return [top, right, bottom, left];
  };
  return { longhands: ['top', 'right', 'bottom', 'left'].map((side) => `${name}-${side}`), expand };
}

const FONT_LONGHANDS = [
  'font-style',
  'font-variant',
  'font-weight',
  'font-stretch',
  'font-size',
  'line-height',
  'font-family',
  'font-kerning',
];

function font(text: string): (string | undefined)[] | undefined {
  const values: Record<string, string | undefined> | undefined = expandFont(text);
  return values && FONT_LONGHANDS.map((longhand) => values[longhand]);
}

/** Properties that stand for others, by name. */
export const SHORTHANDS = new Map<string, Shorthand>([
  ['font', { longhands: FONT_LONGHANDS, expand: font }],
  ['font-variant-caps', alias('font-variant')],
  ['font-width', alias('font-stretch')],
  ['marker', alias('marker-start', 'marker-mid', 'marker-end')],
  ['mask', anyOrder({ 'mask-image': parseUrl, 'mask-mode': oneOf('alpha', 'luminance') })],
  ['text-decoration', anyOrder({ 'text-decoration-line': decorationLine, 'text-decoration-color': color })],
  ['background', anyOrder({ 'background-color': color })],
  ['margin', sides('margin')],
  ['padding', sides('padding')],
  [
    'border',
    anyOrder({
      'border-width': (word) => /^(?:[\d.]|thin$|medium$|thick$)/i.test(word),
      'border-style': borderStyle,
      'border-color': color,
    }),
  ],
  ['list-style', anyOrder({ 'list-style-type': (word) => !/^(?:inside|outside|url\()/i.test(word) })],
  ['word-wrap', alias('overflow-wrap')],
  ['-webkit-clip-path', alias('clip-path')],
  ['-webkit-transform', alias('transform')],
]);
