// Choosing a back end. Each is imported only when it is chosen, so that a program pays for the one it uses.
import { host } from '#host';

import { BackendError } from '../host/errors.ts';
import type { Backend, SyncBackend } from './backend.ts';
import type { WebGpuBackend, WebGpuOptions } from './webgpu/backend.ts';

export type { WebGpuBackend } from './webgpu/backend.ts';

export type BackendName = 'auto' | 'gpu' | 'cpu';

export interface BackendOptions {
  /** The default, `'auto'`, never takes a software GPU driver: the CPU back end is faster. `'gpu'` may. */
  readonly backend?: BackendName;
  /** The caller's own device. With it, `'auto'` means `'gpu'`. */
  readonly device?: GPUDevice;
  /** The most threads that the CPU back end may use. */
  readonly threads?: number;
}

/** The size of a job, as far as it is known before it runs. */
export interface JobSize {
  readonly pixels: number;
  /** Lines and curves, counted once for each time that they are drawn. */
  readonly segments: number;
}

/** About what it takes to load Dawn, open a device and compile the kernels of a frame. */
const GPU_START_MILLISECONDS = 600;
/** About what the CPU back end spends, over and above what a GPU would. */
const CPU_MILLISECONDS_A_PIXEL = 5e-6;
const CPU_MILLISECONDS_A_SEGMENT = 4e-4;

/** Opens a back end for work that will go on. `'auto'` takes a hardware GPU if there is one, and else the CPU. */
export async function openBackend(options: BackendOptions = {}): Promise<Backend> {
  const name = resolveName(options);
  if (name === 'gpu') return openGpu({ device: options.device });
  return (name === 'auto' && (await orNothing(openGpu({ allowSoftware: false })))) || openCpu(options);
}

/** Whether `backend` runs on WebGPU, and so can share buffers and textures with the caller. */
export function isWebGpu(backend: Backend): backend is WebGpuBackend {
  return backend.kind === 'gpu' && 'device' in backend;
}

/**
 * Gives each job of a series its back end, and owns those that it opens.
 *
 * With `'auto'` it stays on the CPU until the job at hand and those before it would have paid for starting a GPU.
 * Whatever follows, that never costs much more than twice what the best choice in hindsight would have.
 */
export class BackendSelector {
  readonly #options: BackendOptions;
  readonly #name: BackendName;
  #cpu: Promise<SyncBackend> | undefined;
  #gpu: Promise<WebGpuBackend> | undefined;
  /** Whether `'auto'` has looked for hardware and found none. */
  #lacksHardware = false;
  #cpuMilliseconds = 0;
  #disposed = false;

  constructor(options: BackendOptions = {}) {
    this.#options = options;
    this.#name = resolveName(options);
  }

  /**
   * The back end for the next job, which may not be that of the last: `'auto'` moves to the GPU, and a device that was
   * lost is replaced, unless it is the caller's. Without a `job`, it gives the cheapest one to start.
   */
  async select(job: JobSize = { pixels: 0, segments: 0 }): Promise<Backend> {
    this.#cpuMilliseconds += job.pixels * CPU_MILLISECONDS_A_PIXEL + job.segments * CPU_MILLISECONDS_A_SEGMENT;
    if (this.#name === 'gpu') return this.gpu();
    const isRepaid = this.#gpu !== undefined || this.#cpuMilliseconds >= GPU_START_MILLISECONDS;
    if (this.#name === 'auto' && isRepaid && !this.#lacksHardware) {
      const gpu = await orNothing(this.#liveGpu({ allowSoftware: false }));
      // One that `gpu` opened for a texture may be a software driver.
      if (gpu && !gpu.device.adapterInfo.isFallbackAdapter) return gpu;
      this.#lacksHardware = true;
    }
    return this.cpu();
  }

  /** The CPU back end, for work that must be synchronous. */
  async cpu(): Promise<SyncBackend> {
    this.#checkOpen();
    return (this.#cpu ??= openCpu(this.#options));
  }

  /** The GPU back end, for work that ends in a texture. @throws BackendError where there is none. */
  async gpu(): Promise<WebGpuBackend> {
    return this.#liveGpu({ device: this.#options.device });
  }

  dispose(): void {
    this.#disposed = true;
    for (const opening of [this.#cpu, this.#gpu])
      void opening?.then(
        (backend) => backend.dispose(),
        () => {},
      );
  }

  async #liveGpu(options: WebGpuOptions): Promise<WebGpuBackend> {
    this.#checkOpen();
    const opening = (this.#gpu ??= openGpu(options));
    const forget = (): void => {
      if (this.#gpu === opening) this.#gpu = undefined;
    };
    const backend = await opening.catch((error: unknown) => {
      forget();
      throw error;
    });
    if (!backend.lost || options.device) return backend;
    backend.dispose();
    forget();
    return this.#liveGpu(options);
  }

  #checkOpen(): void {
    if (this.#disposed) throw new BackendError('These back ends have been disposed');
  }
}

/** What `inspectGpu` found. */
export type GpuReport =
  | { readonly found: false; readonly reason: string }
  | {
      readonly found: true;
      readonly name: string;
      /** If so, `'auto'` passes it over. */
      readonly software: boolean;
      readonly subgroups: boolean;
      readonly timestamps: boolean;
      readonly maxBufferBytes: number;
    };

/** Describes the adapter that the back end `'gpu'` would use. */
export async function inspectGpu(): Promise<GpuReport> {
  try {
    const { info, features, limits } = await host.requestAdapter({ allowSoftware: true });
    return {
      found: true,
      name: [info.vendor, info.device, info.description && `(${info.description})`].filter(Boolean).join(' '),
      software: info.isFallbackAdapter,
      subgroups: features.has('subgroups'),
      timestamps: features.has('timestamp-query'),
      maxBufferBytes: limits.maxStorageBufferBindingSize,
    };
  } catch (error) {
    if (error instanceof BackendError) return { found: false, reason: error.message };
    throw error;
  }
}

function resolveName({ backend = 'auto', device }: BackendOptions): BackendName {
  if (!['auto', 'gpu', 'cpu'].includes(backend)) {
    throw new BackendError(`There is no back end "${backend}"; the choices are "auto", "gpu" and "cpu"`);
  }
  return backend === 'auto' && device ? 'gpu' : backend;
}

async function openGpu(options: WebGpuOptions): Promise<WebGpuBackend> {
  return (await import('./webgpu/backend.ts')).createWebGpuBackend(options);
}

/** Undefined where the GPU back end is not to be had. */
async function orNothing(opening: Promise<WebGpuBackend>): Promise<WebGpuBackend | undefined> {
  try {
    return await opening;
  } catch (error) {
    if (error instanceof BackendError) return undefined;
    throw error;
  }
}

async function openCpu({ threads }: BackendOptions): Promise<SyncBackend> {
  return (await import('./wasm/backend.ts')).createWasmBackend({ threads });
}
