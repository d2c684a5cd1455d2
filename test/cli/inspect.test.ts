import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodePng } from '../../src/node/decode-png.ts';
import { workspace } from '../support/command.ts';
import { pixelAt, smallSvg } from '../support/pixels.ts';

const files = { 'a.svg': smallSvg('<circle cx="5" cy="15" r="2"/><circle cx="10" cy="15" r="2"/>') };

test('inspect counts the draws of each bin, and tints the busy one', async () => {
  const { tilewright, path } = workspace(files);
  const report = JSON.parse((await tilewright('inspect a.svg -w 512 --json --heat-map map.png')).stdout);
  expect(report).toMatchObject({ width: 512, height: 256, backend: 'cpu', draws: 2, drawsPerBin: [[2, 0]] });
  const map = decodePng(readFileSync(path('map.png')), 'map');
  expect(pixelAt(map, 200, 100)[1]).toBeLessThan(128);
  expect(pixelAt(map, 400, 100)).toEqual([255, 255, 255, 255]);
});

test('inspect prints tables of passes and buffers', async () => {
  const { stdout } = await workspace(files).tilewright('inspect a.svg');
  expect(stdout).toMatch(
    /^a\.svg: 40×20 pixels, 2 draws, on the CPU\n[^]*fine.* [\d.]+\n[^]*Buffer +used +capacity\n./,
  );
});

test('info says that the CPU would be used, and why', async () => {
  const { status, stdout, stderr } = await workspace().tilewright('info');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^GPU: +none/m);
  expect(stdout).toMatch(/^auto: +the CPU/m);
});
