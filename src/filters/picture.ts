import { lin_sRGB } from '@csstools/color-helpers';
import { type Box, isEmpty, NOWHERE } from '../geometry/box.ts';
import { BLACK, type Color } from '../image/color.ts';
import type { ColorSpace } from '../scene/filter.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import type { Operation } from './operation.ts';

/** Every pixel that a filter can touch. It keeps the kernels' 32-bit sums of coordinates from overflowing. */
export const WORLD: Box = [-(2 ** 28), -(2 ** 28), 2 ** 28, 2 ** 28];

/** What a pass reads: a view of an image, or one colour. Making a view costs no pass. */
export interface Picture {
  /** Without one, the picture is its `tint` all over. */
  readonly image: FilterImage | undefined;
  /** Whole pixels, outside which the picture is transparent. */
  readonly box: Box;
  /** How far the image is moved, in whole pixels. */
  readonly dx: number;
  readonly dy: number;
  /** The colour that takes the place of the image's own, and is multiplied by its alpha. */
  readonly tint: Color | undefined;
}

/** One run of a kernel over one image. */
export interface Pass {
  /** At most two. */
  readonly inputs: readonly Picture[];
  /** The space that it reads colours in and makes them in. */
  readonly space: ColorSpace;
  /** Whole pixels, outside which the result is transparent. */
  readonly covers: Box;
  readonly operation: Operation;
}

/** Pixels in memory: the result of a pass, or what the rasteriser drew. */
export interface FilterImage {
  readonly pass?: Pass;
  /** The longest chain of passes that leads to it. */
  readonly level: number;
  /** The spaces that its colours are read in. */
  readAsSrgb: boolean;
  readAsLinear: boolean;
  /** The pixels that something reads. */
  needed: Box;
  /** Its place among the program's images, or -1 if nothing needs it. */
  index: number;
}

export const NOTHING: Picture = { image: undefined, box: NOWHERE, dx: 0, dy: 0, tint: undefined };

export const isNothing = (picture: Picture): boolean => isEmpty(picture.box);

export const solid = (color: Color): Picture => (color[3] > 0 ? { ...NOTHING, box: WORLD, tint: color } : NOTHING);

/** A picture that the rasteriser draws, within `box`. */
export const drawn = (box: Box): Picture => viewOf(undefined, 0, box);

/** The picture that `pass` makes. */
export function resultOf(pass: Pass): Picture {
  let level = 0;
  for (const input of pass.inputs) {
    noteRead(input, pass.space);
    level = Math.max(level, input.image?.level ?? 0);
  }
  return viewOf(pass, level + 1, pass.covers);
}

export function cropped({ image, box, dx, dy, tint }: Picture, to: Box): Picture {
  return { image, box: overlap(box, to), dx, dy, tint };
}

export function shifted({ image, box, dx, dy, tint }: Picture, x: number, y: number): Picture {
  return { image, box: overlap(shift(box, x, y), WORLD), dx: dx + x, dy: dy + y, tint };
}

/** The alpha of a picture, in `color`. */
export function tinted({ image, box, dx, dy, tint }: Picture, color: Color = BLACK): Picture {
  const alpha = color[3] * (tint?.[3] ?? 1);
  return alpha > 0 ? { image, box, dx, dy, tint: [color[0], color[1], color[2], alpha] } : NOTHING;
}

export function noteRead({ image, tint }: Picture, space: ColorSpace): void {
  if (!image || tint) return;
  if (space === 'srgb') image.readAsSrgb = true;
  else image.readAsLinear = true;
}

/** The space that an image is kept in. If its readers agree on one, it is converted once, as it is written. */
export function storedSpace({ pass, readAsSrgb, readAsLinear }: FilterImage): ColorSpace {
  if (!pass) return 'srgb';
  if (readAsSrgb === readAsLinear) return pass.space;
  return readAsSrgb ? 'srgb' : 'linear';
}

/** The space in which `picture` is read with no conversion. */
export const ownSpace = (picture: Picture): ColorSpace => picture.image?.pass?.space ?? 'srgb';

/** An sRGB colour as it is in `space`. */
export const colorIn = (space: ColorSpace, color: Color): Color =>
  space === 'srgb' ? color : [...lin_sRGB([color[0], color[1], color[2]]), color[3]];

function viewOf(pass: Pass | undefined, level: number, box: Box): Picture {
  const image = { pass, level, readAsSrgb: false, readAsLinear: false, needed: NOWHERE, index: -1 };
  return { image, box: overlap(box, WORLD), dx: 0, dy: 0, tint: undefined };
}
