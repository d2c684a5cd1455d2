import { Cache } from '../../common/cache.ts';
import { PathMeasure } from '../../geometry/measure.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Budget } from '../budget.ts';
import type { Place } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import { type Length, parseLength } from '../style/length.ts';
import { readPathData } from '../resolve/path-data.ts';
import type { Style } from '../style/style.ts';
import { parseNumber } from '../style/syntax.ts';
import { WORK } from './work.ts';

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
  /** How many numbers the path has. */
  readonly size: number;
  /** The element that it comes from. Those of one entity share their place in the file. */
  readonly target?: SourceElement;
}

const WHOLE: Length = (whole) => whole;

/** How many numbers the paths may have together whose measures are kept. */
const NUMBERS_KEPT = 2 ** 20;

/** The paths that the text of one file follows. Maps put hundreds of labels on one road, which is measured once. */
export class Tracks {
  readonly #budget: Budget;
  /** By the element's place in the file and the viewport's size, which percentages refer to. */
  readonly #linked = new Cache<string, Track>(NUMBERS_KEPT, ({ size }) => size);

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  of(element: SourceElement, place: Place): Track | undefined {
    const own = readPathData(element.attributes.path ?? '', this.#budget);
    if (!own.isEmpty) return this.#measure(own);
    const target = place.source.find(element.attributes.href, element);
    if (!target) return undefined;
    const key = `${target.offset} ${place.length(WHOLE, 'x')} ${place.length(WHOLE, 'y')}`;
    const known = this.#linked.get(key);
    if (known?.target === target) return known;
    const { d = '', points = '', pathLength = '' } = target.attributes;
    this.#budget.spend(0, d.length + points.length + pathLength.length);
    const geometry = place.geometry(target);
    if (!geometry || geometry.path.isEmpty) return undefined;
    const { path, transform } = geometry;
    const track = this.#measure(transform === IDENTITY ? path : new Path().addPath(path, transform));
    return this.#linked.keep(key, { ...track, target, statedLength: parseNumber(pathLength) });
  }

  #measure(path: Path): Track {
    const size = path.outline.end - path.outline.start;
    this.#budget.spend(0, size * WORK.pathNumber);
    return { measure: new PathMeasure(path), size };
  }
}

/** Undefined where the element has no path, and so is not drawn. */
export function readTextPath(element: SourceElement, style: Style, place: Place, tracks: Tracks): TextPath | undefined {
  const { attributes } = element;
  const track = tracks.of(element, place);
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
