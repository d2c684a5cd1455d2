import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseSvg } from '../../src/svg/index.ts';
import { BLUE, CLEAR, LIME, LIME_SQUARE, box, dataUrl, draw, drawFile, expectEquivalent, square, svg } from './draw.ts';
import { ENCODERS, HEIGHT, WIDTH } from './images.ts';

const image = (url: string, attributes = '') => `<image href="${url}" ${attributes}/>`;

describe.each(Object.entries(ENCODERS))('a %s image', (_format, encode) => {
  test('is drawn at its own size, whatever its media type says', async () => {
    const { at, warnings } = await draw(image(dataUrl(await encode(), 'text/plain')));
    expect(warnings).toEqual([]);
    const expected = [...LIME, ...BLUE, ...CLEAR, ...CLEAR];
    [...at(4, 8), ...at(28, 8), ...at(33, 8), ...at(4, 17)].forEach((byte, index) => {
      expect(Math.abs(byte - expected[index])).toBeLessThan(4);
    });
  });

  test('counts its pixels against the limit before it is decoded', async () => {
    const source = svg(image(dataUrl(await encode())));
    await parseSvg(source, { limits: { imagePixels: WIDTH * HEIGHT } });
    const refusal = parseSvg(source, { limits: { imagePixels: WIDTH * HEIGHT - 1 } });
    await expect(refusal).rejects.toMatchObject({ limit: 'imagePixels' });
  });

  test('that is cut short is a warning', async () => {
    const { at, warnings } = await draw(image(dataUrl((await encode()).subarray(0, 20))) + LIME_SQUARE);
    expect(warnings).toEqual([expect.stringMatching(/is a damaged/)]);
    expect(at(20, 20)).toEqual(LIME);
  });
});

describe('a PNG image', () => {
  const png = ENCODERS.png();
  const [header, rest] = [png.subarray(0, 33), png.subarray(33)];
  const warningsOf = async (...parts: Buffer[]) => (await draw(image(dataUrl(Buffer.concat(parts))))).warnings;

  test('may have bytes after its end', async () => expect(await warningsOf(png, Buffer.from('\n'))).toEqual([]));

  test('may not have a second header, whose size the limit would not see', async () => {
    expect(await warningsOf(header, header.subarray(8), rest)).toEqual([expect.stringMatching(/is a damaged PNG/)]);
  });
});

describe('images are fitted', () => {
  const png = (attributes: string) => image(dataUrl(ENCODERS.png()), `image-rendering="pixelated" ${attributes}`);
  const halves = (x: number, y: number, width: number, height: number) =>
    box(x, y, width / 2, height) + box(x + width / 2, y, width / 2, height, 'fill="blue"');
  test.each([
    ['to one given side', png('x="4" height="8"'), halves(4, 0, 16, 8)],
    ['within their box', png('width="40" height="40"'), halves(0, 10, 40, 20)],
    ['over their box', png('x="10" y="10" width="20" height="20" preserveAspectRatio="xMinYMin slice"'), LIME_SQUARE],
    [
      'and cut to their own viewport, if SVG',
      image(dataUrl(svg(box(-9, -9, 99, 99))), 'x="10" y="10" width="20"'),
      LIME_SQUARE,
    ],
    [
      'from a percent-encoded URL',
      image(`data:image/svg+xml;utf8,${encodeURIComponent(svg(square('fill="#0f0"')))}`),
      LIME_SQUARE,
    ],
    [
      'or not scaled, if they have no size',
      image(dataUrl(svg(box(0, 0, 20, 99), '')), 'x="10" y="10" width="30" height="20"'),
      LIME_SQUARE,
    ],
    ['from base64 in several lines', image(dataUrl(svg(LIME_SQUARE)).replaceAll(/.{60}/g, '$&\n')), LIME_SQUARE],
  ])('%s', expectEquivalent);
});

describe('files', () => {
  let folder: string;
  let baseDir: string;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'tilewright-'));
    baseDir = join(folder, 'site');
    await mkdir(join(baseDir, 'css'), { recursive: true });
    await mkdir(join(folder, 'site-private'));
    const files = {
      'outside.svg': svg(LIME_SQUARE),
      'site-private/a.svg': svg(LIME_SQUARE),
      'site/a b.svg': svg(LIME_SQUARE),
      'site/self.svg': svg(LIME_SQUARE + image('self.svg')),
      'site/sprites.svg': svg(`<style>rect { stroke: none }</style><symbol id="icon">${square()}</symbol>`),
      'site/css/main.css': '@import "colors.css"; @import url(main.css);',
      'site/css/colors.css': 'rect { fill: lime }',
    };
    for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
    await symlink(join(folder, 'outside.svg'), join(baseDir, 'link.svg'));
    await symlink(folder, join(baseDir, 'up'));
  });
  afterAll(() => rm(folder, { recursive: true }));

  test.each([
    ['an image', svg(image('a%20b.svg?v=2'))],
    ['an image that links to itself', svg(image('self.svg'))],
    ['a sprite', svg('<use href="sprites.svg#icon" fill="lime" stroke="red" stroke-width="30"/>')],
    ['imported style sheets', svg(`<style>@import url("css/main.css");</style>${square()}`)],
    ['a linked style sheet', `<?xml-stylesheet type="text/css" href="css/colors.css"?>${svg(square())}`],
  ])('%s is read from baseDir, and not without it', async (_name, source) => {
    expect((await drawFile(source, { baseDir })).at(20, 20)).toEqual(LIME);
    const without = await drawFile(source);
    expect(without.at(20, 20)).not.toEqual(LIME);
    expect(without.warnings).toEqual([expect.stringMatching(/pass baseDir to allow it/)]);
  });

  test('none outside the resource root is read, until the root is widened', async () => {
    const outside = join(folder, 'outside.svg');
    const urls = ['../outside.svg', '%2e%2e/outside.svg', '../site-private/a.svg', 'link.svg', 'up/outside.svg'];
    for (const url of [...urls, outside, pathToFileURL(outside).href]) {
      const { at, warnings } = await draw(image(url), { baseDir });
      expect([at(20, 20), warnings]).toEqual([CLEAR, [expect.stringMatching(/is outside the resource root/)]]);
      expect((await draw(image(url), { baseDir, resourceRoot: folder })).at(20, 20)).toEqual(LIME);
    }
  });

  test('a warning tells what is missing only within the root', async () => {
    const { warnings } = await draw(image('none.png') + image('../none.png') + image('css'), { baseDir });
    expect(warnings.join('\n')).toMatch(/does not exist\n.*outside the resource root.*\n.*is not a file/);
  });

  test('an external entity is not read', async () => {
    const doctype = `<!DOCTYPE svg [<!ENTITY file SYSTEM "${pathToFileURL(join(baseDir, 'a b.svg')).href}">]>`;
    const { at, warnings } = await drawFile(doctype + svg('&file;'), { baseDir });
    expect([at(20, 20), warnings]).toEqual([CLEAR, [expect.stringMatching(/external entity &file; was not read/)]]);
  });

  test('nothing is fetched from a network', async () => {
    let connections = 0;
    const server = createServer((_, response) => response.end()).on('connection', () => connections++);
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a`;
    const content = `<style>@import "${url}";</style>${image(url)}<use href="${url}#a"/>`;
    const { warnings } = await draw(content, { baseDir }).finally(() => server.close());
    expect(warnings.filter((warning) => warning.includes('was not fetched'))).toHaveLength(3);
    expect(connections).toBe(0);
  });
});
