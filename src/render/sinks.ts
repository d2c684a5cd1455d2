// Where the pixels of a window go.
import { host } from '#host';
import type { BackendBuffer } from '../backend/backend.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import type { GraphResult } from '../graph/runner.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import type { PixelArray } from './options.ts';
import { drawArea, type Drawing, type Sink, type Steps } from './windows.ts';

/** Pixels that can be handed straight to `new ImageData`. */
export interface RenderedPixels extends Pixels {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** What one typed array can hold on every platform. */
const MOST_PIXELS = 2 ** 30;

/** Draws `area` and reads it back, to the start of `into` or else to a new array. */
export function* drawPixels(drawing: Drawing, area: Box, into?: PixelArray): Steps<RenderedPixels> {
  const reader = new PixelReader(area, into);
  yield* drawArea(drawing, area, reader.sink);
  return reader.pixels;
}

/** Adds passes that make something of a picture's pixels, and returns how to get that from the graph's result. */
export type Conversion<Result> = (
  graph: Graph,
  pixels: GraphBuffer,
  size: { width: number; height: number; stride: number },
) => (result: GraphResult) => Result;

/** Draws `area` and converts it on the back end. If it has to be drawn in several windows, it gives the pixels. */
export function* drawConverted<Result>(
  drawing: Drawing,
  area: Box,
  conversion: Conversion<Result>,
): Steps<Result | RenderedPixels> {
  const reader = new PixelReader(area);
  let converted: Result | undefined;
  yield* drawArea(drawing, area, (window) => {
    if (window.box !== area) return reader.sink(window);
    const { graph, pixels, stride } = window;
    const take = conversion(graph, pixels, { width: boxWidth(area), height: boxHeight(area), stride });
    return (result) => (converted = take(result));
  });
  return converted ?? reader.pixels;
}

/** Reads the windows of an area into one array. */
class PixelReader {
  readonly #area: Box;
  #pixels: RenderedPixels | undefined;

  constructor(area: Box, into?: PixelArray) {
    const [width, height] = [boxWidth(area), boxHeight(area)];
    const bytes = 4 * width * height;
    if (width * height > MOST_PIXELS) {
      throw new LimitError(
        'pixels',
        `${width}×${height} pixels are too many for one array; draw them with renderBands`,
      );
    }
    if (into && into.length < bytes) {
      throw new TilewrightError(`${width}×${height} pixels take ${bytes} bytes, but \`into\` has only ${into.length}`);
    }
    this.#area = area;
    this.#pixels = into && { width, height, data: new Uint8ClampedArray(into.buffer, into.byteOffset, bytes) };
  }

  get pixels(): RenderedPixels {
    const [width, height] = [boxWidth(this.#area), boxHeight(this.#area)];
    return (this.#pixels ??= { width, height, data: new Uint8ClampedArray(host.allocate(4 * width * height)) });
  }

  readonly sink: Sink = ({ graph, box, pixels, stride }) => {
    const { width, data } = this.pixels;
    const first = 4 * ((box[1] - this.#area[1]) * width + box[0] - this.#area[0]);
    graph.readRows(pixels, {
      data: new Uint8Array(data.buffer, data.byteOffset + first, data.length - first),
      count: boxHeight(box),
      bytes: 4 * boxWidth(box),
      sourceStride: 4 * stride,
      stride: 4 * width,
    });
    return () => {};
  };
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
