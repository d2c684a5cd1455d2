// The raster node: bin ▶ prepare ▶ flatten ▶ trim ▶ cut ▶ coarse ▶ place ▶ fine.
import { addBinning, type BinningInput } from '../binning/bin.ts';
import { PARTITION_DRAWS, TILE_PIXELS } from '../generated/binning/bins.ts';
import { kernel as coarse } from '../generated/raster/coarse.ts';
import { kernel as cut } from '../generated/raster/cut.ts';
import { kernel as flatten } from '../generated/raster/flatten.ts';
import { Block, Frame, PlacedDraw, Used } from '../generated/raster/frame.ts';
import { kernel as place } from '../generated/raster/place.ts';
import { FEWEST_SLOTS, kernel as prepare } from '../generated/raster/prepare.ts';
import { CLEAR_BLOCK, kernel as trim, TRIM_BLOCK } from '../generated/raster/trim.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import type { GraphResult } from '../graph/runner.ts';
import type { Color } from '../image/color.ts';
import { packPair } from '../scene/encode/tags.ts';
import { type Capacities, demandOf, ELEMENT_BYTES } from './capacities.ts';
import { addFine, type FineJob } from './fine.ts';

export interface RasterJob extends BinningInput, FineJob {
  readonly shapes: GraphBuffer;
  readonly segments: GraphBuffer;
  /** Counted once for each draw. */
  readonly segmentCount: number;
  readonly background: Color;
  readonly capacities: Capacities;
}

export interface RasterNode {
  /** Rows of whole tiles. It is the picture only if the demand was within the capacities. */
  readonly pixels: GraphBuffer;
  demand(result: GraphResult): Capacities;
}

/** The partitions of draws share about this many blocks to flatten. One that needs more makes its blocks longer. */
const MOST_BLOCKS = 2 ** 17;

/** The host does not know how much work a pass has, so it starts enough workgroups for the capacity, which stride. */
function strideGroups(items: number, itemsEach: number, { isGpu }: RasterJob): number {
  return Math.min(Math.ceil(items / itemsEach), isGpu ? 8192 : 128);
}

export function addRaster(graph: Graph, job: RasterJob): RasterNode {
  const { tiles, drawCount, capacities, tags, shapes, views, segments } = job;
  const [red, green, blue, alpha] = job.background;
  const partitions = Math.ceil(drawCount / PARTITION_DRAWS);
  const blocksAtMost = Math.ceil(job.segmentCount / FEWEST_SLOTS) + partitions;
  const blockQuota = Math.min(blocksAtMost, Math.ceil(MOST_BLOCKS / partitions));
  const frame = Frame.pack({
    tiles,
    background: [packPair(red * alpha, green * alpha), packPair(blue * alpha, alpha)],
    draw_count: drawCount,
    tile_capacity: capacities.tiles,
    line_capacity: capacities.lines,
    long_line_capacity: capacities.longLines,
    piece_capacity: capacities.pieces,
    command_capacity: capacities.commands,
    block_quota: blockQuota,
    zero: 0,
  });
  const bytesOf = (name: keyof Capacities): number => capacities[name] * ELEMENT_BYTES[name];
  const demand = graph.buffer('demand', Used.bytes, { zeroed: true });
  const placed = graph.buffer('placed draws', drawCount * PlacedDraw.bytes);
  const blocks = graph.buffer('blocks', partitions * blockQuota * Block.bytes);
  const records = graph.buffer('tile records', bytesOf('tiles'));
  const lines = graph.buffer('lines', bytesOf('lines') + bytesOf('longLines'));
  const pieces = graph.buffer('pieces', bytesOf('pieces'));
  const edges = graph.buffer('edges', capacities.pieces * 8);
  const commands = graph.buffer('commands', bytesOf('commands') + tiles[0] * tiles[1] * ELEMENT_BYTES.commands);

  const size = { width: tiles[0] * TILE_PIXELS, height: tiles[1] * TILE_PIXELS, capacity: capacities.entries };
  const bins = addBinning(graph, job, size);
  const { boxes, headers, entries } = bins;
  const prepared = { tags, shapes, boxes, clip_boxes: job.clipBoxes, views, placed, blocks };
  graph.pass(prepare, { frame, demand, ...prepared }, partitions, 'prepare');
  const flattened = { frame, demand, lines, placed, blocks, shapes, segments, views };
  graph.pass(flatten, flattened, strideGroups(blocksAtMost, 1, job), 'flatten');
  const trimBlocks = Math.max(capacities.longLines / TRIM_BLOCK, capacities.tiles / CLEAR_BLOCK);
  graph.pass(trim, { frame, demand, lines, placed, records }, strideGroups(trimBlocks, 1, job), 'trim');
  graph.pass(cut, { frame, demand, lines, placed, records, pieces }, strideGroups(capacities.lines, 256, job), 'cut');
  graph.pass(
    coarse,
    { frame, demand, headers, entries, placed, records, commands },
    [bins.columns, tiles[1], 1],
    'coarse',
  );
  graph.pass(place, { frame, demand, pieces, records, edges }, strideGroups(capacities.pieces, 256, job), 'place');
  const pixels = addFine(graph, job, commands, edges);

  const counters = [graph.read(bins.demand), graph.read(demand)];
  return { pixels, demand: (result) => demandOf(result.get(counters[0]), result.get(counters[1])) };
}
