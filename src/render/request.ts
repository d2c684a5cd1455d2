import { viewportOf } from '../binning/viewport.ts';
import type { Box } from '../geometry/box.ts';
import { withinStack } from '../host/errors.ts';
import { type Color, toColor, TRANSPARENT } from '../image/color.ts';
import type { Antialias } from '../raster/fine.ts';
import { type Encoding, encodeScene, type Viewport } from '../scene/encode/encoding.ts';
import { oneOf } from '../scene/options.ts';
import type { Scene } from '../scene/scene.ts';
import { Allowance, limitOf } from './limits.ts';
import type { RenderOptions } from './options.ts';

/** A scene as it was when a render was asked for, with the options checked. It must be closed. */
export class Request {
  readonly scene: Scene;
  readonly encoding: Encoding;
  readonly viewport: Viewport;
  /** What lies under the encoding's draws. */
  readonly background: Color;
  readonly antialias: Antialias;
  readonly signal: AbortSignal | undefined;
  readonly allowed: { readonly filter: Allowance; readonly raster: Allowance };

  constructor(scene: Scene, options: RenderOptions) {
    const { signal, limits } = options;
    signal?.throwIfAborted();
    const background = toColor(options.background ?? TRANSPARENT);
    this.scene = scene;
    this.signal = signal;
    this.viewport = viewportOf(options);
    this.antialias = oneOf('antialias', options.antialias, ['area', 'none', 'supersample']);
    const pixels = this.viewport.width * this.viewport.height;
    this.allowed = {
      filter: new Allowance('filterPixels', limits, pixels),
      raster: new Allowance('rasterWork', limits, pixels),
    };
    const mostDraws = limitOf('draws', limits);
    this.encoding = withinStack('The scene', () => encodeScene(scene, this.viewport, { background, mostDraws }));
    this.background = this.encoding.hasBackground ? TRANSPARENT : background;
    this.encoding.readers++;
  }

  /** The whole picture. */
  get area(): Box {
    return [0, 0, this.viewport.width, this.viewport.height];
  }

  get draws(): number {
    return this.encoding.levels.reduce((sum, level) => sum + level.count, 0);
  }

  /** Counted once for each draw. */
  get segments(): number {
    return this.encoding.levels.reduce((sum, level) => sum + level.workload.segments, 0);
  }

  /** Lets later edits of the scene be written over the encoding. */
  close(): void {
    this.encoding.readers--;
  }
}
