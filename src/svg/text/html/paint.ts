/** From laid-out HTML to nodes of the resolved tree. */
import type { Box } from '../../../geometry/box.ts';
import { Path } from '../../../geometry/path.ts';
import { translation } from '../../../geometry/transform.ts';
import type { Color } from '../../../image/color.ts';
import type { Glyph } from '../../../scene/items.ts';
import { resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import type { Shape, TreeNode } from '../../tree.ts';
import type { Typesetter } from '../typesetter.ts';
import { WORK } from '../work.ts';
import { borderOf } from './boxes.ts';
import type { Fragment, TextFragment } from './fragment.ts';
import type { Bullet } from './list-marker.ts';

const filled = ({ outline }: Path, color: Color): Shape => ({
  kind: 'shape',
  outline,
  fill: { paint: color, opacity: 1, rule: 'evenodd' },
});

/** Adds the outline of a box, `inset` inside its edges. */
function addOutline(path: Path, [left, top, right, bottom]: Box, style: Style, inset: number = 0): Path {
  const [width, height] = [Math.max(0, right - left - 2 * inset), Math.max(0, bottom - top - 2 * inset)];
  const radius = resolveLength(style.borderRadius, Math.min(right - left, bottom - top)) - inset;
  return radius > 0
    ? path.roundRect(left + inset, top + inset, width, height, radius)
    : path.rect(left + inset, top + inset, width, height);
}

function paintBackground(box: Box, style: Style, out: TreeNode[]): void {
  const background = style.resolveColor(style.backgroundColor);
  if (background[3] > 0) out.push(filled(addOutline(new Path(), box, style), background));
  const border = borderOf(style);
  if (border > 0)
    out.push(
      filled(addOutline(addOutline(new Path(), box, style), box, style, border), style.resolveColor(style.borderColor)),
    );
}

/** A circle is a line one pixel wide, along the edge of the disc. */
function paintBullet([left, top, right]: Box, bullet: Bullet, style: Style, out: TreeNode[]): void {
  if (style.visibility !== 'visible') return;
  const radius = (right - left) / 2;
  const disc = (path: Path, outset: number): Path =>
    path.circle(left + radius, top + radius, Math.max(0, radius + outset));
  const path = new Path();
  if (bullet === 'square') path.rect(left, top, 2 * radius, 2 * radius);
  else if (bullet === 'disc') disc(path, 0);
  else disc(disc(path, 0.5), -0.5);
  out.push(filled(path, style.color));
}

function paintText(
  { inline, left, right, baseline, clusters }: TextFragment,
  x: number,
  y: number,
  typesetter: Typesetter,
  out: TreeNode[],
): void {
  const { style, setting } = inline;
  if (style.visibility !== 'visible') return;
  let opacity = 1;
  for (let at = inline; at.parent; at = at.parent) opacity *= at.style.opacity;
  const line = Math.round(y + baseline);
  const run: Glyph[] = [];
  for (const placed of clusters) typesetter.append(run, placed.cluster, translation(x + placed.x, line), style.color);
  const { metrics, font } = setting.chain;
  const bounds: Box = [x + left, line - metrics.ascent * font.size, x + right, line + metrics.descent * font.size];
  out.push(...typesetter.withShadows({ kind: 'glyphs', run, bounds, fill: { paint: style.color, opacity } }, style));
  // In HTML, browsers size and place these lines by the font's size and ascent alone.
  const [thickness, ascent] = [Math.max(1, Math.floor(font.size / 10)), Math.round(metrics.ascent * font.size)];
  const tops = {
    underline: Math.max(1, Math.ceil(font.size / 20)),
    overline: -ascent - thickness,
    'line-through': Math.round(-ascent / 3 - thickness / 2),
  };
  typesetter.spend(inline.decorations.length * WORK.shape);
  for (const [kind, owner] of inline.decorations) {
    const bar = new Path().rect(x + left, line + tops[kind], right - left, thickness);
    out.push(filled(bar, owner.resolveColor(owner.textDecorationColor, opacity)));
  }
}

/** Draws `fragment` with its top left corner at (x, y). */
export function paintFragment(fragment: Fragment, x: number, y: number, typesetter: Typesetter, out: TreeNode[]): void {
  const { style, width, height } = fragment;
  // Browsers put the edges of boxes on whole pixels.
  const box: Box = [Math.round(x), Math.round(y), Math.round(x + width), Math.round(y + height)];
  const content: TreeNode[] = [];
  for (const child of fragment.children) paintFragment(child.fragment, x + child.x, y + child.y, typesetter, content);
  for (const text of fragment.text ?? []) paintText(text, x, y, typesetter, content);
  if (fragment.bullet) paintBullet(box, ...fragment.bullet, content);
  const nodes: TreeNode[] = [];
  if (style?.visibility === 'visible') paintBackground(box, style, nodes);
  const clip =
    style && style.overflow !== 'visible' ? { path: addOutline(new Path(), box, style, borderOf(style)) } : undefined;
  if (content.length > 0)
    nodes.push(clip || content.length > 1 ? { kind: 'group', children: content, clip } : content[0]);
  if (style && style.opacity < 1) out.push({ kind: 'group', children: nodes, opacity: style.opacity });
  else out.push(...nodes);
}
