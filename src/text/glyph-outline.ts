/** Glyph outlines from HarfBuzz, and the bold and the slant that are made up for families that lack them. */
import * as hb from 'harfbuzzjs';
import { Path } from '../geometry/path.ts';

/** HarfBuzz's units to the em. It counts in integers, and this is a multiple of both 1000 and 2048. */
export const EM = 256_000;

export interface Synthesis {
  readonly bold: boolean;
  readonly slant: boolean;
}

/** How far a synthetic bold moves each edge out, in ems. Browsers use 1/48 for small text and 1/64 for large. */
const BOLD_OUTSET = 1 / 56;
/** About 14 degrees, as CSS asks. */
const SLANT = 0.25;
/** The farthest that a sharp corner moves, in outsets. */
const MITER_LIMIT = 4;

interface Contour {
  /** The x and y of each point, control points included. */
  points: number[];
  /** The number of points in each segment. */
  readonly degrees: number[];
}

let contours: Contour[] = [];

function addSegment(...coordinates: number[]): void {
  const contour = contours[contours.length - 1];
  contour.points.push(...coordinates);
  contour.degrees.push(coordinates.length / 2);
}

const pen = new hb.DrawFuncs();
pen.setMoveToFunc((x, y) => contours.push({ points: [x, y], degrees: [] }));
pen.setLineToFunc((x, y) => addSegment(x, y));
pen.setQuadraticToFunc((x1, y1, x, y) => addSegment(x1, y1, x, y));
pen.setCubicToFunc((x1, y1, x2, y2, x, y) => addSegment(x1, y1, x2, y2, x, y));

function signedArea({ points }: Contour): number {
  let area = 0;
  for (let at = 2; at < points.length; at += 2) area += points[at - 2] * points[at + 1] - points[at] * points[at - 1];
  return area / 2;
}

/** The unit vector from a point of a closed polygon to the nearest other one, looking forward (2) or back (-2). */
function heading(points: readonly number[], from: number, step: number): [number, number] {
  for (let distance = 2; distance < points.length; distance += 2) {
    const to = (from + points.length + Math.sign(step) * distance) % points.length;
    const [dx, dy] = [points[to] - points[from], points[to + 1] - points[from + 1]];
    const length = Math.hypot(dx, dy);
    if (length > 0) return [dx / length, dy / length];
  }
  return [0, 0];
}

/** Moves each side of a control polygon to its right by `outset`, which offsets the curves closely enough. */
function offsetPolygon(points: readonly number[], outset: number): number[] {
  const moved: number[] = [];
  for (let at = 0; at < points.length; at += 2) {
    // A point that is repeated moves with the first of its row, which saves searching past the others again.
    if (points[at] === points[at - 2] && points[at + 1] === points[at - 1]) {
      moved.push(moved[at - 2], moved[at - 1]);
      continue;
    }
    const [backX, backY] = heading(points, at, -2);
    const [nextX, nextY] = heading(points, at, 2);
    const reach = outset / Math.max(1 - backX * nextX - backY * nextY, 2 / MITER_LIMIT ** 2);
    moved.push(points[at] + (nextY - backY) * reach, points[at + 1] - (nextX - backX) * reach);
  }
  return moved;
}

function embolden(glyph: readonly Contour[]): void {
  // TrueType and CFF wind in opposite directions.
  const outward = Math.sign(glyph.reduce((area, contour) => area + signedArea(contour), 0));
  for (const contour of glyph) contour.points = offsetPolygon(contour.points, outward * BOLD_OUTSET * EM);
}

/** The outline of `glyph` in ems, with y down. */
export function drawOutline(font: hb.Font, glyph: number, { bold, slant }: Synthesis): Path {
  contours = [];
  font.drawGlyph(glyph, pen);
  if (bold) embolden(contours);
  const path = new Path();
  for (const { points, degrees } of contours) {
    const x = (point: number): number => (points[2 * point] + (slant ? SLANT * points[2 * point + 1] : 0)) / EM;
    const y = (point: number): number => -points[2 * point + 1] / EM;
    path.moveTo(x(0), y(0));
    let at = 0;
    for (const degree of degrees) {
      at += degree;
      if (degree === 1) path.lineTo(x(at), y(at));
      else if (degree === 2) path.quadTo(x(at - 1), y(at - 1), x(at), y(at));
      else path.cubicTo(x(at - 2), y(at - 2), x(at - 1), y(at - 1), x(at), y(at));
    }
    path.close();
  }
  return path;
}
