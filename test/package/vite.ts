import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { onTestFinished } from 'vitest';
import { executablePath } from '../browser/chromium.ts';

/** What a page needs to share memory with workers. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const listening = { host: '127.0.0.1', port: 0, headers };

async function serve(root, mode: 'dev' | 'build') {
  const config = { root, configFile: false, logLevel: 'error', server: listening, preview: listening } as const;
  if (mode === 'dev') return (await createServer(config)).listen();
  await build(config);
  return preview(config);
}

/** Opens a project's index.html through Vite, with no configuration. Gives `window.result` and what else happened. */
export async function openWithVite(root, mode: 'dev' | 'build') {
  const server = await serve(root, mode);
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
