import { IDENTITY, invert, type Transform } from '../geometry/transform.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';
import type { Viewport } from '../scene/encode/encoding.ts';

/** The widest and tallest image. Beyond it, f32 could no longer place an edge to a hundredth of a pixel. */
const MAX_SIDE = 65_536;

export interface ViewOptions {
  /** In whole pixels. */
  readonly width: number;
  readonly height: number;
  /** From the scene's coordinates to pixels. By default they are the same. */
  readonly camera?: Transform;
}

export function viewportOf({ width, height, camera = IDENTITY }: ViewOptions): Viewport {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new TilewrightError(`The size is ${width}×${height}, but must be in whole pixels, and at least 1×1`);
  }
  if (Math.max(width, height) > MAX_SIDE) {
    throw new LimitError('side', `The size is ${width}×${height}, but neither side can be over ${MAX_SIDE} pixels`);
  }
  if (!invert(camera))
    throw new TilewrightError(`The camera [${camera.join(', ')}] has no inverse, so it shows nothing`);
  return { width, height, camera: [...camera] };
}
