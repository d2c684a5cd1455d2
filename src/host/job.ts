// A list of Wasm dispatches that any number of threads work through together. Each thread claims a few workgroups at
// a time, so none depends on another's having started, and a thread may join at any point.

/** The exports of a compiled kernel. All numbers but `concurrent` are addresses or workgroup numbers. */
interface KernelExports {
  /** Readies a thread's frame for a dispatch. */
  bind(frame: number, args: number): void;
  /** Runs the workgroups from `first` up to `end`. `concurrent` is 1 if other threads may be running others. */
  run(frame: number, first: number, end: number, concurrent: number): void;
}

export interface Step {
  /** The number under which the kernel's module was added. */
  readonly module: number;
  /** The address of the dispatch's arguments. */
  readonly args: number;
  readonly workgroups: number;
}

/** Plain data, which is posted to workers as it is. */
export interface Job {
  readonly steps: readonly Step[];
  /** The address of each thread's own memory. The first is of the thread that made the job. */
  readonly frames: readonly number[];
  /**
   * Whether the job has stopped. For each thread, whether it is in the job, and where its claim starts. For each step,
   * its claimed and finished workgroups.
   */
  control: Int32Array;
}

/** What a worker is sent for each job. */
export interface Assignment {
  readonly memory: WebAssembly.Memory;
  /** The modules that this worker has not been sent before. */
  readonly modules: ReadonlyMap<number, WebAssembly.Module>;
  readonly job: Job;
  readonly thread: number;
}

const STOPPED = 0;
const busyAt = (thread: number): number => 1 + 2 * thread;
/** No later than the first workgroup of the thread's claim, plus 1. It is 0 between claims. */
const heldAt = (thread: number): number => busyAt(thread) + 1;
const claimedAt = (threads: number, step: number): number => busyAt(threads) + 2 * step;

/** A claim grows or shrinks until it takes about this long, which bounds the wait at the end of a step. */
const CLAIM_MILLISECONDS = 0.1;
/** Cheap workgroups may be followed by dear ones, so a claim stays small however quick the last was. */
const MAX_CLAIM = 256;
/** Most waits are over before a thread could have gone to sleep and woken. */
const SPINS = 4000;
const SLEEP_MILLISECONDS = 1;

export function createJob(steps: readonly Step[], frames: readonly number[]): Job {
  return { steps, frames, control: new Int32Array(claimedAt(frames.length, steps.length)) };
}

/** Moves a job's progress to shared memory. Call it between claims, and before the job is posted. */
export function shareJob(job: Job): void {
  const control = new Int32Array(new SharedArrayBuffer(job.control.byteLength));
  control.set(job.control);
  job.control = control;
}

export function isShared({ control }: Job): boolean {
  return !(control.buffer instanceof ArrayBuffer);
}

/** Has every thread leave the job after its current claim. */
export function stopJob({ control }: Job): void {
  Atomics.store(control, STOPPED, 1);
}

export function isStopped({ control }: Job): boolean {
  return Atomics.load(control, STOPPED) !== 0;
}

/** Whether a worker may be touching the job's memory. */
export function isBusy({ control }: Job, thread: number): boolean {
  return Atomics.load(control, busyAt(thread)) !== 0;
}

/** How many of a step's first workgroups have all finished. */
export function finishedPrefix({ control, frames, steps }: Job, step: number): number {
  let prefix = Math.min(Atomics.load(control, claimedAt(frames.length, step)), steps[step].workgroups);
  for (const thread of frames.keys())
    prefix = Math.min(prefix, (Atomics.load(control, heldAt(thread)) || Infinity) - 1);
  return prefix;
}

/** One thread's instances of the kernels. */
export class Executor {
  readonly #memory: WebAssembly.Memory;
  readonly #canSleep: boolean;
  readonly #instances = new Map<number, KernelExports>();

  constructor(memory: WebAssembly.Memory, canSleep: boolean) {
    this.#memory = memory;
    this.#canSleep = canSleep;
  }

  add(id: number, module: WebAssembly.Module): void {
    if (this.#instances.has(id)) return;
    const { exports } = new WebAssembly.Instance(module, { host: { memory: this.#memory } });
    this.#instances.set(id, exports as unknown as KernelExports);
  }

  /** Works on a step until all of it is finished or the job has stopped. It pauses often, holding no claim. */
  *work(job: Job, index: number, thread: number): Generator<void, void> {
    const { module, args, workgroups } = job.steps[index];
    const kernel = this.#instances.get(module)!;
    const frame = job.frames[thread];
    const claimed = claimedAt(job.frames.length, index);
    const finished = claimed + 1;
    let size = 1;
    let isBound = false;
    while (!isStopped(job)) {
      const concurrent = isShared(job);
      const unclaimed = workgroups - Atomics.load(job.control, claimed);
      if (unclaimed <= 0) break;
      if (concurrent) size = Math.min(size, Math.ceil(unclaimed / (2 * job.frames.length)));
      Atomics.store(job.control, heldAt(thread), workgroups - unclaimed + 1);
      const first = Atomics.add(job.control, claimed, size);
      const count = Math.max(Math.min(size, workgroups - first), 0);
      if (!isBound) kernel.bind(frame, args);
      isBound = true;
      const start = performance.now();
      if (count > 0) kernel.run(frame, first, first + count, Number(concurrent));
      Atomics.store(job.control, heldAt(thread), 0);
      size = performance.now() - start < CLAIM_MILLISECONDS ? Math.min(2 * size, MAX_CLAIM) : Math.ceil(size / 2);
      if (Atomics.add(job.control, finished, count) + count === workgroups) Atomics.notify(job.control, finished);
      yield;
    }
    while (!isStopped(job) && !this.#reaches(job.control, finished, workgroups)) yield;
  }

  /** Waits a little for a counter to reach its goal. */
  #reaches(control: Int32Array, counter: number, goal: number): boolean {
    let value = 0;
    for (let spin = 0; spin < SPINS; spin++) {
      value = Atomics.load(control, counter);
      if (value === goal) return true;
    }
    if (this.#canSleep) Atomics.wait(control, counter, value, SLEEP_MILLISECONDS);
    return false;
  }
}

/** The whole of a worker: a handler for its messages. */
export function createAssignee(): (assignment: Assignment) => void {
  let executor: Executor | undefined;
  return ({ memory, modules, job, thread }) => {
    executor ??= new Executor(memory, true);
    for (const [id, module] of modules) executor.add(id, module);
    Atomics.store(job.control, busyAt(thread), 1);
    try {
      for (const index of job.steps.keys()) Array.from(executor.work(job, index, thread));
    } catch (error) {
      stopJob(job);
      throw error;
    } finally {
      Atomics.store(job.control, busyAt(thread), 0);
    }
  };
}
