// The plain data that a graph is made of.
import type { BackendBuffer, Dispatch, FilledBy } from '../backend/backend.ts';
import type { Kernel } from '../backend/kernel.ts';
import type { Rows } from '../backend/rows.ts';

/** A buffer as a graph knows it. All but imported ones are transient: they get memory only while the graph runs. */
export type GraphBuffer = { readonly label: string; readonly bytes: number; readonly filledBy?: FilledBy } & (
  | { readonly origin: 'undefined' | 'zeroed' }
  | { readonly origin: 'upload'; readonly data: ArrayBufferView }
  | { readonly origin: 'import'; readonly buffer: BackendBuffer }
);

/** A request for bytes, and the key to them in the result of a run. */
export interface Readback {
  readonly buffer: GraphBuffer;
  readonly byteOffset: number;
  readonly bytes: number;
  readonly into?: Rows;
}

export type Step = PassStep | CopyStep;

export interface PassStep {
  readonly kind: 'pass';
  readonly label: string;
  readonly reads: readonly GraphBuffer[];
  /** What it may write. It may read these too. */
  readonly writes: readonly GraphBuffer[];
  readonly kernel: Kernel;
  /** In the order of the kernel's bindings. */
  readonly bindings: readonly (GraphBuffer | Uint32Array)[];
  readonly workgroups: Dispatch['workgroups'];
}

export interface CopyStep {
  readonly kind: 'copy';
  readonly label: string;
  readonly reads: readonly [from: GraphBuffer];
  readonly writes: readonly [to: GraphBuffer];
  readonly fromByteOffset: number;
  readonly toByteOffset: number;
  readonly bytes: number;
}
