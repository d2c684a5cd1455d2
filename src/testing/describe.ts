import { Compute } from '../compute/compute.ts';
import type { Comparison } from './compare.ts';

/** The ranges of error, in levels, by which differing pixels are counted. */
const BANDS = [
  [1, 7],
  [8, 31],
  [32, 127],
  [128, 255],
] as const;

const count = (value: number): string => value.toLocaleString('en');

/** Says where two images differ and by how much, in a line or two. */
export async function describeComparison({ actual, expected, difference }: Comparison): Promise<string> {
  if (!difference) {
    return `The image is ${actual.width}×${actual.height}, but ${expected.width}×${expected.height} was expected.`;
  }
  const { pixels, plainPixels, region, errors } = difference;
  if (pixels === 0) return 'The images match.';

  const histogram = await errorHistogram(errors);
  const total = actual.width * actual.height;
  const share = Number(((100 * pixels) / total).toPrecision(2));
  const bands = BANDS.flatMap(([from, to]) => {
    const inBand = histogram.subarray(from, to + 1).reduce((sum, value) => sum + value);
    return inBand > 0 ? [`${count(inBand)} by ${from}–${to}`] : [];
  });
  return (
    `${count(pixels)} of ${count(total)} pixels (${share}%) differ, ` +
    `within ${region.width}×${region.height} at x ${region.x}, y ${region.y}.\n` +
    `The largest error is ${histogram.findLastIndex(Boolean)} of 255 levels (${bands.join(', ')}); ` +
    `${count(plainPixels)} are plain to see.`
  );
}

/** How many pixels are off by each number of levels. */
async function errorHistogram(errors: Uint8Array): Promise<Uint32Array> {
  const compute = await Compute.create({ backend: 'cpu', threads: 1 });
  try {
    return (await compute.histogram(errors, { bins: 256, range: [0, 256] })).counts;
  } finally {
    compute.dispose();
  }
}
