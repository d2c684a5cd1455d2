/** The resolved tree: what a document draws, with styles, units and references all worked out. */
import type { Box } from '../geometry/box.ts';
import type { Path } from '../geometry/path.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Filter } from '../scene/filter.ts';
import type { GlyphRun } from '../scene/items.ts';
import type { Paint, Sampling } from '../scene/paint.ts';
import type { Compositing, FillRule, StrokeStyle } from '../scene/style.ts';

export type TreeNode = Group | Shape | Glyphs | Image;

/** Children in a space of their own, and the effects that apply to them as one picture, in that space. */
export interface Group extends Compositing {
  readonly kind: 'group';
  readonly children: readonly TreeNode[];
  /** From the children's space to the parent's. */
  readonly transform?: Transform;
  /** The object bounding box, where it is not that of the children. */
  readonly bounds?: Box;
  /** Whether blend modes within it stop at its edge even if it has no effect. */
  readonly isolated?: boolean;
  readonly filter?: Filter;
  readonly clip?: Clip;
  readonly mask?: TreeMask;
  /** The `id` of the element that it stands for. Copies made by `use` have none. */
  readonly id?: string;
}

/** The inside of a path. */
export interface Clip {
  readonly path: Path;
  readonly rule?: FillRule;
  readonly transform?: Transform;
  readonly antialias?: boolean;
}

export interface TreeMask {
  readonly content: TreeNode;
  readonly mode: 'alpha' | 'luminance';
}

/** A paint, in the user space of the node that it is for. */
export interface Ink {
  readonly paint: Paint;
  readonly opacity: number;
}

export interface Fill extends Ink {
  readonly rule?: FillRule;
}

export interface Stroke extends Ink, StrokeStyle {}

/** With neither fill nor stroke, a node draws nothing but still counts in bounding boxes. */
export interface Painted {
  readonly fill?: Fill;
  readonly stroke?: Stroke;
  /** Whether the stroke goes under the fill. */
  readonly strokeFirst?: boolean;
  /** Default true. */
  readonly antialias?: boolean;
}

export interface Shape extends Painted {
  readonly kind: 'shape';
  readonly path: Path;
}

export interface Glyphs extends Painted {
  readonly kind: 'glyphs';
  readonly run: GlyphRun;
  /** The glyphs' cells, which is what counts in bounding boxes. */
  readonly bounds: Box;
}

export interface Image {
  readonly kind: 'image';
  readonly pixels: Pixels;
  readonly bounds: Box;
  readonly sampling: Sampling;
}
