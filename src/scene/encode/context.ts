import { NONE } from '../../generated/scene/draw.ts';
import { type Box, contains, EVERYWHERE, NOWHERE } from '../../geometry/box.ts';
import type { Transform } from '../../geometry/transform.ts';
import type { Level, Surface } from './level.ts';

/** Where the encoder is: what applies to the next draw. */
export interface Context {
  readonly level: Level;
  /** The index of `level`. */
  readonly levelIndex: number;
  readonly surface: Surface;
  /** From the surface's space to pixels, near enough to size dashes that are given in pixels. */
  readonly toPixels: Transform;
  /** Whether upright rectangles of the surface's space are upright in its pixels, so that they can be clip boxes. */
  readonly keepsAxes: boolean;
  /** Whether the surface is a pattern's cell or lies within one, where the scene's origin means nothing. */
  readonly inPattern: boolean;
  /** From the current scene to the surface's space. */
  readonly transform: Transform;
  /** The intersection of the rectangular clips, and its index among the clip boxes. */
  readonly clip: Box;
  readonly clipIndex: number;
  /** Around the intersection of all other clips. */
  readonly cull: Box;
  /** How many clips and layers are on the tile's stack. */
  readonly depth: number;
  readonly group: Group;
  readonly stage: Stage;
}

/** The space of a new surface. */
export type Space = Pick<Context, 'toPixels' | 'keepsAxes' | 'inPattern' | 'transform'>;

/** Adds a surface to `level`, and gives the context for drawing on it. */
export function firstContext(level: Level, levelIndex: number, space: Space): Context {
  const surface: Surface = { view: level.surfaces.length, content: NOWHERE, margin: 0 };
  level.surfaces.push(surface);
  const { toPixels, keepsAxes, inPattern, transform } = space;
  const stage = { wanted: 0, reached: 0, behind: undefined, isOneOfMany: false };
  const group = new Group();
  return {
    level,
    levelIndex,
    surface,
    toPixels,
    keepsAxes,
    inPattern,
    transform,
    ...UNCLIPPED,
    depth: 0,
    group,
    stage,
  };
}

/** The surface of a first context, once all has been drawn on it. */
export function finished({ surface, group }: Context): Surface {
  surface.content = group.box;
  surface.margin = group.margin;
  return surface;
}

/** What has been drawn in a clip, in a layer or on a surface. */
export class Group {
  /** The edges of the box around it, in an array so that adding to it allocates nothing. */
  readonly #edges = [NOWHERE[0], NOWHERE[1], NOWHERE[2], NOWHERE[3]];
  margin = 0;
  /** Whether anything in it is not plain source-over, so that isolating it makes a difference. */
  blends = false;

  get box(): Box {
    const edges = this.#edges;
    return [edges[0], edges[1], edges[2], edges[3]];
  }

  get isEmpty(): boolean {
    return this.#edges[0] > this.#edges[2];
  }

  /** Whether taking in `other` would change nothing. */
  holds(other: Group): boolean {
    return contains(this.box, other.box) && other.margin <= this.margin && (this.blends || !other.blends);
  }

  merge(other: Group): void {
    this.include(other.box, other.margin);
    this.blends ||= other.blends;
  }

  include(box: Box, margin: number): void {
    const edges = this.#edges;
    if (box[0] < edges[0]) edges[0] = box[0];
    if (box[1] < edges[1]) edges[1] = box[1];
    if (box[2] > edges[2]) edges[2] = box[2];
    if (box[3] > edges[3]) edges[3] = box[3];
    if (margin > this.margin) this.margin = margin;
  }
}

/**
 * Backdrop filters cut the content of a layer or surface into stages: each starts at a layer with such a filter, and
 * is drawn over an image of those before it. The content is walked once for each stage, drawing only that one.
 */
export interface Stage {
  readonly wanted: number;
  /** How many backdrop layers the walk has passed. */
  reached: number;
  /** The earlier stages. */
  readonly behind: Surface | undefined;
  /** Whether there are other stages at all. */
  readonly isOneOfMany: boolean;
}

/** The fields of a context in which nothing has been clipped yet. */
export const UNCLIPPED = { clip: EVERYWHERE, clipIndex: NONE, cull: EVERYWHERE } as const;
