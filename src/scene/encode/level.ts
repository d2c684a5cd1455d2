import { DrawTag, NONE, Shape } from '../../generated/scene/draw.ts';
import type { Box } from '../../geometry/box.ts';
import type { Transform } from '../../geometry/transform.ts';
import type { Filter } from '../filter.ts';
import type { Gradient, ImagePaint, Pattern } from '../paint.ts';
import { Records } from './records.ts';
import type { Geometry } from './segments.ts';

/** An image that draws are made on: the target, a filter's input or a pattern's cell. Each has a view of its own. */
export interface Surface {
  /** The index of its view, within its level. */
  readonly view: number;
  /** Around all that is drawn on it. */
  content: Box;
  /** The widest `margin` of its draws, in pixels. */
  margin: number;
}

interface Use {
  /** The surface that is painted on. */
  readonly view: number;
  /** From the paint's own space to the surface's. */
  readonly transform: Transform;
  readonly opacity: number;
}

/** An entry of the paint table. Only its numbers depend on the camera. */
export type PaintUse = PlainUse | PatternUse | FilterUse;

export interface PlainUse extends Use {
  readonly kind: 'plain';
  readonly paint: Gradient | ImagePaint;
}

export interface PatternUse extends Use {
  readonly kind: 'pattern';
  readonly paint: Pattern;
  /** One level down, in the pattern's space. */
  readonly cell: Surface;
}

export interface FilterUse extends Use {
  readonly kind: 'filter';
  readonly filter: Filter;
  /** One level down, in the space of the surface that is painted on: the source, then each of the filter's scenes. */
  readonly inputs: readonly Surface[];
  /** Whether the source is what lies behind, which keeps the pixel grid that it was drawn on. */
  readonly isBackdrop: boolean;
  /** Where the result can show, give or take `margin` pixels. */
  readonly box: Box;
  readonly margin: number;
}

/** Sums over the draws, in the scene's units, from which a first frame guesses the sizes of its buffers. */
export interface Workload {
  /** Counted once for each draw. */
  segments: number;
  /** Straight lines, counting each side of a stroke and its joins. */
  lines: number;
  length: number;
  boxArea: number;
  /** Width plus height. */
  boxSides: number;
}

/** Path boxes are held to this, which stays finite in f32 under any usable camera. */
const FAR = 1e18;
const held = (edge: number): number => (edge < -FAR ? -FAR : edge > FAR ? FAR : edge);

const TAG = DrawTag.offsets;
const SHAPE = Shape.offsets;

/**
 * The draws of all surfaces at one depth, which are rasterised together. Level 0 is the target; the filtered layers
 * and pattern cells that a level paints with are in the next.
 */
export class Level {
  readonly tags: Records;
  /** Draw `i` has path box `i`, save that a push shares the box of its pop. */
  readonly pathBoxes: Records;
  readonly clipBoxes = new Records(4);
  readonly shapes: Records;
  /** For each draw, the id of the item of the outermost scene that it came from. */
  readonly items: Records;
  readonly surfaces: Surface[] = [];
  readonly paints: PaintUse[] = [];
  readonly workload: Workload = { segments: 0, lines: 0, length: 0, boxArea: 0, boxSides: 0 };
  /** The deepest nesting of clips and layers. */
  depth = 0;
  /** Whether any draw has a blend mode or operator. */
  blends = false;

  constructor(capacity?: number) {
    this.tags = new Records(DrawTag.words, capacity);
    this.pathBoxes = new Records(4, capacity);
    this.shapes = new Records(Shape.words, capacity);
    this.items = new Records(1, capacity);
  }

  get count(): number {
    return this.tags.count;
  }

  reserve(draws: number): void {
    for (const records of [this.tags, this.pathBoxes, this.shapes, this.items]) records.reserve(draws);
  }

  /** Adds a draw with no geometry and an empty box, and returns its index. */
  addDraw(tag: number, view: number, item: number, clip: number = NONE): number {
    const draw = this.count;
    const at = this.tags.add();
    const { words } = this.tags;
    words[at + TAG.tag] = tag;
    words[at + TAG.path] = draw;
    words[at + TAG.clip] = clip;
    words[at + TAG.view] = view;
    this.pathBoxes.add();
    this.shapes.add();
    this.items.add();
    this.items.words[draw] = item;
    return draw;
  }

  addClipBox(box: Box): number {
    writeBox(this.clipBoxes, this.clipBoxes.add(), box);
    return this.clipBoxes.count - 1;
  }

  setBox(draw: number, box: Box, margin: number): void {
    writeBox(this.pathBoxes, 4 * draw, box);
    this.tags.floats[draw * DrawTag.words + TAG.margin] = margin;
    const width = held(box[2]) - held(box[0]);
    const height = held(box[3]) - held(box[1]);
    this.workload.boxArea += width * height;
    this.workload.boxSides += width + height;
  }

  setBrush(draw: number, first: number, second: number = 0): void {
    const at = draw * Shape.words + SHAPE.brush;
    this.shapes.words[at] = first;
    this.shapes.words[at + 1] = second;
  }

  setOpacity(draw: number, opacity: number): void {
    this.shapes.floats[draw * Shape.words + SHAPE.brush] = opacity;
  }

  setGeometry(draw: number, geometry: Geometry, t: Transform): void {
    const at = draw * Shape.words;
    const { floats, words } = this.shapes;
    floats[at + SHAPE.linear] = t[0];
    floats[at + SHAPE.linear + 1] = t[1];
    floats[at + SHAPE.linear + 2] = t[2];
    floats[at + SHAPE.linear + 3] = t[3];
    floats[at + SHAPE.translation] = t[4];
    floats[at + SHAPE.translation + 1] = t[5];
    words[at + SHAPE.first_segment] = geometry.first;
    words[at + SHAPE.segment_count] = geometry.count;
    this.workload.segments += geometry.count;
    this.workload.lines += geometry.count;
    this.workload.length += geometry.length * roughScale(t);
  }

  setPen(draw: number, halfWidth: number, miterLimit: number, geometry: Geometry, t: Transform): void {
    this.shapes.floats[draw * Shape.words + SHAPE.half_width] = halfWidth;
    this.shapes.floats[draw * Shape.words + SHAPE.miter_limit] = miterLimit;
    this.workload.lines += 3 * geometry.count;
    this.workload.length += (geometry.length + 4 * halfWidth * geometry.count) * roughScale(t);
  }

  /** Makes `push` the start of the group that `pop` ends: it takes the pop's box, and `tag`. */
  pair(push: number, pop: number, tag: number): void {
    const { words } = this.tags;
    words.copyWithin(push * DrawTag.words, pop * DrawTag.words, (pop + 1) * DrawTag.words);
    words[push * DrawTag.words + TAG.tag] = tag;
    this.setBrush(push, pop);
  }

  /** Hides one draw. */
  hide(draw: number): void {
    this.pathBoxes.floats.fill(NaN, 4 * draw, 4 * draw + 4);
  }
}

/** Within a factor of √2 of the most that `t` stretches a length. */
export const roughScale = (t: Transform): number =>
  Math.max(Math.abs(t[0]) + Math.abs(t[2]), Math.abs(t[1]) + Math.abs(t[3]));

function writeBox({ floats }: Records, at: number, box: Box): void {
  floats[at] = held(box[0]);
  floats[at + 1] = held(box[1]);
  floats[at + 2] = held(box[2]);
  floats[at + 3] = held(box[3]);
}
