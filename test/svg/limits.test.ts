import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LimitError } from '../../src/host/errors.ts';
import { DEFAULT_LIMITS, type SvgLimits, parseSvg } from '../../src/svg/index.ts';
import { LIME, LIME_SQUARE, box, dataUrl, draw, square, svg } from './draw.ts';

const nested = (depth: number, content = LIME_SQUARE, attributes = '') =>
  `<g ${attributes}>`.repeat(depth) + content + '</g>'.repeat(depth);
const read = async (source: string | Uint8Array, limits: Partial<SvgLimits>) =>
  (await parseSvg(source, { limits })).toScene();

describe('each limit allows what reaches it and refuses one more', () => {
  const marker = `<marker id="m">${LIME_SQUARE}</marker>`;
  test.each<[keyof SvgLimits, string, string | Uint8Array, number]>([
    ['inputBytes', 'as text', svg(''), svg('').length],
    ['inputBytes', 'after gzip', gzipSync(svg(' '.repeat(9000))), svg('').length + 9000],
    ['entityGrowth', 'of entities', `<!DOCTYPE svg [<!ENTITY a "0123456789">]>${svg('&a;&a;')}`, 20],
    ['entityGrowth', 'of variables', svg(`<g style="--a: ${'0'.repeat(28)}; opacity: var(--a)"/>`), 20],
    ['nesting', 'in the source', svg(nested(8)), 10],
    ['nesting', 'through use', svg(`<defs><g id="a">${nested(2)}</g></defs>${nested(2, '<use href="#a"/>')}`), 11],
    ['elements', 'in the source', svg(`<defs>${'<g/>'.repeat(8)}</defs>`), 10],
    ['elements', 'after use', svg(`<g id="a">${'<g/>'.repeat(4)}</g>${'<use href="#a"/>'.repeat(3)}`), 23],
    ['elements', 'after markers', svg(`${marker}<path d="M0 0${'h1'.repeat(11)}" marker-mid="url(#m)"/>`), 12],
    ['dashes', 'of a line', svg('<path d="M0 0H40" stroke="red" stroke-dasharray="1 1"/>'), 20],
    ['outputPixels', 'of the picture', svg(''), 1600],
    ['work', 'of a path', svg(`<path d="M0 0${'h1'.repeat(99)}"/>`), 300],
  ])('%s %s', async (limit, _what, source, needed) => {
    await read(source, { [limit]: needed });
    const error: unknown = await read(source, { [limit]: needed - 1 }).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(LimitError);
    expect(error).toMatchObject({ limit, message: expect.stringContaining(`limits.${limit}`) as string });
  });
});

describe('work grows in step with', () => {
  const COUNT = 1000;
  const each = (part: (index: number) => string) => Array.from({ length: COUNT }, (_, index) => part(index)).join('');
  const styled = (selector: (index: number) => string, element: (index: number) => string) =>
    `<style>${each((index) => `${selector(index)}{fill:red}`)}</style>${each(element)}`;
  const clip = '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width="1" height="1"/></clipPath>';
  test.each([
    [
      'rules for classes of ancestors',
      styled(
        (n) => `.c${n} rect`,
        (n) => `<g class="c${n}">${square()}</g>`,
      ),
      1000,
    ],
    [
      'rules for values of attributes',
      styled(
        (n) => `[n="${n}"]`,
        (n) => square(`n="${n}"`),
      ),
      1000,
    ],
    ['siblings that are counted', `<style>:nth-child(2n){fill:red}</style>${square().repeat(COUNT)}`, 100],
    [
      'the depth of clips on bounding boxes',
      clip + each(() => `<g clip-path="url(#c)">${square()}`) + '</g>'.repeat(COUNT),
      100,
    ],
  ])('%s', async (_what, content, workForEach) => {
    await expect(read(svg(content), { work: COUNT * workForEach })).resolves.toMatchObject({ width: 40 });
  });
});

test('an SVG image draws on the limits of the file that holds it', async () => {
  const image = `<image href="${dataUrl(svg(box(0, 0, 1, 1).repeat(10)))}"/>`;
  await read(svg(image), { elements: 30 });
  await expect(read(svg(image.repeat(3)), { elements: 30 })).rejects.toMatchObject({ limit: 'elements' });
});

test('a limit that does not exist, or is not a number, is an error', async () => {
  await expect(read(svg(''), { element: 1 } as Partial<SvgLimits>)).rejects.toThrow(/no limit named "element"/);
  await expect(read(svg(''), { elements: NaN })).rejects.toThrow(/limits.elements must be a number/);
});

test('clips nested as deeply as the default limit allows are drawn', async () => {
  const content = nested(DEFAULT_LIMITS.nesting - 8, LIME_SQUARE, 'clip-path="url(#c)"');
  expect((await draw(`<clipPath id="c">${square()}</clipPath>${content}`)).at(20, 20)).toEqual(LIME);
});

test('nesting beyond the stack is refused even where the limit allows it', async () => {
  await expect(read(svg(nested(50_000)), { nesting: Infinity })).rejects.toMatchObject({ limit: 'nesting' });
});

test('a signal stops the parsing of a long file', async () => {
  const source = svg(`<g id="${'x'.repeat(200)}"/>`.repeat(200_000));
  await expect(parseSvg(source, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('a signal is heard between the elements that are resolved, however they are grouped', async () => {
  const controller = new AbortController();
  let warnings = 0;
  const onWarning = () => (warnings++, controller.abort(new Error('enough')));
  const source = svg(`<g><svg>${'<rect width="1" height="1" fill="bad"/>'.repeat(10)}</svg></g>`);
  await expect(parseSvg(source, { signal: controller.signal, onWarning })).rejects.toThrow('enough');
  expect(warnings).toBe(1);
});

test('a deadline that passes while elements are resolved stops the rest', async () => {
  const controller = new AbortController();
  // Each warning holds the thread for 10 ms, and only a pause lets the timer fire.
  const onWarning = () => {
    setTimeout(() => controller.abort(new Error('too late')));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  };
  const source = svg('<rect width="1" height="1" fill="bad"/>'.repeat(20));
  await expect(parseSvg(source, { signal: controller.signal, onWarning })).rejects.toThrow('too late');
});

test('a flood of warnings is cut short', async () => {
  const { warnings } = await draw('<unknown/>'.repeat(1500));
  expect([warnings.length, warnings.at(-1)]).toEqual([1000, expect.stringMatching(/further warnings are left out/)]);
});

test('no file is kept alive once its document is dropped', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const heldBytes = () => (collect(), process.memoryUsage().heapUsed + process.memoryUsage().external);
  const padding = `<!--${' '.repeat(500_000)}-->`;
  const before = heldBytes();
  for (let blue = 0; blue < 40; blue++) await parseSvg(svg(padding + square(`fill="rgb(100, 100, ${blue})"`)));
  expect(heldBytes() - before).toBeLessThan(10 * padding.length);
});
