import { Path } from '../../src/geometry/path.ts';
import { subpathsOf } from '../../src/geometry/segment.ts';

export const contents = ({ data, start, end }) => Array.from(data.subarray(start, end));

/** A point of a Bézier segment by Bernstein's polynomials, which the source does not use. */
function evaluate(segment, t) {
  const degree = segment.length / 2 - 1;
  const point = [0, 0];
  for (let i = 0; i <= degree; i++) {
    const weight = (i % degree === 0 ? 1 : degree) * t ** i * (1 - t) ** (degree - i);
    point[0] += weight * segment[2 * i];
    point[1] += weight * segment[2 * i + 1];
  }
  return point;
}

/** Each subpath as a dense list of points. */
export const polylines = (outline, steps = 200) =>
  subpathsOf(outline).map(({ segments }) =>
    segments.flatMap((segment) => Array.from({ length: steps + 1 }, (_, i) => evaluate(segment, i / steps))),
  );

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const polylineLength = (points) => points.slice(1).reduce((sum, p, i) => sum + distance(p, points[i]), 0);

/** An open path of lines and curves within 100 × 100. */
export function randomPath(random, segments = 4) {
  const at = () => random() * 100;
  const path = new Path().moveTo(at(), at());
  for (let i = 0; i < segments; i++) {
    const kind = random();
    if (kind < 0.3) path.lineTo(at(), at());
    else if (kind < 0.6) path.quadTo(at(), at(), at(), at());
    else path.cubicTo(at(), at(), at(), at(), at(), at());
  }
  return path;
}
