import type { Kernel } from '../backend/kernel.ts';
import { Image } from '../generated/filters/image.ts';
import { Batch, Task, TILE_LENGTH, TILE_LINES } from '../generated/filters/task.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { addBlockPasses, type BlockPlan } from './convolution/overlap-save.ts';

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

export interface TaskImages {
  readonly input: BoundImage;
  readonly second: BoundImage;
  readonly output: BoundImage;
}

/** The buffers that images lie in. */
export interface ImageBuffers {
  readonly atlas: GraphBuffer;
  readonly pool: GraphBuffer;
}

type TiledKernel = Kernel<'atlas' | 'pool' | 'batch' | 'tasks' | 'owners' | 'table' | 'settings'>;

interface TiledTask {
  readonly images: TaskImages;
  readonly settings: Uint32Array;
  readonly transposed: boolean;
}

/** The passes of one level of many filters, gathered so that each kernel is dispatched once. */
export class Batches {
  readonly #tiled = new Map<TiledKernel, TiledTask[]>();
  readonly #blocked: { images: TaskImages; plan: BlockPlan }[] = [];
  readonly #table: ArrayLike<number>[] = [];
  #tableLength = 0;

  /** Adds a task for a kernel that works tile by tile. */
  add(kernel: TiledKernel, images: TaskImages, settings: Uint32Array, transposed: boolean = false): void {
    const tasks = this.#tiled.get(kernel) ?? [];
    tasks.push({ images, settings, transposed });
    this.#tiled.set(kernel, tasks);
  }

  /** Adds a convolution by FFT. */
  addBlocks(images: TaskImages, plan: BlockPlan): void {
    this.#blocked.push({ images, plan });
  }

  /** Puts `values` in the kernels' `table`, and returns where they begin. */
  tabulate(values: ArrayLike<number>): number {
    this.#table.push(values);
    this.#tableLength += values.length;
    return this.#tableLength - values.length;
  }

  dispatch(graph: Graph, buffers: ImageBuffers): void {
    const table = graph.upload('filter table', joined(this.#table, new Float32Array(this.#tableLength)));
    for (const [kernel, tasks] of this.#tiled) {
      const { words, owners } = packTasks(tasks);
      const settings = tasks.map((task) => task.settings);
      const bindings = {
        ...buffers,
        table,
        batch: Batch.pack({ tiles: owners.length }),
        tasks: graph.upload('filter tasks', words),
        owners: graph.upload('filter tiles', owners),
        settings: graph.upload('filter settings', joined(settings, new Uint32Array(tasks.length * settings[0].length))),
      };
      graph.pass(kernel, bindings, owners.length);
    }
    addBlockPasses(graph, buffers, this.#blocked);
  }
}

function joined<Whole extends Float32Array | Uint32Array>(parts: readonly ArrayLike<number>[], whole: Whole): Whole {
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

function tileCount({ images: { output }, transposed }: TiledTask): number {
  const [tileWidth, tileHeight] = transposed ? [TILE_LINES, TILE_LENGTH] : [TILE_LENGTH, TILE_LINES];
  return Math.ceil(output.width / tileWidth) * Math.ceil(output.height / tileHeight);
}

/** Writes the fields in place: `Task.pack` would cost an array for each of a frame's thousands of tasks. */
function packTasks(tasks: readonly TiledTask[]): { words: Int32Array; owners: Uint32Array } {
  const words = new Int32Array(tasks.length * Task.words);
  const floats = new Float32Array(words.buffer);
  const writeImage = (start: number, image: BoundImage): void => {
    for (let part = 0; part < 4; part++) floats[start + Image.offsets.tint + part] = image.tint[part];
    words[start + Image.offsets.left] = image.left;
    words[start + Image.offsets.top] = image.top;
    words[start + Image.offsets.width] = image.width;
    words[start + Image.offsets.height] = image.height;
    words[start + Image.offsets.offset] = image.offset;
    words[start + Image.offsets.stride] = image.stride;
    words[start + Image.offsets.flags] = image.flags;
  };
  const counts = tasks.map(tileCount);
  const owners = new Uint32Array(counts.reduce((sum, count) => sum + count));
  let firstTile = 0;
  for (const [index, { images, transposed }] of tasks.entries()) {
    const start = index * Task.words;
    writeImage(start + Task.offsets.input, images.input);
    writeImage(start + Task.offsets.second, images.second);
    writeImage(start + Task.offsets.output, images.output);
    words[start + Task.offsets.first_tile] = firstTile;
    words[start + Task.offsets.transposed] = Number(transposed);
    owners.fill(index, firstTile, firstTile + counts[index]);
    firstTile += counts[index];
  }
  return { words, owners };
}
