import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { publint } from 'publint';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { decodePng } from '../../src/node/decode-png.ts';
import { executablePath } from '../browser/chromium.ts';
import { pixelAt, smallSvg } from '../support/pixels.ts';
import { createConsumer } from './consumer.ts';
import { openInDevServer } from './vite.ts';

let consumer: Awaited<ReturnType<typeof createConsumer>>;
beforeAll(async () => {
  consumer = await createConsumer();
});
afterAll(() => consumer?.remove());

const firstPixel = (name) => pixelAt(decodePng(readFileSync(consumer.path(name)), name), 0, 0);

test('publint has nothing to say', async () => {
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(consumer.tarball)).buffer } });
  expect(messages).toEqual([]);
});

test('the command draws shapes, filters and text, on several threads', async () => {
  const body = '<rect width="20" height="20" fill="red"/><text x="25" y="15" style="filter: blur(0.2px)">A</text>';
  consumer.write({ 'a.svg': smallSvg(body) });
  const outcome = await consumer.node(['node_modules/.bin/tilewright', 'render', 'a.svg', '-w', '2048', '--quiet']);
  expect(outcome).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(firstPixel('a.png')).toEqual([255, 0, 0, 255]);
});

test('every entry loads, svgToPng prints nothing, and the process ends by itself', async () => {
  consumer.write({
    'draw.js': `
      import { writeFileSync } from 'node:fs';
      import { svgToPng } from 'tilewright/node';
      for (const entry of ['', '/binning', '/compute', '/text', '/svg', '/canvas', '/testing']) await import('tilewright' + entry);
      writeFileSync('b.png', await svgToPng(${JSON.stringify(smallSvg())}, { width: 2048 }));`,
  });
  expect(await consumer.node(['draw.js'])).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(firstPixel('b.png')).toEqual([255, 0, 0, 255]);
});

test("the manual's code agrees with the installed types", async () => {
  const blocks = globSync(['README.md', 'docs/**/*.md']).flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    return [...text.matchAll(/^ *```(?:ts|js)\n([^]*?)^ *```/gm)].map(({ 1: code, index }) => {
      const line = text.slice(0, index).split('\n').length;
      return [`manual/${page}-${line}.ts`, `${code}\nexport {};`];
    });
  });
  expect(blocks.length).toBeGreaterThan(0);
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    noEmit: true,
    skipLibCheck: true,
  };
  consumer.write({
    ...Object.fromEntries(blocks),
    'manual/tsconfig.json': JSON.stringify({ compilerOptions }),
    // What an example may use without saying where it came from.
    'manual/given.d.ts': `
      declare const scene: import('tilewright').Scene, renderer: import('tilewright').Renderer;
      declare const path: import('tilewright').Path, pixels: import('tilewright').Pixels;
      declare const source: string, width: number, height: number;
      declare const canvas: HTMLCanvasElement, device: GPUDevice;`,
    // Types that failed to resolve would accept anything.
    'manual/wrong.ts': `
      import { svgToPng } from 'tilewright/node';
      import { expect } from 'vitest';
      import 'tilewright/vitest';
      // @ts-expect-error
      await svgToPng('', { width: '1' });
      // @ts-expect-error
      await expect(scene).toMatchGolden('a', { tolerance: '1' });`,
  });
  const tsc = resolve('node_modules/typescript/bin/tsc');
  expect(await consumer.node([tsc, '-p', 'manual'])).toMatchObject({ stdout: '', status: 0 });
});

test.skipIf(!executablePath)("a page draws text on two threads, under Vite's dev server", async () => {
  const svg = smallSvg('<style>text { fill: blue }</style><text x="2" y="40" font-size="80">I</text>');
  consumer.write({
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>',
    'page.js': `
      import { Renderer } from 'tilewright';
      import { parseSvg } from 'tilewright/svg';
      const { scene, ...size } = (await parseSvg(${JSON.stringify(svg)})).toScene({ width: 2000 });
      const renderer = await Renderer.create({ backend: 'cpu', threads: 2 });
      for (let frame = 0; frame < 3; frame++) await renderer.render(scene, size);
      const { data } = await renderer.render(scene, size);
      window.result = [...data.subarray(650 * 4, 651 * 4)];`,
  });
  expect(await openInDevServer(consumer.path('.'))).toEqual({ result: [0, 0, 255, 255], workers: 1, errors: [] });
});

describe('a new Vitest project', () => {
  const vitest = async (args, env = {}) => {
    const { status, stdout, stderr } = await consumer.node(['node_modules/vitest/vitest.mjs', 'run', ...args], env);
    const output = stdout + stderr;
    // Vitest says so when something keeps a worker or itself alive.
    expect(output).not.toMatch(/timed out|Timeout terminating|prevents .* from exiting/);
    return { status, output };
  };
  const writeTest = (fill, name = 'shapes/square') =>
    consumer.write({
      'a.test.js': `
        import { expect, test } from 'vitest';
        const svg = ${JSON.stringify(smallSvg(`<rect width="20" height="20" fill="${fill}"/>`))};
        test('square', () => expect(svg).toMatchGolden(${JSON.stringify(name)}, { width: 1200 }), 60_000);`,
    });

  beforeAll(() => {
    consumer.write({
      'vitest.config.js': `
        import { goldens } from 'tilewright/vitest/plugin';
        export default { plugins: [goldens()] };`,
    });
  });

  test.each(['threads', 'forks'])('writes, passes, fails and updates a golden in %s', async (pool) => {
    const golden = 'golden/shapes/square.png';
    const run = (...args) => vitest(['--pool', pool, ...args]);
    rmSync(consumer.path('golden'), { recursive: true, force: true });

    writeTest('red');
    expect(await run()).toMatchObject({ status: 1, output: expect.stringContaining('It has been written') });
    expect((await run()).status).toBe(0);

    writeTest('blue');
    const { status, output } = await run();
    expect(status).toBe(1);
    expect(output).toContain('within 600×600 at x 0, y 0');
    expect(output).toContain('Golden report: golden-failures/report.html');
    expect(firstPixel(golden)).toEqual([255, 0, 0, 255]);
    expect(firstPixel('golden-failures/shapes/square.expected.png')).toEqual([255, 0, 0, 255]);
    expect(firstPixel('golden-failures/shapes/square.actual.png')).toEqual([0, 0, 255, 255]);
    expect(readFileSync(consumer.path('golden-failures/report.html'), 'utf8').match(/<img /g)).toHaveLength(3);

    expect((await run('-u')).status).toBe(0);
    expect(firstPixel(golden)).toEqual([0, 0, 255, 255]);
    expect(globSync('golden-failures/**', { cwd: consumer.path('.') })).toEqual([]);
  });

  test('in CI, a missing golden fails and is not written', async () => {
    writeTest('red', 'missing');
    const outcome = await vitest([], { CI: 'true' });
    expect(outcome).toMatchObject({ status: 1, output: expect.stringContaining('golden/missing.png did not exist') });
    expect(existsSync(consumer.path('golden/missing.png'))).toBe(false);
  });

  test('a test that does not await the matcher fails', async () => {
    consumer.write({
      'a.test.js': `
        import { expect, test } from 'vitest';
        test('hasty', () => void expect(${JSON.stringify(smallSvg())}).toMatchGolden('hasty'));`,
    });
    expect(await vitest(['-u'])).toMatchObject({ status: 1, output: expect.stringContaining('put `await` before') });
  });

  test('a concurrent test is not blamed for the matcher of another, nor its golden surely called unused', async () => {
    consumer.write({
      'golden/old.png': '',
      'a.test.js': `
        import { expect, test } from 'vitest';
        const signals = {};
        const [started, called] = ['start', 'call'].map((name) => new Promise((resolve) => (signals[name] = resolve)));
        test.concurrent('caller', async () => {
          await started;
          const match = expect(${JSON.stringify(smallSvg())}).toMatchGolden('concurrent');
          signals.call();
          await match;
        }, 60_000);
        test.concurrent('bystander', () => (signals.start(), called));`,
    });
    const output = expect.stringContaining('Unused goldens (unless a concurrent test uses them)');
    const outcome = await vitest(['-u']);
    rmSync(consumer.path('golden/concurrent.png'), { force: true });
    expect(outcome).toMatchObject({ status: 0, output });
  });

  test('projects that share their folders share one report, and one list of unused goldens', async () => {
    const goldenTest = (name) => `
      import { expect, test } from 'vitest';
      test('one', () => expect(${JSON.stringify(smallSvg())}).toMatchGolden('${name}'));`;
    consumer.write({
      'projects.config.js': `
        import { goldens } from 'tilewright/vitest/plugin';
        const project = (name) => ({ plugins: [goldens({ dir: 'both' })], test: { name, include: [name + '.js'] } });
        export default { test: { projects: [project('left'), project('right')] } };`,
      'left.js': goldenTest('left'),
      'right.js': goldenTest('right'),
      'both/old.png': '',
    });
    const run = () => vitest(['--config', 'projects.config.js']);
    await run();
    expect(readFileSync(consumer.path('golden-failures/report.html'), 'utf8').match(/<section>/g)).toHaveLength(2);
    expect((await run()).output.match(/both\/\w+\.png/g)).toEqual(['both/old.png']);
  });

  test('lists the goldens that no test used, after a whole run only', async () => {
    writeTest('red', 'used');
    consumer.write({ 'golden/old.png': '' });
    const { output } = await vitest(['-u']);
    expect(output).toMatch(/Unused goldens:\n {2}golden\/old\.png/);
    expect(output).not.toContain('golden/used.png');
    expect((await vitest(['-t', 'nothing'])).output).not.toContain('Unused');
  });
});
