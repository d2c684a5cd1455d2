import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { countWrongPixels, MAX_WRONG_PIXELS } from '../../bench/harness/agreement.ts';
import { createCanvas, encodePng, Path2D } from '../../src/node/index.ts';
import { unpack } from './chromium.ts';
import { runSequence, SIDE } from './page/sequence.ts';

/** `SEQUENCES=2000` runs the full comparison. The first `FIRST_SEED` is 0. */
const COUNT = Number(process.env.SEQUENCES ?? 300);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const REQUIRED_SHARE = 0.98;
const REPORT_FOLDER = 'out/sequences';

const agree = (ours, theirs) =>
  ours.numbers
    ? ours.numbers.every((value, index) => Math.abs(value - theirs?.numbers?.[index]) <= ours.tolerance)
    : ours.result === theirs?.result;

const newContext = async (side) => (await createCanvas(side, side, { fonts: { system: false } })).getContext('2d');

/** How the first `length` steps of a sequence come out differently from Chromium, if they do. */
async function findDifference(page, seed, length) {
  const [context, stamp] = [await newContext(SIDE), await newContext(8)];
  const native = await page.evaluate((args) => runNativeSequence(...args), [seed, length]);
  const log = runSequence(seed, { context, stamp, Path2D, length });
  const images = { ours: context.getImageData(0, 0, SIDE, SIDE), chromium: unpack(native.pixels) };
  const wrong = countWrongPixels(images.ours, images.chromium);
  const index = log.findIndex((entry, at) => !agree(entry, native.log[at]));
  if (index < 0 && wrong <= MAX_WRONG_PIXELS) return undefined;
  const outcome = (entry) => entry?.result ?? entry?.numbers?.join();
  const reason =
    index < 0
      ? `${wrong} pixels differ after ${log.at(-1).call}`
      : `${log[index].call} gave ${outcome(log[index])}, not ${outcome(native.log[index])}`;
  return { reason, images, calls: log.map(({ call }) => call) };
}

/** Writes the shortest start of a failing sequence that fails too, with both its pictures. */
async function report(page, seed) {
  let difference;
  for (let length = 1; !difference; length++) difference = await findDifference(page, seed, length);
  mkdirSync(REPORT_FOLDER, { recursive: true });
  writeFileSync(`${REPORT_FOLDER}/${seed}.txt`, [difference.reason, ...difference.calls, ''].join('\n'));
  for (const [name, pixels] of Object.entries(difference.images)) {
    writeFileSync(`${REPORT_FOLDER}/${seed}.${name}.png`, await encodePng(pixels));
  }
  return `seed ${seed}: ${difference.reason}`;
}

export function testSequences(open) {
  it(`agree with Chromium in pixels, values and exceptions`, { timeout: COUNT * 600 }, async ({ annotate }) => {
    const page = await open();
    await page.evaluate(() => loadFonts());
    const failures = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      if (await findDifference(page, seed, undefined)) failures.push(await report(page, seed));
    }
    const summary = [`${COUNT - failures.length} of ${COUNT} agree; see ${REPORT_FOLDER}`, ...failures].join('\n');
    await annotate(summary);
    expect(1 - failures.length / COUNT, summary).toBeGreaterThanOrEqual(REQUIRED_SHARE);
  });
}
