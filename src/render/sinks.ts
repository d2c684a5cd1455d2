// Where the pixels of a window go.
import type { BackendBuffer } from '../backend/backend.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import type { PixelArray } from './options.ts';
import { drawArea, type Drawing, type Steps } from './windows.ts';

/** Pixels that can be handed straight to `new ImageData`. */
export interface RenderedPixels extends Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** What one typed array can hold on every platform. */
const MOST_PIXELS = 2 ** 30;

/** Draws `area` and reads it back, to the start of `into` or else to a new array. */
export function* drawPixels(drawing: Drawing, area: Box, into?: PixelArray): Steps<RenderedPixels> {
  const width = boxWidth(area);
  const height = boxHeight(area);
  if (width * height > MOST_PIXELS) {
    throw new LimitError('pixels', `${width}×${height} pixels are too many for one array; draw them with renderBands`);
  }
  const bytes = 4 * width * height;
  if (into && into.length < bytes) {
    throw new TilewrightError(`${width}×${height} pixels take ${bytes} bytes, but \`into\` has only ${into.length}`);
  }
  const data = into ? new Uint8ClampedArray(into.buffer, into.byteOffset, bytes) : new Uint8ClampedArray(bytes);
  yield* drawArea(drawing, area, ({ graph, box, pixels, stride }) => {
    const first = 4 * ((box[1] - area[1]) * width + box[0] - area[0]);
    graph.readRows(pixels, {
      data: new Uint8Array(data.buffer, data.byteOffset + first, bytes - first),
      count: boxHeight(box),
      bytes: 4 * boxWidth(box),
      sourceStride: 4 * stride,
      stride: 4 * width,
    });
    return () => {};
  });
  return { width, height, data };
}

/** A window that is waiting on the back end to be shown. */
export interface HeldWindow {
  readonly box: Box;
  readonly stride: number;
  readonly buffer: BackendBuffer;
}

/** Draws `area` into buffers that outlive their graphs. `hold` gives the buffer for each window in turn. */
export function* drawHeld(
  drawing: Drawing,
  area: Box,
  hold: (index: number, bytes: number) => BackendBuffer,
): Steps<HeldWindow[]> {
  const held: HeldWindow[] = [];
  yield* drawArea(drawing, area, ({ graph, box, pixels, stride }) => {
    const buffer = hold(held.length, pixels.bytes);
    graph.keep(pixels, buffer);
    return () => held.push({ box, stride, buffer });
  });
  return held;
}
