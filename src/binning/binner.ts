import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { isWebGpu } from '../backend/select.ts';
import { BinHeader, ENTRY_DRAW_BITS } from '../generated/binning/bins.ts';
import { NONE } from '../generated/scene/draw.ts';
import { Graph, type GraphBuffer } from '../graph/graph.ts';
import { GraphRunner, type RunnerOptions } from '../graph/runner.ts';
import { BackendError } from '../host/errors.ts';
import { encodeScene } from '../scene/encode/encoding.ts';
import { Scene } from '../scene/scene.ts';
import { addBinning, type BinningOutput } from './bin.ts';
import { type Draws, type PackedDraws, packDraws } from './draws.ts';
import { type ViewOptions, viewportOf } from './viewport.ts';
import { packViews } from './views.ts';

/** In `items`, marks a draw that stands for more than one item. */
export const NO_ITEM: number = NONE;

export type BinnerOptions = RunnerOptions;

export interface BinOptions extends ViewOptions {
  /** The entries to make room for at first. If they are too few, the pass runs again with enough. */
  readonly capacity?: number;
}

interface BinGrid {
  /** Bins across and down. A bin is 256×256 pixels. */
  readonly columns: number;
  readonly rows: number;
  /** Runs of 256 draws. Each has a header in every bin. */
  readonly partitions: number;
  readonly drawCount: number;
  /**
   * For a scene: the id of the item that each draw came from. A filtered layer is one draw. So is all that lies behind
   * a backdrop filter, which has `NO_ITEM`.
   */
  readonly items?: Uint32Array;
}

/** The result of binning, read back. */
export interface Bins extends BinGrid {
  /** Each draw's clipped box in pixels: left, top, right, bottom. All zeros for one that cannot be seen. */
  readonly boxes: Float32Array;
  /** A count and an offset for each bin and partition. */
  readonly headers: Uint32Array;
  readonly entries: Uint32Array;
  /** The draws whose boxes touch a bin, in drawing order. */
  drawsIn(column: number, row: number): Uint32Array;
}

/** The result of binning, left on the device. The buffers are the caller's to destroy. */
export interface DeviceBins extends BinGrid {
  readonly tags: GPUBuffer;
  readonly boxes: GPUBuffer;
  readonly headers: GPUBuffer;
  readonly entries: GPUBuffer;
  readonly entryCount: number;
  destroy(): void;
}

interface Job {
  readonly draws: PackedDraws;
  readonly views: Uint32Array;
  readonly width: number;
  readonly height: number;
  readonly items?: Uint32Array;
}

/**
 * The renderer's binning pass, on its own.
 *
 * ```ts
 * const binner = await Binner.create();
 * const bins = await binner.bin({ tags: [0], pathBoxes: [10, 10, 300, 40] }, { width: 512, height: 512 });
 * bins.drawsIn(1, 0); // Uint32Array [0]
 * ```
 */
export class Binner implements Disposable {
  readonly backend: Backend;
  readonly #runner: GraphRunner;

  private constructor(runner: GraphRunner) {
    this.backend = runner.backend;
    this.#runner = runner;
  }

  static async create(options: BinnerOptions = {}): Promise<Binner> {
    return new Binner(await GraphRunner.open(options));
  }

  /** Bins a scene or the caller's own draws, and reads the result back. */
  async bin(source: Scene | Draws, options: BinOptions): Promise<Bins> {
    const job = jobOf(source, options);
    for (let capacity = firstCapacity(job, options); ;) {
      const graph = new Graph();
      const output = addJob(graph, job, capacity, graph.upload('tags', job.draws.tags));
      const reads = [output.demand, output.boxes, output.headers, output.entries].map((buffer) => graph.read(buffer));
      const result = await this.#runner.run(graph);
      const [demand, boxes, headers, entries] = reads.map((read) => new Uint32Array(result.get(read)));
      if (demand[0] <= capacity) {
        const bins = {
          ...gridOf(job, output),
          boxes: new Float32Array(boxes.buffer),
          headers,
          entries: entries.subarray(0, demand[0]),
        };
        return { ...bins, drawsIn: (column, row) => drawsIn(bins, column, row) };
      }
      capacity = demand[0];
    }
  }

  /** Bins a scene or the caller's own draws into GPU buffers, for the caller's own passes. */
  async binOnDevice(source: Scene | Draws, options: BinOptions): Promise<DeviceBins> {
    const { backend } = this;
    if (!isWebGpu(backend)) throw new BackendError("binOnDevice needs a GPU; create the Binner with backend 'gpu'");
    const job = jobOf(source, options);
    for (let capacity = firstCapacity(job, options); ;) {
      const graph = new Graph();
      const kept: BackendBuffer[] = [];
      const destroy = (): void => kept.forEach((buffer) => buffer.destroy());
      const keep = (label: string, bytes: number): GraphBuffer =>
        graph.import(label, kept[kept.push(backend.createBuffer(label, Math.max(bytes, 32))) - 1]);
      try {
        const output = addJob(graph, job, capacity, keep('tags', job.draws.tags.byteLength), keep);
        backend.write(kept[0], 0, job.draws.tags);
        const demand = graph.read(output.demand);
        const [entryCount] = new Uint32Array((await this.#runner.run(graph)).get(demand));
        const [tags, boxes, headers, entries] = kept.map((buffer) => backend.unwrap(buffer));
        if (entryCount <= capacity)
          return { ...gridOf(job, output), tags, boxes, headers, entries, entryCount, destroy };
        capacity = entryCount;
        destroy();
      } catch (error) {
        destroy();
        throw error;
      }
    }
  }

  /** Frees its buffers, and the back end if it opened it. */
  dispose(): void {
    this.#runner.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function jobOf(source: Scene | Draws, options: ViewOptions): Job {
  const viewport = viewportOf(options);
  const { width, height } = viewport;
  const target = [0, 0, width, height] as const;
  const viewsFor = (camera = viewport.camera): Uint32Array =>
    packViews([{ camera, limits: target, window: target, at: [0, 0] }]);
  if (!(source instanceof Scene)) return { draws: packDraws(source), views: viewsFor(), width, height };
  const encoding = encodeScene(source, viewport);
  const [{ count, tags, pathBoxes, clipBoxes }] = encoding.levels;
  // Copies, since the encoding may be patched before a second run.
  const draws = { count, tags: tags.used.slice(), pathBoxes: pathBoxes.used.slice(), clipBoxes: clipBoxes.used };
  return { draws, views: viewsFor(encoding.cameraFor(viewport.camera)), width, height, items: encoding.itemsOfDraws() };
}

const firstCapacity = ({ draws }: Job, { capacity }: BinOptions): number => capacity ?? 2 * draws.count + 1024;

function addJob(
  graph: Graph,
  { draws, views, width, height }: Job,
  capacity: number,
  tags: GraphBuffer,
  allocate?: (label: string, bytes: number) => GraphBuffer,
): BinningOutput {
  const input = {
    drawCount: draws.count,
    tags,
    pathBoxes: graph.upload('path boxes', draws.pathBoxes),
    clipBoxes: graph.upload('clip boxes', draws.clipBoxes),
    views: graph.upload('views', views),
  };
  return addBinning(graph, input, { width, height, capacity }, allocate);
}

function gridOf({ draws, items }: Job, { columns, rows, partitions }: BinningOutput): BinGrid {
  return { columns, rows, partitions, drawCount: draws.count, items };
}

function drawsIn(
  { columns, rows, partitions, headers, entries }: Omit<Bins, 'drawsIn'>,
  column: number,
  row: number,
): Uint32Array {
  const draws: number[] = [];
  const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
  for (let partition = 0; isInside && partition < partitions; partition++) {
    const header = ((row * columns + column) * partitions + partition) * BinHeader.words;
    const offset = headers[header + BinHeader.offsets.offset];
    const end = offset + headers[header + BinHeader.offsets.count];
    for (let entry = offset; entry < end; entry++) draws.push(entries[entry] & ENTRY_DRAW_BITS);
  }
  return Uint32Array.from(draws);
}
