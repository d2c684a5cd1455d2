import { BackendError, OutOfMemoryError } from '../../host/errors.ts';
import type { Backend, BackendBuffer, BufferRange, Command, Dispatch, RunOptions, RunResult } from '../backend.ts';
import { BindGroups } from './bindings.ts';
import { asDeviceBuffer, DeviceBuffer } from './buffer.ts';
import { checkAlive, type DeviceOptions, requestDevice } from './device.ts';
import { encodeCommands } from './encode.ts';
import { BufferUsage } from './flags.ts';
import { DeviceHealth } from './health.ts';
import { PipelineCache, type Tuning } from './pipelines.ts';
import { Presenter, type PresentRegion } from './present.ts';
import { hasOrderedSubgroups } from './subgroups.ts';
import { PassTimer, toTimings } from './timer.ts';
import { type Download, Downloader, Uploader } from './transfers.ts';

/** Kernels index with 32 bits, and JavaScript engines limit the ArrayBuffer that a read makes. */
const MAX_BUFFER_BYTES = 2 ** 31 - 256;

export interface WebGpuOptions extends DeviceOptions, Partial<Tuning> {
  /** The caller's own device, which the back end shares and never destroys. */
  readonly device?: GPUDevice;
}

/** Opens the GPU back end, on the caller's device or on one of its own. */
export async function createWebGpuBackend(options: WebGpuOptions = {}): Promise<WebGpuBackend> {
  const { workgroupSize, subgroups: wanted = true } = options;
  const device = options.device ?? (await requestDevice(options));
  const trial = new WebGpuBackend(device, { subgroups: true }, false);
  // A device that fails the trial for any other reason says so when it is given real work.
  const subgroups = wanted && device.features.has('subgroups') && (await hasOrderedSubgroups(trial).catch(() => false));
  trial.dispose();
  if (!options.device) await checkAlive(device);
  return new WebGpuBackend(device, { workgroupSize, subgroups }, !options.device);
}

/** A run that has been handed to the queue. */
interface Submission {
  readonly timedLabels: readonly string[];
  /** The bytes of each read, and then the timestamps if any pass was timed; or why they could not be had. */
  readonly outcome: Promise<ArrayBuffer[] | Error>;
}

/** Runs kernels on a WebGPU device. A run is one write of uniforms and one submission, or two if it is `early`. */
export class WebGpuBackend implements Backend {
  readonly kind = 'gpu';
  readonly device: GPUDevice;
  readonly maxBufferBytes: number;
  readonly #ownsDevice: boolean;
  readonly #canTime: boolean;
  readonly #health: DeviceHealth;
  readonly #pipelines: PipelineCache;
  readonly #bindGroups: BindGroups;
  readonly #uploader: Uploader;
  readonly #downloader: Downloader;
  readonly #timer: PassTimer;
  #presenter: Presenter | undefined;
  readonly #buffers = new Set<DeviceBuffer>();
  readonly #wrapped = new WeakMap<GPUBuffer, DeviceBuffer>();
  /** While a run waits for its kernels to compile, all that is asked for after it waits too. */
  #backlog: Promise<unknown> | undefined;
  #disposed = false;

  constructor(device: GPUDevice, tuning: Tuning, ownsDevice: boolean) {
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    this.device = device;
    this.maxBufferBytes = Math.min(maxBufferSize, maxStorageBufferBindingSize, MAX_BUFFER_BYTES) & ~15;
    this.#ownsDevice = ownsDevice;
    this.#canTime = device.features.has('timestamp-query');
    this.#health = new DeviceHealth(device);
    this.#pipelines = new PipelineCache(device, this.#health, tuning);
    this.#bindGroups = new BindGroups(device, this.#health, this.#pipelines);
    this.#uploader = new Uploader(device, this.#health);
    this.#downloader = new Downloader(this.#health);
    this.#timer = new PassTimer(device, this.#health);
  }

  /** Whether the device is known to be lost. Every run then fails with a `DeviceLostError`. */
  get lost(): boolean {
    return this.#health.lost;
  }

  createBuffer(label: string, bytes: number): BackendBuffer {
    this.#checkUsable();
    if (bytes > this.maxBufferBytes) {
      throw new OutOfMemoryError(
        `Buffer "${label}" needs ${bytes} bytes; this GPU binds at most ${this.maxBufferBytes}`,
      );
    }
    const usage = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;
    const handle = this.#health.allocate({ label, size: bytes, usage });
    const buffer = new DeviceBuffer(handle, () => {
      this.#buffers.delete(buffer);
      void this.#inOrder(() => {
        this.#bindGroups.forget(buffer);
        handle.destroy();
      });
    });
    this.#buffers.add(buffer);
    return buffer;
  }

  /**
   * Lets graphs use a buffer of the caller's, which stays the caller's to destroy. It needs the usage `STORAGE`, and
   * `COPY_SRC` or `COPY_DST` if it is copied, read or written.
   */
  wrap(handle: GPUBuffer): BackendBuffer {
    const buffer: DeviceBuffer =
      this.#wrapped.get(handle) ?? new DeviceBuffer(handle, () => this.#bindGroups.forget(buffer));
    this.#wrapped.set(handle, buffer);
    return buffer;
  }

  /** The GPUBuffer behind a buffer of this back end, for the caller's own passes. */
  unwrap(buffer: BackendBuffer): GPUBuffer {
    return asDeviceBuffer(buffer).handle;
  }

  write(buffer: BackendBuffer, byteOffset: number, data: ArrayBufferView): void {
    this.#checkUsable();
    if (byteOffset % 4 !== 0 || data.byteLength % 4 !== 0 || byteOffset + data.byteLength > buffer.bytes) {
      throw new RangeError(
        `${data.byteLength} bytes at ${byteOffset} are not whole words of a buffer of ${buffer.bytes}`,
      );
    }
    const target = this.unwrap(buffer);
    const view = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const bytes = this.#backlog ? view.slice() : view;
    void this.#inOrder(() => this.#health.watch(() => this.#uploader.write(target, byteOffset, bytes)));
  }

  /** A signal stops a run until it is submitted. After that the GPU finishes it, and its result is dropped. */
  async run(commands: readonly Command[], options: RunOptions = {}): Promise<RunResult> {
    this.#checkUsable();
    const compiled = this.#pipelines.prepare(commands.filter(isDispatch).map(({ kernel }) => kernel));
    const submit = () => ({
      ...this.#health.watch(() => this.#submit(commands, options)),
      check: this.#health.collect(),
    });
    const { timedLabels, outcome, check } = await this.#inOrder(submit, compiled);

    const [{ error, allocated }, reads] = await Promise.all([check, outcome]);
    if (error || !Array.isArray(reads)) {
      this.#checkUsable();
      // Their buffers may be among those that could not be allocated.
      this.#bindGroups.reset();
      this.#timer.reset();
      const used = buffersOf(commands, options).map((buffer) => this.unwrap(buffer));
      throw await this.#health.explain(error ?? reads, [...used, ...allocated]);
    }
    this.#checkUsable();
    options.signal?.throwIfAborted();
    const timings = timedLabels.length > 0 ? toTimings(timedLabels, reads.pop()!) : [];
    return { reads, timings };
  }

  /**
   * Draws packed RGBA8 pixels into a texture of any colour format, such as a canvas's. Call it once the run that makes
   * them has answered. The texture needs the usage `RENDER_ATTACHMENT`, or `STORAGE_BINDING` if it is `rgba8unorm`.
   * The work is submitted at once. The promise says whether the device took it, and does not wait for it to be done.
   */
  async present(buffer: BackendBuffer, region: PresentRegion, texture: GPUTexture): Promise<void> {
    this.#checkUsable();
    const presenter = (this.#presenter ??= new Presenter(this.device, this.#health));
    const [, outcome] = this.#health.attempt('validation', () =>
      presenter.present(this.unwrap(buffer), region, texture),
    );
    const error = await outcome;
    if (error) throw await this.#health.explain(error, []);
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#bindGroups.reset();
    this.#timer.reset();
    for (const { handle } of this.#buffers) handle.destroy();
    this.#buffers.clear();
    for (const part of [this.#uploader, this.#downloader, this.#presenter]) part?.dispose();
    if (this.#ownsDevice) this.device.destroy();
  }

  #checkUsable(): void {
    if (this.#disposed) throw new BackendError('This GPU back end has been disposed');
    this.#health.throwIfLost();
  }

  /** Acts at once if it can, and otherwise after `ready` and after everything that is already waiting. */
  #inOrder<Result>(action: () => Result, ready?: Promise<unknown>): Result | Promise<Result> {
    if (!this.#backlog && !ready) return action();
    const result = Promise.allSettled([this.#backlog, ready])
      .then(() => ready)
      .then(action);
    const backlog = Promise.allSettled([result]).then(() => {
      if (this.#backlog === backlog) this.#backlog = undefined;
    });
    this.#backlog = backlog;
    return result;
  }

  #submit(commands: readonly Command[], { reads = [], timed, early, signal }: RunOptions): Submission {
    this.#checkUsable();
    signal?.throwIfAborted();
    const { device } = this;
    const groups = this.#bindGroups.bind(commands.filter(isDispatch)).values();
    const encoding = { pipelines: this.#pipelines, groups, timer: this.#timer, timed: this.#canTime && timed };
    const beforeReads = early && !timed ? commandsToSettle(commands, reads) : commands.length;
    const encoder = device.createCommandEncoder();
    const timedLabels = encodeCommands(encoder, commands.slice(0, beforeReads), encoding);
    const downloads = reads.map(({ buffer, byteOffset, bytes, into }): Download => ({
      ...this.#downloader.start(encoder, this.unwrap(buffer), byteOffset, bytes),
      into,
    }));
    if (timedLabels.length > 0) {
      const { buffer, bytes } = this.#timer.resolve(encoder, timedLabels.length);
      downloads.push(this.#downloader.start(encoder, buffer, 0, bytes));
    }
    device.queue.submit([encoder.finish()]);

    // A mapping waits for the work by itself, so only a run with nothing to read asks the queue.
    const finished =
      downloads.length > 0
        ? Promise.all(downloads.map((download) => this.#downloader.finish(download)))
        : device.queue.onSubmittedWorkDone().then(() => []);
    if (beforeReads < commands.length) {
      const rest = device.createCommandEncoder();
      encodeCommands(rest, commands.slice(beforeReads), encoding);
      device.queue.submit([rest.finish()]);
    }
    return { timedLabels, outcome: finished.catch((failure: unknown) => failure as Error) };
  }
}

/** How many of the commands must run before nothing more is written to what is read. */
function commandsToSettle(commands: readonly Command[], reads: readonly BufferRange[]): number {
  const isRead = (target: unknown): boolean => reads.some(({ buffer }) => buffer === target);
  const writesToRead = (command: Command): boolean => {
    if (command.kind !== 'dispatch') return isRead(command.kind === 'clear' ? command.range.buffer : command.to);
    return command.kernel.bindings.some(({ access }, index) => access === 'write' && isRead(command.bindings[index]));
  };
  return commands.findLastIndex(writesToRead) + 1;
}

function isDispatch(command: Command): command is Dispatch {
  return command.kind === 'dispatch';
}

function buffersOf(commands: readonly Command[], { reads = [] }: RunOptions): BackendBuffer[] {
  const used = commands.flatMap((command): BackendBuffer[] => {
    if (command.kind === 'clear') return [command.range.buffer];
    if (command.kind === 'copy') return [command.from.buffer, command.to];
    return command.bindings.filter((binding): binding is BackendBuffer => !(binding instanceof Uint32Array));
  });
  return [...used, ...reads.map(({ buffer }) => buffer)];
}
