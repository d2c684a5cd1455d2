import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { globSync } from 'tinyglobby';
import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { decodePng } from '../../src/node/decode-png.ts';

export const executablePath = [process.env.CHROMIUM, '/usr/bin/chromium', '/usr/bin/chromium-browser'].find(
  (path) => path && existsSync(path),
);

const FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--disable-background-networking',
  // Text without hinting, as on macOS and on high-density screens.
  '--font-render-hinting=none',
];

/** Serves a folder that Vite has built. */
export async function serve(outDir, headers) {
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Builds the test page and the examples from the source, serves them, and starts Chromium. */
export async function startChromium() {
  const outDir = mkdtempSync(join(tmpdir(), 'tilewright-pages-'));
  const input = globSync(['test/browser/page/*.html', 'examples/**/*.html'], { absolute: true });
  await build({
    configFile: resolve('examples/vite.config.ts'),
    root: '.',
    logLevel: 'error',
    build: { outDir, emptyOutDir: true, minify: false, rolldownOptions: { input } },
  });
  const server = await serve(outDir);
  const { VK_ICD_FILENAMES: _, ...env } = process.env;
  const browser = await chromium.launch({ executablePath, args: FLAGS, env });

  return {
    /** A page that lasts as long as the test, and fails it on any uncaught error. */
    async open(url = 'test/browser/page/index.html', { webGpu = true, ...options } = {}) {
      const page = await browser.newPage({ viewport: { width: 400, height: 300 }, ...options });
      // A software GPU on a busy machine can take longer than Playwright waits. Vitest's limit still holds.
      page.setDefaultTimeout(0);
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.stack));
      onTestFinished(async () => {
        await page.context().close();
        expect(errors).toEqual([]);
      });
      if (!webGpu) await page.addInitScript('delete Navigator.prototype.gpu');
      await page.goto(new URL(url, server.url).href);
      return page;
    },
    async stop() {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

export const screenshot = async (page) =>
  decodePng(await page.locator('canvas').first().screenshot(), 'The screenshot');

/** Pixels that a page sent as `{ width, height, base64 }`. */
export const unpack = ({ width, height, base64 }) => ({ width, height, data: Buffer.from(base64, 'base64') });
