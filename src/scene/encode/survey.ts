// Looks over scenes before they are walked, and keeps a walk within its limits.
import { MAX_DRAWS } from '../../generated/binning/bins.ts';
import type { Outline } from '../../geometry/outline.ts';
import { LimitError, TilewrightError } from '../../host/errors.ts';
import type { Scene } from '../scene.ts';
import type { Entry } from '../unit-run.ts';

/** Clips, layers and placed scenes within one another. The walk is recursive, and this much fits on the stack. */
export const MAX_NESTING = 1024;

/** The default of `limits.draws`. */
export const DEFAULT_DRAWS = 2 ** 23;

/** Some of a scene's items. */
export interface Range {
  readonly items: readonly Entry[];
  readonly start: number;
  readonly end: number;
}

/** What a scene comes to, with the scenes that are placed in it and its masks. */
export interface Census {
  /** Two for a clip or a layer, and one for each shape, copy, glyph and placed scene. */
  readonly draws: number;
  /** At least how many outlines it has, and how many steps those have. A placed scene's count once. */
  readonly outlines: number;
  readonly steps: number;
  /** As `Survey.backdropsIn`. */
  readonly backdrops: number;
}

export const rangeOf = ({ entries }: Scene): Range => ({ items: entries, start: 0, end: entries.length });

export class Survey {
  /** How many draws have been counted. */
  spent = 0;
  #limit: number;
  #nesting = 0;
  #anyBackdrops = false;
  readonly #open = new Set<Scene>();
  readonly #censuses = new Map<Scene, Census>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Starts afresh, for scenes that have changed. */
  reset(limit: number): void {
    this.#limit = limit;
    this.spent = 0;
    this.#censuses.clear();
  }

  /** Counts draws against the limit. */
  spend(draws: number): void {
    checkDraws((this.spent += draws), this.#limit);
  }

  descend(): void {
    if (++this.#nesting <= MAX_NESTING) return;
    const message = `Clips, layers, backdrops and placed scenes can be nested at most ${MAX_NESTING} deep`;
    throw new LimitError('nesting', message);
  }

  ascend(): void {
    this.#nesting--;
  }

  /** Marks a scene as being walked, which it must not be already, until `leave`. */
  enter(scene: Scene): void {
    if (this.#open.has(scene)) throw new TilewrightError('A scene cannot be placed in, or painted with, itself');
    this.#open.add(scene);
  }

  leave(scene: Scene): void {
    this.#open.delete(scene);
  }

  /** Each scene is counted once, so one that would expand past the limit is refused before any of it is encoded. */
  census(scene: Scene): Census {
    let census = this.#censuses.get(scene);
    if (census) return census;
    this.enter(scene);
    this.descend();
    census = { ...this.#count(scene.entries), backdrops: this.backdropsIn(rangeOf(scene)) };
    this.ascend();
    this.leave(scene);
    checkDraws(census.draws, this.#limit);
    this.#censuses.set(scene, census);
    return census;
  }

  /** The backdrop layers in a counted range that see all of it behind them: those not within another layer. */
  backdropsIn({ items, start, end }: Range): number {
    let count = 0;
    for (let index = start; this.#anyBackdrops && index < end; index++) {
      const item = items[index];
      if (item.kind === 'scene') count += this.census(item.scene).backdrops;
      if (item.kind !== 'layer') continue;
      if (item.backdrop) count++;
      index = item.end - 1;
    }
    return count;
  }

  #count(items: readonly Entry[]): Omit<Census, 'backdrops'> {
    let draws = 0;
    let outlines = 0;
    let steps = 0;
    let last: Outline | undefined;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      draws += drawsOf(item);
      if (item.kind === 'run') continue;
      if (item.kind === 'shape') {
        if (item.outline === last) continue;
        last = item.outline;
        outlines++;
        steps += last.steps;
        continue;
      }
      if (item.kind === 'layer' && item.backdrop) this.#anyBackdrops = true;
      const inner = item.kind === 'scene' ? item.scene : item.kind === 'layer' && item.mask?.content;
      if (!inner) continue;
      const isNew = !this.#censuses.has(inner);
      const census = this.census(inner);
      draws += census.draws;
      outlines += isNew ? census.outlines : 0;
      steps += isNew ? census.steps : 0;
    }
    return { draws, outlines, steps };
  }
}

/** What an item counts for, without what is inside it. */
export function drawsOf(item: Entry): number {
  if (item.kind === 'shape' || item.kind === 'run' || item.kind === 'scene') return 1;
  if (item.kind === 'instances') return item.positions.length / 2 || 1;
  return item.kind === 'glyphs' ? item.run.length || 1 : 2;
}

export function checkDraws(draws: number, limit: number): void {
  if (draws <= Math.min(limit, MAX_DRAWS)) return;
  const advice = limit < MAX_DRAWS ? 'raise limits.draws to allow it' : 'that is the most there can be';
  throw new LimitError('draws', `The scene comes to more than ${Math.min(limit, MAX_DRAWS)} draws; ${advice}`);
}
