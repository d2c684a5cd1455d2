import type { Backend, PassTiming } from '../backend/backend.ts';
import type { BackendName } from '../backend/select.ts';
import type { ViewOptions } from '../binning/viewport.ts';
import type { Color } from '../image/color.ts';
import type { Antialias } from '../raster/fine.ts';
import type { RenderLimits } from './limits.ts';

export interface RendererOptions {
  /**
   * `auto`, the default, starts on the CPU and moves to a hardware GPU once the work has repaid its start-up.
   * An open back end stays the caller's to dispose of.
   */
  readonly backend?: BackendName | Backend;
  /** The caller's own device, to draw on. */
  readonly device?: GPUDevice;
  /** The most threads that the CPU back end may use. Default: one for each core. */
  readonly threads?: number;
  /**
   * The bytes of working memory beyond which a picture is drawn in windows. Default: 384 MiB, or 1 GiB on a GPU, and
   * what the draws take in any window.
   */
  readonly memoryBudget?: number;
  /** @internal The most bytes that the buffers of unknown need start with. They grow when that proves too little. */
  readonly firstBufferBytes?: number;
}

export interface RenderOptions extends ViewOptions {
  /** Default: transparent. */
  readonly background?: string | Color;
  /** Default `area`. */
  readonly antialias?: Antialias;
  readonly signal?: AbortSignal;
  readonly limits?: Partial<RenderLimits>;
}

export type PixelArray = Uint8Array<ArrayBuffer> | Uint8ClampedArray<ArrayBuffer>;

export interface PixelOptions extends RenderOptions {
  /**
   * An array to put the pixels at the start of, which saves making a new one for each picture or band. If the render
   * fails, its contents are undefined.
   */
  readonly into?: PixelArray;
}

export interface MeasureOptions extends RenderOptions {
  /** Whether to time each pass, which adds a little to each, or the frame as a whole. Default `passes`. */
  readonly timing?: 'passes' | 'frame' | 'none';
}

/** What one frame took. */
export interface FrameReport {
  readonly draws: number;
  /** Next to nothing for a scene that was already encoded. */
  readonly encodeMilliseconds: number;
  readonly timings: readonly PassTiming[];
  /** The bump-allocated buffers, in elements. */
  readonly buffers: readonly { readonly name: string; readonly used: number; readonly capacity: number }[];
}
