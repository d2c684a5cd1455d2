import { keepsAxes, maxScale, multiply, type Transform, translation } from '../../geometry/transform.ts';
import { type Color, TRANSPARENT } from '../../image/color.ts';
import type { Scene } from '../scene.ts';
import { type Anchor, anchorFor, isSameAnchor, PRECISE_PIXELS } from './anchor.ts';
import { Encoder, type EncoderSettings } from './encoder.ts';
import type { Level } from './level.ts';
import { changedItems, patchItem } from './patch.ts';
import { checkDraws, DEFAULT_DRAWS } from './survey.ts';

/** What a scene is seen through. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  /** From the scene to pixels. It must have an inverse. */
  readonly camera: Transform;
}

export interface EncodeOptions {
  /** Left out by those to whom it makes no difference. */
  readonly background?: Color;
  readonly mostDraws?: number;
}

/** Patches append segments, clip boxes and paints. When they have doubled and grown by this much, encoding starts anew. */
const SPARE_RECORDS = 2 ** 14;

/** A scene in the buffers that the kernels read. It serves for a whole range of cameras. */
export class Encoding {
  /** How many renders have yet to finish with it. It is patched only while there are none. */
  readers = 0;
  /** The least that `extent` is. Anchored, the encoder does not see what distant clips hide. */
  leastExtent = 0;
  readonly #encoder: Encoder;
  readonly #settings: EncoderSettings;
  readonly #draws: number;
  readonly #mostRecords: number;
  #version: number;

  constructor(scene: Scene, settings: EncoderSettings) {
    this.#encoder = new Encoder(scene, settings);
    this.#settings = settings;
    this.#version = scene.version;
    this.#draws = this.#encoder.survey.spent;
    this.#mostRecords = 2 * this.#appendedRecords + SPARE_RECORDS;
  }

  get levels(): readonly Level[] {
    return this.#encoder.levels;
  }

  /** Every level's geometry. Patches only add to it. */
  get segments(): Uint32Array {
    return this.#encoder.shapes.geometries.segments.used;
  }

  /** The point of the scene that coordinates are relative to, if it is not the origin. */
  get anchor(): Anchor | undefined {
    return this.#settings.anchor;
  }

  /** How far the scene reaches from its own origin. */
  get extent(): number {
    return Math.max(this.#encoder.shapes.extent, this.leastExtent);
  }

  /** Whether the background is among its draws. */
  get hasBackground(): boolean {
    return this.#encoder.hasStages;
  }

  /** For each draw of level 0, the id of the item that it came from. */
  itemsOfDraws(): Uint32Array {
    return this.#encoder.slots.itemsOfDraws(this.levels[0].count);
  }

  /** The camera, taken from the encoding's coordinates. */
  cameraFor(camera: Transform): Transform {
    return this.anchor ? multiply(camera, translation(this.anchor.x, this.anchor.y)) : camera;
  }

  /** Whether it holds good for these, given the right anchor. */
  suits(camera: Transform, background: Color | undefined): boolean {
    const own = this.#settings;
    if (this.hasBackground && background?.some((channel, index) => channel !== own.background[index])) return false;
    const [above, upTo] = this.#encoder.brushes.zooms;
    if (maxScale(camera) <= above || maxScale(camera) > upTo) return false;
    if (this.#encoder.shapes.dependsOnZoom) return [0, 1, 2, 3].every((entry) => camera[entry] === own.camera[entry]);
    return keepsAxes(camera) === keepsAxes(own.camera);
  }

  /** Follows the changes to its scene. If that fails or throws, it must not be handed out again. */
  catchUp(scene: Scene, mostDraws: number): boolean {
    const encoder = this.#encoder;
    const ids = changedItems(encoder, scene, this.#version);
    if (!ids || (ids.size > 0 && this.readers > 0)) return false;
    this.#version = scene.version;
    if (ids.size > 0) encoder.survey.reset(mostDraws);
    for (const id of ids) if (!patchItem(encoder, scene, id)) return false;
    checkDraws(this.#draws, mostDraws);
    return this.#appendedRecords <= this.#mostRecords;
  }

  get #appendedRecords(): number {
    return (
      this.#encoder.shapes.geometries.segments.count + this.levels[0].clipBoxes.count + this.levels[0].paints.length
    );
  }
}

const cache = new WeakMap<Scene, Encoding>();

/** The encoding of `scene` for a viewport. It is made anew only when the scene's changes or the camera outran it. */
export function encodeScene(scene: Scene, viewport: Viewport, options: EncodeOptions = {}): Encoding {
  const { width, height, camera } = viewport;
  const { background = TRANSPARENT, mostDraws = DEFAULT_DRAWS } = options;
  const anchorAt = (extent: number): Anchor | undefined =>
    extent * maxScale(camera) > PRECISE_PIXELS ? anchorFor(camera, width, height) : undefined;
  const encode = (anchor: Anchor | undefined): Encoding =>
    new Encoding(scene, { camera, anchor, background, mostDraws });
  const encodeReaching = (extent: number): Encoding => {
    const made = encode(anchorAt(extent));
    made.leastExtent = extent;
    // It may have found that the scene reaches farther than was known, and needs an anchor after all.
    return !made.anchor && anchorAt(made.extent) ? encodeReaching(made.extent) : made;
  };

  let encoding = cache.get(scene);
  cache.delete(scene);
  // A scene that has changed most likely reaches as far as it did.
  if (!encoding?.catchUp(scene, mostDraws)) encoding = encode(anchorAt(encoding?.extent ?? 0));
  if (!isSameAnchor(anchorAt(encoding.extent), encoding.anchor) || !encoding.suits(camera, options.background)) {
    encoding = encodeReaching(encoding.extent);
  }
  cache.set(scene, encoding);
  return encoding;
}
