import { EDGE_DUPLICATE, EDGE_MIRROR, EDGE_WRAP, Extension, kernel } from '../../generated/filters/extend.ts';
import type { Box } from '../../geometry/box.ts';
import type { EdgeMode } from '../../scene/filter.ts';
import { isNothing, NOTHING, ownSpace, type Picture, resultOf, WORLD } from '../picture.ts';

const EDGE_NUMBERS = { duplicate: EDGE_DUPLICATE, wrap: EDGE_WRAP, mirror: EDGE_MIRROR };

const COPY = { kernel, settings: Extension.pack({ box: WORLD, edge: EDGE_DUPLICATE }) };

/** What `picture` has within `edges`, continued without end. */
export function extended(picture: Picture, edges: Box, edge: Exclude<EdgeMode, 'none'>): Picture {
  if (isNothing(picture)) return NOTHING;
  return resultOf({
    inputs: [picture],
    space: ownSpace(picture),
    covers: WORLD,
    operation: {
      kernel,
      settings: Extension.pack({ box: edges, edge: EDGE_NUMBERS[edge] }),
      needs(output) {
        const [left, right] = folded(output[0], output[2], edges[0], edges[2], edge);
        const [top, bottom] = folded(output[1], output[3], edges[1], edges[3], edge);
        return [left, top, right, bottom];
      },
    },
  });
}

/** `picture` in pixels of its own, in sRGB. */
export const copied = (picture: Picture): Picture =>
  resultOf({ inputs: [picture], space: 'srgb', covers: picture.box, operation: COPY });

/** A range that holds all that stands in for the pixels from `low` up to `high`. */
function folded(low: number, high: number, start: number, end: number, edge: EdgeMode): [low: number, high: number] {
  if (low >= start && high <= end) return [low, high];
  if (edge === 'duplicate') return [Math.min(low, end - 1), Math.max(high, start + 1)];
  if (edge === 'mirror') return [Math.min(low, 2 * end - high), Math.max(high, 2 * start - low)];
  return [start, end];
}
