import { orOutOfMemory, type Block, type Heap } from './heap.ts';
import type { Task } from './queue.ts';

/** What is dealt with between pauses. */
const PIECE_BYTES = 1 << 19;
const SYSTEM_PAGE_BYTES = 4096;

/** The caller's own copies of some ranges of the heap. */
export class Readback {
  readonly #reads: readonly { readonly address: number; readonly copy: Uint8Array<ArrayBuffer> }[];

  constructor(ranges: readonly Block[]) {
    this.#reads = ranges.map(({ address, bytes }) => ({
      address,
      copy: orOutOfMemory(() => new Uint8Array(bytes), bytes),
    }));
  }

  /** Has the system map the copies' pages. That takes several times as long as copying, and can overlap the kernels. */
  *touch(): Task<void> {
    for (const { copy } of this.#reads) {
      for (let offset = 0; offset < copy.length; offset += SYSTEM_PAGE_BYTES) {
        copy[offset] = 0;
        if (offset % PIECE_BYTES === 0) yield;
      }
    }
  }

  *copyFrom(heap: Heap): Task<ArrayBuffer[]> {
    for (const { address, copy } of this.#reads) {
      for (let offset = 0; offset < copy.length; offset += PIECE_BYTES) {
        copy.set(heap.view(address + offset, Math.min(PIECE_BYTES, copy.length - offset)), offset);
        yield;
      }
    }
    return this.#reads.map(({ copy }) => copy.buffer);
  }
}
