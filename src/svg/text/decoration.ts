/** Underlines, overlines and lines through SVG text, which lie where the font says. */
import { Path } from '../../geometry/path.ts';
import type { Style } from '../style/style.ts';
import type { PlacedCell } from './position.ts';

export type DecorationLine = Style['textDecorationLine'][number];

/** One bar for each stretch of cells that follow each other. */
export function decorationPath(cells: readonly PlacedCell[], line: DecorationLine, vertical: boolean): Path {
  const { metrics, font } = cells[0].cell.cluster.chain;
  const centres = {
    // In a vertical line, the font's own place for it would run through the upright characters.
    underline: vertical ? metrics.descent : metrics.underlineOffset,
    overline: -metrics.ascent,
    'line-through': -metrics.strikeoutOffset,
  };
  const thickness = metrics.underlineThickness * font.size;
  const top = centres[line] * font.size - thickness / 2;
  const path = new Path();
  for (let index = 0; index < cells.length; index++) {
    const { transform } = cells[index];
    let width = cells[index].cell.cluster.advance;
    for (; cells[index + 1]?.follows; index++) {
      const { gap, stretch } = cells[index].cell;
      width += gap / (stretch || 1) + cells[index + 1].cell.cluster.advance;
    }
    path.addPath(new Path().rect(0, top, width, thickness), transform);
  }
  return path;
}
