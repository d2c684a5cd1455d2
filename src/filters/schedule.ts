import type { Box } from '../geometry/box.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { addBatches } from './batches.ts';
import type { KeptSpectra } from './convolution/spectra.ts';
import type { FilterPlan } from './plan.ts';
import { layOutPool, type PlacedStep } from './pool.ts';
import { NO_IMAGE, type Place, placeOf } from './view.ts';

/** Premultiplied sRGB pixels in a buffer. */
export interface PlacedImage extends Place {
  readonly box: Box;
}

export interface FilterJob {
  readonly plan: FilterPlan;
  /** Where in the atlas each of the plan's inputs was drawn. */
  readonly inputs: readonly Place[];
}

const PIXEL_BYTES = 8;

/** Adds the passes of all `jobs` to `graph`. Returns the buffer of their results, and where each lies in it. */
export function addFilterPasses(
  graph: Graph,
  jobs: readonly FilterJob[],
  atlas: GraphBuffer,
  spectra?: KeptSpectra,
): { buffer: GraphBuffer; images: PlacedImage[] } {
  const levels: PlacedStep[][] = [];
  const placesOfJobs = jobs.map((job) => enrol(job, levels));
  const pool = graph.buffer('filter results', layOutPool(levels) * PIXEL_BYTES);
  for (const level of levels) addBatches(graph, { atlas, pool }, level, spectra);
  return { buffer: pool, images: jobs.map(({ plan }, index) => resultOf(plan, placesOfJobs[index])) };
}

/** Adds the steps of a job to their levels. Returns where each of its images lies, once the pool is laid out. */
function enrol({ plan, inputs }: FilterJob, levels: PlacedStep[][]): Place[] {
  const places = inputs.map(({ offset, stride }) => ({ offset, stride }));
  for (const step of plan.program.steps) {
    const place = { offset: 0, stride: 0 };
    places.push(place);
    while (levels.length <= step.level) levels.push([]);
    levels[step.level].push({ step, place, places });
  }
  return places;
}

function resultOf({ program: { result }, output, x, y }: FilterPlan, places: readonly Place[]): PlacedImage {
  const { offset, stride } = placeOf(result, places);
  const skipped = result.image === NO_IMAGE ? 0 : (output[1] - y - result.top) * stride + output[0] - x - result.left;
  return { offset: offset + skipped, stride, box: output };
}
