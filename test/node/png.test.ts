import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Renderer, Scene } from '../../src/index.ts';
import { decodePng } from '../../src/node/decode-png.ts';
import { concatenate, encodePng, encodePngSync, PNG_SIGNATURE, streamPng, streamScene } from '../../src/node/png.ts';
import { describeBackends } from '../support/backends.ts';
import { paintPixels } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';

const random = seeded(1);
const CONTENTS = {
  blank: () => [0, 0, 0, 0],
  stripes: (x, y) => ((x + y) % 7 < 3 ? [255, 0, 40, 255] : [0, 90, 255, 128]),
  gradient: (x, y) => [x, 255 - y, (x + y) >> 1, 255 - (x >> 2)],
  patches: (x, y) => {
    const patch = Math.floor((x + y / 3) / 40) * 31 + Math.floor((y + x / 9) / 11);
    return [patch * 57, patch * 101, patch * 13, patch * 199].map((channel) => channel % 256);
  },
  noise: () => [0, 0, 0, 0].map(() => random() * 256),
};

/** pngjs stops at the last row, so the stream's checksum is checked by zlib. */
function inflateData(png) {
  const file = Buffer.from(png);
  const data = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const start = at + 8;
    if (file.toString('latin1', at + 4, start) === 'IDAT')
      data.push(file.subarray(start, start + file.readUInt32BE(at)));
  }
  return inflateSync(Buffer.concat(data));
}

function expectToHold(png, image) {
  const decoded = decodePng(png, 'result');
  expect([decoded.width, decoded.height]).toEqual([image.width, image.height]);
  expect(Buffer.compare(decoded.data, Buffer.from(image.data))).toBe(0);
  expect(inflateData(png)).toHaveLength(image.height * (1 + image.width * 4));
}

describe.each(Object.entries(CONTENTS))('%s', (_, colorAt) => {
  test.each([
    [1, 1],
    [3, 700],
    [601, 500],
  ])('survives a round trip at %i×%i', async (width, height) => {
    const image = paintPixels(width, height, colorAt);
    expectToHold(await encodePng(image), image);
    expectToHold(await encodePng(image, { effort: 6 }), image);
    expectToHold(encodePngSync(image), image);
  });
});

describeBackends('a scene that is filtered where it is drawn', (context) => {
  test.each([
    ['at once', {}],
    ['in windows', { memoryBudget: 2_000_000 }],
  ])('gives the PNG of its pixels when drawn %s', async (_, settings) => {
    // A slice of each kind, and a width that is no multiple of 4.
    const kinds = [CONTENTS.patches, CONTENTS.stripes, CONTENTS.gradient];
    const image = paintPixels(601, 657, (x, y) => kinds[Math.floor(y / 219)](x, y));
    const scene = new Scene();
    scene.drawImage(image, 0, 0);
    using renderer = await Renderer.create({ backend: context.backend, ...settings });
    const size = { width: image.width, height: image.height };
    const png = await concatenate(streamScene(renderer, scene, size));
    expectToHold(png, await renderer.render(scene, size));
    const filterOf = (row) => inflateData(png)[row * (1 + 4 * image.width)];
    expect([100, 300, 500].map(filterOf)).toEqual([4, 0, 4]);
  });
});

test('bands may have any height, and reuse one buffer', async () => {
  const image = paintPixels(300, 400, CONTENTS.gradient);
  function* bands() {
    const buffer = new Uint8Array(1 + 300 * 4 * 7).subarray(1);
    for (let top = 0; top < 400; top += 7) {
      const rows = image.data.subarray(top * 1200, (top + 7) * 1200);
      buffer.set(rows);
      yield { width: 300, height: rows.length / 1200, data: buffer.subarray(0, rows.length) };
    }
  }
  expectToHold(await concatenate(streamPng(image, bands())), image);
});

test('a tall image is given out before most of it is drawn', async () => {
  const band = paintPixels(2048, 64, CONTENTS.blank);
  let drawn = 0;
  function* bands() {
    for (; drawn < 1000; drawn++) yield band;
  }
  await streamPng({ width: 2048, height: 64_000 }, bands()).next();
  expect(drawn).toBeLessThan(40);
});

test('more effort gives a smaller file', async () => {
  const image = paintPixels(400, 400, CONTENTS.stripes);
  expect((await encodePng(image, { effort: 9 })).length).toBeLessThan((await encodePng(image)).length);
});

test('a gradient is filtered', async () => {
  const image = paintPixels(256, 256, CONTENTS.gradient);
  expect((await encodePng(image)).length).toBeLessThan(image.data.length / 20);
});

test('wrong sizes and efforts are refused', async () => {
  const image = paintPixels(2, 2, CONTENTS.blank);
  await expect(encodePng({ ...image, width: 3 })).rejects.toThrow('3×2 RGBA pixels take 24 bytes, not 16');
  await expect(encodePng({ ...image, width: 0 })).rejects.toThrow('cannot be 0×2');
  await expect(encodePng(image, { effort: 10 })).rejects.toThrow('from 1 to 9');
  await expect(concatenate(streamPng({ width: 2, height: 3 }, [image]))).rejects.toThrow('3 rows was given 2');
});

test('a file that is no PNG, or is cut short, is named in the error', async () => {
  const png = await encodePng(paintPixels(9, 9, CONTENTS.noise));
  expect(() => decodePng(Buffer.from('<svg/>'), 'a.png')).toThrow('a.png is not a PNG file');
  expect(() => decodePng(png.subarray(0, 60), 'a.png')).toThrow('a.png is a damaged PNG file');
});

describe('reading', () => {
  function chunk(type, data) {
    const bytes = Buffer.concat([Buffer.from(`....${type}`), Buffer.from(data), Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  }
  const spoilt = (bytes) => bytes.fill(0, bytes.length - 4);

  /** A file of 2×2 pixels. */
  function read(rows, { depth = 8, colorType = 0, interlace = 0, chunks = [] as Buffer[] } = {}) {
    const header = chunk('IHDR', [0, 0, 0, 2, 0, 0, 0, 2, depth, colorType, 0, 0, interlace]);
    const data = chunk('IDAT', deflateSync(Buffer.from(rows)));
    return [...decodePng(Buffer.concat([PNG_SIGNATURE, header, ...chunks, data, chunk('IEND', [])]), 'a.png').data];
  }
  const GREYS = [1, 2, 3, 4].flatMap((grey) => [grey, grey, grey, 255]);

  test('rows that are missing are an error, and are not made up from whatever was in memory', () => {
    expect(read([0, 1, 2, 0, 3, 4])).toEqual(GREYS);
    expect(() => read([0, 1, 2, 0, 3])).toThrow('damaged');
    expect(() => read([0, 1, 0, 2, 0, 3], { interlace: 1 })).toThrow('damaged');
  });

  test('a little data after the rows is ignored, and a flood of it is refused', () => {
    expect(read([0, 1, 2, 0, 3, 4, 9, 9])).toEqual(GREYS);
    expect(() => read(new Uint8Array(2 ** 20))).toThrow('damaged');
  });

  test('takes interlacing, 16 bits, and a palette of 1 bit with transparency', () => {
    expect(read([0, 1, 0, 2, 0, 3, 4], { interlace: 1 })).toEqual(GREYS);
    expect(read([0, 1, 1, 2, 2, 0, 3, 3, 4, 4], { depth: 16 })).toEqual(GREYS);
    const chunks = [chunk('PLTE', [1, 2, 3, 4, 5, 6]), chunk('tRNS', [7])];
    const pixels = read([0, 0x40, 0, 0x80], { depth: 1, colorType: 3, chunks });
    expect(pixels).toEqual([1, 2, 3, 7, 4, 5, 6, 255, 4, 5, 6, 255, 1, 2, 3, 7]);
  });

  const [header, rows, end] = [
    chunk('IHDR', [0, 0, 0, 2, 0, 0, 0, 2, 8, 0, 0, 0, 0]),
    () => deflateSync(Buffer.of(0, 1, 2, 0, 3, 4)),
    () => chunk('IEND', []),
  ];
  const readChunks = (...parts) => [...decodePng(Buffer.concat([PNG_SIGNATURE, header, ...parts]), 'a.png').data];

  test.each([
    ['has no IEND', [chunk('IDAT', rows())]],
    ['ends within IEND', [chunk('IDAT', rows()), end().subarray(0, 6)]],
    ['has text in place of IEND', [chunk('IDAT', rows()), Buffer.from('<!-- served in 3 ms -->')]],
    ['has bytes after IEND', [chunk('IDAT', rows()), end(), Buffer.from('\n')]],
    ['has wrong checksums on its chunks', [spoilt(chunk('IDAT', rows())), spoilt(end())]],
    ["has a wrong checksum in zlib's stream", [chunk('IDAT', spoilt(rows())), end()]],
    ["lacks the checksum of zlib's stream", [chunk('IDAT', rows().subarray(0, -4)), end()]],
    ["has bytes after zlib's stream", [chunk('IDAT', Buffer.concat([rows(), Buffer.alloc(9)])), end()]],
    ['has a damaged tRNS', [spoilt(chunk('tRNS', [0, 1])), chunk('IDAT', rows()), end()]],
    ['has too short a tRNS', [chunk('tRNS', [1]), chunk('IDAT', rows()), end()]],
    ['has tRNS after its rows', [chunk('IDAT', rows()), chunk('tRNS', [0, 1]), end()]],
  ])('a file that %s is read whole, as in browsers', (_, parts) => expect(readChunks(...parts)).toEqual(GREYS));

  test('rows that fail both of their checksums are an error', () => {
    expect(() => readChunks(spoilt(chunk('IDAT', spoilt(rows()))), end())).toThrow('damaged');
  });

  test('a tRNS may be longer than its palette, and an index past the palette is opaque black', () => {
    const chunks = [chunk('PLTE', [1, 2, 3]), chunk('tRNS', [7, 8, 9])];
    expect(read([0, 0, 1, 0, 200, 0], { colorType: 3, chunks })).toEqual([
      1, 2, 3, 7, 0, 0, 0, 255, 0, 0, 0, 255, 1, 2, 3, 7,
    ]);
  });

  test("a transparent colour's bits beyond the depth do not count", () => {
    expect(read([0, 1, 2, 0, 3, 4], { chunks: [chunk('tRNS', [9, 1])] })).toEqual([0, 0, 0, 0, ...GREYS.slice(4)]);
  });
});
