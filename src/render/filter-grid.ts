// The pixel grid that a filter works on. It depends on the camera and never on the window.
import { boxHeight, boxWidth, EVERYWHERE, intersect, transformBox } from '../geometry/box.ts';
import { IDENTITY, invert, multiply, scaling, type Transform, transformPoint } from '../geometry/transform.ts';
import type { FilterUse } from '../scene/encode/level.ts';
import type { Filter, FilterPrimitive } from '../scene/filter.ts';
import { GAUSSIAN_REACH } from '../scene/filter/bounds.ts';
import { inputsOf } from '../scene/filter/graph.ts';

export interface FilterGrid {
  /** From the filter's user space to the grid: a positive scale and a translation. */
  readonly fromUser: Transform;
  /** From the space of the surface that is painted on to the grid. */
  readonly camera: Transform;
  /** From the grid to that surface's pixels, and back. Both are `IDENTITY` where the grid is the surface's own. */
  readonly toPixels: Transform;
  readonly fromPixels: Transform;
}

/** A filter that reads from farther than this many pixels gets a coarser grid, since its source would not fit. */
const MOST_REACH = 2048;
/** The same for one whose result is all blurred, where the coarser grid does not show. */
const MOST_SMOOTH_REACH = 768;

/**
 * A filter works along the axes of its user space. It keeps the grid of the surface that it is painted on, unless
 * those axes are turned or the zoom is too deep. What lies behind a layer is always taken on the grid that it has.
 */
export function filterGrid(use: FilterUse, camera: Transform): FilterGrid | undefined {
  const user = multiply(camera, use.transform);
  const toUser = invert(user);
  const surfaceToUser = invert(use.transform);
  if (!toUser || !surfaceToUser) return undefined;
  const [scaleX, scaleY] = [Math.hypot(user[0], user[1]), Math.hypot(user[2], user[3])];
  const isUpright = user[1] === 0 && user[2] === 0 && user[0] > 0 && user[3] > 0;
  const coarseness = use.role === 'layer' ? coarsenessOf(use, surfaceToUser, Math.max(scaleX, scaleY)) : 1;
  if (use.role !== 'layer' || (isUpright && coarseness === 1)) {
    return { fromUser: [scaleX, 0, 0, scaleY, user[4], user[5]], camera, toPixels: IDENTITY, fromPixels: IDENTITY };
  }

  // Keep the view near the grid's origin, where f32 is exact enough.
  const upright = scaling(scaleX / coarseness, scaleY / coarseness);
  const [x, y] = transformPoint(upright, toUser[4], toUser[5]);
  const fromUser: Transform = [upright[0], 0, 0, upright[3], -Math.round(x), -Math.round(y)];
  const toPixels = multiply(user, invert(fromUser) ?? IDENTITY);
  return { fromUser, camera: multiply(fromUser, surfaceToUser), toPixels, fromPixels: multiply(fromUser, toUser) };
}

/** How many pixels to a cell of the grid: a power of two, so that it holds still through most of a zoom. */
function coarsenessOf({ filter, inputs }: FilterUse, surfaceToUser: Transform, scale: number): number {
  const reach = scale * filter.primitives.reduce((sum, primitive) => sum + reachOf(primitive), 0);
  if (!(reach > MOST_SMOOTH_REACH)) return 1;
  const source = intersect(transformBox(surfaceToUser, inputs[0].content), filter.region ?? EVERYWHERE);
  const read = Math.min(reach, (scale * Math.max(boxWidth(source), boxHeight(source))) / 2);
  const excess = read / (isSmooth(filter) ? MOST_SMOOTH_REACH : MOST_REACH);
  return excess > 1 && excess < Infinity ? 2 ** Math.ceil(Math.log2(excess)) : 1;
}

/** How far a primitive reads, in user space. A plain offset reads elsewhere, but no more. */
function reachOf(primitive: FilterPrimitive): number {
  switch (primitive.kind) {
    case 'blur':
      return GAUSSIAN_REACH * Math.max(...primitive.sigma, 0);
    case 'drop-shadow':
      return GAUSSIAN_REACH * Math.max(...primitive.sigma, 0) + Math.hypot(primitive.dx, primitive.dy) / 2;
    case 'lens-blur':
      return Math.abs(primitive.radius);
    case 'morphology':
      return Math.max(...primitive.radius, 0);
    case 'motion-blur':
      return Math.abs(primitive.length) / 2;
    default:
      return 0;
  }
}

/** Whether nothing reaches the result except through a Gaussian blur that is wide in both directions. */
function isSmooth({ primitives }: Filter): boolean {
  const [first, ...rest] = primitives;
  const blurs = first.kind === 'blur' || (first.kind === 'drop-shadow' && first.shadowOnly === true);
  const onlyMoves = rest.every(
    (primitive, index) => primitive.kind === 'offset' && typeof inputsOf(primitive, index + 1)[0] === 'number',
  );
  return blurs && onlyMoves && GAUSSIAN_REACH * 4 * Math.min(...first.sigma) >= reachOf(first);
}
