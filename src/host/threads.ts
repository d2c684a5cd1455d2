import type { Assignment } from './job.ts';

/** The platform's threads. */
export interface ThreadHost {
  /** How many threads can run at once. */
  cores(): number;
  /** False in a page that is not cross-origin isolated. */
  readonly canShareMemory: boolean;
  /** Whether this thread may call `Atomics.wait`. */
  readonly canSleep: boolean;
  /** Starts a worker that does not keep the process alive. `onDeath` is called if it ends by itself. */
  startWorker(onDeath: () => void): WorkerThread;
  /** Calls back once the event loop has had a turn. */
  nextTurn(callback: () => void): void;
}

export interface WorkerThread {
  postMessage(assignment: Assignment): void;
  terminate(): unknown;
}
