// Gradients as the fine pass evaluates them: a space in which the geometry is plain, and bands between the stops.
import { Band, PAINT_CONIC, PAINT_LINEAR, PAINT_RADIAL } from '../generated/raster/paint_table.ts';
import { TURN } from '../geometry/arc.ts';
import { type Transform, translation } from '../geometry/transform.ts';
import { type Color, toColor } from '../image/color.ts';
import type { Records } from '../scene/encode/records.ts';
import type { Gradient } from '../scene/paint.ts';

export interface GradientSpace {
  readonly kind: number;
  /** From the gradient's coordinates to those that the kernel works in. */
  readonly normalize: Transform;
  /** `Paint.shape`. */
  readonly shape: readonly [number, number, number, number];
}

/** Past any offset that the kernel looks up. */
const BEYOND = 3;

/** Undefined for a gradient with no extent, which paints nothing, as in Canvas. */
export function gradientSpace(gradient: Gradient): GradientSpace | undefined {
  switch (gradient.kind) {
    case 'linear': {
      const [x, y] = gradient.from;
      const dx = gradient.to[0] - x;
      const dy = gradient.to[1] - y;
      const squared = dx * dx + dy * dy;
      const normalize: Transform = [dx / squared, 0, dy / squared, 0, -(x * dx + y * dy) / squared, 0];
      return squared > 0 ? { kind: PAINT_LINEAR, normalize, shape: [0, 0, 0, 0] } : undefined;
    }
    case 'radial': {
      const { to, from: [x, y, radius] = [to[0], to[1], 0] } = gradient;
      const [dx, dy, growth] = [to[0] - x, to[1] - y, to[2] - radius];
      const size = Math.max(Math.hypot(dx, dy), Math.abs(growth));
      const normalize: Transform = [1 / size, 0, 0, 1 / size, -x / size, -y / size];
      const shape = [dx / size, dy / size, radius / size, growth / size] as const;
      return size > 0 ? { kind: PAINT_RADIAL, normalize, shape } : undefined;
    }
    case 'conic': {
      const { center, startAngle = 0, endAngle = startAngle + TURN } = gradient;
      const shape = [(startAngle / TURN) % 1, (endAngle - startAngle) / TURN, 0, 0] as const;
      const normalize = translation(-center[0], -center[1]);
      return endAngle > startAngle ? { kind: PAINT_CONIC, normalize, shape } : undefined;
    }
  }
}

/** Writes a band for each stretch between stops and one for each end, and returns how many that was. */
export function writeBands(bands: Records, { stops, interpolation }: Gradient): number {
  const before = bands.count;
  const add = (start: number, end: number, from: Color, to: Color): void => {
    const at = bands.add();
    const { floats } = bands;
    for (let channel = 0; channel < 4; channel++) {
      floats[at + Band.offsets.color + channel] = from[channel];
      floats[at + Band.offsets.slope + channel] = (to[channel] - from[channel]) / (end - start);
    }
    floats[at + Band.offsets.start] = start;
    floats[at + Band.offsets.end] = end;
  };
  let offset = -BEYOND;
  let color: Color | undefined;
  for (const stop of stops) {
    const [red, green, blue, alpha] = toColor(stop.color).map((channel) => Math.min(Math.max(channel, 0), 1));
    const weight = interpolation === 'premultiplied' ? alpha : 1;
    const next: Color = [red * weight, green * weight, blue * weight, alpha];
    const nextOffset = Math.fround(Math.min(Math.max(stop.offset || 0, offset, 0), 1));
    if (nextOffset > offset) add(offset, nextOffset, color ?? next, next);
    offset = nextOffset;
    color = next;
  }
  if (color) add(offset, BEYOND, color, color);
  return bands.count - before;
}
