import { type CameraView, shiftOf } from '../binning/views.ts';
import * as table from '../generated/raster/paint_table.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { IDENTITY, invert, multiply, scaling, type Transform } from '../geometry/transform.ts';
import type { Graph } from '../graph/graph.ts';
import type { Pixels } from '../image/pixels.ts';
import type { PaintUse } from '../scene/encode/level.ts';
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
/** A footprint under this counts as one texel. */
const ABOUT_ONE = 1.001;
const AT = table.Paint.offsets;

/** A level's paints. What the camera does not change is written once, and the rest for each frame. */
export class PaintTable {
  readonly paints: Records;
  readonly bands = new Records(table.Band.words);
  /** The indices of the images, patterns and filters, each of which must be set for each frame. */
  readonly sampled: number[] = [];
  readonly images: Pixels[] = [];
  readonly #uses: readonly PaintUse[];
  readonly #gradients: number[] = [];
  /** For each of those, the map from its surface's space to that of the kernel. */
  readonly #normalizers: Float64Array;
  /** The first band and the number of bands of each list of stops that has been written, by how they are mixed. */
  readonly #written = [0, 1].map(() => new Map<Gradient['stops'], readonly [first: number, count: number]>());

  constructor(uses: readonly PaintUse[]) {
    this.paints = new Records(table.Paint.words, uses.length);
    this.paints.count = uses.length;
    this.#uses = uses;
    this.#normalizers = new Float64Array(6 * uses.length);
    // The first band is for paints that paint nothing.
    this.bands.add();
    for (const [index, use] of uses.entries()) {
      if (use.kind !== 'plain') this.sampled.push(index);
      else if (use.paint.kind !== 'image') this.#setGradient(index, use.paint, use);
      else {
        this.sampled.push(index);
        this.images.push(use.paint.image);
      }
    }
  }

  /** Folds each surface's camera into its gradients. There may be thousands, so none allocates. */
  aimGradients(views: readonly CameraView[]): void {
    const { floats, words } = this.paints;
    const normalizers = this.#normalizers;
    let view = -1;
    let fromPixels = IDENTITY;
    let shift = [0, 0];
    for (const index of this.#gradients) {
      if (this.#uses[index].view !== view) {
        view = this.#uses[index].view;
        fromPixels = invert(views[view].camera) ?? IDENTITY;
        shift = shiftOf(views[view]);
      }
      for (let axis = 0; axis < 2; axis++) {
        const at = index * table.Paint.words + axis;
        const fromX = normalizers[6 * index + axis];
        const fromY = normalizers[6 * index + 2 + axis];
        floats[at + AT.linear] = fromX * fromPixels[0] + fromY * fromPixels[1];
        floats[at + AT.linear + 2] = fromX * fromPixels[2] + fromY * fromPixels[3];
        floats[at + AT.translation] = fromX * fromPixels[4] + fromY * fromPixels[5] + normalizers[6 * index + 4 + axis];
        words[at + AT.shift] = shift[axis];
      }
    }
  }

  /** Makes a paint transparent everywhere: a gradient with no opacity. */
  setNothing(index: number): void {
    const { words } = this.paints;
    const at = index * table.Paint.words;
    words.fill(0, at, at + table.Paint.words);
    words[at + AT.kind] = table.PAINT_LINEAR;
    words[at + AT.count] = 1;
  }

  /** Sets an image, at the mip level that suits its size. Passes that make that level go into `graph`. */
  setImage(index: number, graph: Graph, pool: ImagePool, paint: ImagePaint, place: PaintPlace): void {
    const { image, sampling = 'bilinear', spreadX = 'pad', spreadY = 'pad' } = paint;
    const fromPixels = invert(place.toPixels);
    if (!fromPixels || image.data.length === 0) return this.setNothing(index);
    const across = footprintOf(fromPixels, 0);
    const down = footprintOf(fromPixels, 1);
    // Half of the narrower side is left to the box filter, which is sharper than a mip level.
    const reduction = Math.max(Math.min(across, down) / 2, (2 * Math.max(across, down)) / MOST_FOOTPRINT, 1);
    const level = sampling === 'nearest' ? 0 : Math.floor(Math.log2(reduction));
    const { first, width, height } = pool.mip(graph, image, level);
    const toTexels = multiply(level > 0 ? scaling(width / image.width, height / image.height) : IDENTITY, fromPixels);
    const texels = { offset: first, stride: width, box: [0, 0, width, height] } as const;
    this.#setTexels(index, table.PAINT_IMAGE, texels, toTexels, sampling, place, spreadX, spreadY);
  }

  /** Sets a surface that was drawn earlier in the frame. `place.toPixels` starts from that surface's pixels. */
  setSurface(index: number, texels: Texels, place: PaintPlace, spreadX: Spread, spreadY: Spread): void {
    const fromPixels = invert(place.toPixels);
    if (!fromPixels || !(boxWidth(texels.box) > 0 && boxHeight(texels.box) > 0)) return this.setNothing(index);
    const isCopy = place.toPixels === IDENTITY && place.opacity === 1 && spreadX === 'none' && spreadY === 'none';
    this.#setTexels(
      index,
      isCopy ? table.PAINT_COPY : table.PAINT_SURFACE,
      texels,
      fromPixels,
      'bilinear',
      place,
      spreadX,
      spreadY,
    );
  }

  #setGradient(index: number, gradient: Gradient, { transform, opacity }: PaintUse): void {
    const space = gradientSpace(gradient);
    const fromSurface = invert(transform);
    if (!space || !fromSurface || gradient.stops.length === 0) return this.setNothing(index);
    const mode = Number(gradient.interpolation === 'premultiplied');
    const bands = this.#written[mode].get(gradient.stops) ?? [this.bands.count, writeBands(this.bands, gradient)];
    this.#written[mode].set(gradient.stops, bands);
    this.#gradients.push(index);
    this.#normalizers.set(multiply(space.normalize, fromSurface), 6 * index);
    const at = this.#set(index, space.kind, opacity, gradient.spread ?? 'pad', 'pad');
    const { words, floats } = this.paints;
    floats.set(space.shape, at + AT.shape);
    words[at + AT.mode] = mode;
    words[at + AT.first] = bands[0];
    words[at + AT.count] = bands[1];
  }

  #setTexels(
    index: number,
    kind: number,
    { offset, stride, box }: Texels,
    toTexels: Transform,
    sampling: Sampling,
    place: PaintPlace,
    spreadX: Spread,
    spreadY: Spread,
  ): void {
    // There may be a sprite for each of many thousand draws, so this allocates nothing.
    const at = this.#set(index, kind, place.opacity, spreadX, spreadY);
    const { words, floats } = this.paints;
    let isEnlarged = sampling === 'bicubic';
    for (let axis = 0; axis < 2; axis++) {
      const footprint = footprintOf(toTexels, axis);
      isEnlarged &&= footprint < ABOUT_ONE;
      floats[at + AT.linear + axis] = toTexels[axis];
      floats[at + AT.linear + 2 + axis] = toTexels[2 + axis];
      floats[at + AT.translation + axis] = toTexels[4 + axis];
      // Copies of a single texel look the same however many of them a pixel spans.
      const isUniform = box[2 + axis] - box[axis] === 1 && (axis === 0 ? spreadX : spreadY) !== 'none';
      floats[at + AT.shape + axis] = footprint < ABOUT_ONE || isUniform ? 1 : Math.min(footprint, MOST_FOOTPRINT);
      words[at + AT.shift + axis] = place.shift[axis];
      words[at + AT.texels + axis] = box[axis];
      words[at + AT.texels + 2 + axis] = box[2 + axis] - box[axis];
    }
    const smooth = isEnlarged ? table.SAMPLING_BICUBIC : table.SAMPLING_AREA;
    words[at + AT.mode] = sampling === 'nearest' || isOnGrid(toTexels) ? table.SAMPLING_NEAREST : smooth;
    words[at + AT.first] = offset;
    words[at + AT.count] = stride;
  }

  /** Writes the fields that all kinds have, and returns the paint's first word. */
  #set(index: number, kind: number, opacity: number, spreadX: Spread, spreadY: Spread): number {
    const at = index * table.Paint.words;
    const { words, floats } = this.paints;
    words[at + AT.kind] = kind;
    words[at + AT.spread_x] = SPREADS[spreadX];
    words[at + AT.spread_y] = SPREADS[spreadY];
    floats[at + AT.opacity] = opacity;
    return at;
  }
}

/** How many texels a pixel spans along one of the image's axes. */
const footprintOf = (t: Transform, axis: number): number => Math.sqrt(t[axis] ** 2 + t[2 + axis] ** 2);

const isOneTexel = (footprint: number): boolean => footprint > 1 / ABOUT_ONE && footprint < ABOUT_ONE;

/** Whether each pixel is exactly one texel, so that there is nothing to filter. */
function isOnGrid(t: Transform): boolean {
  const isWhole = t.every((entry, index) => Math.abs(entry - Math.round(entry)) < (index < 4 ? 1e-8 : 1e-4));
  return isWhole && isOneTexel(footprintOf(t, 0)) && isOneTexel(footprintOf(t, 1));
}
