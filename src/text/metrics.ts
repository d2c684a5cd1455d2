import * as hb from 'harfbuzzjs';
import { EM } from './glyph-outline.ts';
import type { Tables } from './sfnt.ts';

/** The vertical measures of a font, in ems. */
export interface FontMetrics {
  /** Above the alphabetic baseline. */
  readonly ascent: number;
  /** Below the alphabetic baseline. */
  readonly descent: number;
  readonly lineGap: number;
  /** The part of the em square that lies above the alphabetic baseline. */
  readonly emAscent: number;
  readonly xHeight: number;
  /** How far below the baseline an underline lies. */
  readonly underlineOffset: number;
  readonly underlineThickness: number;
  /** How far above the baseline a line through the text lies. */
  readonly strikeoutOffset: number;
  /** How far subscripts are lowered. */
  readonly subscriptOffset: number;
  /** How far superscripts are raised. */
  readonly superscriptOffset: number;
}

export function readMetrics(font: hb.Font, tables: Tables): FontMetrics {
  const { ascender, descender, lineGap } = font.hExtents();
  const metric = (tag: hb.MetricsTag): number => font.getMetricPositionWithFallback(tag) / EM;
  return {
    ascent: ascender / EM,
    descent: -descender / EM,
    lineGap: lineGap / EM,
    emAscent: typographicAscent(tables) || ascender / (ascender - descender) || 0,
    xHeight: font.getMetricPosition(hb.MetricsTag.X_HEIGHT) ? metric(hb.MetricsTag.X_HEIGHT) : heightOfX(font),
    underlineOffset: -metric(hb.MetricsTag.UNDERLINE_OFFSET),
    underlineThickness: metric(hb.MetricsTag.UNDERLINE_SIZE),
    strikeoutOffset: metric(hb.MetricsTag.STRIKEOUT_OFFSET),
    subscriptOffset: metric(hb.MetricsTag.SUBSCRIPT_EM_Y_OFFSET),
    superscriptOffset: metric(hb.MetricsTag.SUPERSCRIPT_EM_Y_OFFSET),
  };
}

/** Where `sTypoAscender` and then `sTypoDescender` lie in the OS/2 table. */
const TYPO_ASCENDER = 68;

/** The typographic ascent as a share of the typographic height, or 0 where the font states none. */
function typographicAscent(tables: Tables): number {
  // Not through harfbuzzjs, whose `referenceTable` never lets go of the font.
  const view = tables.read('OS/2', TYPO_ASCENDER, 4);
  if (view?.byteLength !== 4) return 0;
  const [ascender, descender] = [view.getInt16(0), view.getInt16(2)];
  return ascender > 0 && descender <= 0 ? ascender / (ascender - descender) : 0;
}

/** For fonts that state no x-height. CSS assumes half an em where there is no x either. */
function heightOfX(font: hb.Font): number {
  const glyph = font.nominalGlyph('x'.charCodeAt(0));
  return (glyph && (font.glyphExtents(glyph)?.yBearing ?? 0) / EM) || 0.5;
}

/** The lines that text can be aligned by. `top` and `bottom` are the font's ascent and descent. */
export type Baseline = 'alphabetic' | 'top' | 'hanging' | 'mathematical' | 'central' | 'middle' | 'bottom';

/** How far `baseline` lies above the alphabetic one, in ems. The fractions are those that browsers assume. */
export function baselineHeight({ ascent, descent, xHeight }: FontMetrics, baseline: Baseline): number {
  switch (baseline) {
    case 'alphabetic':
      return 0;
    case 'top':
      return ascent;
    case 'hanging':
      return 0.8 * ascent;
    case 'mathematical':
      return ascent / 2;
    case 'central':
      return (ascent - descent) / 2;
    case 'middle':
      return xHeight / 2;
    case 'bottom':
      return -descent;
  }
}
