import type { Dispatch } from '../backend.ts';
import { asDeviceBuffer, type DeviceBuffer } from './buffer.ts';
import { BufferUsage } from './flags.ts';
import type { DeviceHealth } from './health.ts';
import type { PipelineCache } from './pipelines.ts';

/** Uniforms start at multiples of 256 bytes, the largest alignment that a device may ask for. */
const UNIFORM_ALIGNMENT_WORDS = 64;
const MIN_UNIFORM_WORDS = 4096;
const MAX_CACHED_GROUPS = 4096;

interface CachedGroup {
  readonly group: GPUBindGroup;
  readonly buffers: readonly DeviceBuffer[];
}

/**
 * Makes the bind groups of a run. All its uniforms go into one buffer in one write, so a frame that is shaped like an
 * earlier one finds every bind group cached.
 */
export class BindGroups {
  readonly #device: GPUDevice;
  readonly #health: DeviceHealth;
  readonly #pipelines: PipelineCache;
  readonly #cache = new Map<string, CachedGroup>();
  #words = new Uint32Array(0);
  #uniforms: GPUBuffer | undefined;

  constructor(device: GPUDevice, health: DeviceHealth, pipelines: PipelineCache) {
    this.#device = device;
    this.#health = health;
    this.#pipelines = pipelines;
  }

  /** Uploads the uniforms of the dispatches, which must be the next to be submitted, and gives a group for each. */
  bind(dispatches: readonly Dispatch[]): GPUBindGroup[] {
    let total = 0;
    for (const { bindings } of dispatches) {
      for (const binding of bindings) if (binding instanceof Uint32Array) total += slotWords(binding);
    }
    const uniforms = this.#reserve(total);

    let cursor = 0;
    const groups = dispatches.map(({ kernel, bindings }) => {
      const { id, layout } = this.#pipelines.get(kernel);
      const firstWord = cursor;
      let key = `${id}@${firstWord}`;
      for (const binding of bindings) {
        if (binding instanceof Uint32Array) {
          this.#words.set(binding, cursor);
          cursor += slotWords(binding);
          key += `:${cursor}`;
        } else {
          key += `,${asDeviceBuffer(binding).id}`;
        }
      }
      return this.#cache.get(key)?.group ?? this.#create(key, layout, bindings, uniforms, firstWord);
    });
    if (total > 0) this.#device.queue.writeBuffer(uniforms, 0, this.#words, 0, total);
    return groups;
  }

  /** Drops the groups that bind a buffer which is being destroyed. */
  forget(buffer: DeviceBuffer): void {
    for (const [key, { buffers }] of this.#cache) if (buffers.includes(buffer)) this.#cache.delete(key);
  }

  /** Drops every group and the uniform buffer. They are made again as they are needed. */
  reset(): void {
    this.#cache.clear();
    this.#uniforms?.destroy();
    this.#uniforms = undefined;
  }

  #reserve(words: number): GPUBuffer {
    if (this.#uniforms && words <= this.#words.length) return this.#uniforms;
    this.reset();
    this.#words = new Uint32Array(Math.max(MIN_UNIFORM_WORDS, 2 * words));
    const usage = BufferUsage.UNIFORM | BufferUsage.COPY_DST;
    return (this.#uniforms = this.#health.allocate({ label: 'uniforms', size: this.#words.byteLength, usage }));
  }

  #create(
    key: string,
    layout: GPUBindGroupLayout,
    bindings: Dispatch['bindings'],
    uniforms: GPUBuffer,
    firstWord: number,
  ): GPUBindGroup {
    const buffers: DeviceBuffer[] = [];
    let offset = firstWord * 4;
    const entries = bindings.map((value, binding): GPUBindGroupEntry => {
      if (value instanceof Uint32Array) {
        const resource = { buffer: uniforms, offset, size: slotWords(value) * 4 };
        offset += resource.size;
        return { binding, resource };
      }
      const buffer = asDeviceBuffer(value);
      buffers.push(buffer);
      return { binding, resource: { buffer: buffer.handle } };
    });
    const group = this.#device.createBindGroup({ layout, entries });
    if (this.#cache.size >= MAX_CACHED_GROUPS) this.#cache.clear();
    this.#cache.set(key, { group, buffers });
    return group;
  }
}

function slotWords(uniform: Uint32Array): number {
  return Math.max(1, Math.ceil(uniform.length / UNIFORM_ALIGNMENT_WORDS)) * UNIFORM_ALIGNMENT_WORDS;
}
