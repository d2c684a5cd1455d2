// Renders a mix of good and bad cases, 32 at a time on one renderer. Each must give the bytes or the refusal that it
// gives alone, and memory must stay flat once the pools and caches are warm.
//
//   npm run soak -- [--renders 10000] [--backend cpu|gpu] [--cases 500]
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { Renderer } from '../../src/index.ts';
import { seeded } from '../support/random.ts';
import { runCase } from './cases/run.ts';

const AT_A_TIME = 32;
/** A round ends with a look at memory. The run is four stages of so many rounds, and the first is for warming up. */
const STAGE_ROUNDS = 7;
const ROUNDS = 4 * STAGE_ROUNDS;
/** From the second stage to the last. The allocator's own drift is allowed for in resident memory. */
const ALLOWED_GROWTH = { resident: 40 << 20, heap: 4 << 20 };

const { values: flags } = parseArgs({
  options: {
    renders: { type: 'string', default: '10000' },
    backend: { type: 'string', default: 'cpu' },
    cases: { type: 'string', default: '500' },
  },
});

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function measureMemory() {
  collectGarbage();
  // Native objects are freed on a later turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve, 50));
  collectGarbage();
  const { rss, heapUsed } = process.memoryUsage();
  return { resident: rss, heap: heapUsed };
}

/** Resident memory swings with the cases last drawn, and its peak with those that happen to be drawn together. */
function medians(samples) {
  const median = (kind) => samples.map((sample) => sample[kind]).sort((a, b) => a - b)[samples.length >> 1];
  return { resident: median('resident'), heap: median('heap') };
}

const random = seeded(1);

/** Each time through, a case has other neighbours. */
const shuffled = (seeds) =>
  Array.from(seeds, (seed) => ({ seed, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ seed }) => seed);

async function main() {
  const renderer = await Renderer.create({ backend: flags.backend });
  const alone = [];
  for (let seed = 0; seed < Number(flags.cases); seed++) alone.push(await runCase(renderer, seed));
  console.log(
    `${alone.length} cases, of which ${alone.filter((outcome) => outcome.startsWith('refused')).length} are refused`,
  );

  const differing = new Set();
  const memory = [];
  const stages = [];
  let started = 0;
  let order;
  for (let round = 1; round <= ROUNDS; round++) {
    const work = async () => {
      while (started < (Number(flags.renders) * round) / ROUNDS) {
        if (started++ % alone.length === 0) order = shuffled(alone.keys());
        const seed = order.pop();
        if ((await runCase(renderer, seed)) !== alone[seed]) differing.add(seed);
      }
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, work));
    memory.push(await measureMemory());
    if (round % STAGE_ROUNDS > 0) continue;
    const stage = medians(memory.splice(0));
    stages.push(stage);
    console.log(
      `${started} renders: ${stage.resident >> 20} MiB resident, ${(stage.heap / 2 ** 20).toFixed(1)} MiB of heap, ` +
        `${process.resourceUsage().maxRSS >> 10} MiB at the peak so far`,
    );
  }
  renderer.dispose();

  const grown = Object.keys(ALLOWED_GROWTH).filter((kind) => stages[3][kind] > stages[1][kind] + ALLOWED_GROWTH[kind]);
  console.log(
    differing.size > 0 ? `These cases differed: ${[...differing].join(', ')}` : 'Every render gave the same bytes',
  );
  console.log(grown.length > 0 ? `Memory grew: ${grown.join(', ')}` : 'Memory stayed flat');
  process.exitCode = differing.size + grown.length > 0 ? 1 : 0;
}

await main();
