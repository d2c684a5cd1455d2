import { expect, test } from 'vitest';
import { conicGradient } from '../../src/text/color-gradient.ts';

test('a sweep whose angles fall is the one that rises, with its colours the other way round', () => {
  const line = (...stops) => ({ spread: 'pad' as const, stops: stops.map(([offset, color]) => ({ offset, color })) });
  const falling = conicGradient(line([0, 'red'], [0.25, 'lime'], [1, 'blue']), [0, 0], 3, 1);
  expect(falling).toEqual(conicGradient(line([0, 'blue'], [0.75, 'lime'], [1, 'red']), [0, 0], 1, 3));
});
