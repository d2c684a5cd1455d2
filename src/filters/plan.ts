import { type Box, boxHeight, boxWidth, isEmpty, unite } from '../geometry/box.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Filter } from '../scene/filter.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import { checkFilterWork, DEFAULT_FILTER_PIXELS } from './limit.ts';
import { lowerFilter } from './lower.ts';
import { copied } from './passes/extend.ts';
import { cropped, type FilterImage, noteRead, type Picture, storedSpace } from './picture.ts';

/** The passes of one filter, and the pixels that each makes. It can be run any number of times. */
export interface FilterPlan {
  /** The whole pixels that are needed of the source, then of each of `filterScenes`. A box may be empty. */
  readonly inputs: readonly Box[];
  /** The whole pixels of the result. It may be empty. */
  readonly output: Box;
  /** How long the passes take, in pixels of a plain one. */
  readonly work: number;
  /** The images that passes make. */
  readonly images: readonly FilterImage[];
  readonly result: Picture;
}

/**
 * Plans `filter` for the pixels in `wanted`. No pixel of the result depends on which others are wanted.
 *
 * @param toPixels From the layer's user space to pixels. It only scales, by positive factors, and moves.
 * @param content The pixels that the source may cover.
 * @param maxWork Past this much `work`, a `LimitError` is thrown.
 */
export function planFilter(
  filter: Filter,
  toPixels: Transform,
  content: Box,
  wanted: Box,
  maxWork: number = DEFAULT_FILTER_PIXELS,
): FilterPlan {
  const { sources, last } = lowerFilter(filter, toPixels, content, maxWork);
  const result = cropped(stored(last), wanted);
  need(result, result.box);
  const images: FilterImage[] = [];
  let work = 0;
  for (const image of madeFor(result).sort((a, b) => b.level - a.level)) {
    const { pass, needed } = image;
    if (!pass || isEmpty(needed)) continue;
    const { inputs, operation } = pass;
    image.index = sources.length + images.push(image) - 1;
    work += boxWidth(needed) * boxHeight(needed) * (operation.cost ?? 1);
    inputs.forEach((input, index) => need(input, operation.needs?.(needed, index) ?? needed));
  }
  checkFilterWork(work, maxWork);
  sources.forEach((source, index) => (source.index = index));
  return { inputs: sources.map((source) => source.needed), output: result.box, work, images, result };
}

/** `picture` as a plain view of a pass's result in sRGB, which is what the renderer can draw. */
function stored(picture: Picture): Picture {
  noteRead(picture, 'srgb');
  const { image, tint } = picture;
  return image?.pass && !tint && storedSpace(image) === 'srgb' ? picture : copied(picture);
}

function need({ image, box, dx, dy }: Picture, pixels: Box): void {
  if (image) image.needed = unite(image.needed, shift(overlap(pixels, box), -dx, -dy));
}

/** The results of all the passes that lead to `picture`. */
function madeFor(picture: Picture): FilterImage[] {
  const images = new Set<FilterImage>();
  const visit = ({ image }: Picture): unknown => image?.pass && images.add(image);
  visit(picture);
  // A set's iterator also reaches what is added on the way.
  for (const image of images) image.pass?.inputs.forEach(visit);
  return [...images];
}
