/** To and from a grid of cells that are whole numbers of pixels. Cell 0 begins at pixel 0, whatever is drawn. */
import { Cache } from '../../common/cache.ts';
import { kernel as expandKernel } from '../../generated/filters/expand.ts';
import { kernel as reduceKernel } from '../../generated/filters/reduce.ts';
import { Resampling } from '../../generated/filters/spline.ts';
import { type Box, inflate } from '../../geometry/box.ts';
import type { ColorSpace } from '../../scene/filter.ts';
import type { Operation } from '../operation.ts';
import { type Picture, resultOf } from '../picture.ts';

/** Pixels per cell. */
export type Factor = readonly [x: number, y: number];

/** The variance that reducing and expanding add between them, in cells squared. */
export const RESAMPLING_VARIANCE = 1 / 2;

const reductions = new Cache<number, Operation>(1024);
const expansions = new Cache<number, Operation>(1024);

export function reduced(picture: Picture, factor: Factor, space: ColorSpace): Picture {
  const narrow = factor[0] > 1 ? reducedOnce(picture, [factor[0], 1], space) : picture;
  return factor[1] > 1 ? reducedOnce(narrow, [1, factor[1]], space) : narrow;
}

export function expanded(picture: Picture, factor: Factor, space: ColorSpace): Picture {
  if (factor[0] === 1 && factor[1] === 1) return picture;
  const operation = expansions.obtain(keyOf(factor), () => ({
    kernel: expandKernel,
    settings: Resampling.pack({ factor }),
    needs: (output) => cellsNear(output, factor),
  }));
  return resultOf({ inputs: [picture], space, covers: pixelsNear(picture.box, factor), operation });
}

function reducedOnce(picture: Picture, factor: Factor, space: ColorSpace): Picture {
  const operation = reductions.obtain(keyOf(factor), () => ({
    kernel: reduceKernel,
    settings: Resampling.pack({ factor }),
    transposed: factor[1] > 1,
    cost: 1 + (factor[0] * factor[1]) / 2,
    needs: (output) => pixelsNear(output, factor),
  }));
  return resultOf({ inputs: [picture], space, covers: cellsNear(picture.box, factor), operation });
}

/** No factor reaches 2²⁴. */
const keyOf = (factor: Factor): number => factor[0] * 2 ** 24 + factor[1];

/** The cells that the spline joins to `pixels`. */
function cellsNear(pixels: Box, [x, y]: Factor): Box {
  const [left, top, right, bottom] = pixels;
  const cells: Box = [Math.floor(left / x), Math.floor(top / y), Math.ceil(right / x), Math.ceil(bottom / y)];
  return inflate(cells, Number(x > 1), Number(y > 1));
}

/** The pixels that the spline joins to `cells`. */
function pixelsNear(cells: Box, [x, y]: Factor): Box {
  const [left, top, right, bottom] = inflate(cells, Number(x > 1), Number(y > 1));
  return [left * x, top * y, right * x, bottom * y];
}
