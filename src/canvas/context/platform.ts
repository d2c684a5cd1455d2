// Classes that a browser has and Node lacks.

import type { Transform } from '../../geometry/transform.ts';
import { indexSizeError, requireWhole } from './arguments.ts';

/** Stands in for the browser's `ImageData`. */
class PlainImageData {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  readonly colorSpace = 'srgb';

  constructor(...args: [width: number, height: number] | [Uint8ClampedArray<ArrayBuffer>, number, number?]) {
    const [data, width, height] = typeof args[0] === 'number' ? [undefined, ...args] : args;
    this.width = width as number;
    this.height = height ?? (data as Uint8ClampedArray).length / 4 / this.width;
    this.data =
      (data as Uint8ClampedArray<ArrayBuffer> | undefined) ?? new Uint8ClampedArray(this.width * this.height * 4);
    if (requireWhole(this).data.length === 0) throw indexSizeError('An ImageData needs at least one pixel');
  }
}

/** A browser's `ImageData`, or a class like it. A global one in Node is a lesser class that an image codec left there. */
export const ImageData: typeof globalThis.ImageData =
  typeof OffscreenCanvas === 'function' ? globalThis.ImageData : (PlainImageData as typeof globalThis.ImageData);
export type ImageData = globalThis.ImageData;

export function toMatrix(transform: Transform): DOMMatrix {
  if (typeof DOMMatrix === 'function') return new DOMMatrix([...transform]);
  const [a, b, c, d, e, f] = transform;
  const isIdentity = a === 1 && b === 0 && c === 0 && d === 1 && e === 0 && f === 0;
  return { a, b, c, d, e, f, m11: a, m12: b, m21: c, m22: d, m41: e, m42: f, is2D: true, isIdentity } as DOMMatrix;
}

/** A context of the browser's own, for what only the browser can draw: its images and its fonts. */
export function scratchContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
}
