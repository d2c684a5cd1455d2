import * as table from '../generated/raster/paint_table.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { IDENTITY, invert, multiply, scaling, type Transform } from '../geometry/transform.ts';
import type { Graph } from '../graph/graph.ts';
import { Records } from '../scene/encode/records.ts';
import type { Gradient, ImagePaint, Sampling, Spread } from '../scene/paint.ts';
import { gradientSpace, writeBands } from './gradient.ts';
import type { ImagePool } from './image-pool.ts';

/** Where a paint is used. */
export interface PaintPlace {
  /** From the paint's space to the camera's pixels. */
  readonly toPixels: Transform;
  /** The target's pixels less the camera's. */
  readonly shift: readonly [x: number, y: number];
  readonly opacity: number;
}

/** Texels in a buffer. */
export interface Texels {
  readonly offset: number;
  readonly stride: number;
  readonly box: Box;
}

const SPREADS: Record<Spread, number> = {
  pad: table.SPREAD_PAD,
  repeat: table.SPREAD_REPEAT,
  reflect: table.SPREAD_REFLECT,
  none: table.SPREAD_NONE,
};

/** The widest box of texels that a pixel averages. Beyond it a smaller mip level is taken. */
const MOST_FOOTPRINT = 8;
const AT = table.Paint.offsets;

/** Writes one frame's paints, in the order of their indices. */
export class PaintTable {
  readonly paints: Records;
  readonly bands = new Records(table.Band.words);
  /** The first band and the number of bands of each gradient that has been written. */
  readonly #written = new Map<Gradient, readonly [first: number, count: number]>();

  constructor(capacity: number) {
    this.paints = new Records(table.Paint.words, capacity);
  }

  /** Adds a paint that is transparent everywhere: a gradient with no opacity, whatever its band holds. */
  addNothing(): void {
    const at = this.#add(table.PAINT_LINEAR, [0, 0, 0, 0, 0, 0], { shift: [0, 0], opacity: 0 }, 'pad', 'pad');
    if (this.bands.count === 0) this.bands.add();
    this.paints.words[at + AT.count] = 1;
  }

  addGradient(gradient: Gradient, place: PaintPlace): void {
    const space = gradientSpace(gradient);
    const fromPixels = invert(place.toPixels);
    if (!space || !fromPixels || gradient.stops.length === 0) return this.addNothing();
    const bands = this.#written.get(gradient) ?? [this.bands.count, writeBands(this.bands, gradient)];
    this.#written.set(gradient, bands);
    const at = this.#add(space.kind, multiply(space.normalize, fromPixels), place, gradient.spread ?? 'pad', 'pad');
    const { words, floats } = this.paints;
    for (let entry = 0; entry < 4; entry++) floats[at + AT.shape + entry] = space.shape[entry];
    words[at + AT.mode] = Number(gradient.interpolation === 'premultiplied');
    words[at + AT.first] = bands[0];
    words[at + AT.count] = bands[1];
  }

  /** Adds an image, at the mip level that suits its size. Passes that make that level go into `graph`. */
  addImage(graph: Graph, pool: ImagePool, paint: ImagePaint, place: PaintPlace): void {
    const { image, sampling = 'bilinear', spreadX = 'pad', spreadY = 'pad' } = paint;
    const fromPixels = invert(place.toPixels);
    if (!fromPixels || image.data.length === 0) return this.addNothing();
    const footprint = footprintOf(fromPixels);
    // Half of the narrower side is left to the box filter, which is sharper than a mip level.
    const reduction = Math.max(Math.min(...footprint) / 2, (2 * Math.max(...footprint)) / MOST_FOOTPRINT, 1);
    const { first, width, height } = pool.mip(
      graph,
      image,
      sampling === 'nearest' ? 0 : Math.floor(Math.log2(reduction)),
    );
    const toTexels = multiply(scaling(width / image.width, height / image.height), fromPixels);
    const texels = { offset: first, stride: width, box: [0, 0, width, height] } as const;
    this.#addTexels(table.PAINT_IMAGE, texels, toTexels, sampling, place, spreadX, spreadY);
  }

  /** Adds a surface that was drawn earlier in the frame. `place.toPixels` starts from that surface's pixels. */
  addSurface(texels: Texels, place: PaintPlace, spreadX: Spread, spreadY: Spread): void {
    const fromPixels = invert(place.toPixels);
    if (!fromPixels || !(boxWidth(texels.box) > 0 && boxHeight(texels.box) > 0)) return this.addNothing();
    const isCopy = place.toPixels === IDENTITY && place.opacity === 1 && spreadX === 'none' && spreadY === 'none';
    this.#addTexels(isCopy ? table.PAINT_COPY : table.PAINT_SURFACE, texels, fromPixels, 'bilinear', place, spreadX, spreadY);
  }

  #addTexels(
    kind: number,
    { offset, stride, box }: Texels,
    toTexels: Transform,
    sampling: Sampling,
    place: PaintPlace,
    spreadX: Spread,
    spreadY: Spread,
  ): void {
    const footprint = footprintOf(toTexels).map((side) => (side < 1.001 ? 1 : Math.min(side, MOST_FOOTPRINT)));
    const at = this.#add(kind, toTexels, place, spreadX, spreadY);
    const { words, floats } = this.paints;
    floats.set(footprint, at + AT.shape);
    words.set([box[0], box[1], boxWidth(box), boxHeight(box)], at + AT.texels);
    const isEnlarged = sampling === 'bicubic' && Math.max(...footprint) === 1;
    const smooth = isEnlarged ? table.SAMPLING_BICUBIC : table.SAMPLING_AREA;
    words[at + AT.mode] = sampling === 'nearest' || isOnGrid(toTexels) ? table.SAMPLING_NEAREST : smooth;
    words[at + AT.first] = offset;
    words[at + AT.count] = stride;
  }

  #add(kind: number, t: Transform, place: Omit<PaintPlace, 'toPixels'>, spreadX: Spread, spreadY: Spread): number {
    const at = this.paints.add();
    const { words, floats } = this.paints;
    for (let entry = 0; entry < 4; entry++) floats[at + AT.linear + entry] = t[entry];
    for (let axis = 0; axis < 2; axis++) {
      floats[at + AT.translation + axis] = t[4 + axis];
      words[at + AT.shift + axis] = place.shift[axis];
    }
    words[at + AT.kind] = kind;
    words[at + AT.spread_x] = SPREADS[spreadX];
    words[at + AT.spread_y] = SPREADS[spreadY];
    floats[at + AT.opacity] = place.opacity;
    return at;
  }
}

/** How many texels a pixel spans, along each of the image's axes. */
const footprintOf = (t: Transform): number[] => [Math.hypot(t[0], t[2]), Math.hypot(t[1], t[3])];

/** Whether each pixel is exactly one texel, so that there is nothing to filter. */
function isOnGrid(t: Transform): boolean {
  const isWhole = t.every((entry, index) => Math.abs(entry - Math.round(entry)) < (index < 4 ? 1e-8 : 1e-4));
  return isWhole && footprintOf(t).every((side) => side > 0.5 && side < 1.001);
}
