import { BackendError } from '../../host/errors.ts';
import type { BackendBuffer } from '../backend.ts';

let nextId = 0;

/** A GPUBuffer as the back end hands it out. */
export class DeviceBuffer implements BackendBuffer {
  /** Names the buffer in the keys of cached bind groups. */
  readonly id: number = nextId++;
  readonly handle: GPUBuffer;
  readonly bytes: number;
  readonly destroy: () => void;

  constructor(handle: GPUBuffer, destroy: () => void) {
    this.handle = handle;
    this.bytes = handle.size;
    this.destroy = destroy;
  }
}

export function asDeviceBuffer(buffer: BackendBuffer): DeviceBuffer {
  if (buffer instanceof DeviceBuffer) return buffer;
  throw new BackendError('A buffer of the CPU back end cannot be used on the GPU');
}
