import { Comb, kernel } from '../../generated/filters/morphology.ts';
import { type Box, boxHeight, boxWidth, inflate, unite } from '../../geometry/box.ts';
import type { ColorSpace, MorphologyPrimitive } from '../../scene/filter.ts';
import { isNothing, NOTHING, type Picture, resultOf } from '../picture.ts';

/** `picture` eroded or dilated. Only the pixels in `region` need be right. */
export function morphed(
  picture: Picture,
  operator: MorphologyPrimitive['operator'],
  radius: readonly [x: number, y: number],
  region: Box,
  space: ColorSpace,
): Picture {
  if (isNothing(picture)) return NOTHING;
  const dilate = operator === 'dilate';
  const pass = (input: Picture, x: number, y: number): Picture =>
    resultOf({
      inputs: [input],
      space,
      covers: dilate ? inflate(input.box, x, y) : inflate(input.box, -x, -y),
      operation: {
        kernel,
        settings: Comb.pack({ spacing: [x, y], dilate: Number(dilate) }),
        needs: (output) => inflate(output, x, y),
      },
    });
  // A window that spans both the picture and the region finds nothing more by growing.
  const span = unite(picture.box, region);
  let result = picture;
  for (const x of spacings(Math.min(Math.round(radius[0]), boxWidth(span)))) result = pass(result, x, 0);
  for (const y of spacings(Math.min(Math.round(radius[1]), boxHeight(span)))) result = pass(result, 0, y);
  return result;
}

/** Steps that sum to `radius`. None is wider than the window before it, which would leave gaps. */
function* spacings(radius: number): Generator<number> {
  for (let reached = 0; reached < radius; reached += 2 * reached + 1) yield Math.min(2 * reached + 1, radius - reached);
}
