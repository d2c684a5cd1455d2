import { Binner, type BinnerOptions, type Bins, NO_ITEM } from '../../binning/index.ts';
import { BIN_PIXELS } from '../../generated/binning/bins.ts';
import { type Box, intersect, touches } from '../../geometry/box.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Item } from '../../scene/items.ts';
import type { DrawId, Scene } from '../../scene/scene.ts';
import { revisionOf } from '../revision.ts';
import { type Hit, hitsAmong } from './hits.ts';

/** The target that a scene is picked in, as it would be given to a renderer. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly camera?: Transform;
}

/**
 * Finds the draws at a place. The binning pass narrows them down; each that is left is then tested by its exact fill
 * or stroke, within its clips. As in SVG, paint, opacity, masks and filters play no part. A `View` has its own picker.
 *
 * ```ts
 * const picker = await Picker.create();
 * const hit = await picker.pick(scene, 120, 80, { width: 800, height: 600 });
 * ```
 */
export class Picker implements Disposable {
  readonly #binner: Binner;
  /** The bins are kept until the scene or the viewport changes, so a moving pointer costs only the exact tests. */
  #last: { readonly key: readonly unknown[]; readonly bins: Promise<Bins> } | undefined;

  private constructor(binner: Binner) {
    this.#binner = binner;
  }

  static async create(options: BinnerOptions = {}): Promise<Picker> {
    return new Picker(await Binner.create(options));
  }

  /** The topmost draw at a point of the target. */
  async pick(scene: Scene, x: number, y: number, viewport: Viewport): Promise<Hit | undefined> {
    const [top] = await this.#search(scene, [x, y, x, y], viewport);
    return top;
  }

  /** All draws that reach into a box of the target, topmost first. The box may be given by any two opposite corners. */
  async pickAll(scene: Scene, [x0, y0, x1, y1]: Box, viewport: Viewport): Promise<Hit[]> {
    return [
      ...(await this.#search(
        scene,
        [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)],
        viewport,
      )),
    ];
  }

  dispose(): void {
    this.#binner.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #search(scene: Scene, wanted: Box, viewport: Viewport): Promise<Iterable<Hit>> {
    const { width, height, camera = IDENTITY } = viewport;
    if (!touches(wanted, [0, 0, width, height])) return [];
    const box = intersect(wanted, [0, 0, width, height]);
    const key = [scene, revisionOf(scene), width, height, ...camera];
    if (!this.#last?.key.every((value, index) => value === key[index])) {
      this.#last = { key, bins: this.#binner.bin(scene, { width, height, camera }) };
    }
    const ids = candidates(await this.#last.bins, box, scene);
    return hitsAmong(scene, ids, { transform: camera, box, clips: [] });
  }
}

/** The items whose clipped boxes touch `box`, from the top down. */
function candidates(bins: Bins, box: Box, { items }: Scene): DrawId[] {
  const [left, top, right, bottom] = box.map((edge, side) =>
    Math.min(Math.floor(edge / BIN_PIXELS), (side % 2 === 0 ? bins.columns : bins.rows) - 1),
  );
  const ids = new Set<DrawId>();
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      for (const draw of bins.drawsIn(column, row)) {
        if (touches(bins.boxes.subarray(4 * draw, 4 * draw + 4), box)) ids.add(bins.items![draw]);
      }
    }
  }
  // One draw stands for all of a filtered layer, and one for all that is behind a backdrop filter.
  if (ids.has(NO_ITEM)) return [...items.keys()].reverse();
  for (const id of ids) {
    const item: Item | undefined = items[id];
    if (item?.kind !== 'layer' || !item.filter) continue;
    for (let inner = id + 1; inner < Math.min(item.end, items.length); inner++) ids.add(inner);
  }
  // The scene may have been cleared while it was being binned.
  return [...ids].filter((id) => id < items.length).sort((a, b) => b - a);
}
