import { borderStyle } from './box-properties.ts';
import { color } from './property.ts';
import { oneOf, parseUrl, splitList } from './syntax.ts';
import { FONT_STRETCHES, decorationLine } from './text-properties.ts';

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

const FONT_PREFIXES = [
  (word: string) => word === 'italic' || word === 'oblique',
  (word: string) => word === 'small-caps',
  (word: string) => /^(?:bold|bolder|lighter|[1-9]\d*)$/.test(word),
  (word: string) => word !== 'normal' && FONT_STRETCHES.has(word),
];

/** `font: italic small-caps bold condensed 12px/1.5 Family, serif`, of which size and family are required. */
function expandFont(text: string): string[] | undefined {
  const words = splitList(text.replace('/', ' / '));
  const prefixes = FONT_PREFIXES.map(() => 'normal');
  for (; words.length > 2; words.shift()) {
    const word = words[0].toLowerCase();
    const index = FONT_PREFIXES.findIndex((test) => test(word));
    if (index >= 0) prefixes[index] = word;
    else if (word !== 'normal') break;
  }
  const [size, ...rest] = words;
  const lineHeight = rest[0] === '/' ? rest.splice(0, 2)[1] : 'normal';
  return rest.length > 0 ? [...prefixes, size, lineHeight, rest.join(' '), 'auto'] : undefined;
}

const FONT_LONGHANDS = [
  ...['font-style', 'font-variant', 'font-weight', 'font-stretch'],
  ...['font-size', 'line-height', 'font-family', 'font-kerning'],
];

/** Properties that stand for others, by name. */
export const SHORTHANDS = new Map<string, Shorthand>([
  ['font', { longhands: FONT_LONGHANDS, expand: expandFont }],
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
  ['word-wrap', alias('overflow-wrap')],
  ['-webkit-clip-path', alias('clip-path')],
  ['-webkit-transform', alias('transform')],
]);
