// Times the compute primitives on buffers that are already on the back end, against a copy of the same bytes, and on
// typed arrays, against a plain loop.
//
//   npx tsx bench/compute.ts [--backend auto|gpu|cpu] [--millions 32] [--seconds 1]
import { parseArgs } from 'node:util';

import type { BackendName } from '../src/backend/select.ts';
import {
  addFft,
  addHistogram,
  addScan,
  addWeightedCompaction,
  Compute,
  Graph,
  type GraphBuffer,
} from '../src/compute/index.ts';
import { time } from './harness/timing.ts';

const { values: flags } = parseArgs({
  options: {
    backend: { type: 'string', default: 'auto' },
    millions: { type: 'string', default: '32' },
    seconds: { type: 'string', default: '1' },
  },
});
const count = Number(flags.millions) * 1e6;
const seconds = Number(flags.seconds);
const compute = await Compute.create({ backend: flags.backend as BackendName });
/** A run holds this many of the same job, so that a GPU's time is not lost in that of submitting and waiting. */
const repeats = compute.backend.kind === 'gpu' ? 20 : 1;

const samples = new Float32Array(count).map(Math.random);
const words = new Uint32Array(count).map((_, index) => samples[index] * 3);
const [sampleBuffer, wordBuffer] = [samples, words].map((data) => {
  const buffer = compute.backend.createBuffer('input', data.byteLength);
  compute.backend.write(buffer, 0, data);
  return buffer;
});

async function timeOnBackend(add: (graph: Graph, samples: GraphBuffer, words: GraphBuffer) => void): Promise<number> {
  const graph = new Graph();
  for (let job = 0; job < repeats; job++)
    add(graph, graph.import('samples', sampleBuffer), graph.import('words', wordBuffer));
  return (await time(seconds, () => () => compute.run(graph))).wall / repeats;
}

function histogramOf(bins: number, weighted = false, high = 1) {
  return (graph: Graph, buffer: GraphBuffer) => {
    const numbers = { buffer, format: 'f32' } as const;
    const batch = { samples: numbers, weights: weighted ? numbers : undefined, count };
    addHistogram(graph, batch, { bins, range: [0, high], maxWeight: 1 });
  };
}

const side = 2 ** Math.min(11, Math.floor(Math.log2(count / 2) / 2));
const copyOf = (bytes: number) =>
  timeOnBackend((graph, from) => graph.copy(from, 0, graph.buffer('copy', bytes), 0, bytes));
const [copy, planeCopy] = [await copyOf(count * 4), await copyOf(side * side * 8)];

console.log(`${count} values on the ${compute.backend.kind.toUpperCase()} back end; medians\n`);
console.log('| On buffers | ms | times a copy of the input |\n| --- | --: | --: |');
for (const [name, against, add] of [
  ['scan', copy, (graph, _, values) => addScan(graph, values, count)],
  ['weighted compaction, 2 in 3 kept', copy, (graph, _, values) => addWeightedCompaction(graph, values, count)],
  ['histogram, 256 bins', copy, histogramOf(256)],
  ['histogram, all in one bin', copy, histogramOf(256, false, 1000)],
  ['histogram, 256 bins, weighted', copy, histogramOf(256, true)],
  ['histogram, 65,536 bins', copy, histogramOf(65_536)],
  [`FFT, ${side} rows of ${side}`, planeCopy, (graph, plane) => addFft(graph, plane, { width: side, height: side })],
  [
    `FFT, ${side}² in 2D`,
    planeCopy,
    (graph, plane) => addFft(graph, plane, { width: side, height: side, dimensions: 2 }),
  ],
] satisfies [string, number, Parameters<typeof timeOnBackend>[0]][]) {
  const milliseconds = await timeOnBackend(add);
  console.log(`| ${name} | ${milliseconds.toPrecision(3)} | ${(milliseconds / against).toFixed(2)} |`);
}

function scanByLoop(): Uint32Array {
  const sums = new Uint32Array(count);
  for (let index = 1; index < count; index++) sums[index] = sums[index - 1] + words[index - 1];
  return sums;
}

function compactByLoop(): Uint32Array {
  const kept = new Uint32Array(count);
  let length = 0;
  for (let index = 0; index < count; index++) if (words[index] !== 0) kept[length++] = words[index];
  return kept.slice(0, length);
}

function histogramByLoop(): Uint32Array {
  const counts = new Uint32Array(256);
  for (let index = 0; index < count; index++) counts[Math.min(255, Math.floor(samples[index] * 256))]++;
  return counts;
}

console.log('\n| On typed arrays, with both transfers | ms | a plain loop, ms |\n| --- | --: | --: |');
for (const [name, ...jobs] of [
  ['scan', () => compute.scan(words), scanByLoop],
  ['compaction', () => compute.compact(words), compactByLoop],
  ['histogram, 256 bins', () => compute.histogram(samples, { bins: 256, range: [0, 1] }), histogramByLoop],
] as const) {
  const cells: string[] = [];
  for (const job of jobs) cells.push((await time(seconds, () => job)).wall.toFixed(1));
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
compute.dispose();
