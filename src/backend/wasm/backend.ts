// The CPU back end: the kernels as WebAssembly, on the calling thread and on workers that share its memory.
import { host } from '#host';
import { BackendError, OutOfMemoryError } from '../../host/errors.ts';
import type { BackendBuffer, Command, RunOptions, RunResult, SyncBackend } from '../backend.ts';
import { BufferSet, WasmBuffer } from './buffer.ts';
import { encodeJob, type EncodedJob } from './encode.ts';
import type { Block } from './heap.ts';
import { Machine } from './machine.ts';
import { TaskQueue, type Task } from './queue.ts';
import { Readback } from './readback.ts';

export interface WasmBackendOptions {
  /**
   * How many threads work on a large job, the calling one included. By default there is one for each core, up to 16,
   * and they start only once there has been enough work to repay that. The results are the same for any number.
   */
  readonly threads?: number;
}

const MAX_DEFAULT_THREADS = 16;
/** A worker takes about half of this to start, and then saves half of the time. */
const PATIENCE_MILLISECONDS = 80;
/** Wasm memory never shrinks, so one of this size is replaced when it is mostly unused. */
const LARGE_HEAP_BYTES = 256 << 20;

/** Opens the CPU back end. Where memory cannot be shared, it has one thread. */
export function createWasmBackend(options: WasmBackendOptions = {}): SyncBackend {
  const { threads = Math.min(host.threads.cores(), MAX_DEFAULT_THREADS) } = options;
  if (!Number.isInteger(threads) || threads < 1) {
    throw new BackendError(`The number of threads must be a whole number from 1 up, not ${threads}`);
  }
  return new WasmBackend(host.threads.canShareMemory ? threads : 1, options.threads ? 0 : PATIENCE_MILLISECONDS);
}

class WasmBackend implements SyncBackend {
  readonly kind = 'cpu';
  readonly maxBufferBytes = 1 << 30;
  readonly #threads: number;
  readonly #createMachine: () => Machine;
  readonly #buffers = new BufferSet();
  readonly #queue = new TaskQueue();
  /** Absent once disposed. */
  #machine: Machine | undefined;

  constructor(threads: number, patienceMilliseconds: number) {
    this.#threads = threads;
    this.#createMachine = () => new Machine(threads > 1, patienceMilliseconds);
    this.#machine = this.#createMachine();
  }

  createBuffer(label: string, bytes: number): BackendBuffer {
    if (!(bytes <= this.maxBufferBytes)) {
      throw new OutOfMemoryError(`Buffer "${label}" needs ${bytes} bytes, and the most is ${this.maxBufferBytes}`);
    }
    const buffer = new WasmBuffer(label, bytes, this.#open().heap.allocate(bytes), () => {
      this.#buffers.delete(buffer);
      this.#afterEarlierRuns(() => this.#machine?.heap.free(buffer.block));
      // Not at once: a buffer is often destroyed to make way for a larger one.
      queueMicrotask(() => this.#shrink());
    });
    this.#buffers.add(buffer);
    return buffer;
  }

  write(buffer: BackendBuffer, byteOffset: number, data: ArrayBufferView): void {
    const { heap } = this.#open();
    const { address, bytes } = this.#buffers.locate({ buffer, byteOffset, bytes: data.byteLength });
    const view = new Uint8Array(data.buffer, data.byteOffset, bytes);
    const source = this.#queue.isIdle ? view : view.slice();
    this.#afterEarlierRuns(() => host.copy(source, heap.view(address, bytes), 0));
  }

  async run(commands: readonly Command[], options: RunOptions = {}): Promise<RunResult> {
    try {
      return await this.#queue.submit(this.#prepare(commands, options));
    } finally {
      this.#shrink();
    }
  }

  runSync(commands: readonly Command[], options: RunOptions = {}): RunResult {
    try {
      return this.#queue.finish(this.#prepare(commands, options));
    } finally {
      this.#shrink();
    }
  }

  /** Runs that have not finished are rejected. */
  dispose(): void {
    this.#machine?.dispose();
    this.#machine = undefined;
    this.#buffers.clear();
  }

  #open(): Machine {
    if (!this.#machine) throw new BackendError('The CPU back end has been disposed');
    return this.#machine;
  }

  #afterEarlierRuns(action: () => void): void {
    if (this.#queue.isIdle) action();
    else void this.#queue.submit(asTask(action));
  }

  /** Takes all that it needs from its arguments now, although the task may start later. */
  #prepare(commands: readonly Command[], { reads = [], timed, signal }: RunOptions): Task<RunResult> {
    const { heap } = this.#open();
    const readbacks = reads.map((read) => new Readback(read, this.#buffers.locate(read), heap));
    const labels = commands.map((command) => (timed && command.kind === 'dispatch' ? command.label : undefined));
    return this.#execute(encodeJob(commands, this.#buffers, heap, this.#threads), readbacks, labels, signal);
  }

  *#execute(
    encoded: EncodedJob,
    readbacks: readonly Readback[],
    labels: readonly (string | undefined)[],
    signal?: AbortSignal,
  ): Task<RunResult> {
    const check = (): void => {
      signal?.throwIfAborted();
      this.#open();
    };
    try {
      check();
      const durations = yield* this.#open().execute(encoded, check, readbacks);
      const reads: ArrayBuffer[] = [];
      for (const readback of readbacks) reads.push(yield* readback.finish());
      const timings = labels.flatMap((label, step) =>
        label === undefined ? [] : { label, milliseconds: durations[step] },
      );
      return { reads, timings };
    } finally {
      this.#machine?.heap.free(encoded.block);
    }
  }

  /** After a very large job, moves the buffers that are left to a new memory and lets the old one go. */
  #shrink(): void {
    const old = this.#machine;
    if (!old || !this.#queue.isIdle || old.heap.bytes < LARGE_HEAP_BYTES) return;
    if (old.heap.usedBytes > old.heap.bytes / 4) return;
    let machine: Machine;
    let moves: (readonly [WasmBuffer, Block])[];
    try {
      machine = this.#createMachine();
      moves = [...this.#buffers].map((buffer) => [buffer, machine.heap.allocate(buffer.bytes)]);
    } catch (error) {
      if (error instanceof OutOfMemoryError) return;
      throw error;
    }
    for (const [buffer, block] of moves) {
      machine.heap.view(block.address, buffer.bytes).set(old.heap.view(buffer.block.address, buffer.bytes));
      buffer.block = block;
    }
    old.dispose();
    this.#machine = machine;
  }
}

function* asTask(action: () => void): Task<void> {
  yield action();
}
