/** Where in one buffer the results of passes go. Memory is used again once nothing will read it. */
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { groupBy } from './collections.ts';

/** An image to find room for, and the levels of passes that write it and that read it last. */
export interface Tenant {
  readonly box: Box;
  readonly level: number;
  lastRead: number;
  /** In pixels. `layOutPool` fills them in. */
  offset: number;
  stride: number;
}

/** The images of one lifetime, which lie end to end. There are few lifetimes, however many filters there are. */
interface Slab {
  readonly lastRead: number;
  readonly start: number;
  readonly end: number;
}

/** Places the images of each level, given in order. Returns the size of the pool in pixels. */
export function layOutPool(levels: readonly (readonly Tenant[])[]): number {
  let slabs: Slab[] = [];
  let size = 0;
  for (const [level, tenants] of levels.entries()) {
    slabs = slabs.filter((slab) => slab.lastRead >= level);
    for (const [lastRead, group] of groupBy(tenants, (tenant) => tenant.lastRead)) {
      const pixels = group.reduce((sum, { box }) => sum + strideOf(box) * boxHeight(box), 0);
      const start = firstGap(slabs, pixels);
      let end = start;
      for (const tenant of group) {
        tenant.offset = end;
        tenant.stride = strideOf(tenant.box);
        end += tenant.stride * boxHeight(tenant.box);
      }
      slabs = [...slabs, { lastRead, start, end }].sort((a, b) => a.start - b.start);
      size = Math.max(size, end);
    }
  }
  return size;
}

/** Rows a multiple of 1 KiB apart share a few sets of a CPU's cache, which slows a walk down a column. */
const strideOf = (box: Box): number => boxWidth(box) + (boxWidth(box) % 128 === 0 ? 8 : 0);

function firstGap(slabs: readonly Slab[], pixels: number): number {
  let start = 0;
  for (const slab of slabs) {
    if (slab.start - start >= pixels) break;
    start = slab.end;
  }
  return start;
}
