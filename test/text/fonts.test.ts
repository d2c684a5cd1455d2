import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, constants, deflateSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fontHost } from '../../src/host/node/fonts.ts';
import { Fonts, layoutText } from '../../src/text/index.ts';
import { seeded } from '../support/random.ts';
import { NASKH, NASKH_WOFF, ascii, blockFont, u32 } from './block-font.ts';

async function load(options) {
  const warnings: string[] = [];
  const fonts = await Fonts.load({ system: false, ...options, onWarning: ({ message }) => warnings.push(message) });
  /** The advance of the face that was chosen, which tells the test fonts apart. */
  const advance = (font: string, text = 'a') => Math.round(layoutText(fonts, text, font).width);
  return { fonts, warnings, advance };
}

function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fonts-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('matching', () => {
  it.each([
    [[300, 500, 700], 400, 500],
    [[300, 600], 400, 300],
    [[300, 400, 600], 500, 400],
    [[100, 400], 300, 100],
    [[400, 500], 300, 400],
    [[500, 900], 600, 900],
    [[300, 500], 800, 500],
  ])('among the weights %j, %i takes %i', async (weights, wanted, expected) => {
    const { advance } = await load({ files: weights.map((weight) => blockFont({ weight, advance: weight })) });
    expect(advance(`${wanted} 1000px Block`)).toBe(expected);
  });

  it('puts width before slant, and slant before weight', async () => {
    const { advance } = await load({
      files: [
        blockFont({ widthClass: 3, advance: 1 }),
        blockFont({ italic: true, advance: 2 }),
        blockFont({ weight: 700, advance: 3 }),
      ],
    });
    expect(
      ['semi-condensed italic bold', 'italic bold', 'bold'].map((style) => advance(`${style} 1000px block`)),
    ).toEqual([1, 2, 3]);
  });

  it('finds a face by its PostScript name', async () => {
    const { advance } = await load({ files: [blockFont(), blockFont({ weight: 700, advance: 7 })] });
    expect(advance('1000px Block-700')).toBe(7);
  });

  it('takes a metric twin without a warning, but the family itself where it is there', async () => {
    const files = [blockFont({ family: 'Liberation Mono', advance: 1 }), blockFont({ family: 'Courier', advance: 2 })];
    expect((await load({ files })).advance('1000px Courier')).toBe(2);
    const { advance, warnings } = await load({ files: [blockFont(), files[0]] });
    expect(advance('1000px "Courier New"')).toBe(1);
    expect(warnings).toEqual([]);
  });

  it('maps generic names and the default as the options say', async () => {
    const files = ['A', 'B', 'C'].map((family, index) => blockFont({ family, advance: index + 1 }));
    const { advance } = await load({ files, families: { default: 'C', monospace: 'B' } });
    expect([advance('1000px monospace'), advance('1000px Nothing')]).toEqual([2, 3]);
  });

  it('lets a generic name stand for an added face', async () => {
    const { fonts, advance } = await load({ families: { serif: 'Brand' } });
    await fonts.add(blockFont({ advance: 7 }), { family: 'Brand' });
    expect(advance('1000px serif')).toBe(7);
  });

  it('names a family that the options choose in vain', async () => {
    const { advance, warnings } = await load({ families: { monospace: 'Mno', default: 'Dflt' } });
    advance('10px monospace');
    expect(warnings).toEqual([
      'font family "Mno", which was chosen as monospace, was not found',
      'font family "Dflt", which was chosen as the default, was not found',
    ]);
  });

  it('uses the only given font for text that names a generic family', async () => {
    expect((await load({ files: [blockFont({ advance: 5 })] })).advance('1000px sans-serif')).toBe(5);
  });

  it('takes Han characters from the font for the language of the text', async () => {
    const files = ['Brush', 'Han Sans JP', 'Han Sans TC'].map((family, index) =>
      blockFont({ family, characters: '直', advance: index + 1 }),
    );
    const { fonts } = await load({ files: [blockFont(), ...files] });
    const advance = (language) => layoutText(fonts, '直', { families: ['Block'], size: 1000, language }).width;
    expect([undefined, 'ja', 'zh-Hant'].map(advance)).toEqual([2, 2, 3]);
  });

  it('lets an added face hide an installed family, within its unicode range', async () => {
    const { fonts, advance } = await load({ files: [blockFont({ advance: 1 })] });
    expect(advance('1000px Block')).toBe(1);
    await fonts.add(blockFont({ advance: 20 }), { family: 'Block' });
    await fonts.add(blockFont({ advance: 300 }), { family: 'Block', unicodeRange: [[0x62, 0x62]] });
    expect(advance('1000px Block', 'abc')).toBe(340);
  });
});

describe('with no fonts at all', () => {
  it('sets text in the bundled font, with the metrics of Arial', async () => {
    const { fonts, warnings } = await load({});
    expect(layoutText(fonts, 'Hi', '2048px Arial').width).toBeCloseTo(1479 + 455);
    expect(layoutText(fonts, 'Hi', 'bold 2048px serif').width).toBeCloseTo(1479 + 569);
    expect(warnings).toEqual([]);
  });

  it('names a missing family and a missing glyph, once each', async () => {
    const { fonts, warnings } = await load({});
    for (const size of [10, 20]) expect(layoutText(fonts, 'a漢漢', `${size}px Nothing`).run).toHaveLength(3);
    expect(warnings).toEqual([
      'font family "Nothing" was not found; used "Arimo"',
      'no font has a glyph for "漢" (U+6F22)',
    ]);
  });
});

describe('files', () => {
  it('reads WOFF as it reads WOFF2', async () => {
    const loaded = await Promise.all([NASKH, NASKH_WOFF].map((file) => load({ files: [file] })));
    const [first, second] = loaded.map(({ advance }) => advance('1000px "Noto Naskh Arabic"', 'سلام'));
    expect(first).toBe(second);
    expect(loaded.flatMap(({ warnings }) => warnings)).toEqual([]);
  });

  it('takes bytes as an ArrayBuffer, as fetch gives them', async () => {
    const { fonts, advance } = await load({ files: [blockFont({ advance: 3 }).buffer] });
    await fonts.add(blockFont({ advance: 4 }).buffer as ArrayBuffer, { family: 'Added' });
    expect([advance('1000px Block'), advance('1000px Added')]).toEqual([3, 4]);
  });

  it.each([
    ['head', 54, 'its head table is damaged'],
    ['maxp', 6, 'it has no glyphs'],
  ])('passes over a font whose %s table is blank, with a warning', async (tag, length, reason) => {
    const damaged = blockFont({ family: 'Torn', tables: { [tag]: Array(length).fill(0) } });
    const { advance, warnings } = await load({ files: [damaged, blockFont({ advance: 9 })] });
    expect(advance('1000px Torn, Block')).toBe(9);
    expect(warnings).toEqual([`font "Torn" was not used: ${reason}`]);
  });

  it('reads each face of a collection', async () => {
    const faces = [blockFont({ family: 'A', advance: 1 }), blockFont({ family: 'B', advance: 2 })].map((face) =>
      Buffer.from(face),
    );
    const starts = [20, 20 + faces[0].length];
    faces.forEach((face, index) => {
      for (let at = 20; at < 12 + 16 * face.readUInt16BE(4); at += 16)
        face.writeUInt32BE(face.readUInt32BE(at) + starts[index], at);
    });
    const { advance } = await load({
      files: [Buffer.concat([Buffer.from([...ascii('ttcf'), ...u32(0x10000, 2, ...starts)]), ...faces])],
    });
    expect([advance('1000px A'), advance('1000px B')]).toEqual([1, 2]);
  });

  it.skipIf(process.platform === 'win32')('searches folders within folders, even ones that link back', async () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, 'inner'));
    symlinkSync(folder, join(folder, 'inner/loop'));
    writeFileSync(join(folder, 'inner/BLOCK.TTF'), blockFont({ advance: 4 }));
    expect((await load({ dirs: [folder] })).advance('1000px Block')).toBe(4);
  });

  it.each(['files', 'dirs'])('reads a font in %s once, and again when it changes', async (option) => {
    const folder = temporaryFolder();
    const path = join(folder, 'block.ttf');
    const options = { [option]: [option === 'files' ? path : folder] };
    writeFileSync(path, blockFont({ advance: 4 }));
    const outline = async () => layoutText((await load(options)).fonts, 'a', '10px Block').run[0].outline;
    const first = await outline();
    const read = vi.spyOn(await fontHost.open(path), 'read');
    expect(await outline()).toBe(first);
    expect(read).not.toHaveBeenCalled();
    writeFileSync(path, blockFont({ advance: 6, characters: 'a' }));
    utimesSync(path, 1, 1);
    expect((await load(options)).advance('1000px Block')).toBe(6);
  });

  it('looks for system fonts only when the given ones do not serve, and then once', async () => {
    const system = vi.spyOn(fontHost, 'system').mockReturnValue([]);
    onTestFinished(() => system.mockRestore());
    (await load({ files: [blockFont()], system: true })).advance('10px Block, serif');
    expect(system).not.toHaveBeenCalled();
    for (const family of ['One', 'Two']) (await load({ system: true })).advance(`10px ${family}`);
    expect(system).toHaveBeenCalledOnce();
  });

  it.each([
    ['junk', Uint8Array.from(ascii('<html>Not found</html>')), 'it is not a font'],
    ['an empty file', new Uint8Array(), 'it is not a font'],
    ['half a font', blockFont().slice(0, 2000), 'it is cut short'],
    ['half a WOFF2', NASKH.slice(0, 2000), 'it is damaged'],
    [
      'a WOFF2 that is too large',
      Uint8Array.from([...NASKH.slice(0, 16), ...u32(2 ** 30), ...NASKH.slice(20)]),
      'it unpacks to more than 64 MiB',
    ],
  ])('warns of %s and goes on', async (_, bytes, reason) => {
    const { warnings, advance, fonts } = await load({ files: [bytes, blockFont({ advance: 9 })] });
    expect(warnings).toEqual([`font "files[0]" was not used: ${reason}`]);
    expect(advance('1000px Block')).toBe(9);
    await expect(fonts.add(bytes)).rejects.toThrow(reason);
  });

  it('refuses a WOFF2 or WOFF that unpacks to far more than it says', async () => {
    const zeros = Buffer.alloc(2 ** 26 + 1);
    const brotli = brotliCompressSync(zeros, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
    const zlib = deflateSync(zeros, { level: 1 });
    const header = (signature, length) => [...ascii(signature), ...u32(0x10000, length, 0x10000, 100)];
    const woff2 = [...header('wOF2', 50 + brotli.length), ...u32(brotli.length, 0, 0, 0, 0, 0, 0), 0, 10];
    const woff = [
      ...header('wOFF', 64 + zlib.length),
      ...u32(0, 0, 0, 0, 0, 0),
      ...ascii('cmap'),
      ...u32(64, zlib.length, 2 ** 20, 0),
    ];
    const { warnings } = await load({
      files: [Buffer.concat([Buffer.from(woff2), brotli]), Buffer.concat([Buffer.from(woff), zlib])],
    });
    expect(warnings).toEqual([
      expect.stringContaining('more than 64 MiB'),
      expect.stringContaining('more than 64 MiB'),
    ]);
  });

  it('names a file or folder that is not there', async () => {
    const { warnings } = await load({ files: ['no-such.ttf'], dirs: ['no-such-folder'] });
    expect(warnings.toSorted()).toEqual([
      expect.stringContaining('"no-such-folder"'),
      expect.stringContaining('"no-such.ttf"'),
    ]);
  });

  it('lays out text whatever bytes of its font are wrong', async () => {
    const random = seeded(7);
    for (let round = 0; round < 200; round++) {
      const bytes = blockFont({ characters: 'ab ' });
      for (let count = 0; count < 6; count++) bytes[Math.floor(random() * bytes.length)] = random() * 256;
      expect(layoutText((await load({ files: [bytes] })).fonts, 'a bc', 'bold 10px Block').width).toBeLessThan(
        Infinity,
      );
    }
  });
});
