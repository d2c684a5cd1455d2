/** What SVG text and HTML labels share: from computed styles to the fonts and spans that are shaped. */
import type { Transform } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Glyph } from '../../scene/items.ts';
import { parseTagValues } from '../../text/css-font.ts';
import type { Font, TagValues } from '../../text/font.ts';
import type { Fonts } from '../../text/fonts.ts';
import { appendCluster } from '../../text/glyph-run.ts';
import type { Span } from '../../text/itemize.ts';
import type { Cluster } from '../../text/shape.ts';
import type { Budget } from '../budget.ts';
import type { Length } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import type { Glyphs, TreeNode } from '../tree.ts';
import { shadowsOf } from './shadow.ts';
import type { SvgGlyphs } from './svg-glyphs.ts';

/** How some characters are shaped: a span without its place in the text. */
export type Setting = Omit<Span, 'end'>;

/** The OpenType features that the keywords of `font-variant` and its longhands stand for. */
const VARIANT_FEATURES = new Map<string, TagValues>([
  ['none', { liga: 0, clig: 0, calt: 0 }],
  ['no-common-ligatures', { liga: 0, clig: 0 }],
  ['no-contextual', { calt: 0 }],
  ['discretionary-ligatures', { dlig: 1 }],
  ['historical-ligatures', { hlig: 1 }],
  ['all-small-caps', { c2sc: 1 }],
  ['lining-nums', { lnum: 1 }],
  ['oldstyle-nums', { onum: 1 }],
  ['proportional-nums', { pnum: 1 }],
  ['tabular-nums', { tnum: 1 }],
  ['diagonal-fractions', { frac: 1 }],
  ['stacked-fractions', { afrc: 1 }],
  ['ordinal', { ordn: 1 }],
  ['slashed-zero', { zero: 1 }],
]);

/** What shaping and placing one character costs against `limits.work`, where a path coordinate costs 1. */
const WORK_PER_CHARACTER = 100;

function featuresOf(style: Style): TagValues | undefined {
  let features: TagValues | undefined;
  if (style.fontKerning === 'none' || style.kerning !== 'auto') features = { kern: 0 };
  for (const variant of [style.fontVariant, style.fontVariantLigatures, style.fontVariantNumeric]) {
    if (variant === 'normal') continue;
    for (const word of variant.split(/\s+/)) features = { ...features, ...VARIANT_FEATURES.get(word) };
  }
  const settings = style.fontFeatureSettings;
  return settings === 'normal' ? features : { ...features, ...parseTagValues(settings) };
}

const fontOf = (style: Style): Font => ({
  families: style.fontFamily,
  size: style.fontSize,
  weight: style.fontWeight,
  style: style.fontStyle,
  stretch: style.fontStretch,
  smallCaps: style.fontVariant.includes('small-caps') || undefined,
  features: featuresOf(style),
  variations: style.fontVariationSettings === 'normal' ? undefined : parseTagValues(style.fontVariationSettings),
  opticalSizing: style.fontOpticalSizing === 'none' ? false : undefined,
  synthesis: style.fontSynthesis === 'none' ? false : undefined,
  language: style.language || undefined,
});

const isSame = (a: Setting, b: Setting): boolean =>
  a.chain === b.chain &&
  a.letterSpacing === b.letterSpacing &&
  a.wordSpacing === b.wordSpacing &&
  a.embedding === b.embedding;

/** Continues `spans` up to `end`. Text in equal settings is one span, so that it kerns and joins across elements. */
export function extendSpans(spans: Span[], setting: Setting, end: number): void {
  const last = spans.at(-1);
  if (last && isSame(last, setting)) spans.pop();
  const { chain, letterSpacing, wordSpacing, embedding } = setting;
  spans.push({ end, chain, letterSpacing, wordSpacing, embedding });
}

export const preservesSpaces = ({ whiteSpace }: Style): boolean =>
  whiteSpace === 'pre' || whiteSpace === 'pre-wrap' || whiteSpace === 'break-spaces';

/** The languages whose letters change case by rules of their own, as the Turkish i does. */
const OWN_CASING = /^(?:az|el|lt|tr)\b/i;

/** `text` after `text-transform`. `before` is the character that precedes it, if any. */
export function transformCase(text: string, style: Style, before: string): string {
  if (style.textTransform === 'none') return text;
  const language = OWN_CASING.exec(style.language)?.[0] ?? 'en';
  if (style.textTransform === 'uppercase') return text.toLocaleUpperCase(language);
  if (style.textTransform === 'lowercase') return text.toLocaleLowerCase(language);
  const capitalized = (before + text).replace(/(?<![\p{L}\p{N}\p{M}'’])\p{Ll}/gu, (letter, at: number) =>
    at < before.length ? letter : letter.toUpperCase(),
  );
  return capitalized.slice(before.length);
}

/** The fonts of one document, and the count of what has been set in them. */
export class Typesetter {
  readonly #fonts: Fonts;
  readonly #svgGlyphs: SvgGlyphs;
  readonly #budget: Budget;

  constructor(fonts: Fonts, svgGlyphs: SvgGlyphs, budget: Budget) {
    this.#fonts = fonts;
    this.#svgGlyphs = svgGlyphs;
    this.#budget = budget;
  }

  /** `resolve` turns a length into px. */
  setting(style: Style, resolve: (length: Length) => number, parent?: Setting): Setting {
    const { unicodeBidi: kind, direction } = style;
    return {
      chain: this.#fonts.chain(fontOf(style)),
      letterSpacing: resolve(style.letterSpacing) + (style.kerning === 'auto' ? 0 : resolve(style.kerning)),
      wordSpacing: resolve(style.wordSpacing),
      embedding: kind === 'normal' ? parent?.embedding : { kind, direction, parent: parent?.embedding },
    };
  }

  /** The advance of the digit zero, or half an em in a font that has none. */
  zeroWidth(style: Style): number {
    this.spend(1);
    return (this.#fonts.chain(fontOf(style)).primary.typeface.advanceOf('0') ?? 0.5) * style.fontSize;
  }

  /** Counts characters that are about to be set. */
  spend(characters: number): void {
    this.#budget.spend(0, characters * WORK_PER_CHARACTER);
  }

  /** `glyphs` over the shadows that `style` gives them. */
  withShadows(glyphs: Glyphs, style: Style): TreeNode[] {
    const { length } = style.textShadow;
    if (length === 0) return [glyphs];
    this.#budget.spend(length, length * glyphs.run.length * WORK_PER_CHARACTER);
    return [...shadowsOf(glyphs, style), glyphs];
  }

  /** Adds the glyphs of `cluster` to `run`, and counts their outlines. */
  append(run: Glyph[], cluster: Cluster, place: Transform, foreground: Color): void {
    const first = run.length;
    appendCluster(run, cluster, place, foreground, this.#svgGlyphs);
    for (let index = first; index < run.length; index++) {
      const { start, end } = run[index].outline.outline;
      this.#budget.spend(0, end - start);
    }
  }
}
