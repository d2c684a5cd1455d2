/** From the passes of a lowered filter to those that the wanted pixels need, each with the pixels that it makes. */
import { type Box, isEmpty, unite } from '../geometry/box.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import type { LoweredFilter } from './lower.ts';
import type { Operation } from './operation.ts';
import { copied } from './passes/extend.ts';
import { cropped, type FilterImage, noteRead, type Picture, storedSpace } from './picture.ts';
import { readingView, type View, writingView } from './view.ts';

/** One run of a kernel. */
export interface Step<Kind extends Operation = Operation> {
  readonly operation: Kind;
  readonly input: View;
  readonly second: View;
  readonly output: View;
  /** The longest chain of steps that leads to it, and the last level that reads what it makes. */
  readonly level: number;
  lastRead: number;
}

/** It holds no addresses, so it can be run any number of times. Its images are its inputs, then one for each step. */
export interface Program {
  /** The pixels that are needed of each picture that the rasteriser draws. */
  readonly inputs: readonly Box[];
  readonly steps: readonly Step[];
  /** In sRGB, and in the result of a step. */
  readonly result: View;
  readonly output: Box;
  /** How long the steps take, in pixels of a plain one. */
  readonly work: number;
}

/** The `lastRead` of the result. */
const NEVER = 2 ** 30 - 1;

/** Works backward from the pixels in `wanted`. It uses up the images of the filter. */
export function compile({ sources, last }: LoweredFilter, wanted: Box): Program {
  const picture = cropped(stored(last), wanted);
  sources.forEach((source, index) => (source.index = index));
  const images = imagesFor(picture, sources.length);
  const steps = images.map(stepOf);
  const keep = ({ image }: View, level: number): void => {
    const step = image < sources.length ? undefined : steps[image - sources.length];
    if (step) step.lastRead = Math.max(step.lastRead, level);
  };
  let work = 0;
  for (const { operation, input, second, output, level } of steps) {
    keep(input, level);
    keep(second, level);
    work += output.width * output.height * (operation.cost ?? 1);
  }
  const result = readingView(picture, 'srgb');
  keep(result, NEVER);
  return { inputs: sources.map((source) => source.needed), steps, result, output: picture.box, work };
}

/** `picture` as a plain view of a pass's result in sRGB, which is what the renderer can draw. */
function stored(picture: Picture): Picture {
  noteRead(picture, 'srgb');
  const { image, tint } = picture;
  return image?.pass && !tint && storedSpace(image) === 'srgb' ? picture : copied(picture);
}

/** The results of passes that `picture` needs, numbered from `firstIndex`, each with its needed pixels. */
function imagesFor(picture: Picture, firstIndex: number): FilterImage[] {
  // An image is read only from higher levels, so its needs are all known when its own level is reached.
  const levels = new Array<FilterImage[] | undefined>(picture.image!.level + 1);
  const need = ({ image, box, dx, dy }: Picture, pixels: Box): void => {
    const read = overlap(pixels, box);
    if (!image || isEmpty(read)) return;
    if (isEmpty(image.needed)) (levels[image.level] ??= []).push(image);
    image.needed = unite(image.needed, shift(read, -dx, -dy));
  };
  need(picture, picture.box);
  const images: FilterImage[] = [];
  for (let level = levels.length - 1; level > 0; level--) {
    for (const image of levels[level] ?? []) {
      const { inputs, operation } = image.pass!;
      image.index = firstIndex + images.push(image) - 1;
      inputs.forEach((input, index) => need(input, operation.needs?.(image.needed, index) ?? image.needed));
    }
  }
  return images;
}

function stepOf(image: FilterImage): Step {
  const { operation, inputs, space } = image.pass!;
  return {
    operation,
    input: readingView(inputs.at(0), space),
    second: readingView(inputs.at(1), space),
    output: writingView(image, space),
    level: image.level,
    lastRead: image.level,
  };
}
