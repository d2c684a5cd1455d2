import type { Backend, BackendBuffer } from '../../backend/backend.ts';
import type { Graph, GraphBuffer } from '../../graph/graph.ts';
import type { Weights } from './weights.ts';

/** A buffer for the spectrum of a kernel. Unless it `isFilled`, the graph must fill it. */
export interface Spectrum {
  readonly buffer: GraphBuffer;
  readonly isFilled: boolean;
}

interface Entry {
  readonly weights: Weights;
  readonly layout: string;
  /** None until the kernel comes again: one that changes with every frame is not worth a buffer. */
  readonly buffer: BackendBuffer | undefined;
  isFilled: boolean;
  /** How many graphs have gone without it since its buffer was made. */
  waits: number;
}

/** Four spectra of the largest blocks. */
const MOST_BYTES = 32 << 20;
const MOST_ENTRIES = 64;
const MOST_WAITS = 8;

/** The spectra of the kernels that a scene convolves by, kept on a back end from one graph to the next. */
export class KeptSpectra {
  bytes = 0;
  readonly #backend: Backend;
  /** The least recently used first. */
  readonly #entries = new Set<Entry>();
  readonly #usedBy = new WeakMap<Graph, Set<Entry>>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Where the spectrum of `weights` is kept, if it is. `layout` names the blocks' size and the kernel's piece. */
  find(graph: Graph, weights: Weights, layout: string, bytes: number): Spectrum | undefined {
    const used = this.#usedBy.get(graph) ?? new Set();
    this.#usedBy.set(graph, used);
    const known = [...this.#entries].find((entry) => entry.weights === weights && entry.layout === layout);
    const isFilled = known !== undefined && (known.isFilled || used.has(known));
    // The graph that fills a buffer may still be running, or may have failed because it could not be allocated.
    if (known?.buffer && !isFilled && known.waits++ < MOST_WAITS) return undefined;
    if (known && !isFilled) this.#forget(known);
    const entry = isFilled ? known : this.#make(weights, layout, known ? bytes : 0, used);
    if (!entry) return undefined;
    this.#entries.delete(entry);
    this.#entries.add(entry);
    used.add(entry);
    return entry.buffer && { buffer: graph.import('kernel spectrum', entry.buffer), isFilled };
  }

  /** Notes that `graph` has run. */
  finish(graph: Graph): void {
    for (const entry of this.#usedBy.get(graph) ?? []) entry.isFilled = entry.buffer !== undefined;
  }

  dispose(): void {
    for (const entry of this.#entries) this.#forget(entry);
  }

  /** A new entry, if there is room once those that are not `used` have made way. */
  #make(weights: Weights, layout: string, bytes: number, used: ReadonlySet<Entry>): Entry | undefined {
    const isFull = (): boolean => this.bytes + bytes > MOST_BYTES || this.#entries.size >= MOST_ENTRIES;
    for (const entry of this.#entries) if (isFull() && !used.has(entry)) this.#forget(entry);
    if (isFull()) return undefined;
    const buffer = bytes > 0 ? this.#backend.createBuffer('kernel spectrum', bytes) : undefined;
    this.bytes += bytes;
    return { weights, layout, buffer, isFilled: false, waits: 0 };
  }

  #forget(entry: Entry): void {
    this.#entries.delete(entry);
    this.bytes -= entry.buffer?.bytes ?? 0;
    entry.buffer?.destroy();
  }
}
