// A case is a number. It stands for a random SVG file, Scene or series of Canvas calls, and how to render it.
import { createHash } from 'node:crypto';

import { BackendError, TilewrightError } from '../../../src/host/errors.ts';
import { createCanvas } from '../../../src/node/index.ts';
import { parseSvg } from '../../../src/svg/index.ts';
import { drawAtRandom } from './canvas.ts';
import { Dice } from './dice.ts';
import { randomRenderOptions, randomScene, randomSize } from './scene.ts';
import { randomSvg } from './svg.ts';

/** The scene of a case, and the options for rendering it. With `wildness` 0 it has no extreme number and no damage. */
export async function buildCase(seed: number, wildness?: number) {
  const dice = new Dice(seed, wildness);
  if (seed % 4 === 0) return { scene: randomScene(dice), ...randomRenderOptions(dice) };
  const size = randomSize(dice);
  if (seed % 4 === 1) {
    const canvas = await createCanvas(size.width, size.height);
    drawAtRandom(dice, canvas.getContext('2d'));
    return { scene: canvas.toScene(), ...size };
  }
  return (await parseSvg(randomSvg(dice))).toScene(size);
}

/**
 * A digest of the picture, or the refusal if the input was refused.
 * @throws What a user must never meet: an error that is not Tilewright's own, or one of the back end.
 */
export async function runCase(renderer, seed: number): Promise<string> {
  try {
    const { scene, ...options } = await buildCase(seed);
    const { width, height, data } = await renderer.render(scene, options);
    if (data.length !== options.width * options.height * 4) throw new Error(`The picture is ${width}×${height}`);
    return `drawn ${createHash('sha1').update(data).digest('hex')}`;
  } catch (error) {
    if (error instanceof TilewrightError && !(error instanceof BackendError)) return `refused: ${error.message}`;
    throw new Error(`Case ${seed} failed: ${error?.stack}`, { cause: error });
  }
}
