import type { CameraView } from '../binning/views.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { type Box, boxHeight, boxWidth, isEmpty, roundOut } from '../geometry/box.ts';
import type { Transform } from '../geometry/transform.ts';
import { OutOfMemoryError } from '../host/errors.ts';

/** The widest and tallest that one raster node can draw: its boxes are 16-bit. */
export const MAX_RASTER_SIDE = 65_520;

export interface Atlas {
  readonly views: readonly CameraView[];
  readonly width: number;
  readonly height: number;
}

/** Packs a window of each surface onto shelves, tallest first. Each gets whole tiles, so none touches another. */
export function packAtlas(cameras: readonly Transform[], needed: readonly Box[], limits: Box): Atlas {
  const windows = needed.map((box): Box => (isEmpty(box) ? [0, 0, 0, 0] : roundOut(box, TILE_PIXELS)));
  const area = windows.reduce((sum, window) => sum + boxWidth(window) * boxHeight(window), 0);
  const shelfWidth = windows.reduce((most, window) => Math.max(most, boxWidth(window)), Math.sqrt(area));
  const order = [...windows.keys()].sort((a, b) => boxHeight(windows[b]) - boxHeight(windows[a]));

  const views = new Array<CameraView>(windows.length);
  let [x, y, width, height] = [0, 0, TILE_PIXELS, 0];
  for (const index of order) {
    const window = windows[index];
    if (x + boxWidth(window) > shelfWidth) [x, y] = [0, height];
    views[index] = { camera: cameras[index], limits, window, at: [x, y] };
    x += boxWidth(window);
    width = Math.max(width, x);
    height = Math.max(height, y + boxHeight(window), TILE_PIXELS);
  }
  if (Math.max(width, height) > MAX_RASTER_SIDE) {
    throw new OutOfMemoryError(`Filtered layers and patterns need an image of ${width}×${height} pixels`);
  }
  return { views, width, height };
}
