import type { PassTiming } from '../backend.ts';
import { BufferUsage } from './flags.ts';
import type { DeviceHealth } from './health.ts';

/** A query set holds at most 4,096 timestamps, and a pass takes two. */
const PASSES_A_SET = 2048;
const PASS_BYTES = 16;

/** Times the compute passes of one run after another. Its queries are reused, which the queue's order makes safe. */
export class PassTimer {
  readonly #device: GPUDevice;
  readonly #health: DeviceHealth;
  readonly #sets: GPUQuerySet[] = [];
  #resolved: GPUBuffer | undefined;

  constructor(device: GPUDevice, health: DeviceHealth) {
    this.#device = device;
    this.#health = health;
  }

  /** Where the run's pass number `pass` writes its timestamps. */
  writes(pass: number): GPUComputePassTimestampWrites {
    const set = Math.floor(pass / PASSES_A_SET);
    this.#sets[set] ??= this.#device.createQuerySet({ type: 'timestamp', count: 2 * PASSES_A_SET });
    const first = 2 * (pass % PASSES_A_SET);
    return { querySet: this.#sets[set], beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  /** Encodes the copy of the timestamps of the first `passes` passes to a buffer. */
  resolve(encoder: GPUCommandEncoder, passes: number): { buffer: GPUBuffer; bytes: number } {
    const size = this.#sets.length * PASSES_A_SET * PASS_BYTES;
    if (this.#resolved?.size !== size) {
      this.#resolved?.destroy();
      const usage = BufferUsage.QUERY_RESOLVE | BufferUsage.COPY_SRC;
      this.#resolved = this.#health.allocate({ label: 'timestamps', size, usage });
    }
    for (let first = 0; first < passes; first += PASSES_A_SET) {
      const count = 2 * Math.min(PASSES_A_SET, passes - first);
      encoder.resolveQuerySet(this.#sets[first / PASSES_A_SET], 0, count, this.#resolved, first * PASS_BYTES);
    }
    return { buffer: this.#resolved, bytes: passes * PASS_BYTES };
  }

  /** Drops the queries and their buffer. They are made again as they are needed. */
  reset(): void {
    for (const set of this.#sets.splice(0)) set.destroy();
    this.#resolved?.destroy();
    this.#resolved = undefined;
  }
}

/** Reads resolved timestamps. A GPU may reset its clock during a pass, which then counts as no time. */
export function toTimings(labels: readonly string[], timestamps: ArrayBuffer): PassTiming[] {
  const nanoseconds = new BigUint64Array(timestamps);
  return labels.map((label, pass) => ({
    label,
    milliseconds: Math.max(0, Number(nanoseconds[2 * pass + 1] - nanoseconds[2 * pass]) / 1e6),
  }));
}
