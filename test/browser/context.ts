import { expect, it } from 'vitest';
import { countWrongPixels, MAX_WRONG_PIXELS } from '../../bench/harness/agreement.ts';
import { pixelAt } from '../support/pixels.ts';
import { screenshot, unpack } from './chromium.ts';

export function testContext(open) {
  it("has every member of Chromium's own", async () => {
    const missing = await (
      await open()
    ).evaluate(async () => {
      const context = await createContext(canvas);
      return Object.keys(CanvasRenderingContext2D.prototype).filter((name) => !(name in context));
    });
    expect(missing).toEqual([]);
  });

  it('takes the global Path2D, which still works on other canvases', async () => {
    const page = await open();
    const { ours, native, refusal } = await page.evaluate(async () => {
      const early = new Path2D('M0 0h9v9z');
      const [context, other] = [await createContext(canvas), nativeContext(160, 120)];
      const path = new Path2D(new Path2D('M10 10h40v40z'));
      path.arc(100, 60, 30, 0, 4);
      path.addPath(new Path2D('M0 0h30v30z'), { f: 80 });
      for (const each of [context, other]) each.fill(path);
      const pictures = { ours: pack(context), native: pack(other) };
      path.addPath(early);
      other.fill(path);
      try {
        context.fill(path);
      } catch (error) {
        return { ...pictures, refusal: early instanceof Path2D && error.message };
      }
    });
    expect(pixelAt(unpack(ours), 25, 85)).toEqual([0, 0, 0, 255]);
    expect(countWrongPixels(unpack(ours), unpack(native))).toBe(0);
    expect(refusal).toContain('from before createContext');
  });

  it('reaches the screen unasked, and is reset by assigning the width', async () => {
    const page = await open();
    await page.evaluate(async () => {
      await createContext(canvas);
      Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 20, 20);
    });
    await expect.poll(async () => pixelAt(await screenshot(page), 5, 5)).toEqual([255, 0, 0, 255]);
    await page.evaluate(() => {
      canvas.width = 160;
      canvas.getContext('2d').fillRect(10, 0, 20, 20);
    });
    await expect.poll(async () => pixelAt(await screenshot(page), 15, 5)).toEqual([0, 0, 0, 255]);
    expect(pixelAt(await screenshot(page), 5, 5)).toEqual([255, 255, 255, 255]);
  });

  it('starts blank after transferToImageBitmap, and keeps its state', async () => {
    const page = await open();
    const [first, second] = await page.evaluate(async () => {
      const context = await createContext(new OffscreenCanvas(20, 10));
      context.fillStyle = 'red';
      return [0, 10].map((x) => {
        context.fillRect(x, 0, 10, 10);
        const reader = nativeContext(20, 10);
        reader.drawImage(context.canvas.transferToImageBitmap(), 0, 0);
        return pack(reader);
      });
    });
    const redAt = (picture) => [5, 15].map((x) => pixelAt(unpack(picture), x, 5)[0]);
    expect([redAt(first), redAt(second)]).toEqual([
      [255, 0],
      [0, 255],
    ]);
  });

  it('takes fontStretch and fontVariantCaps from a new font, as Chromium does', async () => {
    const page = await open();
    const [ours, native] = await page.evaluate(async () => {
      const changes = [
        { font: 'condensed small-caps 20px serif' },
        { fontVariantCaps: 'normal' },
        { font: '21px serif' },
        { fontStretch: 'expanded', fontVariantCaps: 'all-small-caps' },
        { font: '22px serif' },
      ];
      return [await createContext(canvas), nativeContext(9, 9)].map((each) =>
        changes.map((change) => [
          Object.assign(each, change).fontStretch,
          each.fontVariantCaps,
          each.measureText('Hello').width,
        ]),
      );
    });
    expect(ours).toEqual(native);
  });

  it("draws the browser's images and text, and exports at once what was drawn", async () => {
    const page = await open();
    const [ours, native] = await page.evaluate(async () => {
      await loadFonts();
      const context = await createContext(canvas);
      Object.assign(context, { fillStyle: 'teal' }).fillRect(0, 0, 80, 60);
      const image = Object.assign(new Image(), { src: canvas.toDataURL() });
      await image.decode();
      const bitmap = await createImageBitmap(image);
      context.reset();
      return [context, nativeContext(160, 120)].map((each) => {
        each.drawImage(image, 5, 5, 40, 30);
        each.drawImage(bitmap, 70, 50, 20, 20, 50, 5, 40, 40);
        each.drawImage(each.canvas, 90, 0);
        const gradient = each.createLinearGradient(0, 0, 160, 0);
        gradient.addColorStop(0, 'red');
        gradient.addColorStop(1, 'blue');
        Object.assign(each, { font: 'bold 30px Arimo', fillStyle: gradient }).rotate(0.1);
        each.fillText('Gradient', 15, 60);
        Object.assign(each, { shadowColor: 'green', shadowOffsetY: 5 }).strokeText('Shadowed', 15, 90, 120);
        return pack(each);
      });
    });
    expect(pixelAt(unpack(ours), 100, 10)).toEqual([0, 128, 128, 255]);
    expect(countWrongPixels(unpack(ours), unpack(native))).toBeLessThanOrEqual(MAX_WRONG_PIXELS);
  });
}
