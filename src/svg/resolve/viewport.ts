/** The arithmetic of viewports: `viewBox`, `preserveAspectRatio`, and a file's own size. */
import { type Box, boxHeight, boxWidth, transformBox } from '../../geometry/box.ts';
import { Path } from '../../geometry/path.ts';
import type { Transform } from '../../geometry/transform.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { parseNumbers } from '../style/syntax.ts';
import type { Clip } from '../tree.ts';

/** The viewport that CSS gives a picture with no size of its own. */
export const DEFAULT_VIEWPORT = { width: 300, height: 150 };

export const boxAt = (x: number, y: number, width: number, height: number): Box => [x, y, x + width, y + height];

export const clipToBox = (box: Box): Clip => ({ path: new Path().rect(box[0], box[1], boxWidth(box), boxHeight(box)) });

export const clipsOverflow = ({ overflow }: Style): boolean => overflow !== 'visible' && overflow !== 'auto';

/** A negative size is an error, and gives undefined. A size of zero gives an empty box, which hides the element. */
export function parseViewBox(text: string | undefined): Box | undefined {
  if (text === undefined) return undefined;
  const [x, y, width, height] = parseNumbers(text);
  return width >= 0 && height >= 0 ? boxAt(x, y, width, height) : undefined;
}

const ASPECT_RATIO = /^\s*(?:defer\s+)?(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?\s*$/;
const ALIGNMENTS: Record<string, number> = { Min: 0, Mid: 0.5, Max: 1 };

/** The map that fits `viewBox` into `viewport`, as a value of `preserveAspectRatio` says. */
export function fitViewBox(viewBox: Box, viewport: Box, aspectRatio: string = ''): Transform {
  const [, across, down, mode] = ASPECT_RATIO.exec(aspectRatio) ?? ['', 'Mid', 'Mid'];
  let scaleX = boxWidth(viewport) / boxWidth(viewBox);
  let scaleY = boxHeight(viewport) / boxHeight(viewBox);
  if (across) scaleX = scaleY = mode === 'slice' ? Math.max(scaleX, scaleY) : Math.min(scaleX, scaleY);
  const x = viewport[0] + (ALIGNMENTS[across] ?? 0) * (boxWidth(viewport) - boxWidth(viewBox) * scaleX);
  const y = viewport[1] + (ALIGNMENTS[down] ?? 0) * (boxHeight(viewport) - boxHeight(viewBox) * scaleY);
  return [scaleX, 0, 0, scaleY, x - viewBox[0] * scaleX, y - viewBox[1] * scaleY];
}

/** A difference in proportions that nobody can see. */
const SLIGHT = 0.003;

/**
 * The viewport of a root, less margins that come only from rounding. Programs round the size of the root and not its
 * `viewBox`, which leaves a fraction of a pixel bare down two edges of the picture.
 */
export function lessSlivers(root: SourceElement, viewport: Box): Box {
  const viewBox = parseViewBox(root.attributes.viewBox);
  if (!viewBox) return viewport;
  const [width, height] = [boxWidth(viewport), boxHeight(viewport)];
  const mismatch = Math.abs((boxWidth(viewBox) / boxHeight(viewBox)) * (height / width) - 1);
  if (!(mismatch > 1e-9 && mismatch < SLIGHT && mismatch * Math.min(width, height) < 1)) return viewport;
  return transformBox(fitViewBox(viewBox, viewport, root.attributes.preserveAspectRatio), viewBox);
}

type Sides = { readonly width?: number; readonly height?: number };

/**
 * The size that a root element asks for. A side that is missing or a percentage follows from the `viewBox`. A root that
 * has a `viewBox` and asks for neither side takes those that are `offered`.
 */
export function naturalSize(root: SourceElement, style: Style, offered: Sides = {}): Sides {
  let width = typeof style.width === 'number' ? style.width : undefined;
  let height = typeof style.height === 'number' ? style.height : undefined;
  const viewBox = parseViewBox(root.attributes.viewBox);
  const ratio = viewBox ? boxWidth(viewBox) / boxHeight(viewBox) : NaN;
  if (!viewBox || !(ratio > 0 && ratio < Infinity)) return { width, height };
  if (width === undefined && height === undefined) ({ width, height } = offered);
  if (width !== undefined) return { width, height: height ?? width / ratio };
  return height === undefined
    ? { width: boxWidth(viewBox), height: boxHeight(viewBox) }
    : { width: height * ratio, height };
}
