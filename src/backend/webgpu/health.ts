import { BackendError, DeviceLostError, OutOfMemoryError } from '../../host/errors.ts';

/** What became of the calls that were watched. */
export interface Verdict {
  /** The first error. */
  readonly error: GPUError | undefined;
  /** The buffers that were made meanwhile. */
  readonly allocated: readonly GPUBuffer[];
}

/**
 * Turns WebGPU's errors, which come late and do not throw, into the errors of the runs that they spoil. Left alone, a
 * failed allocation or a lost device would give a blank picture.
 */
export class DeviceHealth {
  readonly #device: GPUDevice;
  /** The outcomes of the calls that have been watched since the last `collect`. */
  readonly #outcomes: Promise<GPUError | null>[] = [];
  readonly #allocated: GPUBuffer[] = [];
  readonly #allocations = new WeakMap<GPUBuffer, Promise<GPUError | null>>();
  #loss: DeviceLostError | undefined;

  constructor(device: GPUDevice) {
    this.#device = device;
    void device.lost.then(({ reason, message }) => {
      this.#loss ??= new DeviceLostError(`The GPU device was lost (${reason}): ${message}`);
    });
  }

  /** Whether the device is known to be lost. */
  get lost(): boolean {
    return this.#loss !== undefined;
  }

  /** Makes a buffer, and remembers whether there was the memory for it. */
  allocate(descriptor: GPUBufferDescriptor): GPUBuffer {
    const [buffer, shortage] = this.attempt('out-of-memory', () =>
      this.watch(() => this.#device.createBuffer(descriptor)),
    );
    this.#allocations.set(buffer, shortage);
    this.#allocated.push(buffer);
    return buffer;
  }

  /** Makes calls on the device, whose validation errors are kept for the next `collect`. */
  watch<Result>(calls: () => Result): Result {
    const [result, outcome] = this.attempt('validation', calls);
    this.#outcomes.push(outcome);
    return result;
  }

  /** Makes calls on the device, and gives with their result an error of one kind that they cause. */
  attempt<Result>(filter: GPUErrorFilter, calls: () => Result): [Result, Promise<GPUError | null>] {
    this.#device.pushErrorScope(filter);
    try {
      return [calls(), this.#pop()];
    } catch (error) {
      void this.#pop();
      throw error;
    }
  }

  /** Judges the calls that have been watched since the last time. */
  async collect(): Promise<Verdict> {
    const allocated = this.#allocated.splice(0);
    const errors = await Promise.all(this.#outcomes.splice(0));
    return { error: errors.find((error) => error !== null), allocated };
  }

  throwIfLost(): void {
    if (this.#loss) throw this.#loss;
  }

  /** The root cause of a `failure` of work on `buffers`. */
  async explain(failure: unknown, buffers: readonly GPUBuffer[]): Promise<Error> {
    // A mapping may be rejected just before `device.lost` settles; one more round trip lets that happen.
    await this.#device.queue.onSubmittedWorkDone().catch(() => {});
    if (this.#loss) return this.#loss;
    if (failure instanceof OutOfMemoryError) return failure;
    const shortages = await Promise.all(buffers.map(async (buffer) => this.#allocations.get(buffer)));
    const short = buffers.find((_, index) => shortages[index]);
    if (short) return new OutOfMemoryError(`The GPU has no room for the ${short.size} bytes of "${short.label}"`);
    const { message } = failure as { message: string };
    return new BackendError(`The GPU refused the work: ${message}`, { cause: failure });
  }

  /** A scope cannot be popped on a lost device in every implementation; the loss is reported in its place. */
  #pop(): Promise<GPUError | null> {
    return this.#device.popErrorScope().catch(() => null);
  }
}
