import type { Outline } from '../../geometry/outline.ts';
import type { Path } from '../../geometry/path.ts';
import { LimitError } from '../../host/errors.ts';
import type { FillRule } from '../../scene/style.ts';

/** A little under what a scene can nest, to leave room for shadows, filters and earlier frames. */
export const MAX_CLIPS = 1000;

/** A clip in canvas pixels, within all those before it. */
export interface Clip {
  readonly path: Path;
  readonly rule: FillRule;
  readonly outer: Clip | undefined;
  /** How many clips there are, with this one. */
  readonly depth: number;
}

/**
 * The clip `outer`, narrowed to `path`. Code that forgets `restore` sets the same clips again in every frame, so one
 * that is in force already is not added. The limit is checked here, where the picture does not yet depend on it.
 */
export function narrowClip(outer: Clip | undefined, path: Path, rule: FillRule): Clip | undefined {
  for (let clip = outer; clip; clip = clip.outer) {
    if (clip.rule === rule && areEqual(clip.path.outline, path.outline)) return outer;
  }
  const depth = (outer?.depth ?? 0) + 1;
  if (depth > MAX_CLIPS) {
    throw new LimitError(
      'nesting',
      `At most ${MAX_CLIPS} clips can be in force; put clip() between save() and restore()`,
    );
  }
  return { path, rule, outer, depth };
}

const areEqual = (a: Outline, b: Outline): boolean =>
  a.end - a.start === b.end - b.start &&
  a.data.subarray(a.start, a.end).every((value, i) => value === b.data[b.start + i]);
