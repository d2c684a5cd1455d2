import { boxHeight, boxWidth, intersect, isEmpty } from '../../geometry/box.ts';
import { translation } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Pixels } from '../../image/pixels.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Scene } from '../../scene/scene.ts';
import type { Clip } from './clip.ts';
import { Dots } from './dots.ts';
import { copyPixels } from './image-source.ts';

/** When the draws since the base image hold about this many bytes, they are folded into it. */
export const FOLD_BYTES = 64 * 2 ** 20;

/** Each snapshot is drawn from the base image up, so a picture that is never cleared is folded after this many. */
const FOLD_SNAPSHOTS = 16;

/** What a draw is reckoned to hold besides its geometry and images. */
const DRAW_BYTES = 192;
const DOT_BYTES = 64;

/** A read of less than this share of the canvas does not fold while the draws hold less than this many bytes. */
const SMALL_READ_SHARE = 1 / 16;
const FEW_DRAWS_BYTES = 256 * DRAW_BYTES;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * The picture on a canvas: a base image and the draws made since. It is one scene that starts with the base image, so
 * any renderer can draw it. A read folds the draws into a new base image, and a full clear drops both.
 */
export class Surface {
  /** Read at each use, since it is the canvas itself. */
  readonly size: Size;
  readonly #renderer: Renderer;
  readonly #onChange: (() => void) | undefined;
  #base: Pixels | undefined;
  #scene = new Scene();
  /** The innermost clip that is pushed on the scene. */
  #clip: Clip | undefined;
  #dots: Dots | undefined;
  #pendingBytes = 0;
  #bytesAtLastRead = 0;
  #snapshots = 0;
  #images = new WeakSet<Pixels>();

  /** `renderer` is prepared for synchronous renders. */
  constructor(size: Size, renderer: Renderer, onChange?: () => void) {
    this.size = size;
    this.#renderer = renderer;
    this.#onChange = onChange;
  }

  /** The scene to add one draw to, within `clip`. The draw holds `bytes` of geometry, and perhaps an image. */
  open(clip: Clip | undefined, bytes: number, image?: Pixels): Scene {
    this.#prepare(clip, DRAW_BYTES + bytes);
    if (image && !this.#images.has(image)) {
      this.#images.add(image);
      this.#pendingBytes += image.data.length;
    }
    return this.#whole();
  }

  /** Draws a small circle, given in canvas pixels, over the picture. */
  addDot(clip: Clip | undefined, x: number, y: number, radius: number, color: Color, opacity: number): void {
    this.#prepare(clip, DOT_BYTES);
    (this.#dots ??= new Dots()).add(this.#scene, x, y, radius, color, opacity);
  }

  /** Drops the picture, for `base` or for nothing. */
  replace(base?: Pixels): void {
    this.#restart(base);
    this.#onChange?.();
  }

  /** The whole picture as a scene that later drawing does not change. */
  snapshot(): Scene {
    if (++this.#snapshots > FOLD_SNAPSHOTS) this.pixels();
    this.#switchClip(undefined);
    const picture = this.#whole();
    this.#scene = new Scene();
    this.#scene.place(picture);
    return picture;
  }

  /**
   * Copies into `target` the part of the picture whose corner is (x, y). A small part is drawn alone while the draws are
   * few, since code that reads after each draw would otherwise pay for the whole canvas each time.
   */
  read(x: number, y: number, target: Pixels): void {
    const box = intersect([x, y, x + target.width, y + target.height], [0, 0, this.size.width, this.size.height]);
    if (isEmpty(box)) return;
    const [width, height] = [boxWidth(box), boxHeight(box)];
    const isSmall = width * height < SMALL_READ_SHARE * this.size.width * this.size.height;
    const isNew = this.#pendingBytes > this.#bytesAtLastRead;
    if (!isSmall || !isNew || this.#pendingBytes > FEW_DRAWS_BYTES) return copyPixels(this.pixels(), x, y, target);
    this.#bytesAtLastRead = this.#pendingBytes;
    const part = this.#renderer.renderSync(this.#whole(), { width, height, camera: translation(-box[0], -box[1]) });
    copyPixels(part, x - box[0], y - box[1], target);
  }

  /** The whole picture as pixels, which the caller must not change. */
  pixels(): Pixels {
    const { width, height } = this.size;
    const base = this.#base;
    const fits = base?.width === width && base.height === height;
    let pixels: Pixels;
    if (this.#pendingBytes === 0 && fits) pixels = base;
    else if (width * height === 0) pixels = { width, height, data: new Uint8Array(0) };
    else pixels = this.#renderer.renderSync(this.#whole(), { width, height });
    if (pixels !== base || this.#snapshots > 0) this.#restart(pixels);
    return pixels;
  }

  #prepare(clip: Clip | undefined, bytes: number): void {
    if (this.#pendingBytes > FOLD_BYTES) this.pixels();
    this.#pendingBytes += bytes;
    if (clip !== this.#clip) this.#switchClip(clip);
    this.#onChange?.();
  }

  /** The scene, with the dots that were waiting. */
  #whole(): Scene {
    this.#dots?.drawOn(this.#scene);
    return this.#scene;
  }

  #restart(base: Pixels | undefined): void {
    this.#dots?.clear();
    this.#base = base;
    this.#scene = new Scene();
    this.#clip = undefined;
    this.#pendingBytes = this.#bytesAtLastRead = this.#snapshots = 0;
    this.#images = new WeakSet();
    if (base?.data.length) this.#scene.drawImage(base, 0, 0, base.width, base.height, { sampling: 'nearest' });
  }

  /** Pops back to the clip that the present one shares with `wanted`, and pushes the rest of `wanted`. */
  #switchClip(wanted: Clip | undefined): void {
    const scene = this.#whole();
    const missing: Clip[] = [];
    for (let have = this.#clip, want = wanted; have !== want;) {
      if (want && want.depth > (have?.depth ?? 0)) {
        missing.push(want);
        want = want.outer;
      } else {
        scene.pop();
        have = have?.outer;
      }
    }
    for (const { path, rule } of missing.reverse()) {
      scene.pushClip(path, { rule });
      this.#pendingBytes += DRAW_BYTES;
    }
    this.#clip = wanted;
  }
}
