import { DrawTag, KIND_PAINT, NONE, Shape, TAG_KIND } from '../../generated/scene/draw.ts';
import type { Box } from '../../geometry/box.ts';
import type { Transform } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Filter } from '../filter.ts';
import type { Gradient, ImagePaint, Pattern } from '../paint.ts';
import type { StrokeStyle } from '../style.ts';
import type { Group } from './context.ts';
import { COUNT, FIRST, type Geometry, LENGTH } from './geometry.ts';
import { Records } from './records.ts';
import { halfWidthOf, isInPixels, packPair } from './tags.ts';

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
  /** Whether the surface also has the copies to the left and above, so that any view of a large cell is one piece. */
  readonly hasNeighbors: boolean;
  /** What is drawn with it. */
  readonly drawn: Group;
}

export interface FilterUse extends Use {
  readonly kind: 'filter';
  readonly filter: Filter;
  /** One level down, in the space of the surface that is painted on: the source, then each of the filter's scenes. */
  readonly inputs: readonly Surface[];
  /** What the source is: a layer's content, the stages before this one, or what a layer has behind it. */
  readonly role: 'layer' | 'stage' | 'backdrop';
  /** Where the result can show, give or take `margin` pixels. */
  readonly box: Box;
  readonly margin: number;
}

/** Geometry, the transform that it is to be drawn under, and the box that it then fills. */
export interface Placement {
  readonly geometry: Geometry;
  readonly transform: Transform;
  readonly box: Box;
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

/** Rewritten draws are tracked, and uploaded, in blocks of this many. */
const BLOCK_DRAWS = 32;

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
  /** For each draw, its part of `workload.length`. */
  readonly lengths: Records;
  readonly surfaces: Surface[] = [];
  readonly paints: PaintUse[] = [];
  readonly workload: Workload = { segments: 0, lines: 0, length: 0, boxArea: 0, boxSides: 0 };
  /** The deepest nesting of clips and layers. */
  depth = 0;
  /** Whether any draw has a blend mode or operator. */
  blends = false;
  /** How often `rewrite` has been called, and how often it had when it last changed `paints`. */
  revision = 0;
  paintsRevision = 0;
  /** For each block of draws, the revision that last changed it. */
  #blockRevisions: Uint32Array | undefined;
  /** Entries of `paints` that no draw uses any longer. */
  readonly #freePaints: number[] = [];

  constructor(capacity?: number) {
    this.tags = new Records(DrawTag.words, capacity);
    this.pathBoxes = new Records(4, capacity);
    this.shapes = new Records(Shape.words, capacity);
    this.lengths = new Records(1, capacity);
  }

  get count(): number {
    return this.tags.count;
  }

  /** Adds a draw whose box and shape have yet to be set, and returns its index. */
  addDraw(tag: number, view: number, clip: number): number {
    const draw = this.count;
    const at = this.tags.add();
    const { words } = this.tags;
    words[at + TAG.tag] = tag;
    words[at + TAG.path] = draw;
    words[at + TAG.clip] = clip;
    words[at + TAG.view] = view;
    this.pathBoxes.add();
    this.shapes.add();
    this.lengths.add();
    return draw;
  }

  addPaint(use: PaintUse): number {
    const index = this.#freePaints.pop() ?? this.paints.length;
    this.paints[index] = use;
    this.paintsRevision = this.revision;
    return index;
  }

  addClipBox(box: Box): number {
    const at = this.clipBoxes.add();
    writeBox(this.clipBoxes.floats, at, box);
    return this.clipBoxes.count - 1;
  }

  setBox(draw: number, box: Box, margin: number): void {
    const { floats } = this.pathBoxes;
    writeBox(floats, 4 * draw, box);
    this.tags.floats[draw * DrawTag.words + TAG.margin] = margin;
    const width = floats[4 * draw + 2] - floats[4 * draw];
    const height = floats[4 * draw + 3] - floats[4 * draw + 1];
    this.workload.boxArea += width * height;
    this.workload.boxSides += width + height;
  }

  setBrush(draw: number, first: number, second: number = 0): void {
    const at = draw * Shape.words + SHAPE.brush;
    this.shapes.words[at] = first;
    this.shapes.words[at + 1] = second;
  }

  setColor(draw: number, color: Color, { opacity }: { readonly opacity: number }): void {
    const alpha = atMostOne(color[3]) * opacity;
    const low = packPair(atMostOne(color[0]) * alpha, atMostOne(color[1]) * alpha);
    const at = draw * Shape.words + SHAPE.brush;
    this.shapes.words[at] = low;
    this.shapes.words[at + 1] = packPair(atMostOne(color[2]) * alpha, alpha);
  }

  setOpacity(draw: number, opacity: number): void {
    this.shapes.floats[draw * Shape.words + SHAPE.brush] = opacity;
  }

  setGeometry(draw: number, table: Float64Array, { geometry, transform: t }: Placement): void {
    const at = draw * Shape.words;
    const { floats, words } = this.shapes;
    floats[at + SHAPE.linear] = t[0];
    floats[at + SHAPE.linear + 1] = t[1];
    floats[at + SHAPE.linear + 2] = t[2];
    floats[at + SHAPE.linear + 3] = t[3];
    floats[at + SHAPE.translation] = t[4];
    floats[at + SHAPE.translation + 1] = t[5];
    words[at + SHAPE.first_segment] = table[geometry + FIRST];
    words[at + SHAPE.segment_count] = table[geometry + COUNT];
    this.workload.segments += table[geometry + COUNT];
    this.workload.lines += table[geometry + COUNT];
    const length = table[geometry + LENGTH] * roughScale(t);
    this.workload.length += length;
    this.lengths.floats[draw] = length;
  }

  setPen(draw: number, stroke: Required<StrokeStyle>, table: Float64Array, { geometry, transform }: Placement): void {
    const halfWidth = halfWidthOf(stroke);
    const count = table[geometry + COUNT];
    this.shapes.floats[draw * Shape.words + SHAPE.half_width] = halfWidth;
    this.shapes.floats[draw * Shape.words + SHAPE.miter_limit] = stroke.miterLimit;
    this.workload.lines += 3 * count;
    const scale = roughScale(transform);
    const length = table[geometry + LENGTH] * scale + 4 * count * halfWidth * (isInPixels(stroke) ? 1 : scale);
    this.workload.length += length;
    this.lengths.floats[draw] += length;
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
    this.pathBoxes.floats[4 * draw] = NaN;
  }

  /** Has `write` add its draws in place of those from `first` up to `end`. Returns whether they could take it. */
  rewrite(first: number, end: number, write: () => void): boolean {
    const { count, workload } = this;
    const before = { ...workload };
    this.revision++;
    if (!this.#releasePaints(first, end)) return false;
    this.#seek(first);
    try {
      write();
      while (this.count < end) this.hide(this.addDraw(0, 0, NONE));
      return this.count === end;
    } finally {
      this.#blockRevisions ??= new Uint32Array(Math.ceil(count / BLOCK_DRAWS));
      this.#blockRevisions.fill(this.revision, first / BLOCK_DRAWS, Math.ceil(this.count / BLOCK_DRAWS));
      this.#seek(count);
      const largerOf = (sum: keyof Workload): number => Math.max(before[sum], workload[sum] - before[sum]);
      Object.assign(workload, before, { segments: largerOf('segments'), length: largerOf('length') });
    }
  }

  /** The runs of draws that have been rewritten since `revision`. */
  rewrittenSince(revision: number): [first: number, end: number][] {
    const runs: [first: number, end: number][] = [];
    const blocks = this.#blockRevisions ?? [];
    for (let block = 0; block < blocks.length; block++) {
      if (blocks[block] <= revision) continue;
      const first = block * BLOCK_DRAWS;
      while (blocks[block + 1] > revision) block++;
      runs.push([first, Math.min((block + 1) * BLOCK_DRAWS, this.count)]);
    }
    return runs;
  }

  /** Returns false if any has a surface, which cannot be taken back. */
  #releasePaints(first: number, end: number): boolean {
    const paints = new Set<number>();
    for (let draw = first; draw < end; draw++) {
      const kind = this.tags.words[draw * DrawTag.words + TAG.tag] & TAG_KIND;
      if (kind === KIND_PAINT) paints.add(this.shapes.words[draw * Shape.words + SHAPE.brush]);
    }
    for (const paint of paints) this.#freePaints.push(paint);
    return [...paints].every((paint) => this.paints[paint].kind === 'plain');
  }

  #seek(draw: number): void {
    this.tags.count = this.pathBoxes.count = this.shapes.count = this.lengths.count = draw;
  }
}

const atMostOne = (channel: number): number => (channel < 1 ? channel : 1);

/** Within a factor of √2 of the most that `t` stretches a length. */
export const roughScale = (t: Transform): number =>
  Math.max(Math.abs(t[0]) + Math.abs(t[2]), Math.abs(t[1]) + Math.abs(t[3]));

function writeBox(floats: Float32Array, at: number, box: Box): void {
  for (let side = 0; side < 4; side++) floats[at + side] = Math.min(Math.max(box[side], -FAR), FAR);
}
