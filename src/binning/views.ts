import { TILE_PIXELS, View } from '../generated/binning/bins.ts';
import { type Box, inflate, roundOut } from '../geometry/box.ts';
import type { Transform } from '../geometry/transform.ts';

/** A camera, and where in the target what it sees is drawn. See `View` in wgsl/binning/bins.wgsl. */
export interface CameraView {
  readonly camera: Transform;
  readonly limits: Box;
  /** Its top left is on a tile's corner. */
  readonly window: Box;
  /** Where the window's top left is in the target. */
  readonly at: readonly [x: number, y: number];
}

/** The view of one window of an image. The limits lie just outside the image's tiles, whatever the window. */
export function windowView(camera: Transform, width: number, height: number, window: Box): CameraView {
  return { camera, limits: inflate(roundOut([0, 0, width, height], TILE_PIXELS), 1), window, at: [0, 0] };
}

/** The target's pixels less the camera's. */
export const shiftOf = ({ window, at }: CameraView): [x: number, y: number] => [at[0] - window[0], at[1] - window[1]];

export function packViews(views: readonly CameraView[]): Uint32Array {
  const words = new Uint32Array(views.length * View.words);
  for (const [index, view] of views.entries()) {
    const [a, b, c, d, e, f] = view.camera;
    const { limits, window } = view;
    words.set(
      View.pack({ linear: [a, b, c, d], translation: [e, f], limits, window, shift: shiftOf(view) }),
      index * View.words,
    );
  }
  return words;
}
