import type { Timing } from './contender.ts';

const LEAST_RUNS = 3;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** What `sample` returns in `seconds` of repeats, after as long again to warm up compilers, caches and clocks. */
export async function repeat<Sample>(seconds: number, sample: () => Promise<Sample>): Promise<Sample[]> {
  const collect = async (leastRuns: number) => {
    const samples: Sample[] = [];
    const end = performance.now() + seconds * 1000;
    while (samples.length < leastRuns || performance.now() < end) samples.push(await sample());
    return samples;
  };
  await collect(1);
  return collect(LEAST_RUNS);
}

/** Times the step that `prepare` returns. Preparing is not timed. */
export async function time(seconds: number, prepare: () => Promise<() => unknown> | (() => unknown)): Promise<Timing> {
  const samples = await repeat(seconds, async () => {
    // Native modules free their memory between turns of the event loop.
    await new Promise(setImmediate);
    const step = await prepare();
    const [usageBefore, start] = [process.cpuUsage(), performance.now()];
    await step();
    const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(usageBefore)];
    return { wall, cpu: (user + system) / 1000 };
  });
  return { wall: median(samples.map(({ wall }) => wall)), cpu: median(samples.map(({ cpu }) => cpu)) };
}
