/** Where in one buffer the results of passes go. Memory is used again once nothing will read it. */
import { groupBy } from '../common/group-by.ts';
import type { Operation } from './operation.ts';
import type { Step } from './program.ts';
import type { Place, View } from './view.ts';

/** A step of one job. */
export interface PlacedStep<Kind extends Operation = Operation> {
  readonly step: Step<Kind>;
  /** Of what it makes. `layOutPool` fills it in. */
  readonly place: { offset: number; stride: number };
  /** Of all the job's images. */
  readonly places: readonly Place[];
}

/** The images of one lifetime, which lie end to end. There are few lifetimes, however many filters there are. */
interface Slab {
  readonly lastRead: number;
  readonly start: number;
  readonly end: number;
}

/** Places the images of each level, given in order. Returns the size of the pool in pixels. */
export function layOutPool(levels: readonly (readonly PlacedStep[])[]): number {
  let slabs: Slab[] = [];
  let size = 0;
  for (const [level, steps] of levels.entries()) {
    slabs = slabs.filter((slab) => slab.lastRead >= level);
    for (const [lastRead, group] of groupBy(steps, ({ step }) => step.lastRead)) {
      const pixels = group.reduce((sum, { step: { output } }) => sum + strideOf(output) * output.height, 0);
      const start = firstGap(slabs, pixels);
      let end = start;
      for (const { step, place } of group) {
        place.offset = end;
        place.stride = strideOf(step.output);
        end += place.stride * step.output.height;
      }
      slabs = [...slabs, { lastRead, start, end }].sort((a, b) => a.start - b.start);
      size = Math.max(size, end);
    }
  }
  return size;
}

/** Rows a multiple of 1 KiB apart share a few sets of a CPU's cache, which slows a walk down a column. */
const strideOf = ({ width }: View): number => width + (width % 128 === 0 ? 8 : 0);

function firstGap(slabs: readonly Slab[], pixels: number): number {
  let start = 0;
  for (const slab of slabs) {
    if (slab.start - start >= pixels) break;
    start = slab.end;
  }
  return start;
}
