// The work behind `drawImage`, `getImageData` and `putImageData`.

import { type Box, boxHeight, boxWidth, intersect, isEmpty, transformBox } from '../../geometry/box.ts';
import { IDENTITY, keepsAxes, type Transform } from '../../geometry/transform.ts';
import { BLACK } from '../../image/color.ts';
import type { Pixels } from '../../image/pixels.ts';
import { indexSizeError, requireArguments, requireWhole, wholeNumbers } from './arguments.ts';
import { copyPixels, type ImageSource, pixelsOf } from './image-source.ts';
import { paintShape, samplingOf } from './painter.ts';
import { ImageData } from './platform.ts';
import type { DrawingState } from './state.ts';
import type { Surface } from './surface.ts';

/** The box of a rectangle whose width or height may be negative. */
export const boxOfRect = (x: number, y: number, width: number, height: number): Box => [
  Math.min(x, x + width),
  Math.min(y, y + height),
  Math.max(x, x + width),
  Math.max(y, y + height),
];

/** `args` are a position, a target rectangle, or a source and a target rectangle. */
export function drawImage(surface: Surface, state: DrawingState, source: ImageSource, args: readonly unknown[]): void {
  if (args.length !== 2 && args.length !== 4) requireArguments('drawImage', args.length + 1, 9);
  const image = pixelsOf(source);
  const numbers = args.map(Number);
  if (!image) return;
  // Sprites are drawn by the ten thousand, so the arguments are read in place.
  const target = args.length > 4 ? 4 : 0;
  const whole: Box = [0, 0, image.width, image.height];
  const from = target ? boxOfRect(numbers[0], numbers[1], numbers[2], numbers[3]) : whole;
  const to = boxOfRect(
    numbers[target],
    numbers[target + 1],
    numbers[target + 2] ?? image.width,
    numbers[target + 3] ?? image.height,
  );
  if (!Number.isFinite(boxWidth(from) + boxHeight(from) + boxWidth(to) + boxHeight(to))) return;
  const part = target ? intersect(from, whole) : whole;
  if (isEmpty(to) || isEmpty(part)) return;

  const scaleX = boxWidth(to) / boxWidth(from);
  const scaleY = boxHeight(to) / boxHeight(from);
  const transform: Transform = [scaleX, 0, 0, scaleY, to[0] - from[0] * scaleX, to[1] - from[1] * scaleY];
  const shown = target ? transformBox(transform, part) : to;
  // Browsers give an upright image hard edges, so that tiles at fractional positions leave no seams.
  const onCanvas = state.transform === IDENTITY ? shown : transformBox(state.transform, shown);
  const antialias = !keepsAxes(state.transform) || boxWidth(onCanvas) < 1 || boxHeight(onCanvas) < 1;
  paintShape(
    surface,
    state,
    { kind: 'image', image, transform, sampling: samplingOf(state) },
    state.transform,
    0,
    (scene, paint, options: { antialias?: boolean }) => {
      options.antialias = antialias;
      scene.fillRect(shown[0], shown[1], boxWidth(shown), boxHeight(shown), paint, options);
    },
  );
}

export function blankImageData(method: string, width: unknown, height: unknown): ImageData {
  const [columns, rows] = wholeNumbers(method, width, height).map(Math.abs);
  if (columns === 0 || rows === 0)
    throw indexSizeError(`${method} cannot make an image of ${columns} × ${rows} pixels`);
  return new ImageData(columns, rows);
}

export function getImageData(surface: Surface, args: readonly unknown[]): ImageData {
  const [x, y, width, height] = wholeNumbers('getImageData', args[0], args[1], args[2], args[3]);
  const image = blankImageData('getImageData', width, height);
  const [left, top] = boxOfRect(x, y, width, height);
  surface.read(left, top, image);
  return image;
}

/** `args` are a position, and perhaps the rectangle of `image` to put. */
export function putImageData(surface: Surface, image: Pixels, args: readonly unknown[]): void {
  if (args.length !== 2) requireArguments('putImageData', args.length + 1, 7);
  if (!ArrayBuffer.isView(image?.data)) throw new TypeError('putImageData takes an ImageData');
  requireWhole(image);
  const [x, y, dirtyX = 0, dirtyY = 0, dirtyWidth = image.width, dirtyHeight = image.height] = wholeNumbers(
    'putImageData',
    ...args.slice(0, 6),
  );
  const { size } = surface;
  const dirty = intersect(boxOfRect(dirtyX, dirtyY, dirtyWidth, dirtyHeight), [0, 0, image.width, image.height]);
  const box = intersect(dirty, [-x, -y, size.width - x, size.height - y]);
  if (isEmpty(box)) return;

  const width = boxWidth(box);
  const height = boxHeight(box);
  const part = { width, height, data: new Uint8Array(width * height * 4) };
  copyPixels(image, box[0], box[1], part);
  if (width === size.width && height === size.height) return surface.replace(part);
  const scene = surface.open(undefined, 0, part);
  scene.fillRect(x + box[0], y + box[1], width, height, BLACK, { operator: 'destination-out' });
  scene.drawImage(part, x + box[0], y + box[1], width, height, { sampling: 'nearest' });
}
