import { afterAll, beforeAll } from 'vitest';

import { Renderer } from '../../src/index.ts';
import { describeBackends } from '../support/backends.ts';

/** Runs one suite on both back ends, with `draw(scene, options, rendererOptions?)` for rendering. */
export function describeRenderers(name, body, { sweep = false } = {}) {
  describeBackends(
    name,
    (context) => {
      let renderer;
      beforeAll(async () => {
        renderer = await Renderer.create({ backend: context.backend });
      });
      afterAll(() => renderer.dispose());
      body(async (scene, options, settings) => {
        if (!settings) return renderer.render(scene, options);
        const own = await Renderer.create({ backend: context.backend, ...settings });
        return own.render(scene, options).finally(() => own.dispose());
      }, context);
    },
    { sweep },
  );
}

/** A function for each file of scenes/, by its name, that gives its scene and the options to draw it with. */
export const SCENES = Object.fromEntries(
  Object.entries(import.meta.glob('../../scenes/*.ts', { import: 'default' })).map(([file, load]) => [
    /([^/]*)\.ts$/.exec(file)[1],
    async () => {
      const picture = await load();
      return typeof picture === 'function' ? picture() : picture;
    },
  ]),
);

/** The number of bytes in which two images differ. */
export function countDifferences(a, b) {
  let count = Math.abs(a.data.length - b.data.length);
  for (let at = 0; at < a.data.length; at++) if (a.data[at] !== b.data[at]) count++;
  return count;
}

/** For each pixel, the largest difference in levels between two images' premultiplied channels. */
export function levelsApart(a, b) {
  const levels = new Float64Array(a.width * a.height);
  for (let at = 0; at < a.data.length; at++) {
    const weigh = ({ data }) => (at % 4 === 3 ? data[at] : Math.round((data[at] * data[at | 3]) / 255));
    levels[at >> 2] = Math.max(levels[at >> 2], Math.abs(weigh(a) - weigh(b)));
  }
  return levels;
}

export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** Each pixel's alpha, from 0 to 1. */
export const alphasOf = ({ data }) => Float64Array.from({ length: data.length / 4 }, (_, at) => data[4 * at + 3] / 255);
