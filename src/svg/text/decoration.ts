/** Underlines, overlines and lines through text. */
import type { FontChain } from '../../text/chain.ts';
import type { Style } from '../style/style.ts';

export type DecorationLine = Style['textDecorationLine'][number];

/** The top of a decoration line below the alphabetic baseline, and its thickness, in px. */
export function decorationBand({ metrics, font }: FontChain, line: DecorationLine): [top: number, thickness: number] {
  const centres = {
    underline: metrics.underlineOffset,
    overline: -metrics.ascent,
    'line-through': -metrics.strikeoutOffset,
  };
  return [(centres[line] - metrics.underlineThickness / 2) * font.size, metrics.underlineThickness * font.size];
}
