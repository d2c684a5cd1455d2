/** The resolved tree: what a document draws, with styles, units and references all worked out. */
import type { Box } from '../geometry/box.ts';
import type { Outlined } from '../geometry/outline.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Filter } from '../scene/filter.ts';
import type { GlyphRun } from '../scene/items.ts';
import type { Paint, Sampling } from '../scene/paint.ts';
import type { Compositing, FillRule, StrokeStyle } from '../scene/style.ts';

/** A whole picture: `root` is drawn from (0, 0) to (width, height). */
export interface Drawing {
  readonly root: Group;
  readonly width: number;
  readonly height: number;
  /** What its size comes from. */
  readonly sizedBy: 'size' | 'viewBox' | 'content';
  /** The part of it that is stretched to fill another size. */
  readonly filled: Box;
}

export type TreeNode = Group | Shape | Glyphs | Image;

/** Children in a space of their own, and the effects that apply to them as one picture, in that space. */
export interface Group extends Compositing {
  readonly kind: 'group';
  readonly children: readonly TreeNode[];
  /** From the children's space to the parent's. */
  readonly transform?: Transform;
  /** The object bounding box, where it is not that of the children. */
  readonly bounds?: Box;
  /** Whether it has blend modes within it that must stop at its edge. */
  readonly isolated?: boolean;
  readonly filter?: Filter;
  readonly clip?: Clip;
  readonly mask?: TreeMask;
  /** The `id` of the element that it stands for. Copies made by `use` have none. */
  readonly id?: string;
  /** Whether it holds an SVG image, whose ids are not this file's. */
  readonly foreign?: boolean;
  /** Names its children's space, for context paint that is given in it. */
  readonly space?: object;
}

/** The inside of a path. */
export interface Clip {
  readonly path: Outlined;
  readonly rule?: FillRule;
  readonly transform?: Transform;
  readonly antialias?: boolean;
}

export interface TreeMask {
  readonly content: TreeNode;
  readonly mode: 'alpha' | 'luminance';
}

export interface Ink {
  readonly paint: Paint;
  readonly opacity: number;
  /** The `space` of the ancestor that the paint is given in. Default: that of the node that it is for. */
  readonly space?: object;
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

export interface Shape extends Outlined, Painted {
  readonly kind: 'shape';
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

export type OpenGroup = { -readonly [Key in keyof Group]: Group[Key] };

/** A group to be filled in. All groups are made alike, which keeps the code that walks them fast. */
export function group(children: readonly TreeNode[], transform?: Transform, clip?: Clip): OpenGroup {
  return {
    kind: 'group',
    children,
    transform,
    clip,
    bounds: undefined,
    isolated: false,
    filter: undefined,
    mask: undefined,
    opacity: 1,
    blend: undefined,
    operator: undefined,
    id: undefined,
    foreign: false,
    space: undefined,
  };
}
