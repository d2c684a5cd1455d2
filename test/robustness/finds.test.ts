// Faults that the fuzzer found, each reduced to its cause.
import { expect, test } from 'vitest';

import { createCanvas } from '../../src/node/index.ts';

test('a hit test on a stroke with a million dashes does not run out of memory', async () => {
  const context = (await createCanvas(10, 10)).getContext('2d');
  context.setLineDash([4]);
  context.moveTo(0, 0);
  context.quadraticCurveTo(1, 7e6, 50, 0);
  expect([context.isPointInStroke(0, 2), context.isPointInStroke(25, 2)]).toEqual([true, false]);
});

test('a hit test on curves that are drawn 1e20 times their size does not run out of memory', async () => {
  const context = (await createCanvas(10, 10)).getContext('2d');
  context.scale(1e20, 1e20);
  for (let circle = 1; circle <= 3; circle++) context.arc(circle, 0, circle, 0, 7);
  expect([context.isPointInStroke(0, 0), context.isPointInStroke(-1e20, 0)]).toEqual([true, false]);
});
