import { BackendError } from '../../host/errors.ts';
import type { BackendBuffer, BufferRange } from '../backend.ts';
import type { Block } from './heap.ts';

export class WasmBuffer implements BackendBuffer {
  readonly label: string;
  readonly bytes: number;
  /** Replaced when the back end moves to a smaller memory. */
  block: Block;
  #onDestroy: (() => void) | undefined;

  constructor(label: string, bytes: number, block: Block, onDestroy: () => void) {
    this.label = label;
    this.bytes = bytes;
    this.block = block;
    this.#onDestroy = onDestroy;
  }

  destroy(): void {
    this.#onDestroy?.();
    this.#onDestroy = undefined;
  }
}

/** The buffers of one back end that have not been destroyed. */
export class BufferSet extends Set<WasmBuffer> {
  /** Where a range is in memory. All buffers share that memory, so one that overran would damage another. */
  locate({ buffer, byteOffset, bytes }: BufferRange): Block {
    if (!(buffer instanceof WasmBuffer && this.has(buffer))) {
      throw new BackendError('This buffer has been destroyed, or belongs to another back end');
    }
    if (!(byteOffset >= 0 && bytes >= 0 && byteOffset + bytes <= buffer.bytes)) {
      throw new BackendError(`Buffer "${buffer.label}" has ${buffer.bytes} bytes, not ${bytes} from ${byteOffset}`);
    }
    return { address: buffer.block.address + byteOffset, bytes };
  }
}
