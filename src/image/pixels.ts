/** An image in sRGB with straight alpha: four bytes a pixel, rows top to bottom. An `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}
