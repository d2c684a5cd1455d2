/** The gradients of COLR as paints. Their stops may lie outside 0 to 1, so each is rebuilt around its end stops. */
import type { Gradient, GradientStop, Spread } from '../scene/paint.ts';

export interface ColorLine {
  readonly spread: Spread;
  readonly stops: readonly GradientStop[];
}

type Point = readonly [x: number, y: number];
type Circle = readonly [x: number, y: number, radius: number];

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** The line with its stops moved to run from 0 to 1, and where its ends were. */
function normalize({ spread, stops }: ColorLine): [line: ColorLine, first: number, last: number] {
  const sorted = stops.toSorted((a, b) => a.offset - b.offset);
  const first = sorted[0]?.offset ?? 0;
  const span = (sorted.at(-1)?.offset ?? 0) - first || 1;
  const moved = sorted.map(({ offset, color }) => ({ offset: (offset - first) / span, color }));
  return [{ spread, stops: moved }, first, first + span];
}

/** Colours are constant along lines parallel to that from `start` to `turn`. */
export function linearGradient(colors: ColorLine, start: Point, end: Point, turn: Point): Gradient {
  const [line, first, last] = normalize(colors);
  const [normalX, normalY] = [turn[1] - start[1], start[0] - turn[0]];
  const reach = ((end[0] - start[0]) * normalX + (end[1] - start[1]) * normalY) / (normalX ** 2 + normalY ** 2 || 1);
  const at = (offset: number): Point => [start[0] + normalX * reach * offset, start[1] + normalY * reach * offset];
  return { kind: 'linear', ...line, from: at(first), to: at(last) };
}

export function radialGradient(colors: ColorLine, start: Circle, end: Circle): Gradient {
  const [line, first, last] = normalize(colors);
  const at = (offset: number): Circle => [
    mix(start[0], end[0], offset),
    mix(start[1], end[1], offset),
    Math.max(0, mix(start[2], end[2], offset)),
  ];
  return { kind: 'radial', ...line, from: at(first), to: at(last) };
}

export function conicGradient(colors: ColorLine, center: Point, start: number, end: number): Gradient {
  if (start > end) {
    // A paint's angles must rise, and those of COLR may fall.
    const stops = colors.stops.map(({ offset, color }) => ({ offset: 1 - offset, color })).toReversed();
    return conicGradient({ ...colors, stops }, center, end, start);
  }
  const [line, first, last] = normalize(colors);
  return { kind: 'conic', ...line, center, startAngle: mix(start, end, first), endAngle: mix(start, end, last) };
}
