import * as hb from 'harfbuzzjs';
import { EM } from './glyph-outline.ts';

/** The vertical measures of a font, in ems. */
export interface FontMetrics {
  /** Above the alphabetic baseline. */
  readonly ascent: number;
  /** Below the alphabetic baseline. */
  readonly descent: number;
  readonly lineGap: number;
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

export function readMetrics(font: hb.Font): FontMetrics {
  const { ascender, descender, lineGap } = font.hExtents();
  const metric = (tag: hb.MetricsTag): number => font.getMetricPositionWithFallback(tag) / EM;
  return {
    ascent: ascender / EM,
    descent: -descender / EM,
    lineGap: lineGap / EM,
    xHeight: font.getMetricPosition(hb.MetricsTag.X_HEIGHT) ? metric(hb.MetricsTag.X_HEIGHT) : heightOfX(font),
    underlineOffset: -metric(hb.MetricsTag.UNDERLINE_OFFSET),
    underlineThickness: metric(hb.MetricsTag.UNDERLINE_SIZE),
    strikeoutOffset: metric(hb.MetricsTag.STRIKEOUT_OFFSET),
    subscriptOffset: metric(hb.MetricsTag.SUBSCRIPT_EM_Y_OFFSET),
    superscriptOffset: metric(hb.MetricsTag.SUPERSCRIPT_EM_Y_OFFSET),
  };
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
