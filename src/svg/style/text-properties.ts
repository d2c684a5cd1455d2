import {
  parseFontFamily,
  parseFontStretch,
  parseFontStyle,
  parseFontWeight,
  parseSizeKeyword,
} from '../../text/css-font.ts';
import { type Length, type Units, parseLength, resolveLength } from './length.ts';
import { type ColorValue, color, inherited, length, orKeyword, reset, size, verbatim } from './property.ts';
import { oneOf, parseNumber, splitList } from './syntax.ts';

function fontSize(text: string, { environment }: Units, parentSize: number): number | undefined {
  const value =
    size(text, { fontSize: parentSize, environment }) ??
    parseSizeKeyword(text, parentSize, environment.defaultFontSize);
  return value === undefined ? undefined : resolveLength(value, parentSize);
}

const NAMED_SIZES = ['xx-small', 'x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];

/** A named size on an SVG element. SVG 1.1 takes the scale of CSS 2, in steps of 1.2; HTML has a table of its own. */
export function svgNamedSize(text: string, { environment }: Units): number | undefined {
  const index = NAMED_SIZES.indexOf(text.toLowerCase());
  return index < 0 ? undefined : environment.defaultFontSize * 1.2 ** (index - NAMED_SIZES.indexOf('medium'));
}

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

export interface TextShadow {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly color: ColorValue;
}

function textShadow(text: string, units: Units): TextShadow | undefined {
  const words = splitList(text);
  const lengths = words.map((word) => parseLength(word, units)).filter((value) => typeof value === 'number');
  const colors = words.flatMap((word) => (parseLength(word, units) === undefined ? [color(word)] : []));
  const [x, y, radius = 0] = lengths;
  const isValid =
    y !== undefined && lengths.length <= 3 && radius >= 0 && colors.length <= 1 && !colors.includes(undefined);
  return isValid ? { x, y, radius, color: colors[0] ?? 'currentColor' } : undefined;
}

function textShadows(text: string, units: Units): readonly TextShadow[] | undefined {
  const shadows = /^none$/i.test(text) ? [] : splitList(text, ',').map((part) => textShadow(part, units));
  return shadows.every((shadow) => shadow !== undefined) ? shadows : undefined;
}

const lowerCase = (text: string): string => text.toLowerCase();

const BASELINES = [
  ...(['auto', 'alphabetic', 'ideographic', 'hanging', 'mathematical', 'central', 'middle'] as const),
  ...(['text-before-edge', 'text-after-edge', 'text-top', 'text-bottom'] as const),
];

/** The properties of fonts and text. */
export const TEXT_PROPERTIES = {
  /** Empty for the default font. */
  fontFamily: inherited<readonly string[]>(parseFontFamily, []),
  /** The initial value comes from the `Environment`. */
  fontSize: inherited(fontSize, 16),
  fontWeight: inherited<number>((text, _units, parent) => parseFontWeight(text, parent), 400),
  fontStyle: inherited(parseFontStyle, 'normal'),
  /** In percent. */
  fontStretch: inherited(parseFontStretch, 100),
  fontVariant: inherited(lowerCase, 'normal'),
  fontVariantLigatures: inherited(lowerCase, 'normal'),
  fontVariantNumeric: inherited(lowerCase, 'normal'),
  fontFeatureSettings: inherited(verbatim, 'normal'),
  fontVariationSettings: inherited(verbatim, 'normal'),
  fontOpticalSizing: inherited(oneOf('auto', 'none'), 'auto'),
  fontSynthesis: inherited(lowerCase, 'weight style'),
  fontKerning: inherited(oneOf('auto', 'normal', 'none'), 'auto'),
  kerning: inherited(orKeyword(length, 'auto'), 'auto'),
  letterSpacing: inherited(spacing, 0),
  wordSpacing: inherited(spacing, 0),
  lineHeight: inherited(orKeyword(lineHeight, 'normal'), 'normal'),
  textAnchor: inherited(oneOf('start', 'middle', 'end'), 'start'),
  textTransform: inherited(oneOf('none', 'uppercase', 'lowercase', 'capitalize'), 'none'),
  textShadow: inherited(textShadows, []),
  textRendering: inherited(oneOf('auto', 'optimizeSpeed', 'optimizeLegibility', 'geometricPrecision'), 'auto'),
  /** `auto` where nothing has set it, so that `xml:space` decides. */
  whiteSpace: inherited(oneOf('auto', 'normal', 'nowrap', 'pre', 'pre-wrap', 'pre-line', 'break-spaces'), 'auto'),
  /** These two come from attributes, and are inherited like properties. */
  xmlSpace: inherited(oneOf('default', 'preserve'), 'default'),
  language: inherited(lowerCase, ''),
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
  textDecorationLine: reset((text) => [...new Set(splitList(text).flatMap((word) => decorationLine(word) ?? []))], []),
  textDecorationColor: reset(color, 'currentColor'),
};
