import { describe, expect, it, vi } from 'vitest';
import { MAX_CLIPS } from '../../src/canvas/context/clip.ts';
import { FOLD_BYTES } from '../../src/canvas/context/surface.ts';
import { Path } from '../../src/geometry/path.ts';
import { decodePng } from '../../src/node/decode-png.ts';
import { createCanvas, encodePng, ImageData, loadImage, Path2D } from '../../src/node/index.ts';
import { Renderer } from '../../src/render/renderer.ts';
import { Scene } from '../../src/scene/scene.ts';
import { compareImages } from '../../src/testing/index.ts';
import { Fonts } from '../../src/text/index.ts';
import { paintPixels, pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';
import { blockFont, TWO_LAYERS } from '../text/block-font.ts';

const [RED, BLUE, BLACK, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
];

async function open(width = 20, height = 20) {
  const canvas = await createCanvas(width, height, { backend: 'cpu', fonts: { system: false } });
  const context = canvas.getContext('2d');
  return { canvas, context, at: (x, y) => [...context.getImageData(x, y, 1, 1).data] };
}

const countItems = (scene) =>
  scene.items.reduce((sum, item) => sum + (item.scene ? countItems(item.scene) : Number(item.kind !== 'layer')), 0);

describe('what was drawn', () => {
  it('stays through reads, and so does the clip', async () => {
    const { context, at } = await open();
    context.rect(0, 0, 10, 20);
    context.clip();
    Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 20, 10);
    expect(at(5, 5)).toEqual(RED);
    Object.assign(context, { fillStyle: 'blue' }).fillRect(0, 10, 20, 10);
    expect([at(5, 5), at(5, 15), at(15, 5), at(15, 15)]).toEqual([RED, BLUE, CLEAR, CLEAR]);
  });

  it('keeps every translucent byte through any number of folds', async () => {
    const { context } = await open(64, 64);
    const image = paintPixels(64, 64, (x, y) => [x * 4, y * 4, 255 - x, 4 * x + 3]);
    context.putImageData(image, 0, 0);
    for (let fold = 0; fold < 5; fold++) {
      context.fillRect(-5, -5, 1, 1);
      expect(context.getImageData(0, 0, 64, 64).data).toEqual(new Uint8ClampedArray(image.data));
    }
  });

  it.each([
    ['clearRect', 0],
    ['fillRect', 1],
  ])('is dropped by a %s over the whole canvas', async (method, left) => {
    const { canvas, context } = await open();
    for (let i = 0; i < 10; i++) context.strokeRect(i, i, 5, 5);
    context.scale(2, 2);
    context[method](0, 0, 10, 10);
    expect(countItems(canvas.toScene())).toBe(left);
  });

  it('as a scene, clears nothing of what it is put over', async () => {
    const { canvas, context } = await open();
    context.fillRect(0, 0, 10, 10);
    context.clearRect(0, 0, 5, 5);
    const renderer = await Renderer.create({ backend: 'cpu' });
    const image = await renderer.render(canvas.toScene(), { width: 20, height: 20, background: 'red' });
    renderer.dispose();
    expect([pixelAt(image, 2, 2), pixelAt(image, 7, 7)]).toEqual([RED, BLACK]);
  });

  it('is folded into one image past the stated size', async () => {
    const { canvas, context, at } = await open();
    Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 5, 5);
    const image = new ImageData(1024, 1024);
    const count = Math.ceil(FOLD_BYTES / image.data.length) + 2;
    for (let i = 0; i < count; i++) context.drawImage(image, 10, 10);
    expect(countItems(canvas.toScene())).toBeLessThan(5);
    expect(at(2, 2)).toEqual(RED);
  });

  it('does not pile up over frames that never clear', async () => {
    const { canvas, context } = await open();
    let most = 0;
    for (let frame = 0; frame < 100; frame++) {
      Object.assign(context, { fillStyle: '#0001' }).fillRect(0, 0, 20, 20);
      most = Math.max(most, countItems(canvas.toScene()));
    }
    expect(most).toBeLessThan(20);
  });

  it('survives clips that are never restored', async () => {
    const { context, at } = await open();
    const clipTo = (width) => context.clip(new Path2D(`M0 0h${width}v10H0z`));
    for (let frame = 0; frame < 2 * MAX_CLIPS; frame++) clipTo(10);
    for (let depth = 1; depth < MAX_CLIPS; depth++) clipTo(10 + depth);
    expect(() => clipTo(5)).toThrow('put clip() between save() and restore()');
    context.fillRect(0, 0, 20, 20);
    expect([at(7, 7), at(15, 7)]).toEqual([BLACK, CLEAR]);
  });

  it('is rendered only in part for one small read, and once for any number', async () => {
    const { context, at } = await open();
    const renderSync = vi.spyOn(Renderer.prototype, 'renderSync');
    context.fillRect(0, 0, 5, 5);
    expect([at(4, 4), at(5, 4), at(4, 5), at(3, 3)]).toEqual([BLACK, CLEAR, CLEAR, BLACK]);
    expect(renderSync.mock.calls.map(([, { width }]) => width)).toEqual([1, 20]);
    renderSync.mockRestore();
  });
});

describe('runs of circles', () => {
  it('draw as the same circles do one by one, among other draws, clips and reads', async () => {
    const picture = async (fillCircle) => {
      const { context } = await open(64, 64);
      const random = seeded(9);
      for (let i = 0; i < 6000; i++) {
        if (i < 600 && random() < 0.03) context.fillRect(random() * 64, random() * 64, 9, 9);
        if (i === 100) context.globalAlpha = 0.5;
        if (i === 200) context.clip(new Path2D('M0 0h64L0 64z'));
        if (i === 300) context.getImageData(0, 0, 64, 64);
        if (i === 400) context.transform(0.9, 0.2, -0.2, 0.9, 0, 0);
        context.fillStyle = `rgba(${i % 256}, ${(i * 7) % 256}, 90, 0.2)`;
        fillCircle(context, random() * 64, random() * 64, 1 + random() * 3);
      }
      return context.getImageData(0, 0, 64, 64);
    };
    const together = await picture((context, ...circle) => {
      context.beginPath();
      context.arc(...circle, 0, 2 * Math.PI);
      context.fill();
    });
    const apart = await picture((context, ...circle) => context.fill(new Path2D(new Path().circle(...circle))));
    expect(compareImages(together, apart).pass).toBe(true);
  });
});

describe('a draw keeps what it was given', () => {
  it('when the path, the gradient or the image changes afterwards', async () => {
    const { context, at } = await open();
    const path = new Path2D('M0 0h5v5h-5z');
    const gradient = context.createLinearGradient(0, 0, 1, 0);
    gradient.addColorStop(0, 'red');
    Object.assign(context, { fillStyle: gradient }).fill(path);
    const image = paintPixels(5, 5, () => BLUE);
    context.drawImage(image, 10, 0);
    path.rect(0, 10, 5, 5);
    gradient.addColorStop(1, 'lime');
    image.data.fill(0);
    expect([at(3, 3), at(3, 13), at(13, 3)]).toEqual([RED, CLEAR, BLUE]);
  });

  it('when the transform changes between tracing a circle and filling it', async () => {
    const { context, at } = await open();
    context.arc(5, 5, 4, 0, 7);
    context.translate(10, 10);
    context.fill();
    expect([at(5, 5), at(15, 15)]).toEqual([BLACK, CLEAR]);
  });
});

describe('a canvas in Node', () => {
  it('writes the picture of the moment of the call as a PNG', async () => {
    const { canvas, context } = await open();
    context.fillRect(0, 0, 5, 5);
    const [now, later] = [canvas.toBuffer(), canvas.toPng()];
    context.fillRect(10, 10, 5, 5);
    const pixels = decodePng(await later, 'toPng');
    expect([pixelAt(pixels, 2, 2), pixelAt(pixels, 12, 12)]).toEqual([BLACK, CLEAR]);
    expect(decodePng(now, 'toBuffer')).toEqual(pixels);
  });

  it('is cleared and reset by assigning a side', async () => {
    const { canvas, context, at } = await open();
    Object.assign(context, { lineWidth: 5 }).fillRect(0, 0, 5, 5);
    canvas.width = 30;
    expect([context.lineWidth, at(2, 2)]).toEqual([1, CLEAR]);
    expect(decodePng(await canvas.toPng(), 'toPng').width).toBe(30);
  });

  it('draws a loaded image, and refuses what is none', async () => {
    const { context, at } = await open();
    const png = await encodePng(paintPixels(4, 4, () => BLUE));
    context.drawImage(await loadImage(png), 0, 0);
    expect(at(2, 2)).toEqual(BLUE);
    await expect(loadImage(Buffer.from('hello'))).rejects.toThrow('is not a PNG, JPEG, GIF or WebP file');
    await expect(loadImage(png.subarray(0, 45))).rejects.toThrow('is a damaged PNG image');
    expect(() => context.drawImage({ width: 1, height: 1 }, 0, 0)).toThrow('is not an image');
  });

  it('refuses pixels whose bytes do not fit their size, and goes on drawing', async () => {
    const { context, at } = await open();
    const torn = { width: 4, height: 4, data: new Uint8Array(5) };
    const message = '5 bytes are not an image of 4 × 4 pixels';
    expect(() => context.putImageData(torn, 0, 0)).toThrow(message);
    context.filter = 'invert(1)';
    expect(() => context.drawImage(torn, 0, 0)).toThrow(message);
    expect(() => new ImageData(-2, -2)).toThrow('are not an image');
    context.filter = 'none';
    context.fillRect(0, 0, 4, 4);
    expect(at(2, 2)).toEqual(BLACK);
  });

  it('sets text in the capitals of the attribute that was assigned last', async () => {
    const context = (await createCanvas(1, 1, { fonts: { system: false, files: [blockFont()] } })).getContext('2d');
    const changes = [
      { font: 'small-caps 10px Block' },
      { fontVariantCaps: 'normal' },
      { fontVariantCaps: 'small-caps' },
      { font: '20px Block' },
    ];
    expect(changes.map((change) => Math.round(Object.assign(context, change).measureText('a').width))).toEqual([
      7, 10, 7, 20,
    ]);
  });

  it.each([-1, NaN, undefined])('refuses the width %s', async (width) => {
    await expect(createCanvas(width, 1)).rejects.toThrow('is not a width');
  });

  it('sets text anew in a face that was added after it was first drawn', async () => {
    const fonts = await Fonts.load({ system: false });
    const context = (await createCanvas(1, 1, { fonts })).getContext('2d');
    context.font = '10px Block';
    expect(context.measureText('il').width).toBeLessThan(10);
    await fonts.add(blockFont());
    expect(context.measureText('il').width).toBe(20);
  });

  it("gives the fill's colour to the parts of a colour glyph that take the text's", async () => {
    const fonts = { system: false, files: [blockFont({ tables: TWO_LAYERS })] };
    const context = (await createCanvas(20, 20, { backend: 'cpu', fonts })).getContext('2d');
    for (const [fillStyle, color] of Object.entries({ blue: BLUE, black: BLACK })) {
      Object.assign(context, { font: '20px Block', fillStyle }).fillText('a', 0, 16);
      expect([...context.getImageData(10, 10, 1, 1).data]).toEqual(color);
    }
  });

  it('strokes text with a pen and a gradient in the units of the canvas, whatever the size of the font', async () => {
    const fonts = await Fonts.load({ system: false });
    const { context } = await open(120, 60);
    const gradient = context.createLinearGradient(0, 0, 120, 0);
    gradient.addColorStop(0, 'red');
    gradient.addColorStop(1, 'blue');
    Object.assign(context, { font: '40px sans-serif', lineWidth: 2, lineDashOffset: 3, strokeStyle: gradient });
    context.setLineDash([9, 4]);
    context.strokeText('H o', 10, 45);
    const asText = context.getImageData(0, 0, 120, 60);

    const scene = new Scene();
    const { run } = fonts.layout('H o', '40px sans-serif', { x: 10, y: 45 });
    const stops = ['red', 'blue'].map((color, offset) => ({ offset, color }));
    const pen = { width: 2, miterLimit: 10, dash: [9, 4], dashOffset: 3 };
    scene.strokeGlyphs(run, { kind: 'linear', from: [0, 0], to: [120, 0], stops }, pen);
    using renderer = await Renderer.create({ backend: 'cpu' });
    expect(asText.data.filter((byte) => byte === 255).length).toBeGreaterThan(50);
    expect(compareImages(asText, await renderer.render(scene, { width: 120, height: 60 })).pass).toBe(true);
  });

  it.each(['0px', '0.01px'])('strokes text of %s with the longest dashes, without throwing', async (size) => {
    const { context } = await open();
    context.font = `${size} sans-serif`;
    context.setLineDash([1e308, 0]);
    expect(() => context.strokeText('H', 5, 5)).not.toThrow();
    expect(() => context.getImageData(0, 0, 20, 20)).not.toThrow();
  });

  it('measures the ink of the text that it draws', async () => {
    const { context } = await open(120, 60);
    Object.assign(context, { font: '30px sans-serif', textAlign: 'center', textBaseline: 'middle' }).fillText(
      'Hype',
      60,
      30,
    );
    const { data } = context.getImageData(0, 0, 120, 60);
    const inked = Array.from({ length: 120 * 60 }, (_, pixel) => pixel).filter((pixel) => data[4 * pixel + 3] > 0);
    const [xs, ys] = [inked.map((pixel) => pixel % 120), inked.map((pixel) => Math.floor(pixel / 120))];
    const metrics = context.measureText('Hype');
    const gaps = [
      60 - Math.min(...xs) - metrics.actualBoundingBoxLeft,
      Math.max(...xs) + 1 - 60 - metrics.actualBoundingBoxRight,
      30 - Math.min(...ys) - metrics.actualBoundingBoxAscent,
      Math.max(...ys) + 1 - 30 - metrics.actualBoundingBoxDescent,
    ];
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1.5);
  });
});
