import { afterAll, beforeAll, expect, test } from 'vitest';

import { Binner, NO_CLIP } from '../../src/binning/index.ts';
import { Path, Scene } from '../../src/index.ts';
import { describeBackends, describeGpu } from '../support/backends.ts';
import { seeded } from '../support/random.ts';

const BIN = 256;
const ODD_BOXES = [
  [10, 10, 10, 50],
  [90, 90, 20, 20],
  [-900, -900, -1, -1],
  [1e9, 0, 2e9, 99],
  [NaN, 0, 50, 50],
  [0, 0, Infinity, 50],
  [0, -Infinity, 50, 50],
  [-3e38, -3e38, 3e38, 3e38],
  [0, 0, 256, 256],
  [256, 256, 256.25, 512],
];

/** Boxes on a grid of quarter pixels, which f32 holds exactly, with a few of each odd kind. */
function randomBoxes(random, count, { width, height }) {
  return Array.from({ length: count }, () => {
    if (random() < 0.02) return ODD_BOXES[Math.floor(random() * ODD_BOXES.length)];
    const [x, y] = [(1.2 * random() - 0.1) * width, (1.2 * random() - 0.1) * height];
    const size = width * random() ** 6;
    return [x, y, x + size * random(), y + size * random()].map((edge) => Math.round(4 * edge) / 4);
  }).flat();
}

function randomDraws(seed, count, size) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  return {
    tags: new Uint32Array(count),
    pathBoxes: randomBoxes(random, count, size),
    paths: Array.from({ length: count }, () => below(count)),
    clipBoxes: [
      ...ODD_BOXES.flat(),
      ...Array.from({ length: 40 }, (_, at) => below(size.width / 2) + (at & 2 ? size.width / 2 : 0)),
    ],
    clips: Array.from({ length: count }, () => (random() < 0.6 ? NO_CLIP : below(20))),
  };
}

/** Tests every draw against every bin. */
function oracle({ paths, pathBoxes, clips, clipBoxes }, { width, height }) {
  const boxes = paths.map((path, draw) => {
    const all = [[0, 0, width, height], pathBoxes.slice(4 * path, 4 * path + 4)];
    if (clips[draw] !== NO_CLIP) all.push(clipBoxes.slice(4 * clips[draw], 4 * clips[draw] + 4));
    const box = [Math.max, Math.max, Math.min, Math.min].map((pick, side) => pick(...all.map((each) => each[side])));
    return all.flat().every(Number.isFinite) && box[0] < box[2] && box[1] < box[3] ? box : [0, 0, 0, 0];
  });
  const lists = [];
  for (let y = 0; y < height; y += BIN) {
    for (let x = 0; x < width; x += BIN) {
      const touches = (box) => box[0] < x + BIN && box[2] > x && box[1] < y + BIN && box[3] > y;
      lists.push([...boxes.keys()].filter((draw) => touches(boxes[draw])).join());
    }
  }
  return { boxes: boxes.flat().join(), lists };
}

const listsOf = (bins) =>
  Array.from({ length: bins.columns * bins.rows }, (_, bin) =>
    bins.drawsIn(bin % bins.columns, Math.floor(bin / bins.columns)).join(),
  );

const SMALL = { width: 700, height: 530 };
const CASES = [
  ...[0, 1, 255, 256, 257, 100_000].map((count) => [`${count} draws`, count, SMALL]),
  ['more than 256 bins', 600, { width: 4400, height: 4900 }],
  ['too little room at first', 2000, { ...SMALL, capacity: 3 }],
];
const prepared = new Map();

function withBinner(context) {
  const held = {};
  beforeAll(async () => {
    held.binner = await Binner.create({ backend: context.backend });
  });
  afterAll(() => held.binner.dispose());
  return held;
}

describeBackends(
  'binning',
  (context) => {
    const held = withBinner(context);

    test.each(CASES)('agrees with brute force for %s', async (name, count, options) => {
      if (!prepared.has(name)) {
        const draws = randomDraws(count, count, options);
        prepared.set(name, { draws, expected: oracle(draws, options) });
      }
      const { draws, expected } = prepared.get(name);
      const bins = await held.binner.bin(draws, options);
      expect(bins.boxes.join() === expected.boxes).toBe(true);
      expect(listsOf(bins).findIndex((list, bin) => list !== expected.lists[bin])).toBe(-1);
      expect(bins.columns * bins.rows).toBe(expected.lists.length);
    });

    test("bins a scene's draws through a camera, within their clips", async () => {
      const scene = new Scene();
      const wide = scene.fillRect(10, 10, 200, 20, 'red');
      scene.pushClip(new Path().rect(0, 0, 100, 100));
      const clipped = scene.fillRect(50, 50, 500, 500, 'red');
      scene.pop();
      const bins = await held.binner.bin(scene, { width: 512, height: 512, camera: [2, 0, 0, 2, 0, 0] });
      const idsIn = (column, row) => Array.from(bins.drawsIn(column, row), (draw) => bins.items[draw]);
      expect([idsIn(0, 0), idsIn(1, 0), idsIn(0, 1), idsIn(2, 0)]).toEqual([[wide, clipped], [wide], [], []]);
      expect([...bins.boxes]).toEqual([20, 20, 420, 60, 100, 100, 200, 200]);
    });

    test('refuses an index that names no box', async () => {
      const draws = { tags: [0], pathBoxes: [0, 0, 9, 9], clips: [2] };
      await expect(held.binner.bin(draws, SMALL)).rejects.toThrow('Draw 0 has clip box 2, but there are 0 clip boxes');
    });
  },
  { sweep: true },
);

describeGpu('binning on the device', (context) => {
  const held = withBinner(context);

  test('leaves the lists in buffers of the documented layout', async () => {
    const draws = randomDraws(1, 600, SMALL);
    const bins = await held.binner.binOnDevice(draws, { ...SMALL, capacity: 3 });
    const reads = [bins.headers, bins.entries].map((buffer) => ({
      buffer: context.backend.wrap(buffer),
      byteOffset: 0,
      bytes: buffer.size,
    }));
    const [headers, entries] = (await context.backend.run([], { reads })).reads.map((read) => new Uint32Array(read));
    bins.destroy();
    const lists = Array.from({ length: bins.columns * bins.rows }, (_, bin) =>
      Array.from({ length: bins.partitions }, (_, partition) => {
        const [count, offset] = headers.subarray(2 * (bin * bins.partitions + partition));
        return Array.from(entries.subarray(offset, offset + count), (entry) => entry & 0xffffff);
      })
        .flat()
        .join(),
    );
    expect(lists).toEqual(oracle(draws, SMALL).lists);
  });
});
