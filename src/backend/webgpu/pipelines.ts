import { BackendError } from '../../host/errors.ts';
import type { Kernel, KernelBinding } from '../kernel.ts';
import { ShaderStage } from './flags.ts';
import type { DeviceHealth } from './health.ts';

/** How kernels are specialised for a device. */
export interface Tuning {
  /** Overrides the workgroup size of every kernel. */
  readonly workgroupSize?: number;
  readonly subgroups: boolean;
}

export interface Pipeline {
  /** Names the pipeline in the keys of cached bind groups. */
  readonly id: number;
  readonly handle: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

const BINDING_TYPES: Record<KernelBinding['access'], GPUBufferBindingType> = {
  uniform: 'uniform',
  read: 'read-only-storage',
  write: 'storage',
};

/** The pipeline of each kernel, compiled when it is first needed. */
export class PipelineCache {
  readonly #device: GPUDevice;
  readonly #health: DeviceHealth;
  readonly #tuning: Tuning;
  readonly #compiling = new WeakMap<Kernel, Promise<void>>();
  readonly #ready = new WeakMap<Kernel, Pipeline>();
  #nextId = 0;

  constructor(device: GPUDevice, health: DeviceHealth, tuning: Tuning) {
    this.#device = device;
    this.#health = health;
    this.#tuning = tuning;
  }

  /** Compiles, side by side, those of the kernels that are not ready. Gives no promise if all are. */
  prepare(kernels: readonly Kernel[]): Promise<unknown> | undefined {
    const missing = kernels.filter((kernel) => !this.#ready.has(kernel));
    if (missing.length === 0) return undefined;
    return Promise.all(
      missing.map((kernel) => {
        const compiled = this.#compiling.get(kernel) ?? this.#compile(kernel);
        this.#compiling.set(kernel, compiled);
        return compiled;
      }),
    );
  }

  /** The pipeline of a kernel that has been prepared. */
  get(kernel: Kernel): Pipeline {
    return this.#ready.get(kernel)!;
  }

  async #compile(kernel: Kernel): Promise<void> {
    const device = this.#device;
    const { workgroupSize = fittingSize(kernel, device.limits), subgroups } = this.#tuning;
    const label = kernel.name;
    const code = await kernel.source({ workgroupSize, subgroups });
    const entries = kernel.bindings.map(({ access }, binding) => ({
      binding,
      visibility: ShaderStage.COMPUTE,
      buffer: { type: BINDING_TYPES[access] },
    }));

    const [{ module, layout, pipelineLayout }, invalid] = this.#health.attempt('validation', () => {
      const layout = device.createBindGroupLayout({ label, entries });
      const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
      return { module: device.createShaderModule({ label, code }), layout, pipelineLayout };
    });
    try {
      const compute = { module, entryPoint: 'main' };
      const handle = await device.createComputePipelineAsync({ label, layout: pipelineLayout, compute });
      this.#ready.set(kernel, { id: this.#nextId++, handle, layout });
    } catch (cause) {
      const { message } = (await invalid) ?? (cause as Error);
      this.#compiling.delete(kernel);
      this.#health.throwIfLost();
      throw new BackendError(`Kernel "${label}" did not compile: ${message}`, { cause });
    }
  }
}

/** A device in compatibility mode may allow a workgroup only 128 invocations. */
function fittingSize({ workgroupSize, fitsAnyWorkgroup }: Kernel, limits: GPUSupportedLimits): number {
  const most = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  return fitsAnyWorkgroup ? Math.min(workgroupSize, 2 ** Math.floor(Math.log2(most))) : workgroupSize;
}
