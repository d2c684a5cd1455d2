// A brief run of the fuzzer's cases. `npm run fuzz` and `npm run soak` run them at length.
import { expect, onTestFinished, test } from 'vitest';

import { Renderer } from '../../src/index.ts';
import { describeBackends } from '../support/backends.ts';
import { runCase } from './cases/run.ts';

const SEEDS = Array.from({ length: 96 }, (_, seed) => seed);

describeBackends('random files, scenes and canvas calls', (context) => {
  test('end in a picture or a clear error, the same one alone as 32 at a time', async () => {
    const renderer = await Renderer.create(context);
    onTestFinished(() => renderer.dispose());
    const alone = [];
    for (const seed of SEEDS) alone.push(await runCase(renderer, seed));
    const pictures = new Set(alone.filter((outcome) => outcome.startsWith('drawn')));
    expect(pictures.size).toBeGreaterThan(SEEDS.length * 0.7);

    const together = await Promise.all(SEEDS.slice(-32).map((seed) => runCase(renderer, seed)));
    expect(together).toEqual(alone.slice(-32));
  });
});
