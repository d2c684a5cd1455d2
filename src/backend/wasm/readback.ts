import { host } from '#host';
import type { Read } from '../backend.ts';
import { copyRows, type Rows } from '../rows.ts';
import { orOutOfMemory, type Block, type Heap } from './heap.ts';
import type { Task } from './queue.ts';

/** What is dealt with between pauses. */
const PIECE_BYTES = 1 << 18;
const SYSTEM_PAGE_BYTES = 4096;

/** Takes one range of the heap to the caller. */
export class Readback {
  readonly bytes: number;
  readonly #source: () => Uint8Array;
  readonly #read: Read;
  readonly #rows: Rows;
  readonly #pieceRows: number;
  #copiedRows = 0;

  constructor(read: Read, { address, bytes }: Block, heap: Heap) {
    this.bytes = bytes;
    this.#source = () => heap.view(address, bytes);
    this.#read = read;
    this.#rows = read.into ?? freshRows(bytes);
    this.#pieceRows = Math.ceil(PIECE_BYTES / this.#rows.bytes);
  }

  /** Has the system map the destination's pages. That takes longer than copying, and can overlap the kernels. */
  *touch(): Task<void> {
    const { data, count, bytes, stride } = this.#rows;
    const end = (count - 1) * stride + bytes;
    for (let at = 0; at < end; at += SYSTEM_PAGE_BYTES) {
      // The gaps between rows may hold another read's bytes.
      if (at % stride < bytes && at >= this.#copiedRows * stride) data[at] = 0;
      if (at % PIECE_BYTES === 0) yield;
    }
  }

  /** Copies the pieces that are final, given how many of the last command's first workgroups have finished. */
  *copyEarly(workgroups: number): Task<void> {
    const { filledBy, byteOffset } = this.#read;
    const finalRows = Math.min(
      ((filledBy?.(workgroups) ?? 0) - byteOffset) / this.#rows.sourceStride,
      this.#rows.count,
    );
    while (finalRows >= this.#copiedRows + this.#pieceRows) yield this.#copyPiece();
  }

  *finish(): Task<ArrayBuffer> {
    while (this.#copiedRows < this.#rows.count) yield this.#copyPiece();
    return this.#rows.data.buffer as ArrayBuffer;
  }

  #copyPiece(): void {
    const end = Math.min(this.#copiedRows + this.#pieceRows, this.#rows.count);
    copyRows(this.#source(), this.#rows, this.#copiedRows, end);
    this.#copiedRows = end;
  }
}

/** A new array, as rows of one word. */
function freshRows(bytes: number): Rows {
  const data = orOutOfMemory(() => new Uint8Array(host.allocate(bytes)), bytes);
  return { data, count: bytes / 4, bytes: 4, sourceStride: 4, stride: 4 };
}
