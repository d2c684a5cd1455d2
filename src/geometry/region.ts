// Fills and strokes as polygons, for hit tests. These run at once and on one shape, so they do not go through a back end.

import { TURN } from './arc.ts';
import type { Pen } from './bounds.ts';
import { type Box, inflate, transformBox } from './box.ts';
import { dashOutline } from './dash.ts';
import type { Outline } from './outline.ts';
import { hasLength, type Point, pointAt, type Segment, subpathsOf, tangentAt } from './segment.ts';
import { invert, maxScale, type Transform, transformPoint } from './transform.ts';

/** How far a polygon may stray from its curve, in the units that the transform leads to. */
const TOLERANCE = 0.02;

const MAX_STEPS = 1024;

/** All the segments of a stroke together are cut into about this many lines at most, however large it is drawn. */
const MAX_STROKE_STEPS = 100_000;

/** Each dash becomes tens of edges, so a stroke with more of them than this near the probe is taken to have no gaps. */
const MAX_DASHES = 10_000;

/** A box that is this small counts as inside a region whose edge crosses it. */
const SMALLEST_CELL = 1 / 32;

type Edge = readonly [x0: number, y0: number, x1: number, y1: number];

/** An area of the plane. It includes its edges. */
export interface Region {
  readonly edges: readonly Edge[];
  readonly rule: 'nonzero' | 'evenodd';
}

const stepsFor = (error: number, scale: number, most: number): number =>
  Math.min(Math.ceil(Math.sqrt((error * scale) / TOLERANCE)) || 1, Math.ceil(most) || 1);

/** The parameters at which to cut a segment into lines, from 0 to 1 (Wang's formula). */
function cutsOf(s: Segment, scale: number, margin: number = 0, most: number = MAX_STEPS): number[] {
  let bend = 0;
  for (let i = 0; i + 4 < s.length; i += 2) {
    bend = Math.max(bend, margin + Math.hypot(s[i] - 2 * s[i + 2] + s[i + 4], s[i + 1] - 2 * s[i + 3] + s[i + 5]));
  }
  const steps = stepsFor(0.75 * bend, scale, most);
  return Array.from({ length: steps + 1 }, (_, step) => step / steps);
}

function edgesOf(polygon: readonly Point[], transform: Transform): Edge[] {
  const points = polygon.map(([x, y]) => transformPoint(transform, x, y));
  return points.map((point, index) => [...points.at(index - 1)!, ...point]);
}

/** The area that filling `outline` covers. */
export function fillRegion(outline: Outline, rule: Region['rule'], transform: Transform): Region {
  const scale = maxScale(transform);
  const polygons = subpathsOf(outline).map(({ segments }) =>
    segments.flatMap((segment) => cutsOf(segment, scale).map((t) => pointAt(segment, t))),
  );
  return { rule, edges: polygons.flatMap((polygon) => edgesOf(polygon, transform)) };
}

/** A place on a path, and the direction of travel there. */
type Pose = readonly [point: Point, tangent: Point];

/**
 * The area that stroking `outline` covers: the union of a convex piece for each line, join and cap. Dashes that cannot
 * reach into `probe`, which is where the region will be tested, are left out.
 */
export function strokeRegion(
  outline: Outline,
  style: Pen & { readonly dash?: readonly number[]; readonly dashOffset?: number },
  transform: Transform,
  probe: Box,
): Region {
  const { width = 1, cap = 'butt', join = 'miter', miterLimit = 4, dash, dashOffset = 0 } = style;
  const scale = maxScale(transform);
  const radius = width / 2;
  const inverse = invert(transform);
  const reach = radius * (Math.SQRT2 + (join === 'round' || join === 'bevel' ? 0 : miterLimit));
  const within = inverse && inflate(transformBox(inverse, probe), reach);
  const dashed = dash ? dashOutline(outline, dash, dashOffset, { scale, within, maxDashes: MAX_DASHES }) : outline;
  const subpaths = subpathsOf(dashed);
  const segments = subpaths.reduce((sum, subpath) => sum + subpath.segments.length, 0);
  const mostSteps = Math.min(MAX_STROKE_STEPS / segments, MAX_STEPS);
  const pieces: Point[][] = [];

  /** The point so many radii ahead of a pose, and so many to its right. */
  const beside = ([[x, y], [dx, dy]]: Pose, ahead: number, right: number): Point => [
    x + (dx * ahead - dy * right) * radius,
    y + (dy * ahead + dx * right) * radius,
  ];
  const addFan = (pose: Pose, from: number, sweep: number): void => {
    const steps = stepsFor((radius * sweep * sweep) / 8, scale, (Math.max(mostSteps, 8) * Math.abs(sweep)) / TURN);
    const angles = Array.from({ length: steps + 1 }, (_, step) => from + (sweep * step) / steps);
    pieces.push([pose[0], ...angles.map((angle) => beside(pose, Math.cos(angle), Math.sin(angle)))]);
  };
  const addCap = (pose: Pose, ahead: number): void => {
    if (cap === 'round') addFan(pose, -TURN / 4, (ahead * TURN) / 2);
    if (cap === 'square')
      pieces.push([beside(pose, 0, 1), beside(pose, ahead, 1), beside(pose, ahead, -1), beside(pose, 0, -1)]);
  };
  const addJoin = (before: Pose, after: Pose, kind: Pen['join']): void => {
    const [[inX, inY], [outX, outY]] = [before[1], after[1]];
    const turn = Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
    const outside = turn > 0 ? -1 : 1;
    if (kind === 'round') return addFan(before, (outside * TURN) / 4, turn);
    const [sin, cos] = [Math.sin(Math.abs(turn) / 2), Math.cos(turn / 2)];
    const clipped = kind === 'miter-clip' ? Math.max(miterLimit - cos, 0) / sin : 0;
    const tip = kind !== 'bevel' && miterLimit * cos >= 1 ? sin / cos : clipped;
    const rim = [beside(before, 0, outside), beside(before, tip, outside), beside(after, -tip, outside)];
    pieces.push([before[0], ...rim, beside(after, 0, outside)]);
  };

  for (const subpath of subpaths) {
    const runs = subpath.segments
      .filter(hasLength)
      .map((s) => cutsOf(s, scale, radius, mostSteps).map((t): Pose => [pointAt(s, t), tangentAt(s, t)]));
    for (const [index, poses] of runs.entries()) {
      if (index > 0 || subpath.closed) addJoin(runs.at(index - 1)!.at(-1)!, poses[0], join);
      // Within a curve, each chord is stroked and joined round to the next.
      let previous = poses[0];
      for (let i = 1; i < poses.length; i++) {
        const direction = tangentAt([...poses[i - 1][0], ...poses[i][0]], 0);
        const [from, to]: Pose[] = [poses[i - 1][0], poses[i][0]].map((point) => [point, direction]);
        if (i > 1) addJoin(previous, from, 'round');
        pieces.push([beside(from, 0, 1), beside(to, 0, 1), beside(to, 0, -1), beside(from, 0, -1)]);
        previous = to;
      }
    }
    if (subpath.closed && runs.length > 0) continue;
    const dot: Pose = [subpath.start, [1, 0]];
    addCap(runs[0]?.[0] ?? dot, -1);
    addCap(runs.at(-1)?.at(-1) ?? dot, 1);
  }
  return { rule: 'nonzero', edges: pieces.flatMap((piece) => clockwise(edgesOf(piece, transform))) };
}

/** Pieces that all wind one way cannot cancel each other. One with no area is dropped. */
function clockwise(edges: Edge[]): Edge[] {
  const [x, y] = edges[0];
  const area = edges.reduce((sum, edge) => sum + sideOf(edge, x, y), 0);
  return area > 0 ? edges : area < 0 ? edges.map(([x0, y0, x1, y1]) => [x1, y1, x0, y0]) : [];
}

/** Positive on one side of the edge's line, negative on the other. */
const sideOf = (e: Edge, x: number, y: number): number => (e[2] - e[0]) * (y - e[1]) - (e[3] - e[1]) * (x - e[0]);

function crosses(e: Edge, [left, top, right, bottom]: Box): boolean {
  if (Math.max(e[0], e[2]) < left || Math.min(e[0], e[2]) > right) return false;
  if (Math.max(e[1], e[3]) < top || Math.min(e[1], e[3]) > bottom) return false;
  const sides = [sideOf(e, left, top), sideOf(e, right, top), sideOf(e, left, bottom), sideOf(e, right, bottom)];
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}

export function regionContains({ edges, rule }: Region, x: number, y: number): boolean {
  let winding = 0;
  for (const edge of edges) {
    const side = sideOf(edge, x, y);
    if (side === 0 && crosses(edge, [x, y, x, y])) return true;
    if (edge[1] <= y && y < edge[3] && side > 0) winding++;
    if (edge[3] <= y && y < edge[1] && side < 0) winding--;
  }
  return rule === 'nonzero' ? winding !== 0 : winding % 2 !== 0;
}

/** Whether some point of `box` lies in every one of `regions`. */
export function regionsMeetIn(regions: readonly Region[], box: Box): boolean {
  return meetIn(
    regions.map((region) => ({ region, nearby: region.edges })),
    box,
  );
}

/** A region with no edge in the box holds all of it or none. While several have edges there, the box is halved. */
function meetIn(undecided: readonly { region: Region; nearby: readonly Edge[] }[], box: Box): boolean {
  const [left, top, right, bottom] = box;
  const x = (left + right) / 2;
  const y = (top + bottom) / 2;
  const crossing = [];
  for (const { region, nearby: edges } of undecided) {
    const nearby = edges.filter((edge) => crosses(edge, box));
    if (nearby.length > 0) crossing.push({ region, nearby });
    else if (!regionContains(region, x, y)) return false;
  }
  if (crossing.length < 2 || Math.max(right - left, bottom - top) <= SMALLEST_CELL) return true;
  return right - left > bottom - top
    ? meetIn(crossing, [left, top, x, bottom]) || meetIn(crossing, [x, top, right, bottom])
    : meetIn(crossing, [left, top, right, y]) || meetIn(crossing, [left, y, right, bottom]);
}
