import { expect, it } from 'vitest';

import { Compute } from '../../src/compute/index.ts';
import { describeBackends } from '../support/backends.ts';
import { seeded } from '../support/random.ts';

function noise(count, seed) {
  const random = seeded(seed);
  const numbers = new Float32Array(2 * count);
  for (let index = 0; index < numbers.length; index++) numbers[index] = random() * 2 - 1;
  return numbers;
}

/** One term of the DFT in doubles. `turns` gives the phase of each number. */
function term(numbers, turns) {
  let [re, im] = [0, 0];
  for (let n = 0; 2 * n < numbers.length; n++) {
    const angle = -2 * Math.PI * (turns(n) % 1);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    re += numbers[2 * n] * cos - numbers[2 * n + 1] * sin;
    im += numbers[2 * n] * sin + numbers[2 * n + 1] * cos;
  }
  return [re, im];
}

/** The root mean square error over that of the values, on every term or on a seeded sample of `most`. */
function relativeError(spectrum, expectedAt, most) {
  const count = spectrum.length / 2;
  const random = seeded(count);
  let [error, size] = [0, 0];
  for (let index = 0; index < Math.min(count, most); index++) {
    const k = count <= most ? index : Math.floor(random() * count);
    const [re, im] = expectedAt(k);
    error += (spectrum[2 * k] - re) ** 2 + (spectrum[2 * k + 1] - im) ** 2;
    size += re * re + im * im;
  }
  return Math.sqrt(error / size);
}

async function transform(backend, numbers, options) {
  using compute = await Compute.create({ backend });
  return await compute.fft(numbers, options);
}

async function rowError(backend, width, height) {
  const numbers = noise(width * height, width);
  const spectrum = await transform(backend, numbers, { width });
  const rowOf = (k) => numbers.subarray(2 * (k - (k % width)), 2 * (k - (k % width) + width));
  return relativeError(spectrum, (k) => term(rowOf(k), (n) => (n * (k % width)) / width), 2 ** 19 / width + 4);
}

describeBackends(
  'FFT',
  (context) => {
    it('transforms a batch of rows in one stage and in two', async () => {
      expect(await rowError(context.backend, 32, 67)).toBeLessThan(1e-6);
      expect(await rowError(context.backend, 4096, 3)).toBeLessThan(1e-6);
    });
  },
  { sweep: true },
);

describeBackends('FFT', (context) => {
  it.each(Array.from({ length: 19 }, (_, log) => log))('of 2^%i points matches a DFT in doubles', async (log) => {
    expect(await rowError(context.backend, 2 ** log, log < 12 ? 3 : 1)).toBeLessThan(1e-6);
  });

  // Every size up to the limit takes a while, so the default stops at the first that has three stages.
  const longest = process.env.TILEWRIGHT_TEST_LONG ? 24 : 21;
  const longLogs = Array.from({ length: longest - 18 }, (_, index) => 19 + index);
  it.each(longLogs)('of 2^%i points matches a DFT of scattered impulses', { timeout: 120_000 }, async (log) => {
    const width = 2 ** log;
    const random = seeded(log);
    const places = Array.from({ length: 40 }, (_, index) => Math.floor(((index + random()) * width) / 40));
    const [values, numbers] = [noise(places.length, log), new Float32Array(2 * width)];
    places.forEach((place, index) => numbers.set(values.subarray(2 * index, 2 * index + 2), 2 * place));
    const spectrum = await transform(context.backend, numbers);
    expect(relativeError(spectrum, (k) => term(values, (n) => (places[n] * k) / width), 2000)).toBeLessThan(1e-6);
  });

  it.each([
    [16, 8],
    [1, 64],
    [4, 2048],
  ])('in two dimensions of %i × %i matches a DFT, and is undone by its inverse', async (width, height) => {
    const numbers = noise(width * height, height);
    const spectrum = await transform(context.backend, numbers, { width, dimensions: 2 });
    const turns = (n, k) =>
      ((n % width) * (k % width)) / width + (Math.floor(n / width) * Math.floor(k / width)) / height;
    expect(relativeError(spectrum, (k) => term(numbers, (n) => turns(n, k)), 128)).toBeLessThan(1e-6);
    const back = await transform(context.backend, spectrum, { width, dimensions: 2, inverse: true });
    expect(relativeError(back, (n) => numbers.subarray(2 * n), Infinity)).toBeLessThan(1e-6);
  });

  it('refuses sizes that are not powers of two, or that the numbers do not fill', async () => {
    await expect(transform(context.backend, noise(12, 1))).rejects.toThrow(/power of two .* not 12/);
    await expect(transform(context.backend, noise(12, 1), { width: 4, dimensions: 2 })).rejects.toThrow(/height/);
    await expect(transform(context.backend, noise(12, 1), { width: 8 })).rejects.toThrow(/does not hold/);
    await expect(transform(context.backend, noise(12, 1), { width: 4, height: 2 })).rejects.toThrow(/There are 24/);
  });
});
