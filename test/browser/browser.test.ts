// Every test that needs Chromium. They are run from one file so that there is only ever one browser.
import { afterAll, beforeAll, describe, it } from 'vitest';
import { executablePath, startChromium } from './chromium.ts';
import { testContext } from './context.ts';
import { testExamples } from './examples.ts';
import { testLibraries } from './libraries.ts';
import { testSequences } from './sequences.ts';
import { testView } from './view.ts';
import { testViteApp } from './vite-app.ts';

if (executablePath) {
  let chromium;
  beforeAll(async () => {
    chromium = await startChromium();
  });
  afterAll(() => chromium?.stop());
  const open = (...args) => chromium.open(...args);

  describe('a view', () => testView(open));
  describe('a context in a page', () => testContext(open));
  describe('Chart.js and d3-geo', () => testLibraries(open));
  describe('random sequences', () => testSequences(open));
  describe('the examples', () => testExamples(open));
  describe('a new Vite app', () => testViteApp(open));
} else {
  it('runs the browser tests', ({ skip }) => {
    const reason = 'Chromium was not found; install it, or set CHROMIUM to its path';
    if (process.env.CI) throw new Error(`CI must run every test, but ${reason}`);
    console.log(`Left out: the browser tests. ${reason}.`);
    skip(reason);
  });
}
