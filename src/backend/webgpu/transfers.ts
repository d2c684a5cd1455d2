// Moving bytes to and from the GPU through staging buffers that are kept, since a new one costs a page fault a page.
import { OutOfMemoryError } from '../../host/errors.ts';
import { copyRows, type Rows } from '../rows.ts';
import { BufferUsage, MapMode } from './flags.ts';
import type { DeviceHealth } from './health.ts';

/** Past a few megabytes Dawn's `writeBuffer` allocates for each call, and falls to a fifth of its speed. */
const LARGE_UPLOAD_BYTES = 2 << 20;
const UPLOAD_CHUNK_BYTES = 8 << 20;
const MAX_UPLOAD_CHUNKS = 8;

const MIN_DOWNLOAD_BYTES = 4096;
/** Sizes up to this are rounded to a power of two. A larger staging buffer is made to measure. */
const MAX_ROUNDED_DOWNLOAD_BYTES = 16 << 20;
const MAX_IDLE_DOWNLOAD_BYTES = 160 << 20;
const MAX_IDLE_DOWNLOADS = 16;

/** Writes to buffers, in queue order. */
export class Uploader {
  readonly #device: GPUDevice;
  readonly #health: DeviceHealth;
  /** Staging buffers that are mapped, or will be once the GPU has copied from them. */
  readonly #chunks = new Set<GPUBuffer>();

  constructor(device: GPUDevice, health: DeviceHealth) {
    this.#device = device;
    this.#health = health;
  }

  write(target: GPUBuffer, byteOffset: number, bytes: Uint8Array): void {
    for (let start = 0; start < bytes.length; start += UPLOAD_CHUNK_BYTES) {
      const part = bytes.subarray(start, start + UPLOAD_CHUNK_BYTES);
      const chunk = part.length >= LARGE_UPLOAD_BYTES ? this.#mappedChunk() : undefined;
      if (chunk) this.#writeThrough(chunk, target, byteOffset + start, part);
      else this.#device.queue.writeBuffer(target, byteOffset + start, inPlainMemory(part));
    }
  }

  dispose(): void {
    for (const chunk of this.#chunks) chunk.destroy();
    this.#chunks.clear();
  }

  #mappedChunk(): GPUBuffer | undefined {
    for (const chunk of this.#chunks) if (chunk.mapState === 'mapped') return chunk;
    if (this.#chunks.size >= MAX_UPLOAD_CHUNKS) return undefined;
    const usage = BufferUsage.MAP_WRITE | BufferUsage.COPY_SRC;
    try {
      const chunk = this.#health.allocate({ label: 'upload', size: UPLOAD_CHUNK_BYTES, usage, mappedAtCreation: true });
      this.#chunks.add(chunk);
      return chunk;
    } catch (error) {
      // There is no memory for the mapping.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  #writeThrough(chunk: GPUBuffer, target: GPUBuffer, byteOffset: number, bytes: Uint8Array): void {
    new Uint8Array(chunk.getMappedRange(0, bytes.length)).set(bytes);
    chunk.unmap();
    const encoder = this.#device.createCommandEncoder();
    encoder.copyBufferToBuffer(chunk, 0, target, byteOffset, bytes.length);
    this.#device.queue.submit([encoder.finish()]);
    chunk.mapAsync(MapMode.WRITE).catch(() => this.#chunks.delete(chunk));
  }
}

/** Dawn's `writeBuffer` crashes the process on shared memory, and a browser's refuses a resizable buffer. */
function inPlainMemory(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const isPlain = bytes.buffer instanceof ArrayBuffer && !(bytes.buffer as { resizable?: boolean }).resizable;
  return isPlain ? (bytes as Uint8Array<ArrayBuffer>) : bytes.slice();
}

/** A read that has been encoded. */
export interface Download {
  readonly staging: GPUBuffer;
  readonly bytes: number;
  readonly into?: Rows;
}

/** Reads from buffers. */
export class Downloader {
  readonly #health: DeviceHealth;
  /** Unmapped staging buffers, the least recently used first. */
  #idle: { staging: GPUBuffer; size: number }[] = [];
  #disposed = false;

  constructor(health: DeviceHealth) {
    this.#health = health;
  }

  /** Encodes the copy of a range to a staging buffer. */
  start(encoder: GPUCommandEncoder, source: GPUBuffer, byteOffset: number, bytes: number): Download {
    const staging = this.#take(bytes);
    encoder.copyBufferToBuffer(source, byteOffset, staging, 0, bytes);
    return { staging, bytes };
  }

  /** The bytes of a read whose encoder has been submitted. */
  async finish({ staging, bytes, into }: Download): Promise<ArrayBuffer> {
    try {
      await staging.mapAsync(MapMode.READ, 0, bytes);
      const mapped = staging.getMappedRange(0, bytes);
      if (into) copyRows(new Uint8Array(mapped), into);
      const copy = into ? (into.data.buffer as ArrayBuffer) : mapped.slice(0);
      staging.unmap();
      this.#keep(staging);
      return copy;
    } catch (error) {
      staging.destroy();
      if (!(error instanceof RangeError)) throw error;
      throw new OutOfMemoryError(`There is no room for the ${bytes} bytes that were read from the GPU`, {
        cause: error,
      });
    }
  }

  dispose(): void {
    this.#disposed = true;
    for (const { staging } of this.#idle.splice(0)) staging.destroy();
  }

  #take(bytes: number): GPUBuffer {
    const rounded = 2 ** Math.ceil(Math.log2(Math.max(bytes, MIN_DOWNLOAD_BYTES)));
    const index = this.#idle.findLastIndex(({ size }) => size >= bytes && size <= rounded);
    if (index >= 0) return this.#idle.splice(index, 1)[0].staging;
    const size = rounded <= MAX_ROUNDED_DOWNLOAD_BYTES ? rounded : bytes;
    return this.#health.allocate({ label: 'download', size, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
  }

  #keep(staging: GPUBuffer): void {
    if (this.#disposed) return staging.destroy();
    this.#idle.push({ staging, size: staging.size });
    let bytes = this.#idle.reduce((sum, { size }) => sum + size, 0);
    while (bytes > MAX_IDLE_DOWNLOAD_BYTES || this.#idle.length > MAX_IDLE_DOWNLOADS) {
      const [oldest] = this.#idle.splice(0, 1);
      bytes -= oldest.size;
      oldest.staging.destroy();
    }
  }
}
