import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { groupBy } from '../common/group-by.ts';

/** The least size of a buffer. It holds one element of any array, which WebGPU asks of every binding. */
const MIN_BYTES = 1024;
/** A buffer serves requests down to this fraction of its size. */
const MIN_FILL = 1 / 4;
/** What the pool keeps besides the buffers that the latest run asked for. */
const MAX_SPARE_BYTES = 64 << 20;
const MAX_SPARE_BUFFERS = 64;

interface Entry {
  readonly buffer: BackendBuffer;
  leased: boolean;
  /** The number of the lease that last had it. */
  lastLease: number;
}

/** The buffers of one run. */
export interface Lease {
  readonly buffers: readonly BackendBuffer[];
  /** Gives them back for later runs. */
  release(): void;
  /** Destroys them. After a failed run, any of them may be the one that could not be allocated. */
  discard(): void;
}

/** Buffers kept between runs. The same request gets the same buffers in the same order, so bind groups stay cached. */
export class BufferPool {
  readonly #backend: Backend;
  readonly #entries = new Set<Entry>();
  #leases = 0;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** The memory that the pool holds. */
  get bytes(): number {
    return [...this.#entries].reduce((sum, { buffer }) => sum + buffer.bytes, 0);
  }

  /** A buffer of at least each size, which no other lease has. */
  lease(sizes: readonly number[]): Lease {
    this.#leases++;
    const rounded = sizes.map((bytes) => Math.min(sizeClass(bytes), this.#backend.maxBufferBytes));
    const spares = this.#sparesBySize();
    const reused = rounded.map((bytes) => this.#takeBestFit(spares, bytes));
    const taken = reused.filter((entry) => entry !== undefined);
    const discard = (): void => taken.forEach((entry) => this.#destroy(entry));
    const release = (): void => taken.forEach((entry) => (entry.leased = false));
    this.#trim();
    try {
      const buffers = reused.map((entry, index) => {
        if (entry) return entry.buffer;
        const buffer = this.#backend.createBuffer('transient', rounded[index]);
        const created = { buffer, leased: true, lastLease: this.#leases };
        this.#entries.add(created);
        taken.push(created);
        return buffer;
      });
      return { buffers, release, discard };
    } catch (error) {
      discard();
      throw error;
    }
  }

  /** Destroys every buffer that no run is using. */
  dropSpares(): void {
    for (const entry of this.#entries) if (!entry.leased) this.#destroy(entry);
  }

  /** The smallest come first, and the oldest of a size last. There are few sizes, however many buffers there are. */
  #sparesBySize(): [size: number, entries: Entry[]][] {
    const spares = [...this.#entries].filter((entry) => !entry.leased).reverse();
    return [...groupBy(spares, ({ buffer }) => buffer.bytes)].sort(([a], [b]) => a - b);
  }

  #takeBestFit(spares: readonly [size: number, entries: Entry[]][], bytes: number): Entry | undefined {
    const fit = spares.find(([size, entries]) => size >= bytes && entries.length > 0);
    const best = fit && fit[0] * MIN_FILL <= bytes ? fit[1].pop() : undefined;
    if (best) {
      best.leased = true;
      best.lastLease = this.#leases;
    }
    return best;
  }

  /** Keeps the most recently used of the spare buffers that fit the allowance. */
  #trim(): void {
    const spares = [...this.#entries].filter((entry) => !entry.leased).toSorted((a, b) => b.lastLease - a.lastLease);
    let room = MAX_SPARE_BYTES;
    spares.forEach((entry, rank) => {
      if (rank < MAX_SPARE_BUFFERS && entry.buffer.bytes <= room) room -= entry.buffer.bytes;
      else this.#destroy(entry);
    });
  }

  #destroy(entry: Entry): void {
    if (this.#entries.delete(entry)) entry.buffer.destroy();
  }
}

/** Rounds up to one of eight sizes an octave, so that a buffer that grows a little each frame is seldom made anew. */
function sizeClass(bytes: number): number {
  if (bytes <= MIN_BYTES) return MIN_BYTES;
  const step = 2 ** (Math.floor(Math.log2(bytes)) - 3);
  return Math.ceil(bytes / step) * step;
}
