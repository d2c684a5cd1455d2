import pixelmatch from 'pixelmatch';
import type { Pixels } from '../image/pixels.ts';
import { asWords, wordAligned } from './words.ts';
import { compareImages, type Comparison } from './compare.ts';

const FAINT_COLOR: [number, number, number] = [255, 160, 0];
const PLAIN_COLOR: [number, number, number] = [255, 0, 0];

/**
 * A picture of a comparison: the expected image in pale grey, with differences in red where they are plain to see,
 * and in orange where they are faint or thin. Images of different sizes are laid on each other at their top left.
 */
export function drawDifference({ actual, expected, difference }: Comparison): Pixels {
  const width = Math.max(actual.width, expected.width);
  const height = Math.max(actual.height, expected.height);
  if (!difference) return drawDifference(compareImages(pad(actual, width, height), pad(expected, width, height)));

  const data = new Uint8Array(width * height * 4);
  const { forgiven } = difference;
  const [before, after] = [wordAligned(expected.data), wordAligned(actual.data)];
  pixelmatch(before, after, data, width, height, { ignoreMask: forgiven, diffColor: PLAIN_COLOR });
  const words = asWords(data);
  const [faint, plain] = asWords(Uint8Array.of(...FAINT_COLOR, 255, ...PLAIN_COLOR, 255));
  for (let pixel = forgiven.indexOf(0); pixel >= 0; pixel = forgiven.indexOf(0, pixel + 1)) {
    if (words[pixel] !== plain) words[pixel] = faint;
  }
  return { width, height, data };
}

function pad(image: Pixels, width: number, height: number): Pixels {
  const data = new Uint8Array(width * height * 4);
  const rowBytes = image.width * 4;
  for (let y = 0; y < image.height; y++) data.set(image.data.subarray(y * rowBytes, (y + 1) * rowBytes), y * width * 4);
  return { width, height, data };
}
