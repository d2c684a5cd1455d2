// The most work that a render may ask for. A small scene can ask for days of it, by drawing over and over.
import { DEFAULT_FILTER_PIXELS } from '../filters/limit.ts';
import type { Graph } from '../graph/graph.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';
import type { Capacities } from '../raster/capacities.ts';
import { DEFAULT_DRAWS } from '../scene/encode/survey.ts';

/** Going past one of these throws a `LimitError` that names it. `Infinity` lifts one. */
export interface RenderLimits {
  /**
   * The work of one filter, in pixels of a plain pass. All filters together may take this and 256 more for each pixel
   * of the target. Default 2³⁰.
   */
  readonly filterPixels: number;
  /**
   * The work of drawing, beyond 8 for each pixel of the target. A tile within a draw's box counts 1, and 8 more if it
   * is painted; a piece of an edge counts 8, and a chord of a curve or a round pen about 1. Default 2³¹.
   */
  readonly rasterWork: number;
  /**
   * Draws, once placed scenes, instances, glyphs and masks are expanded. Clips, layers, dashes, filters and what
   * is in a pattern count for more than one. Default 2²³. There can never be more than 16,776,960.
   */
  readonly draws: number;
}

export const DEFAULT_RENDER_LIMITS: RenderLimits = {
  filterPixels: DEFAULT_FILTER_PIXELS,
  rasterWork: 2 ** 31,
  draws: DEFAULT_DRAWS,
};

/** The limits on work that is added up over a render's windows. */
type WorkLimit = 'filterPixels' | 'rasterWork';

/** What each pixel of the target adds to a limit, so that a large picture can be as rich as a small one. */
const FOR_EACH_PIXEL: Record<WorkLimit, number> = { filterPixels: 256, rasterWork: 8 };

const WHAT_IS_COUNTED: Record<WorkLimit, string> = {
  filterPixels: 'pixels of filter passes',
  rasterWork: 'steps of drawing',
};

/** The limit that was asked for, or its default. */
export function limitOf(name: keyof RenderLimits, limits: Partial<RenderLimits> | undefined): number {
  const limit = limits?.[name] ?? DEFAULT_RENDER_LIMITS[name];
  if (limit >= 0) return limit;
  throw new TilewrightError(`limits.${name} must be a number of at least 0, not ${limit}`);
}

/** What one render has left of a limit, over all its windows. */
export class Allowance {
  readonly limit: number;
  readonly #name: WorkLimit;
  #left: number;

  constructor(name: WorkLimit, limits: Partial<RenderLimits> | undefined, targetPixels: number) {
    this.#name = name;
    this.limit = limitOf(name, limits);
    this.#left = this.limit + FOR_EACH_PIXEL[name] * targetPixels;
  }

  get left(): number {
    return this.#left;
  }

  /** Throws unless there is room for `work`. */
  check(work: number): void {
    if (work <= this.#left) return;
    const name = this.#name;
    const message = `The picture needs more than ${this.limit} ${WHAT_IS_COUNTED[name]}; raise limits.${name} to allow it`;
    throw new LimitError(name, message);
  }

  spend(work: number): void {
    this.#left -= work;
  }
}

/** A frame with a few filters has this many passes. Each one beyond them takes as long as so many pixels, however small. */
const USUAL_PASSES = 256;
const PIXELS_A_PASS = 2 ** 16;

/** What the passes of a graph count towards `filterPixels`, apart from their pixels. */
export const passWorkOf = ({ steps }: Graph): number => Math.max(steps.length - USUAL_PASSES, 0) * PIXELS_A_PASS;

/** The `rasterWork` that a run asked for. After an overflow it is too low, since later passes had less to go on. */
export const rasterWorkOf = ({ tiles, commands, pieces }: Capacities): number => tiles + 8 * (commands + pieces);
