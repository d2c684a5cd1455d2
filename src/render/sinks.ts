// Where the pixels of a window go.
import type { BackendBuffer } from '../backend/backend.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { LimitError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { drawArea, type Drawing, type Steps } from './windows.ts';

/** Pixels that can be handed straight to `new ImageData`. */
export interface RenderedPixels extends Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** What one typed array can hold on every platform. */
const MOST_PIXELS = 2 ** 30;

/** Draws `area` and reads it back. */
export function* drawPixels(drawing: Drawing, area: Box): Steps<RenderedPixels> {
  const width = boxWidth(area);
  const height = boxHeight(area);
  if (width * height > MOST_PIXELS) {
    throw new LimitError('pixels', `${width}×${height} pixels are too many for one array; draw them with renderBands`);
  }
  let data: Uint8ClampedArray<ArrayBuffer> | undefined;
  yield* drawArea(drawing, area, ({ graph, box, pixels, stride }) => {
    const read = graph.read(pixels, 0, 4 * stride * boxHeight(box));
    return (result) => {
      const drawn = new Uint8ClampedArray(result.get(read));
      if (box === area && stride === width) {
        data = drawn;
        return;
      }
      data ??= new Uint8ClampedArray(4 * width * height);
      for (let row = 0; row < boxHeight(box); row++) {
        const from = 4 * stride * row;
        data.set(
          drawn.subarray(from, from + 4 * boxWidth(box)),
          4 * ((box[1] - area[1] + row) * width + box[0] - area[0]),
        );
      }
    };
  });
  return { width, height, data: data! };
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
    graph.copy(pixels, 0, graph.import('frame', buffer), 0, pixels.bytes);
    return () => held.push({ box, stride, buffer });
  });
  return held;
}
