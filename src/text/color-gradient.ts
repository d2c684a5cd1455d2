/** The gradients of COLR as paints. Their stops may lie outside 0 to 1, so each is rebuilt around its end stops. */
import { TURN } from '../geometry/arc.ts';
import type { Color } from '../image/color.ts';
import type { Gradient } from '../scene/paint.ts';

interface Stop {
  readonly offset: number;
  readonly color: Color;
}

export interface ColorLine {
  readonly spread: 'pad' | 'repeat' | 'reflect';
  readonly stops: readonly Stop[];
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

/**
 * A sweep shows the part of its colour line that falls on the angles from 0 to one turn, wherever the line's ends lie.
 * A conic paint goes once round from its start instead, so the line is cut to start at 0.
 */
export function conicGradient({ spread, stops }: ColorLine, center: Point, start: number, end: number): Gradient {
  const rising = stops.toSorted((a, b) => a.offset - b.offset);
  let line = rising.map(({ offset, color }) => ({ offset: mix(start, end, offset), color }));
  if (start > end) line.reverse();
  const cutFrom = (from: number, length: number): Gradient => {
    const cut = cutLine(line, from, length);
    return { kind: 'conic', center, startAngle: 0, endAngle: length, stops: cut, spread: 'repeat' };
  };
  if (spread === 'pad' || line.length === 0) return cutFrom(0, TURN);

  const [first, last] = [line[0].offset, line[line.length - 1].offset];
  if (spread === 'reflect') line = [...line, ...moveLine(line, (angle) => 2 * last - angle).reverse()];
  const period = line[line.length - 1].offset - first;
  line = [...line, ...moveLine(line, (angle) => angle + period)];
  return cutFrom(period > 0 ? -Math.floor(-first / period) * period : 0, period);
}

const moveLine = (stops: readonly Stop[], move: (offset: number) => number): Stop[] =>
  stops.map(({ offset, color }) => ({ offset: move(offset), color }));

/** The stretch of a padded line that is `length` long from `from`, as stops from 0 to 1. */
function cutLine(stops: readonly Stop[], from: number, length: number): Stop[] {
  if (stops.length === 0 || length === 0) return [];
  const moved = moveLine(stops, (offset) => (offset - from) / length);
  const stopBefore = (next: number, offset: number): Stop => {
    const [a, b] = [moved[next - 1] ?? moved[0], moved[next] ?? moved[next - 1]];
    const channel = (index: number): number =>
      a === b ? a.color[index] : mix(a.color[index], b.color[index], (offset - a.offset) / (b.offset - a.offset));
    return { offset, color: [channel(0), channel(1), channel(2), channel(3)] };
  };
  const first = moved.filter(({ offset }) => offset <= 0).length;
  const end = moved.filter(({ offset }) => offset < 1).length;
  return [stopBefore(first, 0), ...moved.slice(first, end), stopBefore(end, 1)];
}
