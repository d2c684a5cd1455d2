/** The passes of one level of many filters, gathered so that each kernel is dispatched once. */
import { groupBy } from '../common/group-by.ts';
import { Batch, Task, TILE_LENGTH, TILE_LINES } from '../generated/filters/task.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { addBlockPasses } from './convolution/overlap-save.ts';
import type { KeptSpectra } from './convolution/spectra.ts';
import type { BlockOperation, TiledOperation } from './operation.ts';
import type { PlacedStep } from './pool.ts';
import type { Step } from './program.ts';
import { placeOf, writeImage } from './view.ts';

/** The buffers that images lie in. */
export interface ImageBuffers {
  readonly atlas: GraphBuffer;
  readonly pool: GraphBuffer;
}

export function addBatches(
  graph: Graph,
  buffers: ImageBuffers,
  steps: readonly PlacedStep[],
  spectra?: KeptSpectra,
): void {
  const kernelOf = ({ step: { operation } }: PlacedStep): unknown => 'kernel' in operation && operation.kernel;
  for (const [kernel, batch] of groupBy(steps, kernelOf)) {
    if (kernel) addTiledPasses(graph, buffers, batch as PlacedStep<TiledOperation>[]);
    else addBlockPasses(graph, buffers, batch as PlacedStep<BlockOperation>[], spectra);
  }
}

function addTiledPasses(graph: Graph, buffers: ImageBuffers, steps: readonly PlacedStep<TiledOperation>[]): void {
  const { kernel, settings: firstSettings } = steps[0].step.operation;
  const { table, starts } = joinTables(steps);
  const owners = new Uint32Array(steps.reduce((sum, { step }) => sum + tileCount(step), 0));
  const settings = new Uint32Array(steps.length * firstSettings.length);
  const tasks = new Int32Array(steps.length * Task.words);
  const floats = new Float32Array(tasks.buffer);
  let firstTile = 0;
  for (let index = 0; index < steps.length; index++) {
    const { step, place, places } = steps[index];
    const { operation, input, second } = step;
    const start = index * Task.words;
    writeImage(tasks, floats, start + Task.offsets.input, input, placeOf(input, places));
    writeImage(tasks, floats, start + Task.offsets.second, second, placeOf(second, places));
    writeImage(tasks, floats, start + Task.offsets.output, step.output, place);
    tasks[start + Task.offsets.first_tile] = firstTile;
    tasks[start + Task.offsets.first_value] = starts.get(operation.table) ?? 0;
    tasks[start + Task.offsets.transposed] = operation.transposed ? 1 : 0;
    settings.set(operation.settings, index * firstSettings.length);
    owners.fill(index, firstTile, (firstTile += tileCount(step)));
  }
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

/** The distinct tables of `steps` end to end, and where each starts. */
function joinTables(steps: readonly PlacedStep<TiledOperation>[]): {
  table: Float32Array;
  starts: ReadonlyMap<Float32Array | undefined, number>;
} {
  const starts = new Map<Float32Array, number>();
  let length = 0;
  for (const { step } of steps) {
    const values = step.operation.table;
    if (!values || starts.has(values)) continue;
    starts.set(values, length);
    length += values.length;
  }
  const table = new Float32Array(length);
  starts.forEach((start, values) => table.set(values, start));
  return { table, starts };
}

function tileCount({ operation: { transposed }, output: { width, height } }: Step<TiledOperation>): number {
  return Math.ceil((transposed ? height : width) / TILE_LENGTH) * Math.ceil((transposed ? width : height) / TILE_LINES);
}
