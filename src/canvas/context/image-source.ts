// What `drawImage` and `createPattern` take, as pixels that will not change.

import type { Pixels } from '../../image/pixels.ts';
import { requireWhole } from './arguments.ts';
import { scratchContext } from './platform.ts';

/** A browser's image, canvas, video or bitmap; a canvas of Tilewright; or pixels, which are copied at each use. */
export type ImageSource = CanvasImageSource | Pixels | { readonly width: number; readonly height: number };

const snapshots = new WeakMap<object, () => Pixels>();

/** The last copy of each browser image that cannot change without its URL changing. */
const copies = new WeakMap<object, { readonly url: string | undefined; readonly pixels: Pixels }>();

/** Makes `source` drawable. `snapshot` gives its present pixels, which must stay as they are from then on. */
export function registerImageSource(source: object, snapshot: () => Pixels): void {
  snapshots.set(source, snapshot);
}

/** The pixels of `source`, or undefined if it has not loaded yet. */
export function pixelsOf(source: ImageSource): Pixels | undefined {
  if (typeof source !== 'object' || source === null) throw notAnImage(source);
  const snapshot = snapshots.get(source);
  if (snapshot) return requireArea(snapshot());
  if ('data' in source) {
    const { width, height, data } = requireWhole(source);
    return requireArea({ width, height, data: new Uint8Array(data) });
  }
  if (typeof OffscreenCanvas !== 'function') throw notAnImage(source);
  return copyFromBrowser(source as CanvasImageSource);
}

function copyFromBrowser(source: CanvasImageSource): Pixels | undefined {
  const url = 'naturalWidth' in source ? source.currentSrc : undefined;
  const copy = copies.get(source);
  if (copy && copy.url === url) return copy.pixels;
  const [width, height] = naturalSize(source);
  const context = scratchContext(width || 1, height || 1);
  // The browser throws here for what is broken, closed or no image at all.
  context.drawImage(source, 0, 0, width, height);
  if (!width || !height || ('complete' in source && !source.complete)) return undefined;
  const pixels = context.getImageData(0, 0, width, height);
  if (url !== undefined || source instanceof ImageBitmap) copies.set(source, { url, pixels });
  return pixels;
}

function naturalSize(source: CanvasImageSource): [width: number, height: number] {
  if ('naturalWidth' in source) return [source.naturalWidth, source.naturalHeight];
  if ('videoWidth' in source) return [source.videoWidth, source.videoHeight];
  if ('displayWidth' in source) return [source.displayWidth, source.displayHeight];
  if ('href' in source) return [source.width.baseVal.value, source.height.baseVal.value];
  return [source.width, source.height];
}

function requireArea(pixels: Pixels): Pixels {
  if (pixels.width > 0 && pixels.height > 0) return pixels;
  throw new DOMException(`An image of ${pixels.width} × ${pixels.height} pixels cannot be drawn`, 'InvalidStateError');
}

const notAnImage = (source: unknown): TypeError =>
  new TypeError(`${String(source)} is not an image; pass a canvas, an image from loadImage, or an ImageData`);

/** Copies the part of `from` that overlaps `to` when the corner of `to` lies at (x, y) in it. */
export function copyPixels(from: Pixels, x: number, y: number, to: Pixels): void {
  const left = Math.max(x, 0);
  const right = Math.min(x + to.width, from.width);
  if (left >= right) return;
  for (let row = Math.max(y, 0); row < Math.min(y + to.height, from.height); row++) {
    const bytes = from.data.subarray((row * from.width + left) * 4, (row * from.width + right) * 4);
    to.data.set(bytes, ((row - y) * to.width + left - x) * 4);
  }
}
