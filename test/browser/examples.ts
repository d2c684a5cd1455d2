import { expect, it } from 'vitest';
import { pixelAt, smallSvg } from '../support/pixels.ts';
import { screenshot } from './chromium.ts';

export function testExamples(open) {
  it.each(['view', 'worker', 'chart'])('%s draws a picture', async (name) => {
    const page = await open(`examples/${name}/index.html`);
    await expect.poll(async () => new Set((await screenshot(page)).data).size, { timeout: 30_000 }).toBeGreaterThan(50);
  });

  it('the viewer opens an SVG file, times its passes, and says what is wrong with a bad one', async () => {
    const page = await open('examples/index.html#lights', { viewport: { width: 640, height: 400 } });
    const choose = (name, text) =>
      page.setInputFiles('#file', { name, mimeType: 'image/svg+xml', buffer: Buffer.from(text) });
    await page.waitForSelector('#passes li');
    await choose('red.svg', smallSvg('<rect width="100%" height="100%" fill="red"/>'));
    const middle = async () => {
      const shot = await screenshot(page);
      return pixelAt(shot, shot.width >> 1, shot.height >> 1);
    };
    await expect.poll(middle, { timeout: 30_000 }).toEqual([255, 0, 0, 255]);
    await choose('<b>.svg', '<svg');
    await expect.poll(() => page.textContent('#message')).toContain('<b>.svg');
    expect(await middle()).toEqual([255, 0, 0, 255]);
  });
}
