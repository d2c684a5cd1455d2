// Seeded mutations of one file that uses most features. FUZZ_ROUNDS and FUZZ_SEED make a longer or another run.
import { expect, test } from 'vitest';
import { LimitError } from '../../src/host/errors.ts';
import { SvgError } from '../../src/svg/index.ts';
import { seeded } from '../support/random.ts';
import { LIME, LIME_SQUARE, dataUrl, draw, drawFile, svg } from './draw.ts';
import { ENCODERS } from './images.ts';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 300);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const SAMPLE = svg(
  `<style>:root { --w: 2px } .a > path { stroke-width: calc(var(--w) * 1); stroke: hsl(20 80% 50%) }
    @media (min-width: 10px) { #r { transform: rotate(10deg); transform-box: fill-box; transform-origin: 50% 5px } }</style>
  <linearGradient id="l" x2="1" y2="0.5" spreadMethod="reflect" gradientTransform="scale(0.5)"><stop offset="0.1" stop-color="red"/><stop offset="0.9" stop-opacity="0.5"/></linearGradient>
  <radialGradient id="g" href="#l" r="0.5" fx="0.3" fr="0.1"/>
  <pattern id="p" width="8" height="8" viewBox="0 0 4 4" patternUnits="userSpaceOnUse" patternTransform="rotate(30)"><circle cx="2" cy="2" r="1.5" fill="url(#g)"/></pattern>
  <clipPath id="c" transform="skewX(5)"><ellipse cx="20" cy="20" rx="18" ry="15"/><rect width="9" height="9"/></clipPath>
  <mask id="k" x="0" width="1"><rect width="30" height="40" fill="white" opacity="0.8"/></mask>
  <marker id="m" markerWidth="3" refX="1" orient="auto" viewBox="0 0 2 2"><polygon points="0,0 2,1 0,2" fill="context-stroke"/></marker>
  <symbol id="s" viewBox="0 0 10 10"><rect id="r" x="1" width="8" height="6" rx="2" fill="context-fill"/></symbol>
  <g class="a" id="a" clip-path="url(#c)" mask="url(#k)" opacity="0.9" transform="matrix(1 0 0 1 2 1)">
    <path d="M4 4C30 0 0 30 30 30a6 4 20 1 0 -9 2q3 -8 -9 -2z" fill="url(#p)" pathLength="50" stroke-dasharray="5 2" stroke-dashoffset="1" stroke-miterlimit="9" marker-mid="url(#m)"/>
    <use href="#s" x="10" width="20" height="20" fill="url(#l)" style="mix-blend-mode: multiply; clip-path: inset(1px round 2px)"/>
  </g>
  <svg x="20" y="20" width="50%" height="2em" font-size="8"><line x2="20" y2="9" stroke="blue" stroke-width="3" stroke-linecap="round" vector-effect="non-scaling-stroke"/></svg>
  <image x="2" y="28" width="16" height="10" href="${dataUrl(ENCODERS.png())}"/>`,
);

const NUMBERS = [
  '0',
  '-1',
  '1e-9',
  '1e-40',
  '1e-320',
  '1e5',
  '3e9',
  '-1e20',
  '1e39',
  '1e308',
  '1e999',
  'NaN',
  '0.5',
  '7',
];
const VALUES = [
  '',
  'none',
  'inherit',
  'auto',
  '1e308in',
  '1e308%',
  'calc(1/0)',
  'var(--w)',
  'url(#',
  'context-fill',
  ')',
];
const IDS = ['l', 'g', 'p', 'c', 'k', 'm', 's', 'r', 'a'];
const PROPERTIES = ['fill', 'stroke', 'mask', 'clip-path', 'marker-start'];

function mutate(source: string, random: () => number): string {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const replaceOne = (pattern: RegExp, replacement: string) => {
    const match = pick([...source.matchAll(pattern)]) as RegExpExecArray | undefined;
    return match ? source.slice(0, match.index) + replacement + source.slice(match.index + match[0].length) : source;
  };
  const changeNumber = () => replaceOne(/(?<=[" (,CMaq])-?\d+(?:\.\d+)?/g, pick(NUMBERS));
  return pick([
    ...Array<() => string>(6).fill(changeNumber),
    () => replaceOne(/(?<==")[^"]*|(?<=: )[^;}"]*/g, pick(VALUES)),
    () => replaceOne(/(?<=[("]#)\w/g, pick(IDS)),
    () => replaceOne(/(?=\/>)/g, ` style="${pick(PROPERTIES)}: url(#${pick(IDS)})"`),
    () => replaceOne(/[^]/g, pick(['', '(', ';', ' ', '%', '-'])),
  ])();
}

test('the unchanged sample draws with no warning', async () => {
  expect((await drawFile(SAMPLE)).warnings).toEqual([]);
});

test('every mutation ends in a picture or a typed error, and the renderer is still good', { timeout: 0 }, async () => {
  const random = seeded(SEED);
  const faults: string[] = [];
  let drawn = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let source = SAMPLE;
    for (let count = 0; count <= round % 4; count++) source = mutate(source, random);
    try {
      await drawFile(source, { width: 40, height: 40 });
      drawn++;
    } catch (error) {
      const isExpected = error instanceof SvgError || error instanceof LimitError || /has no area/.test(String(error));
      if (!isExpected) faults.push(`round ${round}: ${String(error)}\n${source}`);
    }
  }
  expect(faults).toEqual([]);
  expect(drawn).toBeGreaterThan(ROUNDS / 2);
  expect((await draw(LIME_SQUARE)).at(20, 20)).toEqual(LIME);
});
