import { gam_sRGB, lin_sRGB } from '@csstools/color-helpers';
import type { Color } from '../../image/color.ts';
import type { Budget } from '../budget.ts';

export interface Stop {
  readonly offset: number;
  readonly color: Color;
}

const STEPS = 24;
const WORK_PER_STOP = 96;

/** Stops that, mixed in sRGB, look like `stops` mixed in linear light: `color-interpolation: linearRGB`. */
export function mixInLinearLight(stops: readonly Stop[], budget: Budget): Stop[] {
  budget.spend(0, stops.length * STEPS * WORK_PER_STOP);
  return stops.flatMap((to, index) => {
    if (index === 0) return to;
    const from = stops[index - 1];
    const [start, end] = [from, to].map(({ color }) => lin_sRGB([color[0], color[1], color[2]]));
    return Array.from({ length: STEPS }, (_, step) => {
      // The curve of sRGB bends most near black, which is at one end or the other, so steps are shortest there.
      const t = (1 - Math.cos(((step + 1) / STEPS) * Math.PI)) / 2;
      const mix = (a: number, b: number): number => a + (b - a) * t;
      const [red, green, blue] = gam_sRGB([mix(start[0], end[0]), mix(start[1], end[1]), mix(start[2], end[2])]);
      return { offset: mix(from.offset, to.offset), color: [red, green, blue, mix(from.color[3], to.color[3])] };
    });
  });
}
