import type { Kernel } from './kernel.ts';
import type { Rows } from './rows.ts';

/** Where kernels run: a WebGPU device, or WebAssembly. The render graph knows nothing else of either. */
export interface Backend {
  readonly kind: 'gpu' | 'cpu';
  /** The size of the largest buffer that a kernel can bind. */
  readonly maxBufferBytes: number;
  /** A buffer of undefined contents. `bytes` is a multiple of 4. */
  createBuffer(label: string, bytes: number): BackendBuffer;
  /** Copies `data` now; it is seen by the runs that are started after this call. */
  write(buffer: BackendBuffer, byteOffset: number, data: ArrayBufferView): void;
  /** Runs the commands in order, after all earlier runs, then reads buffers back. */
  run(commands: readonly Command[], options?: RunOptions): Promise<RunResult>;
  dispose(): void;
}

/** A back end that can also finish its work before it returns. */
export interface SyncBackend extends Backend {
  runSync(commands: readonly Command[], options?: RunOptions): RunResult;
}

export interface BackendBuffer {
  readonly bytes: number;
  destroy(): void;
}

/** Part of a buffer. Both numbers are multiples of 4. */
export interface BufferRange {
  readonly buffer: BackendBuffer;
  readonly byteOffset: number;
  readonly bytes: number;
}

/** A range to read back. */
export interface Read extends BufferRange {
  /** Where it goes. By default, to a new array. */
  readonly into?: Rows;
  /** Where the run's last command fills the buffer in order. The CPU then copies the start while it works on the rest. */
  readonly filledBy?: FilledBy;
}

/** How many bytes at the start of a buffer are final once this many of a dispatch's first workgroups have finished. */
export type FilledBy = (workgroups: number) => number;

export type Command = Dispatch | Clear | Copy;

export interface Dispatch {
  readonly kind: 'dispatch';
  readonly label: string;
  readonly kernel: Kernel;
  /** One for each of the kernel's bindings: the bytes of a uniform, or a storage buffer. */
  readonly bindings: readonly (BackendBuffer | Uint32Array)[];
  readonly workgroups: readonly [x: number, y: number, z: number];
}

export interface Clear {
  readonly kind: 'clear';
  readonly range: BufferRange;
}

export interface Copy {
  readonly kind: 'copy';
  readonly from: BufferRange;
  readonly to: BackendBuffer;
  readonly toByteOffset: number;
}

export interface RunOptions {
  /** What to read back once the commands have run. */
  readonly reads?: readonly Read[];
  /**
   * Whether to time each dispatch. On a GPU that takes a compute pass for each, which adds to their sum; `'whole'`
   * times the dispatches together, as an untimed run makes them. Either way the timings add up to the run.
   */
  readonly timed?: boolean | 'whole';
  /** Lets a GPU answer as soon as the reads are final, while it works through the commands that are left. */
  readonly early?: boolean;
  readonly signal?: AbortSignal;
}

export interface RunResult {
  /** The caller's own copy of each range in `reads`, or the buffer that it was read into. */
  readonly reads: readonly ArrayBuffer[];
  /** Empty unless the run was timed, and on a GPU without the feature `timestamp-query`. */
  readonly timings: readonly PassTiming[];
}

export interface PassTiming {
  readonly label: string;
  readonly milliseconds: number;
}
