/** Pictures as the kernels see them, before it is known where in memory their images lie. */
import { Image, IN_ATLAS, SOLID, TINTED, TO_LINEAR, TO_SRGB } from '../generated/filters/image.ts';
import { type Box, boxHeight, boxWidth, isEmpty } from '../geometry/box.ts';
import type { Color } from '../image/color.ts';
import type { ColorSpace } from '../scene/filter.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import { colorIn, type FilterImage, type Picture, storedSpace } from './picture.ts';

/** Where an image lies in its buffer. Each pixel is two words: 16 bits for each premultiplied channel. */
export interface Place {
  /** The index of the pixel at the top left. */
  readonly offset: number;
  /** Pixels from one row to the next. */
  readonly stride: number;
}

/** The kernels' `Image`, with part of one of a program's images instead of an address. */
export interface View extends Omit<Image, keyof Place> {
  /** The image's index, or `NO_IMAGE`. */
  readonly image: number;
  /** Where in that image the view's top left is. */
  readonly column: number;
  readonly row: number;
}

export const NO_IMAGE = -1;

const NO_TINT: Color = [0, 0, 0, 0];
const NO_PLACE: Place = { offset: 0, stride: 0 };
const TRANSPARENT = view([0, 0, 0, 0], 0, NO_TINT);

/** `picture` as a kernel that works in `space` reads it. */
export function readingView(picture: Picture | undefined, space: ColorSpace): View {
  if (!picture || isEmpty(picture.box)) return TRANSPARENT;
  const { image } = picture;
  const tint = picture.tint ? premultiplied(colorIn(space, picture.tint)) : NO_TINT;
  if (!image) return view(picture.box, SOLID, tint);
  const made = shift(image.needed, picture.dx, picture.dy);
  const box = overlap(made, picture.box);
  if (isEmpty(box)) return TRANSPARENT;
  const flags = (image.pass ? 0 : IN_ATLAS) | (picture.tint ? TINTED : conversion(storedSpace(image), space));
  return view(box, flags, tint, image.index, box[0] - made[0], box[1] - made[1]);
}

/** `image` as a kernel that works in `space` writes it. */
export const writingView = (image: FilterImage, space: ColorSpace): View =>
  view(image.needed, conversion(space, storedSpace(image)), NO_TINT, image.index);

/** Where a view lies, given where each image does. */
export function placeOf({ image, column, row }: View, places: readonly Place[]): Place {
  const { offset, stride } = image === NO_IMAGE ? NO_PLACE : places[image];
  return { offset: offset + row * stride + column, stride };
}

/** Writes an `Image` at the word `start`. `Image.pack` would cost an array for each of thousands of passes. */
export function writeImage(words: Int32Array, floats: Float32Array, start: number, from: View, place: Place): void {
  const { offsets } = Image;
  for (let channel = 0; channel < 4; channel++) floats[start + offsets.tint + channel] = from.tint[channel];
  words[start + offsets.left] = from.left;
  words[start + offsets.top] = from.top;
  words[start + offsets.width] = from.width;
  words[start + offsets.height] = from.height;
  words[start + offsets.offset] = place.offset;
  words[start + offsets.stride] = place.stride;
  words[start + offsets.flags] = from.flags;
}

/** `| 0` keeps each number within the object: a double would take an allocation of its own. */
function view(box: Box, flags: number, tint: Color, image = NO_IMAGE, column = 0, row = 0): View {
  return {
    tint,
    left: box[0] | 0,
    top: box[1] | 0,
    width: boxWidth(box) | 0,
    height: boxHeight(box) | 0,
    flags,
    image,
    column: column | 0,
    row: row | 0,
  };
}

const premultiplied = ([r, g, b, a]: Color): Color => [r * a, g * a, b * a, a];

function conversion(from: ColorSpace, to: ColorSpace): number {
  if (from === to) return 0;
  return to === 'linear' ? TO_LINEAR : TO_SRGB;
}
