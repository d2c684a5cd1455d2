/** `text-shadow`. */
import { translation } from '../../geometry/transform.ts';
import { blur } from '../../scene/filter.ts';
import type { Style } from '../style/style.ts';
import type { Glyphs, TreeNode } from '../tree.ts';

/** The shadows that `style` puts under `glyphs`, the lowest first. */
export function shadowsOf(glyphs: Glyphs, style: Style): TreeNode[] {
  return style.textShadow.toReversed().map(({ x, y, radius, color }) => {
    const ink = { paint: style.resolveColor(color), opacity: 1 };
    const run = glyphs.run.map(({ outline, transform }) => ({ outline, transform }));
    const copy = { ...glyphs, run, fill: glyphs.fill && ink, stroke: glyphs.stroke && { ...glyphs.stroke, ...ink } };
    const filter = radius > 0 ? blur(radius / 2) : undefined;
    // A shadow adds nothing to a bounding box.
    const [left, top, right, bottom] = glyphs.bounds;
    return {
      kind: 'group',
      children: [copy],
      transform: translation(x, y),
      filter,
      bounds: [left - x, top - y, right - x, bottom - y],
    };
  });
}
