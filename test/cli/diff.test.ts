import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodePngSync } from '../../src/node/png.ts';
import { workspace } from '../support/command.ts';
import { paintPixels } from '../support/pixels.ts';

const grey = (level) => encodePngSync(paintPixels(8, 8, () => [level, level, level, 255]));

test('compares two images', async () => {
  const { tilewright, list } = workspace({ 'a.png': grey(100), 'b.png': grey(110) });
  expect(await tilewright('diff a.png b.png --tolerance 10')).toMatchObject({
    status: 0,
    stdout: 'The images match.\n',
  });
  const { status, stdout } = await tilewright('diff a.png b.png -o diff.png');
  expect(status).toBe(1);
  expect(stdout).toContain('64 of 64 pixels (100%) differ');
  expect(list()).toContain('diff.png');
});

test('compares two folders, past missing and damaged files', async () => {
  const { tilewright, list, path } = workspace({
    'a/same.png': grey(1),
    'b/same.png': grey(1),
    'a/x/changed.png': grey(1),
    'b/x/changed.png': grey(99),
    'a/damaged.png': grey(1),
    'b/damaged.png': 'text',
    'b/new.png': grey(1),
  });
  const { status, stdout } = await tilewright('diff a b -o out --report report.html');
  expect(status).toBe(1);
  expect(stdout).toContain('b/damaged.png is not a PNG file');
  expect(stdout).toContain('a/new.png is missing');
  expect(stdout).toContain('3 of 4 images differ');
  expect(list().filter((name) => name.startsWith('out'))).toEqual(['out/x/changed.png']);
  expect(readFileSync(path('report.html'), 'utf8').match(/<section>/g)).toHaveLength(3);
});

test('never writes over what it compares', async () => {
  const { tilewright, path } = workspace({ 'a/1.png': grey(0), 'b/1.png': grey(99) });
  expect((await tilewright('diff a b -o b')).status).toBe(2);
  expect(readFileSync(path('b/1.png'))).toEqual(grey(99));
});

test('does not write the report over the picture', async () => {
  const { tilewright, list } = workspace({ 'a.png': grey(0), 'b.png': grey(99) });
  expect((await tilewright('diff a.png b.png -o d.png --report d.png')).status).toBe(2);
  expect(list()).not.toContain('d.png');
});
