/** Measures one renderer on one input, in a process of its own, so that none shares memory or threads with another. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { ContenderName, Input, Result, Settings } from './contender.ts';
import { peakMegabytes } from './memory.ts';
import { NODE_PEERS } from './peers.ts';
import { time } from './timing.ts';

export interface Task {
  readonly name: Exclude<ContenderName, 'vello'>;
  readonly input: Input;
  readonly settings: Settings;
  /** Where the PNG goes, to be checked. */
  readonly picture: string;
}

const { name, input, settings, picture }: Task = JSON.parse(process.argv[2]);
const { measures, seconds } = settings;
const setUp = name === 'tilewright' ? (await import('./tilewright.ts')).tilewright : NODE_PEERS[name];
const contender = setUp(input, settings);
const svg = readFileSync(input.file, 'utf8');

const result: Result = {};
let png = await contender.svgToPng(svg);
if (measures.includes('svgToPng')) {
  const first = peakMegabytes();
  result.svgToPng = await time(seconds, () => async () => (png = await contender.svgToPng(svg)));
  result.peakMemory = { first, repeated: peakMegabytes() };
  result.pngBytes = png.length;
}
writeFileSync(picture, png);
if (measures.includes('sceneToPixels') && contender.parse) {
  result.sceneToPixels = await time(seconds, () => contender.parse!(svg));
}
if (measures.includes('frame')) Object.assign(result, await contender.frame?.(svg));
// Some peers keep a process alive.
process.stdout.write(`\n${JSON.stringify(result)}`, () => process.exit());
