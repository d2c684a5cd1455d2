import { host } from '#host';
import { copyRows, type Rows } from '../rows.ts';
import { orOutOfMemory, type Block, type Heap } from './heap.ts';
import type { Task } from './queue.ts';

/** What is dealt with between pauses. */
const PIECE_BYTES = 1 << 19;
const SYSTEM_PAGE_BYTES = 4096;

export interface HeapRead extends Block {
  readonly into: Rows | undefined;
}

/** Takes ranges of the heap to the caller. */
export class Readback {
  readonly #reads: readonly (Block & { readonly into: Rows })[];

  constructor(reads: readonly HeapRead[]) {
    this.#reads = reads.map(({ address, bytes, into = freshRows(bytes) }) => ({ address, bytes, into }));
  }

  get bytes(): number {
    return this.#reads.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Has the system map the destinations' pages. That takes longer than copying, and can overlap the kernels. */
  *touch(): Task<void> {
    for (const { into } of this.#reads) {
      const { data, count, bytes, stride } = into;
      for (const [first, end] of piecesOf(into)) {
        // The gaps between rows may hold another read's bytes.
        const last = end < count ? end * stride : (count - 1) * stride + bytes;
        for (let at = first * stride; at < last; at += SYSTEM_PAGE_BYTES) if (at % stride < bytes) data[at] = 0;
        yield;
      }
    }
  }

  *copyFrom(heap: Heap): Task<ArrayBuffer[]> {
    for (const { address, bytes, into } of this.#reads) {
      for (const [first, end] of piecesOf(into)) yield copyRows(heap.view(address, bytes), into, first, end);
    }
    return this.#reads.map(({ into }) => into.data.buffer as ArrayBuffer);
  }
}

/** A new array, as rows of one word. */
function freshRows(bytes: number): Rows {
  const data = orOutOfMemory(() => new Uint8Array(host.allocate(bytes)), bytes);
  return { data, count: bytes / 4, bytes: 4, sourceStride: 4, stride: 4 };
}

function* piecesOf({ count, bytes }: Rows): Generator<[first: number, end: number]> {
  const rows = Math.ceil(PIECE_BYTES / bytes);
  for (let first = 0; first < count; first += rows) yield [first, Math.min(first + rows, count)];
}
