import { NONE } from '../../generated/scene/draw.ts';
import type { Context } from './context.ts';

/** Where in level 0 each item of the outermost scene went, so that it can be named, or written again in place. */
export class Slots {
  /** For each item, its first draw and the end of its draws. A group's take in those of its content. */
  readonly #ranges: Uint32Array;
  readonly #contexts: (Context | undefined)[];

  constructor(items: number) {
    this.#ranges = new Uint32Array(2 * items);
    this.#contexts = new Array(items);
  }

  /** Notes that item `id` made the draws from `first` to the end of the context's level. */
  record(id: number, context: Context, first: number): void {
    this.#ranges[2 * id] = first;
    this.#ranges[2 * id + 1] = context.level.count;
    this.#contexts[id] = context;
  }

  /** Undefined for an item that is hidden by a clip, or is drawn on another level. */
  of(id: number): { context: Context; first: number; end: number } | undefined {
    const context = this.#contexts[id];
    return context && { context, first: this.#ranges[2 * id], end: this.#ranges[2 * id + 1] };
  }

  /** For each of `draws` draws, the innermost item that it came from, or NONE. */
  itemsOfDraws(draws: number): Uint32Array {
    const items = new Uint32Array(draws).fill(NONE);
    for (let id = 0; id < this.#contexts.length; id++) items.fill(id, this.#ranges[2 * id], this.#ranges[2 * id + 1]);
    return items;
  }
}
