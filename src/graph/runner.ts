import type {
  Backend,
  BackendBuffer,
  Command,
  PassTiming,
  Read,
  RunOptions,
  RunResult,
  SyncBackend,
} from '../backend/backend.ts';
import { type BackendName, type BackendOptions, openBackend } from '../backend/select.ts';
import { BackendError, OutOfMemoryError, TilewrightError } from '../host/errors.ts';
import type { Graph } from './graph.ts';
import { BufferPool, type Lease } from './pool.ts';
import type { GraphBuffer, Readback, Step } from './steps.ts';

export type GraphRunOptions = Omit<RunOptions, 'reads'>;

export interface RunnerOptions extends Omit<BackendOptions, 'backend'> {
  /** A name, or an open back end, which stays the caller's to dispose. */
  readonly backend?: BackendName | Backend;
}

export interface GraphResult {
  /** The bytes that `graph.read` asked for. They are the caller's to keep. */
  get(readback: Readback): ArrayBuffer;
  /** Empty unless the run was timed. */
  readonly timings: readonly PassTiming[];
}

/** A graph with memory behind its buffers. */
interface Job {
  readonly lease: Lease;
  readonly commands: readonly Command[];
  readonly readbacks: readonly Readback[];
  readonly reads: readonly Read[];
}

/** Runs graphs on a back end, keeping their transient buffers for the next run. Runs may overlap. */
export class GraphRunner {
  readonly backend: Backend;
  readonly #pool: BufferPool;
  #ownsBackend = false;
  #disposed = false;

  constructor(backend: Backend) {
    this.backend = backend;
    this.#pool = new BufferPool(backend);
  }

  /** A runner that disposes of its back end with itself, unless that was open already. */
  static async open({ backend, ...options }: RunnerOptions): Promise<GraphRunner> {
    if (typeof backend === 'object') return new GraphRunner(backend);
    const runner = new GraphRunner(await openBackend({ ...options, backend }));
    runner.#ownsBackend = true;
    return runner;
  }

  /** The memory that is held for transient buffers. */
  get pooledBytes(): number {
    return this.#pool.bytes;
  }

  /** @throws OutOfMemoryError if a buffer cannot be had, after which smaller graphs still run. */
  async run(graph: Graph, options: GraphRunOptions = {}): Promise<GraphResult> {
    options.signal?.throwIfAborted();
    const job = this.#prepare(graph);
    try {
      return this.#finish(job, await this.backend.run(job.commands, { ...options, reads: job.reads }));
    } catch (error) {
      this.#abandon(job.lease);
      throw error;
    }
  }

  /** As `run`, on the CPU back end and before it returns. */
  runSync(graph: Graph, options: GraphRunOptions = {}): GraphResult {
    const { backend } = this;
    if (!isSync(backend)) throw new BackendError('Only the CPU back end can run a graph synchronously');
    options.signal?.throwIfAborted();
    const job = this.#prepare(graph);
    try {
      return this.#finish(job, backend.runSync(job.commands, { ...options, reads: job.reads }));
    } catch (error) {
      this.#abandon(job.lease);
      throw error;
    }
  }

  /** Frees the pooled buffers, each when its run is over, and the back end if `open` opened it. */
  dispose(): void {
    this.#disposed = true;
    this.#pool.dropSpares();
    if (this.#ownsBackend) this.backend.dispose();
  }

  #prepare(graph: Graph): Job {
    if (this.#disposed) throw new TilewrightError('This GraphRunner has been disposed');
    const { steps, readbacks } = graph;
    const { slots, sizes } = graph.plan;
    for (const buffer of slots.keys()) checkSize(buffer, this.backend.maxBufferBytes);

    const lease = this.#pool.lease(sizes);
    const real = (buffer: GraphBuffer): BackendBuffer => graph.homeOf(buffer) ?? lease.buffers[slots.get(buffer)!];
    const commands: Command[] = [];
    try {
      for (const buffer of slots.keys()) {
        if (buffer.bytes === 0) continue;
        if (buffer.origin === 'upload') this.backend.write(real(buffer), 0, wholeWords(buffer.data));
        if (buffer.origin === 'zeroed') {
          commands.push({ kind: 'clear', range: { buffer: real(buffer), byteOffset: 0, bytes: buffer.bytes } });
        }
      }
    } catch (error) {
      this.#abandon(lease);
      throw error;
    }
    for (const step of steps) commands.push(toCommand(step, real));
    const reads = readbacks.map(({ buffer, byteOffset, bytes, into }) => {
      const filledBy = steps.at(-1)?.writes.includes(buffer) ? buffer.filledBy : undefined;
      return { buffer: real(buffer), byteOffset, bytes, into, filledBy };
    });
    return { lease, commands, readbacks: [...readbacks], reads };
  }

  #finish({ lease, readbacks }: Job, { reads, timings }: RunResult): GraphResult {
    if (this.#disposed) lease.discard();
    else lease.release();
    const get = (readback: Readback): ArrayBuffer => {
      const index = readbacks.indexOf(readback);
      if (index < 0) throw new TilewrightError(`This run did not read "${readback.buffer.label}" back`);
      return reads[index];
    };
    return { get, timings };
  }

  /** Frees all that can be freed, since the run may have failed for want of memory. */
  #abandon(lease: Lease): void {
    lease.discard();
    this.#pool.dropSpares();
  }
}

function isSync(backend: Backend): backend is SyncBackend {
  return 'runSync' in backend;
}

function checkSize({ label, bytes }: GraphBuffer, limit: number): void {
  if (bytes <= limit) return;
  throw new OutOfMemoryError(`Buffer "${label}" needs ${bytes} bytes, and this back end binds at most ${limit}`);
}

function toCommand(step: Step, real: (buffer: GraphBuffer) => BackendBuffer): Command {
  if (step.kind === 'copy') {
    const from = { buffer: real(step.reads[0]), byteOffset: step.fromByteOffset, bytes: step.bytes };
    return { kind: 'copy', from, to: real(step.writes[0]), toByteOffset: step.toByteOffset };
  }
  const bindings = step.bindings.map((binding) => (binding instanceof Uint32Array ? binding : real(binding)));
  return { kind: 'dispatch', label: step.label, kernel: step.kernel, bindings, workgroups: step.workgroups };
}

function wholeWords(data: ArrayBufferView): ArrayBufferView {
  if (data.byteLength % 4 === 0) return data;
  const padded = new Uint8Array(Math.ceil(data.byteLength / 4) * 4);
  padded.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return padded;
}
