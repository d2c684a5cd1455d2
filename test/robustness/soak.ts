// Renders a mix of good and bad cases, 32 at a time on one renderer. Each must give the bytes or the refusal that it
// gives alone, and memory must stay flat once the pools and caches are warm.
//
//   npm run soak -- [--renders 10000] [--backend cpu|gpu] [--cases 500]
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { Renderer } from '../../src/index.ts';
import { runCase } from './cases/run.ts';

const AT_A_TIME = 32;
const ROUNDS = 10;
const WARM_ROUNDS = 3;
/** The allocator's own drift is allowed for in resident memory. The heap is measured after a collection. */
const ALLOWED_GROWTH = { resident: 64 << 20, heap: 8 << 20 };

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
  // Resident memory swings by over 100 MiB with the cases last drawn, so it is its high-water mark that is compared.
  return { resident: process.resourceUsage().maxRSS * 1024, heap: process.memoryUsage().heapUsed };
}

async function main() {
  const renderer = await Renderer.create({ backend: flags.backend });
  const alone = [];
  for (let seed = 0; seed < Number(flags.cases); seed++) alone.push(await runCase(renderer, seed));
  console.log(
    `${alone.length} cases, of which ${alone.filter((outcome) => outcome.startsWith('refused')).length} are refused`,
  );

  const differing = new Set();
  const memory = [];
  let started = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    const work = async () => {
      while (started < (Number(flags.renders) * round) / ROUNDS) {
        // A stride that drifts gives each case other neighbours each time.
        const seed = (started * 7 + Math.floor(started++ / alone.length)) % alone.length;
        if ((await runCase(renderer, seed)) !== alone[seed]) differing.add(seed);
      }
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, work));
    const { resident, heap } = await measureMemory();
    memory.push({ resident, heap });
    console.log(
      `${started} renders: ${resident >> 20} MiB resident at the peak, ${(heap / 2 ** 20).toFixed(1)} MiB of heap`,
    );
  }
  renderer.dispose();

  const peak = (rounds, kind) => Math.max(...rounds.map((round) => round[kind]));
  const grown = Object.keys(ALLOWED_GROWTH).filter(
    (kind) => peak(memory.slice(WARM_ROUNDS), kind) > peak(memory.slice(0, WARM_ROUNDS), kind) + ALLOWED_GROWTH[kind],
  );
  console.log(
    differing.size > 0 ? `These cases differed: ${[...differing].join(', ')}` : 'Every render gave the same bytes',
  );
  console.log(grown.length > 0 ? `Memory grew: ${grown.join(', ')}` : 'Memory stayed flat');
  process.exitCode = differing.size + grown.length > 0 ? 1 : 0;
}

await main();
