import { outlineBounds } from '../../geometry/bounds.ts';
import { EVERYWHERE, intersect } from '../../geometry/box.ts';
import type { Filter, FilterPrimitive } from '../filter.ts';
import type { ClipShape } from '../items.ts';

/**
 * A filter as CSS applies it to a backdrop: it sees only what is within the box of the layer's clip, and a convolution
 * finds the mirror image of that beyond the edges, so that the result does not fade there.
 */
export function asBackdrop({ primitives, region = EVERYWHERE }: Filter, clip: ClipShape | undefined): Filter {
  return {
    primitives: primitives.map(mirrored),
    region: clip ? intersect(region, outlineBounds(clip.outline)) : region,
  };
}

function mirrored(primitive: FilterPrimitive): FilterPrimitive {
  switch (primitive.kind) {
    case 'blur':
    case 'convolve':
    case 'lens-blur':
    case 'motion-blur':
      return { ...primitive, edge: primitive.edge ?? 'mirror' };
    default:
      return primitive;
  }
}
