import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng } from '../../src/node/decode-png.ts';
import { encodePngSync } from '../../src/node/png.ts';
import { workspace } from '../support/command.ts';
import { paintPixels, pixelAt, smallSvg } from '../support/pixels.ts';

const svg = smallSvg();
const readImage = (file) => decodePng(readFileSync(file), file);

test('writes beside the input, and prints nothing', async () => {
  const { tilewright, path } = workspace({ 'a.svg': svg });
  expect(await tilewright('render a.svg')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(pixelAt(readImage(path('a.png')), 5, 5)).toEqual([255, 0, 0, 255]);
});

test("takes resvg's spellings", async () => {
  const { tilewright, path } = workspace({ 'a.svg': svg, 'a.css': 'rect { fill: lime }' });
  await tilewright('render a.svg b.png -w 80 -h 60 --fit fill --background blue --stylesheet a.css --effort 9');
  const image = readImage(path('b.png'));
  expect(image).toMatchObject({ width: 80, height: 60 });
  expect([pixelAt(image, 5, 5), pixelAt(image, 70, 5)]).toEqual([
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test('reads a style sheet that was saved as UTF-16', async () => {
  const css = Buffer.from('\ufeffrect { fill: lime }', 'utf16le');
  const { tilewright, path } = workspace({ 'a.svg': svg, 'a.css': css });
  await tilewright('render a.svg --stylesheet a.css');
  expect(pixelAt(readImage(path('a.png')), 2, 2)).toEqual([0, 255, 0, 255]);
});

test('exports one element, from standard input to standard output', async () => {
  const source = smallSvg('<rect id="part" x="5" y="5" width="8" height="6"/>');
  const { bytes } = await workspace().tilewright('render - --export-id part -z 2', source);
  expect(decodePng(bytes, 'output')).toMatchObject({ width: 16, height: 12 });
});

test('keeps the folders below a folder or a glob', async () => {
  const { tilewright, list } = workspace({
    'in/a.svg': svg,
    'in/x/a.SVGZ': gzipSync(svg),
    'in/b.txt': '',
    'more/y/c.svg': svg,
  });
  const { status, stderr } = await tilewright('render in more/**/*.svg in/a.svg --out-dir out');
  expect(status).toBe(0);
  expect(stderr).toMatch(/^Rendered 3 files in [\d.]+ s\n$/);
  expect(list().filter((name) => name.startsWith('out'))).toEqual(['out/a.png', 'out/x/a.png', 'out/y/c.png']);
});

test.each([
  ['{a/x,c}/*.svg', ['out/a/x/1.png', 'out/c/2.png']],
  ['old(1)/*.svg', ['out/3.png']],
  ['c/*/../../a/x/*.svg', ['out/a/x/1.png']],
])('the glob %s writes %j, and nothing outside the folder', async (pattern, written) => {
  const { tilewright, list } = workspace({ 'a/x/1.svg': svg, 'c/2.svg': svg, 'old(1)/3.svg': svg });
  await tilewright(`render ${pattern} --out-dir out`);
  expect(list().filter((name) => name.endsWith('.png'))).toEqual(written);
});

test('goes on past a path that leads through a file', async () => {
  const { tilewright, list } = workspace({ 'a.svg': svg });
  expect(await tilewright('render a.svg/b.svg a.svg')).toMatchObject({ status: 1 });
  expect(list()).toEqual(['a.png', 'a.svg']);
});

test('names a folder that was given in place of a file', async () => {
  const { stderr } = await workspace({ 'x/a.svg': svg }).tilewright('render x --stylesheet x');
  expect(stderr).toMatch(/^error: x: /);
});

test("an option's value may look like the version flag", async () => {
  const { tilewright, list } = workspace({ 'a.svg': svg });
  await tilewright('render a.svg --out-dir -V');
  expect(list()).toEqual(['-V/a.png', 'a.svg']);
});

test('goes on past bad and missing files, and harms no existing output', async () => {
  const { tilewright, list, path } = workspace({ 'bad.svg': '<svg>\n<g></svg>', 'bad.png': 'kept', 'good.svg': svg });
  const { status, stderr } = await tilewright('render bad.svg missing.svg none/*.svg good.svg');
  expect(status).toBe(1);
  expect(stderr).toMatch(/error: bad\.svg:2:\d+: /);
  expect(stderr).toContain('error: missing.svg: no such file or directory');
  expect(stderr).toContain('error: none/*.svg: no SVG files found');
  expect(stderr).toMatch(/Rendered 1 file in .*; 2 failed/);
  expect(list()).toEqual(['bad.png', 'bad.svg', 'good.png', 'good.svg']);
  expect(readFileSync(path('bad.png'), 'utf8')).toBe('kept');
});

test("reads links only below the input's folder, unless it is told of another root", async () => {
  const { tilewright, path } = workspace({
    'in/a.svg': smallSvg('<image href="../dot.png" width="20" height="20"/>'),
    'dot.png': encodePngSync(paintPixels(1, 1, () => [0, 0, 255, 255])),
  });
  expect((await tilewright('render in/a.svg')).stderr).toMatch(/^warning: in\/a\.svg:1:.*--resource-root/);
  expect(pixelAt(readImage(path('in/a.png')), 5, 5)).toEqual([0, 0, 0, 0]);
  expect((await tilewright('render in/a.svg --resource-root .')).stderr).toBe('');
  expect(pixelAt(readImage(path('in/a.png')), 5, 5)).toEqual([0, 0, 255, 255]);
});

test('reads a file in an East Asian encoding, whose tables are kept apart from the command', async () => {
  const file = '<?xml version="1.0" encoding="Shift_JIS"?><svg><rect id="\x82\xa0" width="3" height="2"/></svg>';
  const { tilewright } = workspace({ 'a.svg': Buffer.from(file, 'latin1') });
  expect(await tilewright('render a.svg --export-id あ')).toMatchObject({ status: 0, stderr: '' });
});

test('a limit is named as a flag, and Infinity lifts one', async () => {
  const { tilewright } = workspace({ 'a.svg': svg });
  const { status, stderr } = await tilewright('render a.svg --limit elements=Infinity --limit outputPixels=799');
  expect(status).toBe(1);
  expect(stderr).toContain('pass --limit outputPixels=N');
});

test('control characters in a name do not reach the terminal', async () => {
  expect((await workspace().tilewright('render \x1b[1m.svg')).stderr).toContain('error: \\x1b[1m.svg: no such file');
  expect((await workspace().tilewright('render --\x1b[1m.svg')).stderr).toContain("option '--\\x1b[1m.svg'");
});

test('asking for a GPU where there is none is one error', async () => {
  const { tilewright, list } = workspace({ 'a.svg': svg, 'b.svg': svg });
  const { status, stderr } = await tilewright('render . --backend gpu');
  expect([status, stderr.match(/^error: /gm).length]).toEqual([1, 1]);
  expect(list()).toEqual(['a.svg', 'b.svg']);
});

test.each([
  ['render a.svg x/a.svg --out-dir out', 'a.svg and x/a.svg would both be written to out/a.png'],
  ['render a.svg x/a.svg -o a.png', '2 inputs cannot share one output'],
  ['render a.svg -o a.svg', 'only PNG is written'],
  ['render a.svg -o x', 'x is a folder'],
  ['render a.svg -o a.png --out-dir out', 'only one output'],
  ['render a.svg -w 1.5', 'a whole number'],
  ['render a.svg --background blurple', 'a CSS colour'],
  ['render x/a.svg --out-dir=', 'must not be empty'],
  ['inspect a.svg --heat-map -', 'not standard output'],
  ['render', 'missing required argument'],
])('`%s` is wrong usage, and writes nothing', async (args, message) => {
  const { tilewright, list } = workspace({ 'a.svg': svg, 'x/a.svg': svg });
  expect(await tilewright(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(list()).toEqual(['a.svg', 'x/a.svg']);
});
