// Times each filter on a picture that is already on the back end, direct sums against the FFT by the size of the
// kernel, and whole frames with filters in them.
//
//   npx tsx bench/filters.ts [--backend auto|gpu|cpu] [--size 2048] [--seconds 0.5] [--only REGEX]
//     [--threads N] [--cpu-time]
import { parseArgs } from 'node:util';

import { type BackendName, openBackend } from '../src/backend/select.ts';
import { addFilterPasses, planFilter } from '../src/filters/index.ts';
import type { Box } from '../src/geometry/box.ts';
import { IDENTITY } from '../src/geometry/transform.ts';
import { Graph } from '../src/graph/graph.ts';
import { GraphRunner } from '../src/graph/runner.ts';
import { Renderer } from '../src/render/renderer.ts';
import {
  blur,
  convolve,
  dropShadow,
  type Filter,
  type FilterPrimitive,
  IDENTITY_FILTER,
  lensBlur,
  motionBlur,
  sepia,
} from '../src/scene/filter.ts';
import { Scene } from '../src/scene/scene.ts';
import { median, repeat, time } from './harness/timing.ts';

const { values: flags } = parseArgs({
  options: {
    backend: { type: 'string', default: 'auto' },
    size: { type: 'string', default: '2048' },
    seconds: { type: 'string', default: '0.5' },
    threads: { type: 'string' },
    'cpu-time': { type: 'boolean', default: false },
    only: { type: 'string', default: '' },
  },
});
const size = Number(flags.size);
const seconds = Number(flags.seconds);
const chosen = ([name]: readonly [string, ...unknown[]]): boolean => new RegExp(flags.only).test(name);
const backend = await openBackend({
  backend: flags.backend as BackendName,
  threads: Number(flags.threads) || undefined,
});
const runner = new GraphRunner(backend);
/** A run holds this many of the same job, so that a GPU's time is not lost in that of submitting and waiting. */
const repeats = backend.kind === 'gpu' ? 10 : 1;

const box: Box = [0, 0, size, size];
const channels = new Uint16Array(size * size * 4).map((_, index) => (index % 4 === 3 ? 1 : Math.random()) * 0xffff);
const picture = backend.createBuffer('picture', channels.byteLength);
backend.write(picture, 0, channels);

async function timeFilter(filter: Filter): Promise<string> {
  const graph = new Graph();
  const job = { plan: planFilter(filter, IDENTITY, box, box, Infinity), inputs: [{ offset: 0, stride: size }] };
  for (let copy = 0; copy < repeats; copy++) addFilterPasses(graph, [job], graph.import('picture', picture));
  const { wall, cpu } = await time(seconds, () => () => runner.run(graph));
  return ((flags['cpu-time'] ? (cpu ?? NaN) : wall) / repeats).toPrecision(3);
}

const only = (primitive: FilterPrimitive): Filter => ({ primitives: [primitive] });
const sweep = (name: string, sizes: number[], build: (size: number) => Filter): [string, Filter][] =>
  sizes.map((each) => [`${name} ${each}`, build(each)]);

const FILTERS: [string, Filter][] = [
  ['copy', IDENTITY_FILTER],
  ...sweep('Gaussian, sigma', [1, 2.9, 3, 5, 10, 40, 200], blur),
  ['Gaussian in linear light, sigma 10', blur(10, { colorSpace: 'linear' })],
  ['Gaussian with mirrored edges, sigma 10', blur(10, { edge: 'mirror' })],
  ...sweep('disc, radius', [2, 4, 8, 16, 32, 64, 128, 190, 512], lensBlur),
  ...sweep('motion, length', [16, 64, 256, 430, 500, 700, 1000, 4000], (length) => motionBlur(length, { angle: 0.5 })),
  ...sweep('level motion, length', [16, 120, 256, 4000], motionBlur),
  ['drop shadow, sigma 10', dropShadow({ dy: 8, sigma: 10 })],
  ['colour matrix', sepia()],
  ['transfer', only({ kind: 'transfer', red: { kind: 'table', values: [0, 1, 0] } })],
  ['blend', only({ kind: 'composite', backdrop: 'source', blend: 'overlay' })],
  ['displacement', only({ kind: 'displacement', map: 'source', scale: [9, 9], channels: ['red', 'green'] })],
  ...sweep('dilate, radius', [1, 40], (radius) =>
    only({ kind: 'morphology', operator: 'dilate', radius: [radius, radius] }),
  ),
  ['lighting', only({ kind: 'lighting', light: { kind: 'point', position: [0, 0, 500] }, shininess: 20 })],
  ['turbulence, 3 octaves', only({ kind: 'turbulence', frequency: [0.05, 0.05], octaves: 3 })],
];

const KERNELS = [3, 5, 7, 9, 11, 15, 21, 31].map((side): [string, number] => [`kernel of ${side} × ${side}`, side]);

function cards(): Scene {
  const scene = new Scene();
  const [width, height] = [size / 20, size / 25];
  for (let index = 0; index < 500; index++) {
    const [x, y] = [(index % 20) * width, Math.floor(index / 20) * height];
    scene.pushLayer({ filter: dropShadow({ dy: 4, sigma: 2 + index / 80, color: '#0006' }) });
    scene.fillRoundRect(x + width / 10, y + height / 10, width * 0.8, height * 0.8, 8, `hsl(${index} 70% 70%)`);
    scene.pop();
  }
  return scene;
}

function filtered(filter: Filter): Scene {
  const scene = new Scene();
  scene.pushLayer({ filter });
  scene.fillRect(0, 0, size, size, 'gold');
  scene.fillCircle(size / 2, size / 2, size / 3, 'teal');
  scene.pop();
  return scene;
}

const FRAMES: [string, Scene][] = [
  ['frame of 500 cards with their own shadows', cards()],
  ['frame under a Gaussian, sigma 40', filtered(blur(40))],
  ['frame under a disc, radius 128', filtered(lensBlur(128))],
];

console.log(`${size}² on the ${backend.kind.toUpperCase()} back end; medians in ms\n\n| Filter | ms |\n| --- | --: |`);
for (const [name, filter] of FILTERS.filter(chosen)) console.log(`| ${name} | ${await timeFilter(filter)} |`);

console.log('\n| Kernel | direct | FFT | auto |\n| --- | --: | --: | --: |');
for (const [name, side] of KERNELS.filter(chosen)) {
  const kernel = { width: side, height: side, weights: new Float32Array(side * side).fill(side ** -2) };
  const cells: string[] = [];
  for (const method of ['direct', 'fft', 'auto'] as const) cells.push(await timeFilter(convolve(kernel, { method })));
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
runner.dispose();

console.log(
  '\n| Scene | all passes | filter passes | wall, panning | wall, zooming |\n| --- | --: | --: | --: | --: |',
);
const renderer = await Renderer.create({ backend });
for (const [name, scene] of FRAMES.filter(chosen)) {
  // The camera moves, so that no frame can lean on the one before.
  const frames = await repeat(seconds, () =>
    renderer.measure(scene, { width: size, height: size, camera: [1, 0, 0, 1, Math.random(), 0] }),
  );
  const passes = (label: RegExp): number[] =>
    frames.map(({ timings }) =>
      timings.reduce((sum, each) => sum + (label.test(each.label) ? each.milliseconds : 0), 0),
    );
  const wall = async (zoom: number): Promise<number> => {
    const timing = await time(seconds, () => {
      const scale = 1 + zoom * Math.random();
      const camera = [scale, 0, 0, scale, Math.random(), 0] as const;
      return () => renderer.measure(scene, { width: size, height: size, camera, timing: 'none' });
    });
    return timing.wall;
  };
  const columns = [median(passes(/^/)), median(passes(/^filters\//)), await wall(0), await wall(0.05)];
  console.log(`| ${name} | ${columns.map((column) => column.toPrecision(3)).join(' | ')} |`);
}
renderer.dispose();
backend.dispose();
