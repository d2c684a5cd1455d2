/** What SVG text and HTML labels share: from computed styles to the fonts and spans that are shaped. */
import type { Transform } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Glyph } from '../../scene/items.ts';
import type { FontChain } from '../../text/chain.ts';
import { parseTagValues } from '../../text/css-font.ts';
import type { Font, TagValues } from '../../text/font.ts';
import type { Fonts } from '../../text/fonts.ts';
import { appendCluster } from '../../text/glyph-run.ts';
import type { Span } from '../../text/itemize.ts';
import type { Cluster } from '../../text/shape.ts';
import type { Budget } from '../budget.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Length } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import type { Glyphs, TreeNode } from '../tree.ts';
import { shadowsOf } from './shadow.ts';
import type { SvgGlyphs } from './svg-glyphs.ts';
import { Tracks } from './text-path.ts';
import { WORK } from './work.ts';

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

/** The charge for an element covers reading this many characters of its font properties, and of an attribute. */
const ORDINARY_FONT_LENGTH = 256;
const ORDINARY_ATTRIBUTE_LENGTH = 16;

/** The length of those font properties that may have any. */
const fontLength = (style: Style): number =>
  style.fontFamily.reduce((sum, name) => sum + name.length + 1, 0) +
  style.fontVariant.length +
  style.fontVariantLigatures.length +
  style.fontVariantNumeric.length +
  style.fontFeatureSettings.length +
  style.fontVariationSettings.length +
  style.language.length;

function featuresOf(style: Style): TagValues | undefined {
  let features: TagValues | undefined;
  if (style.fontKerning === 'none' || style.kerning !== 'auto') features = { kern: 0 };
  for (const variant of [style.fontVariant, style.fontVariantLigatures, style.fontVariantNumeric]) {
    if (variant === 'normal') continue;
    for (const word of variant.split(/\s+/)) features = Object.assign(features ?? {}, VARIANT_FEATURES.get(word));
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

const sizeOf = ({ outline: { outline } }: Glyph): number => outline.end - outline.start;

/** The fonts of one document, and the count of what has been set in them. */
export class Typesetter {
  readonly tracks: Tracks;
  readonly #fonts: Fonts;
  readonly #svgGlyphs: SvgGlyphs;
  readonly #budget: Budget;
  /** The labels of a file mostly come in rows of one look. */
  #last: { readonly look: Style; readonly chain: FontChain } | undefined;

  constructor(fonts: Fonts, svgGlyphs: SvgGlyphs, budget: Budget) {
    this.#fonts = fonts;
    this.#svgGlyphs = svgGlyphs;
    this.#budget = budget;
    this.tracks = new Tracks(budget);
  }

  /** `resolve` turns a length into px. */
  setting(style: Style, resolve: (length: Length) => number, parent?: Setting): Setting {
    const { unicodeBidi: kind, direction, look } = style;
    if (this.#last?.look !== look) this.#last = { look, chain: this.#chainOf(style) };
    return {
      chain: this.#last.chain,
      letterSpacing: resolve(style.letterSpacing) + (style.kerning === 'auto' ? 0 : resolve(style.kerning)),
      wordSpacing: resolve(style.wordSpacing),
      embedding: kind === 'normal' ? parent?.embedding : { kind, direction, parent: parent?.embedding },
    };
  }

  /** The advance of the digit zero, or half an em in a font that has none. */
  zeroWidth(style: Style): number {
    this.spend(WORK.character);
    return (this.#chainOf(style).primary.typeface.advanceOf('0') ?? 0.5) * style.fontSize;
  }

  /** Counts work that is about to be done. */
  spend(steps: number): void {
    this.#budget.spend(0, steps);
  }

  /** Counts attributes that are about to be read. Each copy of an element reads them again. */
  spendOn({ attributes }: SourceElement, names: readonly string[]): void {
    for (const name of names) {
      const length = attributes[name]?.length ?? 0;
      if (length > ORDINARY_ATTRIBUTE_LENGTH) this.spend(length * WORK.attributeCharacter);
    }
  }

  /**
   * Throws unless as much is left as `characters` have cost. Their outlines take about that, but are counted only once
   * all of them are shaped, by when a very long text has taken its memory.
   */
  foresee(characters: number): void {
    this.#budget.check('work', this.#budget.work + characters * WORK.character);
  }

  /** `glyphs` over the shadows that `style` gives them. */
  withShadows(glyphs: Glyphs, style: Style): TreeNode[] {
    const { length } = style.textShadow;
    if (length === 0) return [glyphs];
    // A stroke is drawn from a copy of its outlines.
    const copied = glyphs.stroke ? glyphs.run.reduce((sum, glyph) => sum + sizeOf(glyph), 0) : 0;
    this.#budget.spend(length, length * (WORK.shape + glyphs.run.length * WORK.character + copied));
    return [...shadowsOf(glyphs, style), glyphs];
  }

  /** Adds the glyphs of `cluster` to `run`, and counts their outlines. */
  append(run: Glyph[], cluster: Cluster, place: Transform, foreground: Color): void {
    const first = run.length;
    appendCluster(run, cluster, place, foreground, this.#svgGlyphs);
    for (let index = first; index < run.length; index++) this.spend(sizeOf(run[index]));
  }

  #chainOf(style: Style): FontChain {
    this.#last = undefined;
    this.spend(Math.max(0, fontLength(style) - ORDINARY_FONT_LENGTH) * WORK.fontCharacter);
    return this.#fonts.chain(fontOf(style));
  }
}
