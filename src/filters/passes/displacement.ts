import { Displacement, kernel } from '../../generated/filters/displacement.ts';
import { inflate } from '../../geometry/box.ts';
import type { Channel, ColorSpace } from '../../scene/filter.ts';
import { type Picture, resultOf } from '../picture.ts';

const CHANNELS: readonly Channel[] = ['red', 'green', 'blue', 'alpha'];

/** `scale` is in pixels. */
export function displaced(
  picture: Picture,
  map: Picture,
  scale: readonly [x: number, y: number],
  channels: readonly [x: Channel, y: Channel],
  space: ColorSpace,
): Picture {
  const [reachX, reachY] = scale.map((pixels) => Math.ceil(Math.abs(pixels) / 2));
  const [x, y] = channels.map((chosen, axis) => CHANNELS.map((channel) => (channel === chosen ? scale[axis] : 0)));
  return resultOf({
    inputs: [picture, map],
    space,
    covers: inflate(picture.box, reachX, reachY),
    operation: {
      kernel,
      settings: Displacement.pack({ x, y }),
      needs: (output, input) => (input === 0 ? inflate(output, reachX, reachY) : output),
    },
  });
}
