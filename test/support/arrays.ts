import { expect } from 'vitest';

/** As `toEqual`, but quick on millions of numbers, and naming the first that differs. */
export function expectSameNumbers(actual: ArrayLike<number>, expected: ArrayLike<number>) {
  expect(actual.length).toBe(expected.length);
  let index = 0;
  while (index < expected.length && Object.is(actual[index], expected[index])) index++;
  expect(actual[index], `at index ${index}`).toBe(expected[index]);
}

/** Seeded 32-bit words over the whole range. */
export function randomWords(random: () => number, length: number) {
  const words = new Uint32Array(length);
  for (let index = 0; index < length; index++) words[index] = random() * 2 ** 32;
  return words;
}
