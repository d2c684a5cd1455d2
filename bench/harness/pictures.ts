/** Checks and scores pictures. All are premultiplied. */
import { readFileSync } from 'node:fs';
import type { Pixels } from '../../src/image/pixels.ts';
import type { Input } from './contender.ts';
import { openResvg } from './peers.ts';

/** Means over whole blocks of pixels. */
interface Means {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array;
}

const SUPERSAMPLING = 4;
/** Over blocks of this size, the ways in which renderers anti-alias average out. */
const BLOCK_PIXELS = 8;
const BLOCK_TOLERANCE = 24;
const WRONG_BLOCK_SHARE = 0.01;

export function supersampledReference({ file, width }: Input, fonts: string | undefined): Means {
  const image = openResvg(readFileSync(file, 'utf8'), width * SUPERSAMPLING, fonts).render();
  return boxFilter({ width: image.width, height: image.height, data: image.pixels }, SUPERSAMPLING);
}

/** In levels of 255, over all four channels. */
export function meanError(picture: Pixels, reference: Means): number {
  const differences = absoluteDifferences(picture, reference);
  return differences.reduce((sum, difference) => sum + difference, 0) / differences.length;
}

/** Catches a picture that is blank, cut short, misplaced or missing an effect. */
export function looksAlike(picture: Pixels, standard: Pixels): boolean {
  if (picture.width !== standard.width || Math.abs(picture.height - standard.height) > 1) return false;
  const differences = absoluteDifferences(boxFilter(picture, BLOCK_PIXELS), boxFilter(standard, BLOCK_PIXELS));
  const wrong = differences.filter((difference) => difference > BLOCK_TOLERANCE);
  return wrong.length <= differences.length * WRONG_BLOCK_SHARE;
}

/** Renderers round a scaled height in their own ways, so a last row that only one has is left out. */
function absoluteDifferences(a: Pixels | Means, b: Means): Float32Array {
  return b.data.subarray(0, a.data.length).map((value, index) => Math.abs(value - a.data[index]));
}

function boxFilter(image: Pixels, factor: number): Means {
  const [width, height] = [Math.floor(image.width / factor), Math.floor(image.height / factor)];
  const data = new Float32Array(width * height * 4);
  const source = image.data;
  for (let y = 0; y < height * factor; y++) {
    for (let x = 0; x < width * factor; x++) {
      const from = (y * image.width + x) * 4;
      const to = (Math.floor(y / factor) * width + Math.floor(x / factor)) * 4;
      for (let channel = 0; channel < 4; channel++) data[to + channel] += source[from + channel] / factor ** 2;
    }
  }
  return { width, height, data };
}
