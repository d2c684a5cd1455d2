import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { createConsumer } from '../package/consumer.ts';
import { pixelAt, smallSvg } from '../support/pixels.ts';
import { screenshot, serve } from './chromium.ts';
import { testThreads } from './threads.ts';

const MAIN_ENTRY_BUDGET = 60_000;

export function testViteApp(open) {
  let consumer;
  beforeAll(async () => {
    consumer = await createConsumer();
  });
  afterAll(() => consumer?.remove());

  /** Builds an app of one script with no configuration, and opens it. `loaded` fills with the files that it fetches. */
  async function openApp(script, { headers, ...options } = {}) {
    consumer.write({
      'index.html': '<canvas></canvas><script type="module" src="main.js"></script>',
      'main.js': script,
    });
    const built = await consumer.node([resolve('node_modules/vite/bin/vite.js'), 'build']);
    expect(built.status, built.stderr).toBe(0);
    const server = await serve(consumer.path('dist'), headers);
    onTestFinished(server.close);
    const page = await open(server.url, options);
    await page.waitForFunction(() => globalThis.done);
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const loaded = urls.map((url) => new URL(url).pathname).filter((path) => path.startsWith('/assets/'));
    return { page, loaded };
  }

  it('has a main entry of at most 60 kB gzipped, and draws on WebGPU with nothing but scripts', async ({
    annotate,
  }) => {
    const { page, loaded } = await openApp(`
      import * as tilewright from 'tilewright';
      globalThis.everything = tilewright;
      const scene = new tilewright.Scene();
      scene.fillRect(0, 0, 1, 1, 'teal');
      const renderer = await tilewright.Renderer.create({ backend: 'gpu' });
      globalThis.done = [...(await renderer.render(scene, { width: 1, height: 1 })).data];`);
    expect(await page.evaluate(() => done)).toEqual([0, 128, 128, 255]);
    const gzipped = (paths) =>
      paths.reduce((sum, path) => sum + gzipSync(readFileSync(consumer.path(`dist${path}`))).length, 0);
    // The page names the entry and all that it imports. The chosen back end is fetched afterwards.
    const entry = gzipped(readFileSync(consumer.path('dist/index.html'), 'utf8').match(/\/assets\/[^"]+/g));
    await annotate(`${entry} bytes gzipped in the entry, ${gzipped(loaded)} with the WebGPU back end`);
    expect(entry).toBeLessThanOrEqual(MAIN_ENTRY_BUDGET);
    expect(loaded.filter((path) => !path.endsWith('.js'))).toEqual([]);
  });

  it('shows an SVG file without WebGPU, and fetches a font only for text', async () => {
    const { page, loaded } = await openApp(
      `import { View } from 'tilewright/canvas';
      import { parseSvg } from 'tilewright/svg';
      const view = await View.create(document.querySelector('canvas'));
      globalThis.show = async (svg) => {
        view.scene = (await parseSvg(svg)).toScene().scene;
        await view.flush();
      };
      await show(${JSON.stringify(smallSvg('<rect width="20" height="20" fill="red"/>'))});
      globalThis.done = true;`,
      { webGpu: false },
    );
    expect(pixelAt(await screenshot(page), 5, 5)).toEqual([255, 0, 0, 255]);
    expect(loaded.join()).not.toMatch(/harfbuzz|\.ttf/i);

    const font = page.waitForResponse(/\.ttf$/);
    await page.evaluate((svg) => show(svg), smallSvg('<text x="-6" y="40" font-size="99" fill="blue">l</text>'));
    await font;
    expect(pixelAt(await screenshot(page), 5, 5)).toEqual([0, 0, 255, 255]);
  });

  testThreads(openApp);
}
