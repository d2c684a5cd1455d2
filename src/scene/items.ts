import type { Outline } from '../geometry/outline.ts';
import type { Path } from '../geometry/path.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Color } from '../image/color.ts';
import type { Filter } from './filter.ts';
import type { Paint } from './paint.ts';
import type { Scene } from './scene.ts';
import type { BlendMode, FillRule, Mask, Operator, StrokeStyle } from './style.ts';

/** What a scene holds: plain data in doubles, in drawing order, with every default filled in. */
export type Item = DrawItem | SceneItem | ClipItem | LayerItem;

/** An item that has a paint. */
export type DrawItem = ShapeItem | InstancesItem | GlyphsItem;

/** A paint whose CSS colour, if it was one, has been read. */
export type ResolvedPaint = Exclude<Paint, string>;

export interface ShapeItem {
  readonly kind: 'shape';
  readonly outline: Outline;
  /** From the outline's space to the scene's. */
  readonly transform: Transform;
  /** For a shared unit square or circle, the part of `transform` that gives it its size and place. */
  readonly unit: Transform | undefined;
  readonly paint: ResolvedPaint;
  readonly paintTransform: Transform;
  /** Whether `paintTransform` was left out, and so follows the transform that the draw was given. */
  readonly paintFollows: boolean;
  readonly opacity: number;
  readonly blend: BlendMode;
  readonly operator: Operator;
  readonly antialias: boolean;
  readonly rule: FillRule;
  /** Undefined for a fill. */
  readonly stroke: Required<StrokeStyle> | undefined;
}

/** Copies of one shape. Copy `i` is scaled by `scales[i]`, moved to its position, then put through `shape.transform`. */
export interface InstancesItem {
  readonly kind: 'instances';
  readonly shape: ShapeItem;
  /** x and y in turn. */
  readonly positions: Float64Array;
  readonly scales: Float64Array | undefined;
  /** Four bytes a copy, in place of `shape.paint`. */
  readonly colors: Uint8Array | undefined;
}

/** Laid-out text. Each glyph's transform is applied before that of the draw. */
export type GlyphRun = readonly Glyph[];

export interface Glyph {
  readonly outline: Path;
  readonly transform: Transform;
  /** A colour glyph, which a fill draws in place of the outline. */
  readonly picture?: Scene;
}

export interface GlyphsItem {
  readonly kind: 'glyphs';
  /** How each glyph is drawn. Its own outline is empty. */
  readonly shape: ShapeItem;
  readonly run: GlyphRun;
}

export interface SceneItem {
  readonly kind: 'scene';
  readonly scene: Scene;
  readonly transform: Transform;
}

export interface ClipShape {
  readonly outline: Outline;
  readonly rule: FillRule;
  readonly antialias: boolean;
}

interface Group {
  readonly transform: Transform;
  /** The group holds the items after itself and before this index. Infinity while it is still open. */
  end: number;
}

export interface ClipItem extends Group {
  readonly kind: 'clip';
  readonly clip: ClipShape;
}

export interface LayerItem extends Group {
  readonly kind: 'layer';
  readonly clip: ClipShape | undefined;
  readonly opacity: number;
  readonly blend: BlendMode;
  readonly operator: Operator;
  readonly mask: Mask | undefined;
  readonly filter: Filter | undefined;
  readonly backdrop: Filter | undefined;
}

export const isColor = (paint: ResolvedPaint): paint is Color => Array.isArray(paint);
