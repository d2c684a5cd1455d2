/** From the primitives of a filter, in user space, to passes over pixels. */
import { type Box, boxHeight, boxWidth, EVERYWHERE } from '../geometry/box.ts';
import { TilewrightError } from '../host/errors.ts';
import { toColor } from '../image/color.ts';
import type { ConvolutionOptions, Filter, FilterInput, FilterPrimitive } from '../scene/filter.ts';
import { overlap, paintsEverywhere } from '../scene/filter/bounds.ts';
import { inputsOf, resultBefore } from '../scene/filter/graph.ts';
import { COLOR_SPACES, CONVOLUTION_METHODS, EDGE_MODES } from '../scene/filter/primitives.ts';
import { oneOf } from '../scene/options.ts';
import { gaussianBlurred, lensBlurred } from './convolution/blurs.ts';
import { convolvedByCaller, type Convolving } from './convolution/convolve.ts';
import { motionBlurred } from './convolution/motion.ts';
import { colorMatrixApplied, transferred } from './passes/color.ts';
import { arithmetic, composited } from './passes/composite.ts';
import { displaced } from './passes/displacement.ts';
import { extended } from './passes/extend.ts';
import { lit } from './passes/lighting.ts';
import { morphed } from './passes/morphology.ts';
import { turbulence } from './passes/turbulence.ts';
import { cropped, drawn, type FilterImage, NOTHING, type Picture, shifted, solid, tinted, WORLD } from './picture.ts';
import type { PixelSpace } from './space.ts';

/** The result of a primitive, and where its edges are for those that read beyond them. */
interface Result {
  readonly picture: Picture;
  readonly edges: Box;
}

/** What a primitive is lowered with. */
interface Context {
  readonly pixels: PixelSpace;
  readonly inputs: readonly Picture[];
  /** The edges of the first input. */
  readonly edges: Box;
  /** The pixels of the primitive's own region. */
  readonly region: Box;
  readonly maxWork: number;
  /** Asks the rasteriser for one more picture. */
  draw(box: Box): Picture;
}

export interface LoweredFilter {
  readonly last: Picture;
  /** The images that the rasteriser must supply: the source, then each scene. */
  readonly sources: readonly FilterImage[];
}

/** All that `lowerFilter` takes from its arguments, besides the filter and the scale. */
export function placementOf({ primitives, region = EVERYWHERE }: Filter, pixels: PixelSpace, content: Box): number[] {
  const placement = [content[0], content[1], content[2], content[3]];
  if (region !== EVERYWHERE) placement.push(...pixels.region(region));
  for (const primitive of primitives) {
    if (primitive.region) placement.push(...pixels.region(overlap(region, primitive.region)));
    if (primitive.kind === 'lighting' || primitive.kind === 'turbulence') placement.push(...pixels.transform);
  }
  return placement;
}

/** `content` is the whole pixels that the source may cover. */
export function lowerFilter(filter: Filter, pixels: PixelSpace, content: Box, maxWork: number): LoweredFilter {
  const sources: FilterImage[] = [];
  const draw = (box: Box): Picture => {
    const picture = drawn(box);
    sources.push(picture.image!);
    return picture;
  };
  const whole = filter.region ?? EVERYWHERE;
  const source = within(draw(content), pixels.region(whole));
  const results: Result[] = [];
  const resultOf = (input: FilterInput): Result => {
    if (typeof input === 'number') return results[input];
    return input === 'source' ? source : { ...source, picture: tinted(source.picture) };
  };
  for (const [index, primitive] of filter.primitives.entries()) {
    const read = inputsOf(primitive, index).map(resultOf);
    const region = pixels.region(overlap(whole, primitive.region ?? EVERYWHERE));
    const inputs = read.map((input) => input.picture);
    const edges = read[0]?.edges ?? region;
    results.push(within(lower(primitive, { pixels, inputs, edges, region, maxWork, draw }), region));
  }
  return { last: resultOf(resultBefore(results.length)).picture, sources };
}

function within(whole: Picture, region: Box): Result {
  const picture = cropped(whole, region);
  const unbounded = boxWidth(region) === boxWidth(WORLD) && boxHeight(region) === boxHeight(WORLD);
  return { picture, edges: unbounded ? picture.box : region };
}

function lower(primitive: FilterPrimitive, context: Context): Picture {
  const { pixels, inputs, edges, region, maxWork } = context;
  const [input, second] = inputs;
  const space = primitive.colorSpace ?? 'srgb';
  const { edge = 'none', method = 'auto' }: ConvolutionOptions = primitive;
  oneOf('colorSpace', space, COLOR_SPACES);
  oneOf('edge', edge, EDGE_MODES);
  oneOf('method', method, CONVOLUTION_METHODS);
  const convolving: Convolving = { space, method, edge, edges, maxWork };
  switch (primitive.kind) {
    case 'arithmetic':
      return arithmetic(input, second, primitive.k, space, paintsEverywhere(primitive));
    case 'blur':
      return gaussianBlurred(input, pixels.sizes(primitive.sigma), convolving);
    case 'color-matrix':
      return colorMatrixApplied(input, primitive.matrix, space, paintsEverywhere(primitive));
    case 'composite':
      return composited(input, second, space, primitive.blend, primitive.operator);
    case 'convolve':
      return convolvedByCaller(input, primitive, convolving);
    case 'displacement':
      return displaced(input, second, pixels.lengths(...primitive.scale), primitive.channels, space);
    case 'drop-shadow': {
      const silhouette = tinted(input, toColor(primitive.color));
      const blurred = gaussianBlurred(silhouette, pixels.sizes(primitive.sigma), convolving);
      const shadow = shifted(blurred, ...pixels.offset(primitive.dx, primitive.dy));
      return primitive.shadowOnly ? shadow : composited(input, shadow, space);
    }
    case 'flood':
      return solid(toColor(primitive.color));
    case 'lens-blur':
      return lensBlurred(input, pixels.sizes([primitive.radius, primitive.radius]), primitive, convolving);
    case 'lighting':
      return lit(input, edges, primitive, pixels, space);
    case 'merge':
      return inputs.reduce((below, above) => composited(above, below, space), NOTHING);
    case 'morphology':
      return morphed(input, primitive.operator, pixels.sizes(primitive.radius), region, space);
    case 'motion-blur': {
      const { length, angle = 0 } = primitive;
      return motionBlurred(input, pixels.lengths(length * Math.cos(angle), length * Math.sin(angle)), convolving);
    }
    case 'offset':
      return shifted(input, ...pixels.offset(primitive.dx, primitive.dy));
    case 'scene':
      return context.draw(region);
    case 'tile':
      return extended(input, edges, 'wrap');
    case 'transfer':
      return transferred(input, primitive, space, paintsEverywhere(primitive));
    case 'turbulence':
      return turbulence(primitive, region, pixels, space);
    default:
      throw new TilewrightError(`"${(primitive as FilterPrimitive).kind}" is not a kind of filter primitive`);
  }
}
