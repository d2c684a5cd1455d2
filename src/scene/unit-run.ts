// Charts call fillCircle or fillRect a hundred thousand times with only the place and the colour differing. Such calls
// are kept as numbers, since an item for each would cost more in garbage collection than all the rest of the frame.
import type { Outline } from '../geometry/outline.ts';
import { IDENTITY, isSameTransform, multiply, type Transform } from '../geometry/transform.ts';
import type { Color } from '../image/color.ts';
import type { Item, ShapeItem } from './items.ts';
import { opacityOf } from './options.ts';
import type { DrawOptions } from './style.ts';

/** How a scene stores an item. Each shape of a run has that run at its index. */
export type Entry = Item | UnitRun;

/** Unit squares or circles with consecutive ids, each with a place and a colour of its own. */
export interface UnitRun {
  readonly kind: 'run';
  /** The shape before the run, whose options all of it shares. */
  readonly like: ShapeItem;
  readonly firstId: number;
  /** For each shape, x and y of its scale, and x and y of its translation. */
  readonly places: Float64Array;
  readonly colors: Color[];
}

/** A full run is followed by a longer one, up to this length, so that nothing is ever copied. */
const LONGEST_RUN = 8192;

/** The run that the shape with id `id` can join, given the entry before it. */
export function runFor(
  last: Entry | undefined,
  id: number,
  outline: Outline,
  options: DrawOptions,
): UnitRun | undefined {
  const like = last?.kind === 'run' ? last.like : last;
  if (like?.kind !== 'shape' || like.outline !== outline || !hasOptions(like, options)) return undefined;
  if (last?.kind === 'run' && id - last.firstId < last.colors.length) return last;
  const length = last?.kind === 'run' ? Math.min(4 * last.colors.length, LONGEST_RUN) : 2;
  return { kind: 'run', like, firstId: id, places: new Float64Array(4 * length), colors: new Array(length) };
}

/** Puts the shape with id `id` in its run. `unit` only scales and moves. */
export function store({ firstId, places, colors }: UnitRun, id: number, unit: Transform, color: Color): void {
  const at = 4 * (id - firstId);
  places[at] = unit[0];
  places[at + 1] = unit[3];
  places[at + 2] = unit[4];
  places[at + 3] = unit[5];
  colors[id - firstId] = color;
}

/** Only source-over shapes make runs, and those whose `paintTransform` is the transform that they were given. */
function hasOptions(shape: ShapeItem, options: DrawOptions): boolean {
  const { blend = 'normal', operator = 'source-over', antialias = true, transform = IDENTITY } = options;
  if (blend !== 'normal' || operator !== 'source-over' || options.paintTransform) return false;
  if (shape.blend !== blend || shape.operator !== operator || !shape.paintFollows) return false;
  if (shape.antialias !== antialias || shape.opacity !== opacityOf(options)) return false;
  return isSameTransform(transform, shape.paintTransform);
}

/** The item that a run has at `id`. */
export function shapeIn({ like, firstId, places, colors }: UnitRun, id: number): ShapeItem {
  const at = 4 * (id - firstId);
  const unit: Transform = [places[at], 0, 0, places[at + 1], places[at + 2], places[at + 3]];
  return { ...like, transform: multiply(like.paintTransform, unit), unit, paint: colors[id - firstId] };
}
