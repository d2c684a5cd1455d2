/** Writes PNG files: 8-bit RGBA, cut into slices of rows that are compressed in parallel. */
import { crc32 } from 'node:zlib';
import { TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Renderer, RenderOptions } from '../render/renderer.ts';
import type { Scene } from '../scene/scene.ts';
import { addScanlines, type Scanlines, scanlinesOf } from './png/scanlines.ts';
import { deflateAtOnce, deflateInParallel, type Slice } from './png/zlib-stream.ts';

/** How a PNG is written. */
export interface PngOptions {
  /** From 1 (fastest, the default) to 9 (smallest). It never changes a pixel. */
  readonly effort?: number;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

type Many<Item> = AsyncIterable<Item> | Iterable<Item>;

/** The bytes that every PNG file starts with. */
export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** An image of up to this many bytes is compressed sooner than it can be handed to another thread and back. */
const INLINE_BYTES = 1 << 17;

const BIT_DEPTH = 8;
const COLOR_TYPE_RGBA = 6;

/**
 * The bytes of a PNG file that holds `pixels`.
 *
 * @example
 * await writeFile('out.png', await encodePng(await renderer.render(scene, { width: 512, height: 512 })));
 */
export function encodePng(pixels: Pixels, options: PngOptions = {}): Promise<Uint8Array> {
  return concatenate(streamPng(pixels, [pixels], options));
}

/** `encodePng` on this thread alone, for interfaces that cannot wait. */
export function encodePngSync(pixels: Pixels, { effort = 1 }: PngOptions = {}): Uint8Array {
  checkRequest(pixels, effort);
  checkBand(pixels, pixels);
  const data = deflateAtOnce([...scanlinesOf(pixels, effort)].flatMap((lines) => lines.slices));
  return Buffer.concat([header(pixels), chunk('IDAT', data), chunk('IEND')]);
}

/**
 * The pieces of a PNG file, from full-width bands in top-down order. Earlier bands are compressed while later ones
 * are made, and only a few megabytes are held at once, whatever the image's size.
 *
 * @example
 * await pipeline(streamPng(size, renderer.renderBands(scene, size)), createWriteStream('poster.png'));
 */
export function streamPng(size: Size, bands: Many<Pixels>, options: PngOptions = {}): AsyncGenerator<Uint8Array> {
  return streamBands(size, bands, options);
}

/** `streamPng` of a scene, whose rows are filtered on the back end that draws them. */
export function streamScene(
  renderer: Renderer,
  scene: Scene,
  frame: RenderOptions,
  { effort = 1 }: PngOptions = {},
): AsyncGenerator<Uint8Array> {
  const bands = renderer.convertBands(scene, frame, (graph, pixels, size) => addScanlines(graph, pixels, size, effort));
  return streamBands(frame, bands, { effort });
}

async function* streamBands(
  size: Size,
  bands: Many<Pixels | Scanlines>,
  { effort = 1 }: PngOptions,
): AsyncGenerator<Uint8Array> {
  checkRequest(size, effort);
  const inline = size.width * size.height * 4 <= INLINE_BYTES;
  let started = false;
  for await (const data of deflateInParallel(slices(size, bands, effort), { inline })) {
    // Nothing is given out until there are pixels, so that a render that fails at once writes no stub of a file.
    if (!started) yield header(size);
    started = true;
    yield chunk('IDAT', data);
  }
  yield chunk('IEND');
}

/** All the pieces of a stream as one array. */
export async function concatenate(pieces: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  for await (const piece of pieces) all.push(piece);
  return Buffer.concat(all);
}

async function* slices(size: Size, bands: Many<Pixels | Scanlines>, effort: number): AsyncGenerator<Slice> {
  let rows = 0;
  for await (const band of bands) {
    if ('data' in band) checkBand(band, size);
    rows += band.height;
    for (const lines of 'data' in band ? scanlinesOf(band, effort) : [band]) yield* lines.slices;
  }
  if (rows !== size.height) throw new TilewrightError(`A PNG of ${size.height} rows was given ${rows}`);
}

function checkRequest({ width, height }: Size, effort: number): void {
  if (![width, height].every((length) => Number.isInteger(length) && length > 0)) {
    throw new TilewrightError(`A PNG cannot be ${width}×${height} pixels; both must be whole and at least 1`);
  }
  if (!Number.isInteger(effort) || effort < 1 || effort > 9) {
    throw new TilewrightError(`effort must be a whole number from 1 to 9, not ${effort}`);
  }
}

function checkBand({ width: own, height, data }: Pixels, { width }: Size): void {
  if (own !== width) throw new TilewrightError(`A PNG that is ${width} pixels wide was given a band of ${own}`);
  if (data.length !== width * height * 4) {
    throw new TilewrightError(`${width}×${height} RGBA pixels take ${width * height * 4} bytes, not ${data.length}`);
  }
}

function header({ width, height }: Size): Uint8Array {
  const fields = Buffer.alloc(13);
  fields.writeUInt32BE(width, 0);
  fields.writeUInt32BE(height, 4);
  fields.set([BIT_DEPTH, COLOR_TYPE_RGBA], 8);
  return Buffer.concat([PNG_SIGNATURE, chunk('IHDR', fields)]);
}

/** A chunk is its data's length, its type, its data, and a checksum of the last two. */
function chunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array {
  const bytes = Buffer.allocUnsafe(12 + data.length);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}
