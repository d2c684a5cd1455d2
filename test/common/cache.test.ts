import { expect, test } from 'vitest';
import { Cache } from '../../src/common/cache.ts';

test('a value is made once', () => {
  const cache = new Cache(2);
  expect(cache.obtain('a', () => [])).toBe(cache.obtain('a', () => []));
});

test('a cache never holds more than its capacity, and one value that is too heavy displaces nothing', () => {
  const cache = new Cache<string, string>(4, (value) => value.length);
  const keep = (...words) => words.map((word) => cache.keep(word, word));
  const held = (...words) => words.filter((word) => cache.get(word));
  expect(keep('a', 'bcd', 'heavy')).toEqual(['a', 'bcd', 'heavy']);
  expect(held('a', 'bcd', 'heavy')).toEqual(['a', 'bcd']);
  keep('e', 'f');
  expect(held('a', 'bcd', 'e', 'f')).toEqual(['e', 'f']);
});
