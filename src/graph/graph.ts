import type { BackendBuffer, Dispatch, FilledBy } from '../backend/backend.ts';
import type { Kernel } from '../backend/kernel.ts';
import type { Rows } from '../backend/rows.ts';
import { TilewrightError } from '../host/errors.ts';
import { drawDiagram } from './diagram.ts';
import { planSlots, type SlotPlan } from './lifetimes.ts';
import type { GraphBuffer, Readback, Step } from './steps.ts';

export type { GraphBuffer, Readback } from './steps.ts';

export interface BufferOptions {
  readonly zeroed?: boolean;
  /** For a buffer that one pass fills in order, so that reading it back can begin before that pass has ended. */
  readonly filledBy?: FilledBy;
}

/** WebGPU's default for the number of workgroups along one dimension. */
const MAX_WORKGROUPS = 65_535;

/**
 * A description of work: buffers, the passes that read and write them, and what to read back. A step sees what the
 * steps added before it wrote. Building one touches no back end; a `GraphRunner` runs it, any number of times.
 *
 * @example
 * const graph = new Graph();
 * const values = graph.upload('values', new Uint32Array([3, 1, 4]));
 * const sums = graph.read(addScan(graph, values, 3).sums);
 * new Uint32Array((await runner.run(graph)).get(sums)); // 0, 3, 4
 */
export class Graph {
  readonly #steps: Step[] = [];
  readonly #readbacks: Readback[] = [];
  readonly #imports = new Map<BackendBuffer, GraphBuffer>();
  readonly #homes = new Map<GraphBuffer, BackendBuffer>();
  /** Forgotten at each change. */
  #plan: SlotPlan | undefined;

  /** The passes and copies, in the order in which they run. */
  get steps(): readonly Step[] {
    return this.#steps;
  }

  get readbacks(): readonly Readback[] {
    return this.#readbacks;
  }

  /** The memory that the transient buffers need, given that those whose lifetimes do not overlap share it. */
  get bytes(): number {
    return this.plan.sizes.reduce((sum, bytes) => sum + bytes, 0);
  }

  /** @internal */
  get plan(): SlotPlan {
    return (this.#plan ??= planSlots(this.#steps, this.#readbacks, (buffer) => !this.homeOf(buffer)));
  }

  /** @internal The caller's buffer behind one that is imported or kept. */
  homeOf(buffer: GraphBuffer): BackendBuffer | undefined {
    return buffer.origin === 'import' ? buffer.buffer : this.#homes.get(buffer);
  }

  /**
   * A buffer that lives for one run. Its contents are undefined unless it is `zeroed`. Kernels may be given a larger
   * one, so they take lengths from their parameters.
   */
  buffer(label: string, bytes: number, { zeroed = false, filledBy }: BufferOptions = {}): GraphBuffer {
    if (!Number.isSafeInteger(bytes) || bytes < 0) throw new RangeError(`Buffer "${label}" cannot hold ${bytes} bytes`);
    return { label, bytes: Math.ceil(bytes / 4) * 4, origin: zeroed ? 'zeroed' : 'undefined', filledBy };
  }

  /** A buffer that lives for one run and starts as `data`, which is copied when the run is started. */
  upload(label: string, data: ArrayBufferView): GraphBuffer {
    return { label, bytes: Math.ceil(data.byteLength / 4) * 4, origin: 'upload', data };
  }

  /** A buffer that the caller owns, whose contents outlive the run. */
  import(label: string, buffer: BackendBuffer): GraphBuffer {
    const imported = this.#imports.get(buffer) ?? { label, bytes: buffer.bytes, origin: 'import', buffer };
    this.#imports.set(buffer, imported);
    return imported;
  }

  /** Has a buffer of undefined contents live in one that the caller owns, so that it outlives the run with no copy. */
  keep(buffer: GraphBuffer, home: BackendBuffer): void {
    if (buffer.origin !== 'undefined' || home.bytes < buffer.bytes) {
      throw new TilewrightError(`Buffer "${buffer.label}" starts with contents, or is too large for where it is kept`);
    }
    this.#homes.set(buffer, home);
    this.#plan = undefined;
  }

  /**
   * Runs a kernel. Its bindings tell the graph what it reads and writes.
   *
   * @param workgroups A plain number over 65,535 is folded into x and y, which may add a few workgroups: such a
   * kernel finds its place with `group_index` and ignores places past its work.
   */
  pass<Name extends string>(
    kernel: Kernel<Name>,
    bindings: Readonly<Record<NoInfer<Name>, GraphBuffer | Uint32Array>>,
    workgroups: number | Dispatch['workgroups'],
    label: string = kernel.name,
  ): void {
    const reads: GraphBuffer[] = [];
    const writes: GraphBuffer[] = [];
    const bound = kernel.bindings.map(({ name, access }) => {
      const value = bindings[name];
      if (!value || value instanceof Uint32Array !== (access === 'uniform')) {
        const wanted = access === 'uniform' ? 'a Uint32Array' : 'a graph buffer';
        throw new TilewrightError(`Pass "${label}" needs ${wanted} for its binding "${name}"`);
      }
      if (value instanceof Uint32Array) return value;
      if (writes.includes(value) || (access === 'write' && reads.includes(value))) {
        throw new TilewrightError(`Pass "${label}" writes "${value.label}", so it cannot also bind it a second time`);
      }
      (access === 'write' ? writes : reads).push(value);
      return value;
    });
    const grid = typeof workgroups === 'number' ? fold(workgroups) : workgroups;
    if (!grid.every((count) => Number.isInteger(count) && count >= 0 && count <= MAX_WORKGROUPS)) {
      throw new RangeError(`Pass "${label}" cannot run ${String(workgroups)} workgroups`);
    }
    if (grid.includes(0)) return;
    this.#addStep({ kind: 'pass', label, kernel, bindings: bound, workgroups: grid, reads, writes });
  }

  /** Copies bytes from one buffer to another. Offsets and `bytes` are multiples of 4. */
  copy(from: GraphBuffer, fromByteOffset: number, to: GraphBuffer, toByteOffset: number, bytes: number): void {
    checkRange(from, fromByteOffset, bytes);
    checkRange(to, toByteOffset, bytes);
    if (from === to) throw new TilewrightError(`Buffer "${from.label}" cannot be copied to itself`);
    if (bytes === 0) return;
    this.#addStep({ kind: 'copy', label: 'copy', reads: [from], writes: [to], fromByteOffset, toByteOffset, bytes });
  }

  /** Asks for part of a buffer, as it is when every step has run. */
  read(buffer: GraphBuffer, byteOffset: number = 0, bytes: number = buffer.bytes - byteOffset): Readback {
    return this.#addReadback({ buffer, byteOffset, bytes });
  }

  /** Asks for the rows at the start of a buffer, which the run writes to the caller's own array. */
  readRows(buffer: GraphBuffer, into: Rows): void {
    this.#addReadback({ buffer, byteOffset: 0, bytes: into.count * into.sourceStride, into });
  }

  /** The flow of data between the steps, as a Mermaid flowchart. */
  diagram(): string {
    return drawDiagram(this.#steps, this.#readbacks);
  }

  #addStep(step: Step): void {
    this.#steps.push(step);
    this.#plan = undefined;
  }

  #addReadback(readback: Readback): Readback {
    checkRange(readback.buffer, readback.byteOffset, readback.bytes);
    this.#readbacks.push(readback);
    this.#plan = undefined;
    return readback;
  }
}

function fold(workgroups: number): Dispatch['workgroups'] {
  if (workgroups <= MAX_WORKGROUPS) return [workgroups, 1, 1];
  const rows = Math.ceil(workgroups / MAX_WORKGROUPS);
  return [Math.ceil(workgroups / rows), rows, 1];
}

function checkRange(buffer: GraphBuffer, byteOffset: number, bytes: number): void {
  if (byteOffset >= 0 && bytes >= 0 && byteOffset % 4 === 0 && bytes % 4 === 0 && byteOffset + bytes <= buffer.bytes) {
    return;
  }
  throw new RangeError(
    `${bytes} bytes at ${byteOffset} are not whole words inside buffer "${buffer.label}" of ${buffer.bytes} bytes`,
  );
}
