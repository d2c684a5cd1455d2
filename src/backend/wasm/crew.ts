import { host } from '#host';
import { isBusy, shareJob, stopJob, type Job } from '../../host/job.ts';
import type { WorkerThread } from '../../host/threads.ts';
import type { KernelModule } from './modules.ts';

/** Workers are given up on after this many have died, as they do where their script cannot be loaded. */
const MAX_DEATHS_A_THREAD = 3;

interface Member {
  readonly worker: WorkerThread;
  /** The modules that it has been sent. */
  readonly modules: Set<number>;
}

/** The workers that help the calling thread, which is thread 0, with the jobs on one memory. */
export class Crew {
  readonly #memory: WebAssembly.Memory;
  /** By thread number. */
  readonly #members = new Map<number, Member>();
  #job: Job | undefined;
  #deaths = 0;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** Offers a job to a worker for each of its frames, and starts those that are missing. */
  share(job: Job, modules: readonly KernelModule[]): void {
    shareJob(job);
    this.#job = job;
    for (let thread = 1; thread < job.frames.length; thread++) {
      const member = this.#members.get(thread) ?? this.#hire(thread, job.frames.length);
      if (!member) continue;
      const unsent = new Map(modules.filter(({ id }) => !member.modules.has(id)).map(({ id, module }) => [id, module]));
      for (const id of unsent.keys()) member.modules.add(id);
      member.worker.postMessage({ memory: this.#memory, modules: unsent, job, thread });
    }
  }

  /** Whether any living worker is still in a job. */
  isIn(job: Job): boolean {
    return [...this.#members.keys()].some((thread) => isBusy(job, thread));
  }

  dismiss(): void {
    for (const { worker } of this.#members.values()) worker.terminate();
    this.#members.clear();
  }

  #hire(thread: number, threads: number): Member | undefined {
    if (this.#deaths >= MAX_DEATHS_A_THREAD * threads) return undefined;
    const onDeath = (): void => {
      if (this.#members.get(thread) !== member) return;
      this.#members.delete(thread);
      this.#deaths++;
      member.worker.terminate();
      // Whatever it had claimed will never be finished.
      if (this.#job && isBusy(this.#job, thread)) stopJob(this.#job);
    };
    let member: Member;
    try {
      member = { worker: host.threads.startWorker(onDeath), modules: new Set() };
    } catch {
      // Node's permission model and a page's security policy can forbid workers. This thread then does it all.
      this.#deaths = Infinity;
      return undefined;
    }
    this.#members.set(thread, member);
    return member;
  }
}
