// Keeps f32 exact enough at any zoom. Where a scene reaches too far from its origin, it is encoded relative to a
// point near the view instead, and shapes too large for f32 are split in doubles until the parts in view are small.
import { type Box, boxHeight, boxWidth, inflate, touches, transformBox } from '../../geometry/box.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { eachSubpath, hullOf, partOf, type Segment } from '../../geometry/segment.ts';
import { invert, maxScale, type Transform, transformPoint } from '../../geometry/transform.ts';

/** Within this many pixels of the origin, f32 is good to about a hundredth of a pixel. */
export const PRECISE_PIXELS = 2 ** 17;

/** Each split halves a segment, so this is enough for any double. */
const MOST_SPLITS = 1100;

/** Points that are this many radii away are brought in to there. That keeps their side, and keeps them finite. */
const FAR_RADII = 1024;

/** A square of the scene that holds the view and is small enough for f32. */
export interface Anchor {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/**
 * The anchor for a camera that is not singular. It moves in steps, so that most frames of a pan or zoom share one,
 * and depends on nothing but its arguments, so that a frame does not depend on those before it.
 */
export function anchorFor(camera: Transform, width: number, height: number): Anchor {
  const view = transformBox(invert(camera)!, [0, 0, width, height]);
  const precise = PRECISE_PIXELS / 4 ** Math.ceil(Math.log2(maxScale(camera)) / 2);
  const radius = Math.max(precise, 2 ** Math.ceil(Math.log2(Math.max(boxWidth(view), boxHeight(view)))));
  const snap = (low: number, high: number): number => (Math.round((low + high) / radius) * radius) / 2;
  return { x: snap(view[0], view[2]), y: snap(view[1], view[3]), radius };
}

export const isSameAnchor = (a: Anchor | undefined, b: Anchor | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y && a?.radius === b?.radius;

/** Whether `box` comes within `radius` of the origin on both axes. */
export const isWithin = (box: Box, radius: number): boolean =>
  box[0] <= radius && box[1] <= radius && box[2] >= -radius && box[3] >= -radius;

/** How far `box` reaches from the origin, along either axis. */
export const reachOf = (box: Box): number => Math.max(-box[0], -box[1], box[2], box[3]);

/**
 * The same shape with its points relative to the one that `transform` takes to the origin, so that it is to be drawn
 * with no translation. Segments that come within `radius` of there, once widened by a stroke, are no longer than that.
 * `strokeReach` is undefined for a fill, whose closing lines must be split too.
 */
export function rebased(
  outline: Outline,
  transform: Transform,
  radius: number,
  strokeReach: number | undefined,
  beforeMaking: (segments: number) => void,
): Outline {
  const reach = strokeReach ?? 0;
  const path = new Path();
  const inverse = invert(transform);
  if (!inverse) return path.outline;
  const origin = transformPoint(inverse, 0, 0);
  const near = inflate(
    transformBox([inverse[0], inverse[1], inverse[2], inverse[3], 0, 0], inflate([0, 0, 0, 0], radius)),
    reach,
  );
  const longest = Math.max(
    radius / maxScale(transform),
    reach,
    Math.min(near[2], near[3]),
    Math.max(near[2], near[3]) / 64,
  );
  const far = FAR_RADII * Math.max(near[2], near[3]);
  const held = (value: number): number => Math.min(Math.max(value, -far), far);

  const add = (segment: Segment, depth: number): void => {
    const box = hullOf(segment);
    if (touches(box, near) && depth < MOST_SPLITS && Math.max(boxWidth(box), boxHeight(box)) > longest) {
      add(partOf(segment, 0, 0.5), depth + 1);
      add(partOf(segment, 0.5, 1), depth + 1);
      return;
    }
    beforeMaking(1);
    const s = segment.map(held);
    if (s.length === 4) path.lineTo(s[2], s[3]);
    else if (s.length === 6) path.quadTo(s[2], s[3], s[4], s[5]);
    else path.cubicTo(s[2], s[3], s[4], s[5], s[6], s[7]);
  };
  for (const { start, segments, closed } of eachSubpath(outline)) {
    path.moveTo(held(start[0] - origin[0]), held(start[1] - origin[1]));
    if (!closed && strokeReach === undefined) segments.push([...segments[segments.length - 1].slice(-2), ...start]);
    for (const segment of segments)
      add(
        segment.map((value, index) => value - origin[index % 2]),
        0,
      );
    if (closed) path.close();
  }
  return path.outline;
}
