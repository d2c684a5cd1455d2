// What a picture should be, worked out slowly and in doubles.
import { Path } from '../../src/index.ts';

export const pathOf = (points) => points.reduce((path, [x, y]) => path.lineTo(x, y), new Path()).close();

/** The part of a polygon on one side of a line. */
function cut(points, axis, edge, side) {
  return points.flatMap((point, index) => {
    const next = points[(index + 1) % points.length];
    const [from, to] = [side * (point[axis] - edge), side * (next[axis] - edge)];
    const crossing = point.map((value, at) => value + ((next[at] - value) * from) / (from - to));
    return [...(from >= 0 ? [point] : []), ...(from * to < 0 ? [crossing] : [])];
  });
}

/** The part of a polygon within a box. */
export const within = (points, [left, top, right, bottom]) =>
  cut(cut(cut(cut(points, 1, top, 1), 1, bottom, -1), 0, left, 1), 0, right, -1);

/** How much of each pixel a polygon that does not cross itself covers. */
export function areasOf(points, width, height) {
  const areas = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = within(points, [0, y, width, y + 1]);
    for (let x = 0; x < width; x++) {
      const part = within(row, [x, y, x + 1, y + 1]);
      const twice = part.reduce(
        (sum, [x0], at) => sum + (x0 - x) * (part.at(at - 1)[1] - part[(at + 1) % part.length][1]),
        0,
      );
      areas[y * width + x] = Math.abs(twice) / 2;
    }
  }
  return areas;
}

/** A polygon that goes once round a centre at random distances, so that it does not cross itself. */
export function randomPolygon(random, corners, [x, y], radius) {
  const direction = random() < 0.5 ? 1 : -1;
  return Array.from({ length: corners }, (_, index) => {
    const angle = (direction * 2 * Math.PI * (index + 0.8 * random())) / corners;
    const distance = radius * (0.2 + 0.8 * random());
    return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
  });
}

/** Points at even steps of a cubic's parameter. */
export const cubicPoints = (controls, steps) =>
  Array.from({ length: steps + 1 }, (_, step) => {
    const [t, u] = [step / steps, 1 - step / steps];
    const weights = [u ** 3, 3 * u * u * t, 3 * u * t * t, t ** 3];
    return [0, 1].map((axis) => weights.reduce((sum, weight, index) => sum + weight * controls[index][axis], 0));
  });

export function distanceTo(points, x, y) {
  let least = Infinity;
  for (let at = 1; at < points.length; at++) {
    const dx = points[at][0] - points[at - 1][0];
    const dy = points[at][1] - points[at - 1][1];
    const px = x - points[at - 1][0];
    const py = y - points[at - 1][1];
    const along = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    least = Math.min(least, (px - along * dx) ** 2 + (py - along * dy) ** 2);
  }
  return Math.sqrt(least);
}

/** The winding number of a polygon about a point. */
export function windingAt(points, x, y) {
  return points.reduce((winding, [x0, y0], at) => {
    const [x1, y1] = points[(at + 1) % points.length];
    const crosses = y0 <= y !== y1 <= y && x0 + ((x1 - x0) * (y - y0)) / (y1 - y0) < x;
    return winding + (crosses ? Math.sign(y1 - y0) : 0);
  }, 0);
}

/** How much of each pixel `isInside` holds, from a grid of 12×12 points. */
export function sampledAreas(isInside, width, height) {
  const side = 12;
  const areas = new Float64Array(width * height);
  for (let row = 0.5; row < height * side; row++) {
    for (let column = 0.5; column < width * side; column++) {
      if (!isInside(column / side, row / side)) continue;
      areas[Math.floor(row / side) * width + Math.floor(column / side)] += 1 / side ** 2;
    }
  }
  return areas;
}

/** The largest difference between two lists of numbers. */
export const largestError = (actual, expected) =>
  expected.reduce((most, value, at) => Math.max(most, Math.abs(actual[at] - value)), 0);

export const sum = (values) => values.reduce((total, value) => total + value, 0);
