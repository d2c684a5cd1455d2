import { afterAll, beforeAll, expect, test } from 'vitest';

import { Renderer } from '../../src/index.ts';
import { isSlow } from '../support/backends.ts';
import { countDifferences, describeRenderers, levelsApart, SCENES } from './support.ts';

let reference;
beforeAll(async () => {
  reference = await Renderer.create({ backend: 'cpu', threads: 1 });
});
afterAll(() => reference.dispose());

describeRenderers('the scenes', (draw, context) => {
  test.each(Object.keys(SCENES))('%s matches its golden, and one thread of the CPU', async (name) => {
    const { scene, ...options } = await SCENES[name]();
    const pixels = await draw(scene, options);
    await expect(pixels).toMatchGolden(name, { backend: context.backend.kind });
    const levels = levelsApart(pixels, await reference.render(scene, options));
    expect(levels.filter((level) => level > 1).length).toBeLessThanOrEqual(levels.length / 1000);
  });

  test.for(Object.keys(SCENES))('%s is the same when every buffer starts too small', async (name, { skip }) => {
    skip(isSlow && context.backend.kind === 'gpu');
    const { scene, ...options } = await SCENES[name]();
    const whole = await draw(scene, options);
    expect(countDifferences(await draw(scene, options, { firstBufferBytes: 64 }), whole)).toBe(0);
  });
});
