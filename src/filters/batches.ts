/** The passes of one level of many filters, gathered so that each kernel is dispatched once. */
import { Image } from '../generated/filters/image.ts';
import { Batch, Task, TILE_LENGTH, TILE_LINES } from '../generated/filters/task.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { groupBy } from './collections.ts';
import { addBlockPasses } from './convolution/overlap-save.ts';
import type { BlockOperation, Operation, TiledOperation } from './operation.ts';

/** The kernels' `Image`. */
export interface BoundImage {
  readonly tint: readonly [r: number, g: number, b: number, a: number];
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly offset: number;
  readonly stride: number;
  readonly flags: number;
}

/** A pass, with its images where they lie. */
export interface BoundPass<Kind extends Operation = Operation> {
  readonly operation: Kind;
  readonly input: BoundImage;
  readonly second: BoundImage;
  readonly output: BoundImage;
}

/** The buffers that images lie in. */
export interface ImageBuffers {
  readonly atlas: GraphBuffer;
  readonly pool: GraphBuffer;
}

export function addBatches(graph: Graph, buffers: ImageBuffers, passes: readonly BoundPass[]): void {
  const kernelOf = ({ operation }: BoundPass): unknown => 'kernel' in operation && operation.kernel;
  for (const [kernel, batch] of groupBy(passes, kernelOf)) {
    if (kernel) addTiledPasses(graph, buffers, batch as BoundPass<TiledOperation>[]);
    else addBlockPasses(graph, buffers, batch as BoundPass<BlockOperation>[]);
  }
}

function addTiledPasses(graph: Graph, buffers: ImageBuffers, passes: readonly BoundPass<TiledOperation>[]): void {
  const { kernel, settings: firstSettings } = passes[0].operation;
  const { table, starts } = joinTables(passes);
  const counts = passes.map(tileCount);
  const owners = new Uint32Array(counts.reduce((sum, count) => sum + count));
  const settings = new Uint32Array(passes.length * firstSettings.length);
  // The fields are written in place: `Task.pack` would cost an array for each of a frame's thousands of passes.
  const tasks = new Int32Array(passes.length * Task.words);
  const floats = new Float32Array(tasks.buffer);
  let firstTile = 0;
  passes.forEach(({ operation, input, second, output }, index) => {
    const start = index * Task.words;
    writeImage(tasks, floats, start + Task.offsets.input, input);
    writeImage(tasks, floats, start + Task.offsets.second, second);
    writeImage(tasks, floats, start + Task.offsets.output, output);
    tasks[start + Task.offsets.first_tile] = firstTile;
    tasks[start + Task.offsets.first_value] = starts.get(operation.table) ?? 0;
    tasks[start + Task.offsets.transposed] = operation.transposed ? 1 : 0;
    settings.set(operation.settings, index * firstSettings.length);
    owners.fill(index, firstTile, firstTile + counts[index]);
    firstTile += counts[index];
  });
  const bindings = {
    ...buffers,
    batch: Batch.pack({ tiles: owners.length }),
    tasks: graph.upload('filter tasks', tasks),
    owners: graph.upload('filter tiles', owners),
    settings: graph.upload('filter settings', settings),
    table: graph.upload('filter table', table),
  };
  graph.pass(kernel, bindings, owners.length);
}

/** The distinct tables of `passes` end to end, and where each starts. */
function joinTables(passes: readonly BoundPass<TiledOperation>[]): {
  table: Float32Array;
  starts: ReadonlyMap<ArrayLike<number> | undefined, number>;
} {
  const starts = new Map<ArrayLike<number>, number>();
  let length = 0;
  for (const { operation } of passes) {
    if (!operation.table || starts.has(operation.table)) continue;
    starts.set(operation.table, length);
    length += operation.table.length;
  }
  const table = new Float32Array(length);
  starts.forEach((start, values) => table.set(values, start));
  return { table, starts };
}

function tileCount({ operation: { transposed }, output: { width, height } }: BoundPass<TiledOperation>): number {
  return Math.ceil((transposed ? height : width) / TILE_LENGTH) * Math.ceil((transposed ? width : height) / TILE_LINES);
}

function writeImage(words: Int32Array, floats: Float32Array, start: number, image: BoundImage): void {
  const { offsets } = Image;
  for (let channel = 0; channel < 4; channel++) floats[start + offsets.tint + channel] = image.tint[channel];
  words[start + offsets.left] = image.left;
  words[start + offsets.top] = image.top;
  words[start + offsets.width] = image.width;
  words[start + offsets.height] = image.height;
  words[start + offsets.offset] = image.offset;
  words[start + offsets.stride] = image.stride;
  words[start + offsets.flags] = image.flags;
}
