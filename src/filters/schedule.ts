import { IN_ATLAS, SOLID, TINTED, TO_LINEAR, TO_SRGB } from '../generated/filters/image.ts';
import { type Box, boxHeight, boxWidth, isEmpty } from '../geometry/box.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import type { Color } from '../image/color.ts';
import type { ColorSpace } from '../scene/filter.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import { addBatches, type BoundImage, type BoundPass } from './batches.ts';
import { colorIn, type FilterImage, NOTHING, type Picture, storedSpace } from './picture.ts';
import type { FilterPlan } from './plan.ts';
import { layOutPool, type Tenant } from './pool.ts';

/** Pixels in a buffer. Each is two words: 16 bits for each channel of premultiplied sRGB. */
export interface PlacedImage {
  /** The index of the pixel at the top left of `box`. */
  readonly offset: number;
  /** Pixels from one row to the next. */
  readonly stride: number;
  readonly box: Box;
}

export interface FilterJob {
  readonly plan: FilterPlan;
  /** Where in the atlas each of the plan's inputs was drawn. An image is transparent outside its box. */
  readonly inputs: readonly PlacedImage[];
}

const PIXEL_BYTES = 8;

const NO_TINT = [0, 0, 0, 0] as const;

const TRANSPARENT = boundImage([0, 0, 0, 0], 0, 0, 0);

/** Where each image of one job lies, by its index. */
type Places = readonly (PlacedImage | Tenant | undefined)[];

interface Made extends Tenant {
  readonly image: FilterImage;
  readonly places: Places;
}

/** Adds the passes of all `jobs` to `graph`. Returns the buffer of their results, and where each lies in it. */
export function addFilterPasses(
  graph: Graph,
  jobs: readonly FilterJob[],
  atlas: GraphBuffer,
): { buffer: GraphBuffer; images: PlacedImage[] } {
  const levels: Made[][] = [];
  const placesOfJobs = jobs.map((job) => enrol(job, levels));
  const pool = graph.buffer('filter results', layOutPool(levels) * PIXEL_BYTES);
  for (const level of levels) addBatches(graph, { atlas, pool }, level.map(bindPass));
  const images = jobs.map(({ plan }, index) => {
    const { offset, stride } = bind(plan.result, 'srgb', placesOfJobs[index]);
    return { offset, stride, box: plan.output };
  });
  return { buffer: pool, images };
}

/** Adds the images that a job makes to their levels, each with the last level that reads it. */
function enrol({ plan, inputs }: FilterJob, levels: Made[][]): Places {
  const places: (PlacedImage | Tenant)[] = [...inputs];
  for (const image of plan.images) {
    const { level, needed } = image;
    const made = { image, places, box: needed, level, lastRead: level, offset: 0, stride: 0 };
    places[image.index] = made;
    while (levels.length <= level) levels.push([]);
    levels[level].push(made);
  }
  const keep = ({ image }: Picture, level: number): void => {
    const place = image?.pass && (places[image.index] as Tenant | undefined);
    if (place) place.lastRead = Math.max(place.lastRead, level);
  };
  for (const { pass, level } of plan.images) for (const input of pass!.inputs) keep(input, level);
  keep(plan.result, Infinity);
  return places;
}

function bindPass({ image, places, box, offset, stride }: Made): BoundPass {
  const pass = image.pass!;
  return {
    operation: pass.operation,
    input: bind(pass.inputs[0] ?? NOTHING, pass.space, places),
    second: bind(pass.inputs[1] ?? NOTHING, pass.space, places),
    output: boundImage(box, offset, stride, conversion(pass.space, storedSpace(image))),
  };
}

/** `picture` as a kernel that works in `space` reads it. */
function bind(picture: Picture, space: ColorSpace, places: Places): BoundImage {
  const { image, dx, dy } = picture;
  if (isEmpty(picture.box)) return TRANSPARENT;
  const tint = picture.tint ? premultiplied(colorIn(space, picture.tint)) : NO_TINT;
  if (!image) return boundImage(picture.box, 0, 0, SOLID, tint);
  const place = places[image.index];
  if (!place) return TRANSPARENT;
  const placed = shift(place.box, dx, dy);
  const box = overlap(placed, picture.box);
  if (isEmpty(box)) return TRANSPARENT;
  const offset = place.offset + (box[1] - placed[1]) * place.stride + box[0] - placed[0];
  const flags = (image.pass ? 0 : IN_ATLAS) | (picture.tint ? TINTED : conversion(storedSpace(image), space));
  return boundImage(box, offset, place.stride, flags, tint);
}

function boundImage(box: Box, offset: number, stride: number, flags: number, tint: Color = NO_TINT): BoundImage {
  return { tint, left: box[0], top: box[1], width: boxWidth(box), height: boxHeight(box), offset, stride, flags };
}

const premultiplied = ([r, g, b, a]: Color): Color => [r * a, g * a, b * a, a];

function conversion(from: ColorSpace, to: ColorSpace): number {
  if (from === to) return 0;
  return to === 'linear' ? TO_LINEAR : TO_SRGB;
}
