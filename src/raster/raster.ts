// The raster node: bin ▶ prepare ▶ compact ▶ flatten ▶ trim ▶ cut ▶ coarse ▶ place ▶ fine.
import { addBinning, type BinningInput } from '../binning/bin.ts';
import { addWeightedCompaction } from '../compute/compaction.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { CLEAR_BLOCK, kernel as clearTiles } from '../generated/raster/clear_tiles.ts';
import { kernel as coarse } from '../generated/raster/coarse.ts';
import { kernel as cut } from '../generated/raster/cut.ts';
import { FEWEST_SLOTS, kernel as flatten } from '../generated/raster/flatten.ts';
import { Frame, PlacedDraw, Used } from '../generated/raster/frame.ts';
import { kernel as place } from '../generated/raster/place.ts';
import { kernel as prepare } from '../generated/raster/prepare.ts';
import { kernel as trim, TRIM_BLOCK } from '../generated/raster/trim.ts';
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

/** The host does not know how much work a pass has, so it starts enough workgroups for the capacity, which stride. */
function strideGroups(items: number, itemsEach: number, { isGpu }: RasterJob): number {
  return Math.min(Math.ceil(items / itemsEach), isGpu ? 8192 : 128);
}

export function addRaster(graph: Graph, job: RasterJob): RasterNode {
  const { tiles, drawCount, capacities, tags, shapes, views, segments } = job;
  const [red, green, blue, alpha] = job.background;
  const frame = Frame.pack({
    tiles,
    background: [packPair(red * alpha, green * alpha), packPair(blue * alpha, alpha)],
    draw_count: drawCount,
    tile_capacity: capacities.tiles,
    line_capacity: capacities.lines,
    long_line_capacity: capacities.longLines,
    piece_capacity: capacities.pieces,
    command_capacity: capacities.commands,
    zero: 0,
  });
  const bytesOf = (name: keyof Capacities): number => capacities[name] * ELEMENT_BYTES[name];
  const demand = graph.buffer('demand', Used.bytes, { zeroed: true });
  const placed = graph.buffer('placed draws', drawCount * PlacedDraw.bytes);
  const segmentCounts = graph.buffer('segment counts', drawCount * 4);
  const records = graph.buffer('tile records', bytesOf('tiles'));
  const lines = graph.buffer('lines', bytesOf('lines') + bytesOf('longLines'));
  const pieces = graph.buffer('pieces', bytesOf('pieces'));
  const edges = graph.buffer('edges', capacities.pieces * 8);
  const commands = graph.buffer('commands', bytesOf('commands') + tiles[0] * tiles[1] * ELEMENT_BYTES.commands);

  const size = { width: tiles[0] * TILE_PIXELS, height: tiles[1] * TILE_PIXELS, capacity: capacities.entries };
  const bins = addBinning(graph, job, size);
  const { boxes, headers, entries } = bins;
  const prepared = { tags, shapes, boxes, clip_boxes: job.clipBoxes, views, placed, segment_counts: segmentCounts };
  graph.pass(prepare, { frame, demand, ...prepared }, bins.partitions, 'prepare');
  graph.pass(clearTiles, { frame, demand, records }, strideGroups(capacities.tiles, CLEAR_BLOCK, job), 'clear tiles');
  const { kept, totals } = addWeightedCompaction(graph, segmentCounts, drawCount);

  const flattened = { frame, demand, lines, placed, kept, totals, shapes, segments, views };
  graph.pass(flatten, flattened, strideGroups(job.segmentCount, FEWEST_SLOTS, job), 'flatten');
  graph.pass(trim, { frame, demand, lines, placed }, strideGroups(capacities.longLines, TRIM_BLOCK, job), 'trim');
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
