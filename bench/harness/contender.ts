/** What the benchmark asks of each renderer, and what it gets back. */
import type { BackendName } from '../../src/backend/select.ts';

export const PEERS = ['resvg-js', 'sharp', 'napi-canvas', 'skia-cpu', 'skia-gpu', 'vello'] as const;
export type Peer = (typeof PEERS)[number];
export type ContenderName = 'tilewright' | Peer;

/**
 * - `frame`: each pass of a frame, and the wall time of a frame while the camera moves.
 * - `sceneToPixels`: from a parsed file, not drawn before, to pixels in memory.
 * - `svgToPng`: from text to PNG bytes in a warm process, with the PNG's size and the peak memory.
 * - `cold`: from starting a process to a PNG on disk.
 * - `error`: the mean error against resvg-js at four times the size, box-filtered.
 */
export const MEASURES = ['frame', 'sceneToPixels', 'svgToPng', 'cold', 'error'] as const;
export type Measure = (typeof MEASURES)[number];

export interface Settings {
  readonly measures: readonly Measure[];
  readonly backend: BackendName;
  readonly seconds: number;
  readonly fonts?: string;
}

export interface Input {
  readonly name: string;
  /** An uncompressed copy, which every renderer can read. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
}

/** A renderer, set up for one input. */
export interface Contender {
  svgToPng(svg: string): Promise<Uint8Array> | Uint8Array;
  /** Parses afresh, and returns the step that draws. Absent where the two cannot be told apart. */
  parse?(svg: string): Promise<() => unknown> | (() => unknown);
  frame?(svg: string): Promise<Result>;
}

/** Medians, in milliseconds. `cpu` counts all threads. */
export interface Timing {
  readonly wall: number;
  readonly cpu?: number;
}

export interface Result {
  /** Why there are no figures. */
  failure?: string;
  /** Whether the picture is unlike that of resvg-js. Such a peer's figures do not count. */
  wrongPicture?: boolean;
  device?: string;
  parse?: number;
  encode?: number;
  passes?: Record<string, number>;
  /** A frame on the GPU's own clock. */
  gpuTime?: number;
  cameraFrame?: Timing;
  sceneToPixels?: Timing;
  svgToPng?: Timing;
  cold?: Timing;
  pngBytes?: number;
  /** Resident megabytes, after one conversion and after all of them. */
  peakMemory?: { first: number; repeated: number };
  meanError?: number;
}
