import { type Length, type Units, parseLength, resolveLength } from './length.ts';
import { color, inherited, length, orKeyword, reset, size, verbatim } from './property.ts';
import { oneOf, parseFraction, parseNumber, splitList, unquote } from './syntax.ts';

/** A name in `font-family`. Generic ones, such as `serif`, are unquoted keywords and come in lower case. */
export interface FontFamily {
  readonly name: string;
  readonly generic: boolean;
}

const genericFamily = oneOf(
  ...['serif', 'sans-serif', 'monospace', 'cursive', 'fantasy', 'system-ui', 'emoji', 'math'],
  ...['ui-serif', 'ui-sans-serif', 'ui-monospace', 'ui-rounded'],
);

export function parseFontFamilies(text: string): readonly FontFamily[] {
  return splitList(text, ',').map((part) => {
    const generic = genericFamily(part);
    return { name: generic ?? unquote(part).replace(/\s+/g, ' '), generic: generic !== undefined };
  });
}

const ABSOLUTE_SIZES = new Map([
  ['xx-small', 3 / 5],
  ['x-small', 3 / 4],
  ['small', 8 / 9],
  ['medium', 1],
  ['large', 6 / 5],
  ['x-large', 3 / 2],
  ['xx-large', 2],
  ['xxx-large', 3],
]);
const SIZE_STEP = 1.2;

function fontSize(text: string, { environment }: Units, parentSize: number): number | undefined {
  const keyword = text.toLowerCase();
  if (keyword === 'larger') return parentSize * SIZE_STEP;
  if (keyword === 'smaller') return parentSize / SIZE_STEP;
  const factor = ABSOLUTE_SIZES.get(keyword);
  if (factor) return factor * environment.defaultFontSize;
  const value = size(text, { fontSize: parentSize, environment });
  return value === undefined ? undefined : resolveLength(value, parentSize);
}

function fontWeight(text: string, _units: Units, parent: number): number | undefined {
  switch (text.toLowerCase()) {
    case 'normal':
      return 400;
    case 'bold':
      return 700;
    case 'bolder':
      return parent < 350 ? 400 : parent < 550 ? 700 : Math.max(parent, 900);
    case 'lighter':
      return parent < 550 ? Math.min(parent, 100) : parent < 750 ? 400 : 700;
  }
  const weight = parseNumber(text);
  return weight !== undefined && weight >= 1 && weight <= 1000 ? weight : undefined;
}

/** The keywords of `font-stretch`, as percentages. */
export const FONT_STRETCHES = new Map([
  ['ultra-condensed', 50],
  ['extra-condensed', 62.5],
  ['condensed', 75],
  ['semi-condensed', 87.5],
  ['normal', 100],
  ['semi-expanded', 112.5],
  ['expanded', 125],
  ['extra-expanded', 150],
  ['ultra-expanded', 200],
]);

function fontStretch(text: string): number | undefined {
  const fraction = text.endsWith('%') ? parseFraction(text) : undefined;
  return fraction === undefined ? FONT_STRETCHES.get(text.toLowerCase()) : fraction * 100;
}

const slant = oneOf('normal', 'italic', 'oblique');

/** A factor of the font size is inherited as a factor, and a length as a length. */
export type LineHeight = 'normal' | { readonly factor: number } | number;

function lineHeight(text: string, units: Units): LineHeight | undefined {
  const factor = parseNumber(text);
  if (factor !== undefined) return factor >= 0 ? { factor } : undefined;
  const value = size(text, units);
  return value === undefined ? undefined : resolveLength(value, units.fontSize);
}

const spacing = (text: string, units: Units): Length | undefined =>
  /^normal$/i.test(text) ? 0 : parseLength(text, units);

export const decorationLine = oneOf('underline', 'overline', 'line-through');

const lowerCase = (text: string): string => text.toLowerCase();

const BASELINES = [
  ...(['auto', 'alphabetic', 'ideographic', 'hanging', 'mathematical', 'central', 'middle'] as const),
  ...(['text-before-edge', 'text-after-edge', 'text-top', 'text-bottom'] as const),
];

/** The properties of fonts and text. */
export const TEXT_PROPERTIES = {
  /** Empty for the default font. */
  fontFamily: inherited(parseFontFamilies, []),
  /** The initial value comes from the `Environment`. */
  fontSize: inherited(fontSize, 16),
  fontWeight: inherited(fontWeight, 400),
  fontStyle: inherited((text) => slant(splitList(text)[0] ?? ''), 'normal'),
  /** In percent. */
  fontStretch: inherited(fontStretch, 100),
  fontVariant: inherited(lowerCase, 'normal'),
  fontVariantLigatures: inherited(lowerCase, 'normal'),
  fontVariantNumeric: inherited(lowerCase, 'normal'),
  fontFeatureSettings: inherited(verbatim, 'normal'),
  fontVariationSettings: inherited(verbatim, 'normal'),
  fontOpticalSizing: inherited(oneOf('auto', 'none'), 'auto'),
  fontKerning: inherited(oneOf('auto', 'normal', 'none'), 'auto'),
  kerning: inherited(orKeyword(length, 'auto'), 'auto'),
  letterSpacing: inherited(spacing, 0),
  wordSpacing: inherited(spacing, 0),
  lineHeight: inherited(orKeyword(lineHeight, 'normal'), 'normal'),
  textAnchor: inherited(oneOf('start', 'middle', 'end'), 'start'),
  textTransform: inherited(oneOf('none', 'uppercase', 'lowercase', 'capitalize'), 'none'),
  textRendering: inherited(oneOf('auto', 'optimizeSpeed', 'optimizeLegibility', 'geometricPrecision'), 'auto'),
  /** `auto` where nothing has set it, so that `xml:space` decides. */
  whiteSpace: inherited(oneOf('auto', 'normal', 'nowrap', 'pre', 'pre-wrap', 'pre-line', 'break-spaces'), 'auto'),
  direction: inherited(oneOf('ltr', 'rtl'), 'ltr'),
  writingMode: inherited(
    oneOf('horizontal-tb', 'vertical-rl', 'vertical-lr', 'lr', 'lr-tb', 'rl', 'rl-tb', 'tb', 'tb-rl'),
    'horizontal-tb',
  ),
  textOrientation: inherited(oneOf('mixed', 'upright', 'sideways'), 'mixed'),
  dominantBaseline: inherited(oneOf(...BASELINES, 'use-script', 'no-change', 'reset-size'), 'auto'),

  alignmentBaseline: reset(oneOf(...BASELINES, 'baseline', 'before-edge', 'after-edge'), 'auto'),
  baselineShift: reset(orKeyword(length, 'baseline', 'sub', 'super'), 'baseline'),
  unicodeBidi: reset(oneOf('normal', 'embed', 'isolate', 'bidi-override', 'isolate-override', 'plaintext'), 'normal'),
  textDecorationLine: reset((text) => splitList(text, ', \t\n').flatMap((word) => decorationLine(word) ?? []), []),
  textDecorationColor: reset(color, 'currentColor'),
};
