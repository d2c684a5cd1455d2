import { chromium } from 'playwright-core';
import { createServer } from 'vite';
import { onTestFinished } from 'vitest';
import { executablePath } from '../browser/chromium.ts';

/** What a page needs to share memory with workers. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** Opens a project's index.html through Vite's dev server, with no configuration. Gives `window.result` and what else happened. */
export async function openInDevServer(root) {
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, headers },
  });
  await server.listen();
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const errors: string[] = [];
  page.on('response', (response) => response.ok() || errors.push(`${response.status()} ${response.url()}`));
  const failed = new Promise((_, reject) => page.on('pageerror', reject));
  await page.goto(server.resolvedUrls.local[0]);
  await Promise.race([page.waitForFunction('window.result', undefined, { timeout: 100_000 }), failed]);
  return { result: await page.evaluate('window.result'), workers: page.workers().length, errors };
}
