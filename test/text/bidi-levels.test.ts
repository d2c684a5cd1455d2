import bidiFactory from 'bidi-js';
import { expect, it, vi } from 'vitest';
import { LONGEST_SEARCH, levelsOf } from '../../src/text/bidi-levels.ts';
import { seeded } from '../support/random.ts';

const given = vi.hoisted(() => [] as string[]);

vi.mock('bidi-js', async (load) => {
  const bidi = (await load<{ default }>()).default();
  const getEmbeddingLevels = (text, direction) => (given.push(text), bidi.getEmbeddingLevels(text, direction));
  return { default: () => ({ ...bidi, getEmbeddingLevels }) };
});

it('gives long rows of numbers the levels that bidi-js gives them unaided', () => {
  const random = seeded(1);
  const pick = (characters) => characters[Math.floor(random() * characters.length)];
  const rare = 'aאا\n\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069';
  for (let round = 0; round < 100; round++) {
    const text = Array.from({ length: 2000 }, () => pick(random() < 0.004 ? rare : '112٣ ,+$!()\u0300\u200b')).join('');
    const direction = round % 2 ? 'ltr' : 'rtl';
    expect(levelsOf(text, direction).join()).toBe(bidiFactory().getEmbeddingLevels(text, direction).levels.join());
  }
});

it('leaves bidi-js no long search from a digit back to a letter', () => {
  levelsOf('1,'.repeat(5000), 'rtl');
  expect(
    Math.max(
      ...given
        .at(-1)!
        .split('א')
        .map(({ length }) => length),
    ),
  ).toBeLessThan(2 * LONGEST_SEARCH);
});
