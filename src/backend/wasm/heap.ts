import { OutOfMemoryError } from '../../host/errors.ts';
import { MAX_PAGES, PAGE_BYTES } from './arguments.ts';

/** A cache line, so that two threads' blocks never share one. */
const ALIGNMENT = 64;
/** Pages cost nothing until they are touched, and growing costs a little each time. */
const MIN_GROWTH_PAGES = 256;

export interface Block {
  readonly address: number;
  readonly bytes: number;
}

/** A Wasm memory, and which parts of it are in use. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** The bytes in blocks that have not been freed. */
  usedBytes = 0;
  /** In order of address, and never touching each other or `#top`. */
  readonly #holes: Block[] = [];
  /** All from here up is free. */
  #top = 0;
  #view: Uint8Array;

  constructor(shared: boolean) {
    this.memory = orOutOfMemory(() => new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared }), PAGE_BYTES);
    this.#view = new Uint8Array(this.memory.buffer);
  }

  get bytes(): number {
    return this.#view.length;
  }

  /** Good until the next allocation. */
  view(address: number, bytes: number): Uint8Array {
    return this.#view.subarray(address, address + bytes);
  }

  /** Takes the smallest hole that is large enough, or else grows. */
  allocate(wanted: number): Block {
    const bytes = aligned(Math.max(wanted, 1));
    let best: Block | undefined;
    for (const hole of this.#holes) if (hole.bytes >= bytes && (!best || hole.bytes < best.bytes)) best = hole;
    const address = best?.address ?? this.#top;
    if (best) {
      const rest = best.bytes > bytes ? [{ address: address + bytes, bytes: best.bytes - bytes }] : [];
      this.#holes.splice(this.#holes.indexOf(best), 1, ...rest);
    } else {
      this.#growTo(address + bytes, wanted);
      this.#top += bytes;
    }
    this.usedBytes += bytes;
    return { address, bytes };
  }

  free(block: Block): void {
    const holes = this.#holes;
    this.usedBytes -= block.bytes;
    let start = block.address;
    let end = start + block.bytes;
    let index = holes.findLastIndex((hole) => hole.address < start) + 1;
    if (holes[index]?.address === end) end += holes.splice(index, 1)[0].bytes;
    if (index > 0 && holes[index - 1].address + holes[index - 1].bytes === start) {
      start = holes.splice(--index, 1)[0].address;
    }
    if (end === this.#top) this.#top = start;
    else holes.splice(index, 0, { address: start, bytes: end - start });
  }

  #growTo(end: number, wanted: number): void {
    if (end <= this.bytes) return;
    const needed = Math.ceil((end - this.bytes) / PAGE_BYTES);
    const room = MAX_PAGES - this.bytes / PAGE_BYTES;
    orOutOfMemory(() => this.memory.grow(Math.max(needed, Math.min(MIN_GROWTH_PAGES, room))), wanted);
    this.#view = new Uint8Array(this.memory.buffer);
  }
}

export function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

export function orOutOfMemory<Result>(allocate: () => Result, bytes: number): Result {
  try {
    return allocate();
  } catch (cause) {
    throw new OutOfMemoryError(`The CPU back end could not get ${bytes} more bytes of memory`, { cause });
  }
}
