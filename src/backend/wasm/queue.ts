import { host } from '#host';

/** Work that pauses often, and gives its result at the end. */
export type Task<Result> = Generator<void, Result>;

/** How long the event loop is held at a time. */
const SLICE_MILLISECONDS = 4;

/** Runs tasks one after another on this thread, in slices between the event loop's turns. */
export class TaskQueue {
  /** Each takes its task one pause further, and says whether that is over. */
  readonly #pending: (() => boolean)[] = [];
  #isScheduled = false;

  get isIdle(): boolean {
    return this.#pending.length === 0;
  }

  /** Starts at once if nothing is ahead of it, so a short task never waits for the event loop. */
  submit<Result>(task: Task<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#pending.push(() => {
        try {
          const { done, value } = task.next();
          if (done) resolve(value);
          return done === true;
        } catch (error) {
          reject(error);
          return true;
        }
      });
      if (!this.#isScheduled) this.#runSlice();
    });
  }

  /** Finishes all that was submitted, and then `task`. */
  finish<Result>(task: Task<Result>): Result {
    this.#runUntil(Infinity);
    for (;;) {
      const { done, value } = task.next();
      if (done) return value;
    }
  }

  #runSlice(): void {
    this.#runUntil(performance.now() + SLICE_MILLISECONDS);
    this.#isScheduled = !this.isIdle;
    if (this.#isScheduled) host.threads.nextTurn(() => this.#runSlice());
  }

  #runUntil(deadline: number): void {
    while (!this.isIdle && performance.now() < deadline) if (this.#pending[0]()) this.#pending.shift();
  }
}
