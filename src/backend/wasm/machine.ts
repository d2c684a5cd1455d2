import { host } from '#host';
import { BackendError } from '../../host/errors.ts';
import { Executor, finishedPrefix, isShared, isStopped, stopJob } from '../../host/job.ts';
import { Crew } from './crew.ts';
import type { EncodedJob } from './encode.ts';
import { Heap } from './heap.ts';
import type { Task } from './queue.ts';
import type { Readback } from './readback.ts';

/** A job that is over by now would gain less from workers than it costs to wake them. */
const ALONE_MILLISECONDS = 1;
/** A job with a result of this size is sure to take longer than that. */
const LONG_JOB_BYTES = 1 << 21;
/** V8 starts a collection when this much more is held outside its heap. */
const NOTICED_BYTES = 1 << 27;

/** One Wasm memory, and the threads that run kernels on it. */
export class Machine {
  readonly heap: Heap;
  readonly #executor: Executor;
  readonly #crew: Crew;
  /** How much more work that could have been shared is done before workers are started. */
  #patience: number;

  constructor(shared: boolean, patienceMilliseconds: number) {
    this.heap = new Heap(shared);
    this.#executor = new Executor(this.heap.memory, host.threads.canSleep);
    this.#crew = new Crew(this.heap.memory);
    this.#patience = patienceMilliseconds;
  }

  /**
   * Starts a job on this thread, and calls in the workers once it has proved long enough.
   * @param check Called between claims. It throws to end the job.
   * @param readbacks Only this thread can write to them, so it does what it can of that while the workers go on.
   * @returns The milliseconds that each step took.
   */
  *execute({ job, modules }: EncodedJob, check: () => void, readbacks: readonly Readback[]): Task<number[]> {
    const durations: number[] = [];
    let shareAt = Infinity;
    try {
      for (const { id, module } of modules) this.#executor.add(id, module);
      const isLong = readbacks.some(({ bytes }) => bytes >= LONG_JOB_BYTES);
      shareAt = performance.now() + (isLong ? 0 : ALONE_MILLISECONDS) + this.#patience;
      for (const index of job.steps.keys()) {
        const start = performance.now();
        for (const pause of this.#executor.work(job, index, 0)) {
          if (job.frames.length > 1 && !isShared(job) && performance.now() > shareAt) {
            this.#crew.share(job, modules);
            for (const readback of readbacks) yield* readback.touch();
          }
          if (isLong && index === job.steps.length - 1) {
            for (const readback of readbacks) yield* readback.copyEarly(finishedPrefix(job, index));
          }
          yield pause;
          check();
        }
        if (isStopped(job)) throw new BackendError('A worker thread of the CPU back end died during this run');
        durations.push(performance.now() - start);
      }
      return durations;
    } finally {
      this.#patience = Math.max(0, Math.min(this.#patience, shareAt - performance.now()));
      stopJob(job);
      // After a failure, workers may still be writing to buffers that the caller is about to use again.
      if (durations.length < job.steps.length) while (this.#crew.isIn(job)) yield;
    }
  }

  dispose(): void {
    this.#crew.dismiss();
    // V8 does not count shared memory, so it would be in no hurry to collect it. A large array, which is never
    // touched and costs nothing, makes it count.
    if (this.heap.bytes >= NOTICED_BYTES) new ArrayBuffer(NOTICED_BYTES);
  }
}
