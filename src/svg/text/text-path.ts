import { PathMeasure } from '../../geometry/measure.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Place } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import { parseLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { parseNumber } from '../style/syntax.ts';

/** The path that a `textPath` element sets its text along. */
export interface TextPath {
  readonly measure: PathMeasure;
  readonly startOffset: number;
  /** Whether the text runs from the end of the path, on its other side. */
  readonly reversed: boolean;
}

interface Track {
  readonly measure: PathMeasure;
  /** The length that the path says it has. */
  readonly statedLength?: number;
}

/** Maps put hundreds of labels on one road, which is measured once. */
const measures = new WeakMap<Path, PathMeasure>();

function linkedTrack(element: SourceElement, place: Place): Track | undefined {
  const target = place.source.find(element.attributes.href, element);
  const geometry = target && place.geometry(target);
  if (!target || !geometry || geometry.path.isEmpty) return undefined;
  const path = geometry.transform === IDENTITY ? geometry.path : new Path().addPath(geometry.path, geometry.transform);
  const measure = measures.get(path) ?? new PathMeasure(path);
  measures.set(path, measure);
  return { measure, statedLength: parseNumber(target.attributes.pathLength) };
}

/** Undefined where the element has no path, and so is not drawn. */
export function readTextPath(element: SourceElement, style: Style, place: Place): TextPath | undefined {
  const { attributes } = element;
  const own = Path.parse(attributes.path ?? '', () => {});
  const track: Track | undefined = own.isEmpty ? linkedTrack(element, place) : { measure: new PathMeasure(own) };
  if (!track) return undefined;
  const { measure, statedLength = 0 } = track;
  const offset = parseLength(attributes.startOffset, style) ?? 0;
  const scale = statedLength > 0 ? measure.length / statedLength : 1;
  const startOffset = typeof offset === 'number' ? offset * scale : offset(measure.length);
  return { measure, startOffset, reversed: attributes.side === 'right' };
}

/** The space whose origin is `distance` along the path and whose x axis follows it. Undefined beyond its ends. */
export function spaceOnPath({ measure, reversed }: TextPath, distance: number): Transform | undefined {
  if (!(distance >= 0 && distance <= measure.length)) return undefined;
  const { point, tangent } = measure.at(reversed ? measure.length - distance : distance);
  const [x, y] = reversed ? [-tangent[0], -tangent[1]] : tangent;
  return [x, y, -y, x, point[0], point[1]];
}
