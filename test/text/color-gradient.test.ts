import { afterAll, expect, test } from 'vitest';
import { Renderer } from '../../src/render/renderer.ts';
import { Scene } from '../../src/scene/scene.ts';
import { conicGradient } from '../../src/text/color-gradient.ts';
import { pixelAt } from '../support/pixels.ts';

const renderer = await Renderer.create({ backend: 'cpu' });
afterAll(() => renderer.dispose());

/** The ways in which OpenType continues a colour line that runs from 0 to 1. */
const EXTEND = {
  pad: (t) => Math.min(Math.max(t, 0), 1),
  repeat: (t) => t - Math.floor(t),
  reflect: (t) => Math.abs(t - 2 * Math.round(t / 2)),
};
const SWEEPS = [
  [0, 2 * Math.PI],
  [1, 3],
  [3, 1],
  [-1, 2],
  [5, 9],
  [7.5, -2],
];

test.each(Object.keys(EXTEND).flatMap((spread) => SWEEPS.map((angles) => [spread, ...angles])))(
  'a sweep with %s from %f to %f shows its line on the angles from 0 to one turn',
  async (spread, start, end) => {
    const stops = [0, 0.25, 1].map((offset) => ({ offset, color: [offset, 0, 0, 1] }));
    const scene = new Scene();
    scene.fillRect(0, 0, 8, 8, conicGradient({ spread, stops }, [4, 4], start, end));
    const image = await renderer.render(scene, { width: 8, height: 8 });
    for (let pixel = 0; pixel < 64; pixel++) {
      const [x, y] = [pixel % 8, pixel >> 3];
      const angle = Math.PI + Math.atan2(3.5 - y, 3.5 - x);
      const wanted = 255 * EXTEND[spread]((angle - start) / (end - start));
      expect(Math.abs(pixelAt(image, x, y)[0] - wanted), `at ${x}, ${y}`).toBeLessThan(1);
    }
  },
);
