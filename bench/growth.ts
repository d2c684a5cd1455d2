// Times each interface at one size and at ten times that, each in a process of its own, with its peak memory.
//
//   npm run build:bench && node out/bench/growth.js [--only REGEX] [--seconds 1]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Path, Renderer, Scene, type Pixels } from 'tilewright';
import { Binner } from 'tilewright/binning';
import { Compute } from 'tilewright/compute';
import { createCanvas, encodePng, svgToPng } from 'tilewright/node';
import { compareImages } from 'tilewright/testing';
import { seeded } from '../test/support/random.ts';
import { peakMegabytes } from './harness/memory.ts';
import { printTable } from './harness/tables.ts';
import { time } from './harness/timing.ts';

const SIZE = { width: 1024, height: 1024 };
const CPU = { backend: 'cpu' } as const;
const SVG_OPTIONS = { ...CPU, fonts: { system: false } };

const random = seeded(1);
const coordinate = () => Math.round(1e5 * random()) / 100;
const times = <Item>(count: number, item: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => item(at));
const curve = () => `M${coordinate()} ${coordinate()}c9-9 18 9 27 0l-9 14z`;
const svgOf = (body: string[]) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024">${body.join('')}</svg>`;

type Step = () => unknown;

const converting = (body: string[], options = {}): Step => {
  const svg = svgOf(body);
  return () => svgToPng(svg, { ...SVG_OPTIONS, ...options });
};

async function picture(pixels: number, shift: number): Promise<Pixels> {
  const side = Math.round(Math.sqrt(pixels));
  const scene = new Scene();
  for (let at = 0; at < side; at += 40) scene.fillCircle(at + shift, side / 2, side / 3, `hsl(${at} 80% 50% / 0.3)`);
  const renderer = await Renderer.create(CPU);
  return renderer.render(scene, { width: side, height: side }).finally(() => renderer.dispose());
}

async function overWords(count: number, use: (compute: Compute, words: Uint32Array) => unknown): Promise<Step> {
  const [compute, words] = [await Compute.create(CPU), new Uint32Array(count).map(() => 3 * random())];
  return () => use(compute, words);
}

/** The smaller size of each case, and how to set it up. */
const CASES: Record<string, [size: number, setUp: (size: number) => Step | Promise<Step>]> = {
  'Scene, paths filled and stroked': [
    10_000,
    async (count) => {
      const [renderer, paths] = [await Renderer.create(CPU), times(count, () => Path.parse(curve()))];
      return () => {
        const scene = new Scene();
        for (const path of paths) {
          scene.fill(path, '#08f8');
          scene.stroke(path, 'black');
        }
        return renderer.render(scene, SIZE);
      };
    },
  ],
  'Binner, boxes': [
    100_000,
    async (count) => {
      const binner = await Binner.create(CPU);
      const corners = times(count, () => [coordinate(), coordinate()]);
      const pathBoxes = Float32Array.from(corners.flatMap(([x, y]) => [x, y, x + 30, y + 30]));
      const draws = { tags: new Uint32Array(count), pathBoxes };
      return () => binner.bin(draws, SIZE);
    },
  ],
  'Scan, values': [1e6, (count) => overWords(count, (compute, words) => compute.scan(words))],
  'Compaction, values': [1e6, (count) => overWords(count, (compute, words) => compute.compact(words))],
  'Histogram, samples': [
    1e6,
    (count) => overWords(count, (compute, words) => compute.histogram(words, { bins: 256, range: [0, 3] })),
  ],
  'FFT, rows of 1,024': [
    100,
    async (rows) => {
      const [compute, numbers] = [await Compute.create(CPU), new Float32Array(2048 * rows).map(random)];
      return () => compute.fft(numbers, { width: 1024 });
    },
  ],
  'SVG, paths': [10_000, (count) => converting(times(count, () => `<path d="${curve()}" fill="#08f8"/>`))],
  'SVG, curves in one path': [10_000, (count) => converting([`<path d="${times(count, curve).join('')}"/>`])],
  'SVG, uses with a class each': [
    3000,
    (count) =>
      converting([
        `<style>${times(count, (at) => `.c${at}{fill:hsl(${at} 80% 50%)}`).join('')}</style>`,
        '<defs><path id="mark" d="M0 0h9v9z"/></defs>',
        ...times(count, (at) => `<use href="#mark" class="c${at}" x="${coordinate()}" y="${coordinate()}"/>`),
      ]),
  ],
  'SVG, labels': [
    1000,
    (count) => converting(times(count, (at) => `<text x="${coordinate()}" y="${coordinate()}">Label ${at}</text>`)),
  ],
  'SVG, characters in one line': [
    3000,
    (count) => converting([`<text y="20">${'some text '.repeat(count / 10)}</text>`]),
  ],
  'SVG, pixels': [
    4e6,
    (pixels) =>
      converting(
        times(300, () => `<path d="${curve()}"/>`),
        { width: Math.round(Math.sqrt(pixels)) },
      ),
  ],
  'Canvas 2D, lines': [
    10_000,
    (count) => async () => {
      const context = (await createCanvas(SIZE.width, SIZE.height, SVG_OPTIONS)).getContext('2d');
      for (let line = 0; line < count; line++) {
        const [x, y] = [coordinate(), coordinate()];
        context.beginPath();
        context.moveTo(x, y);
        context.lineTo(x + 20, y + 9);
        context.stroke();
      }
      return context.getImageData(0, 0, SIZE.width, SIZE.height);
    },
  ],
  'compareImages, pixels': [
    400_000,
    async (pixels) => {
      const [actual, expected] = [await picture(pixels, 0), await picture(pixels, 0.1)];
      return () => compareImages(actual, expected);
    },
  ],
  'encodePng, pixels': [
    400_000,
    async (pixels) => {
      const image = await picture(pixels, 0);
      return () => encodePng(image);
    },
  ],
  'The command, icons': [
    100,
    (count) => {
      const folder = mkdtempSync(join(tmpdir(), 'tilewright-bench-'));
      process.on('exit', () => rmSync(folder, { recursive: true }));
      const icon = () => svgOf(times(8, () => `<path d="${curve()}"/>`));
      for (let at = 0; at < count; at++) writeFileSync(join(folder, `${at}.svg`), icon());
      return () => execFileSync(process.execPath, ['dist/cli.js', 'render', folder, '--width', '128', '--quiet']);
    },
  ],
};

const { values: flags, positionals } = parseArgs({
  options: { only: { type: 'string', default: '' }, seconds: { type: 'string', default: '1' } },
  allowPositionals: true,
});

/** Memory is that of the whole process after the first run, inputs included. */
async function measure(name: string, size: number) {
  const step = await CASES[name][1](size);
  await step();
  const megabytes = peakMegabytes();
  return { megabytes, milliseconds: (await time(Number(flags.seconds), () => step)).wall };
}

function measureApart(name: string, size: number): Awaited<ReturnType<typeof measure>> {
  const command = [process.argv[1], name, `${size}`, '--seconds', flags.seconds];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

if (positionals.length > 0) {
  console.log(JSON.stringify(await measure(positionals[0], Number(positionals[1]))));
} else {
  const chosen = Object.entries(CASES).filter(([name]) => new RegExp(flags.only).test(name));
  const rows = chosen.map(([name, [size]]) => {
    const [small, large] = [measureApart(name, size), measureApart(name, 10 * size)];
    const figures = [small.milliseconds, large.milliseconds, large.milliseconds / small.milliseconds];
    const megabytes = [small.megabytes, large.megabytes].map((value) => value.toFixed(0));
    return [name, size.toLocaleString('en'), ...figures.map((value) => value.toFixed(1)), ...megabytes];
  });
  printTable('Growth, on the CPU', [['', 'Size', 'ms', 'ms at 10×', 'Growth', 'MB', 'MB at 10×'], ...rows]);
}
