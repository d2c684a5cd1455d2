/** Where markers go on a path, and which way they point. */
import { TURN } from '../../geometry/arc.ts';
import { CLOSE, MOVE } from '../../geometry/outline.ts';
import type { Outlined } from '../../geometry/outline.ts';
import { scanPathData } from '../../geometry/path-data.ts';
import { Path } from '../../geometry/path.ts';
import { type Point, hasLength, tangentAt } from '../../geometry/segment.ts';

export interface Vertex {
  readonly x: number;
  readonly y: number;
  /** In radians: halfway between the directions in and out. */
  readonly angle: number;
}

/** An arc becomes several curves but has only one vertex, so this path notes where each begins and ends. */
class PathWithArcs extends Path {
  /** Positions from the start of the outline. */
  readonly arcs: [start: number, end: number][] = [];

  override svgArc(...parameters: Parameters<Path['svgArc']>): this {
    const start = this.outline.end - this.outline.start;
    super.svgArc(...parameters);
    this.arcs.push([start, this.outline.end - this.outline.start]);
    return this;
  }
}

/** The vertices of `path`. `data` is the path data that it was read from, if it was. */
export function verticesOf(path: Outlined, data: string = ''): Vertex[] {
  if (!/a/i.test(data)) return findVertices(path, []);
  const traced = new PathWithArcs();
  scanPathData(data, traced);
  return findVertices(traced, traced.arcs);
}

/** More than the rounding in an angle, in radians. */
const NUDGE = 1e-9;

interface Corner {
  readonly point: Point;
  inward?: Point;
  outward?: Point;
}

function findVertices({ outline }: Outlined, arcs: readonly (readonly [start: number, end: number])[]): Vertex[] {
  const { data, start, end } = outline;
  const subpaths: { corners: Corner[]; closed: boolean }[] = [];
  let from: Point = [0, 0];
  let arc = 0;
  for (let at = start; at < end;) {
    const command = data[at++];
    if (command === MOVE) {
      subpaths.push({ corners: [{ point: (from = [data[at++], data[at++]]) }], closed: false });
      continue;
    }
    const subpath = subpaths[subpaths.length - 1];
    const { corners } = subpath;
    subpath.closed = command === CLOSE;
    const segment: number[] = [
      ...from,
      ...(subpath.closed ? corners[0].point : data.subarray(at, (at += 2 * command))),
    ];
    from = [segment[segment.length - 2], segment[segment.length - 1]];
    const moves = hasLength(segment);
    if (moves) corners[corners.length - 1].outward ??= tangentAt(segment, 0);

    while (arc < arcs.length && arcs[arc][1] <= at - start) arc++;
    const isInsideArc = arc < arcs.length && arcs[arc][0] < at - start;
    if (!isInsideArc) corners.push({ point: from, inward: moves ? tangentAt(segment, 1) : undefined });
  }
  return subpaths.flatMap(({ corners, closed }) => orient(corners, closed));
}

function orient(corners: Corner[], closed: boolean): Vertex[] {
  // A segment of no length has the direction of its neighbours.
  const last = corners.length - 1;
  for (let index = 1; index <= last; index++) corners[index].inward ??= corners[index - 1].inward;
  for (let index = last - 1; index >= 0; index--) corners[index].outward ??= corners[index + 1].outward;
  if (closed) {
    corners[0].inward = corners[last].inward;
    corners[last].outward = corners[0].outward;
  }
  return corners.map(({ point: [x, y], inward, outward }) => {
    const [first, second] = [inward ?? outward, outward ?? inward].map((way) => (way ? Math.atan2(way[1], way[0]) : 0));
    // Where the path doubles straight back, browsers take it to turn anticlockwise.
    const turn = ((second - first + 1.5 * TURN + NUDGE) % TURN) - TURN / 2 - NUDGE;
    return { x, y, angle: first + turn / 2 };
  });
}
