import { TILE_PIXELS } from '../generated/binning/bins.ts';
import * as fine from '../generated/raster/fine.ts';
import { STACK_DEPTH } from '../generated/raster/tile.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';

/**
 * How edges are smoothed. `area` measures exactly how much of each pixel a shape covers. `none` takes the pixel's
 * centre. `supersample` draws everything at 16 points of each pixel, so that shapes that abut leave no seam.
 */
export type Antialias = 'area' | 'none' | 'supersample';

export type PixelFormat = 'straight8' | 'premultiplied8' | 'premultiplied16';

export interface FineJob {
  /** Across and down. */
  readonly tiles: readonly [columns: number, rows: number];
  readonly format: PixelFormat;
  readonly antialias: Antialias;
  /** The deepest nesting of clips and layers. */
  readonly depth: number;
  /** Whether any draw or layer has a blend mode or an operator. A mask has one. */
  readonly blends: boolean;
  /** Whether any paint is an image, a pattern or a filtered layer. */
  readonly hasImages: boolean;
  /** Undefined where every paint is a colour. */
  readonly paints: PaintBuffers | undefined;
  readonly isGpu: boolean;
}

export interface PaintBuffers {
  readonly paints: GraphBuffer;
  readonly bands: GraphBuffer;
  readonly images: GraphBuffer;
  readonly surfaces: GraphBuffer;
}

const FORMATS = {
  straight8: fine.FORMAT_STRAIGHT_8,
  premultiplied8: fine.FORMAT_PREMULTIPLIED_8,
  premultiplied16: fine.FORMAT_PREMULTIPLIED_16,
};
const ANTIALIASES = { area: fine.ANTIALIAS_AREA, none: fine.ANTIALIAS_NONE, supersample: fine.ANTIALIAS_SUPERSAMPLE };

/** A saved tile: four f32 a pixel. */
const SAVED_TILE_BYTES = 16 * TILE_PIXELS ** 2;
/** Deep nesting takes fewer workgroups, so that their saved tiles fit in this. */
const MOST_SPILL_BYTES = 2 ** 26;
/** A CPU thread takes neighbouring tiles, so that no two threads write to one cache line or page. */
const CPU_RUN_LENGTH = 32;

function variantFor({ blends, antialias, hasImages, depth, paints }: FineJob): keyof typeof fine.kernels {
  if (blends || antialias === 'supersample') return 'blends';
  if (hasImages) return 'images';
  return depth > 0 || paints ? 'groups' : 'solid';
}

/** Adds the smallest variant of the fine pass that can draw the job, and returns its pixels. */
export function addFine(graph: Graph, job: FineJob, commands: GraphBuffer, edges: GraphBuffer): GraphBuffer {
  const { tiles, format, antialias, depth } = job;
  const tileCount = tiles[0] * tiles[1];
  const kernel = fine.kernels[variantFor(job)];

  const runLength = job.isGpu ? 1 : CPU_RUN_LENGTH;
  const spillDepth = Math.max(depth - STACK_DEPTH, 0);
  const spillBytes = spillDepth * SAVED_TILE_BYTES;
  const workgroups = Math.min(Math.ceil(tileCount / runLength), 65_535, Math.ceil(MOST_SPILL_BYTES / spillBytes));

  // Fewer workgroups than runs would each come back for more, all over the picture.
  const isInOrder = workgroups * runLength >= tileCount;
  const rowBytes = tiles[0] * TILE_PIXELS ** 2 * (format === 'premultiplied16' ? 8 : 4);
  const filledBy = isInOrder ? (runs: number) => Math.floor((runs * runLength) / tiles[0]) * rowBytes : undefined;
  const output = graph.buffer('pixels', tiles[1] * rowBytes, { filledBy });
  const none = graph.buffer('nothing', 0);
  const params = fine.FineParams.pack({
    tiles,
    format: FORMATS[format],
    antialias: ANTIALIASES[antialias],
    spill_depth: spillDepth,
    run_length: runLength,
  });
  const paints = job.paints ?? { paints: none, bands: none, images: none, surfaces: none };
  const spill = graph.buffer('saved tiles', workgroups * spillBytes);
  graph.pass(kernel, { params, commands, edges, output, spill, ...paints }, workgroups, 'fine');
  return output;
}
