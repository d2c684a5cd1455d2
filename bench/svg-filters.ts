// Times each SVG filter primitive and CSS function from SVG text to PNG bytes, against resvg-js.
//
//   npm run build:bench && node out/bench/svg-filters.js [--backend cpu] [--sizes 200,632,2000] [--seconds 0.2]
//     [--only REGEX] [--cpu-time] [--alone]
import { parseArgs } from 'node:util';

import type { BackendName } from '../src/backend/select.ts';
import { svgToPng } from '../src/node/index.ts';
import { isInstalled, openResvg } from './harness/peers.ts';
import { time } from './harness/timing.ts';

const { values: flags } = parseArgs({
  options: {
    backend: { type: 'string', default: 'cpu' },
    sizes: { type: 'string', default: '200,632,2000' },
    seconds: { type: 'string', default: '0.2' },
    only: { type: 'string', default: '' },
    'cpu-time': { type: 'boolean', default: false },
    alone: { type: 'boolean', default: false },
  },
});
const sizes = flags.sizes.split(',').map(Number);
const hasPeer = !flags.alone && isInstalled('resvg-js');

const NOISE = '<feTurbulence baseFrequency=".05" numOctaves="3"/>';
const SHIFTED = '<feOffset dx="15" dy="10"/>';
const RELIEF = '<feGaussianBlur in="SourceAlpha" stdDeviation="2"/>';

/** The content of a `filter` element, or the value of the `filter` property. */
const EFFECTS: Record<string, string> = {
  none: 'none',
  feBlend: `${SHIFTED}<feBlend in2="SourceGraphic" mode="multiply"/>`,
  feColorMatrix: '<feColorMatrix type="hueRotate" values="60"/>',
  feComponentTransfer: `<feComponentTransfer><feFuncR type="table" tableValues="0 1 0"/>
    <feFuncG type="gamma" exponent="2"/><feFuncB type="linear" slope=".5"/></feComponentTransfer>`,
  feComposite: `${SHIFTED}<feComposite in2="SourceGraphic" operator="xor"/>`,
  'feComposite, arithmetic': `${SHIFTED}<feComposite in2="SourceGraphic" operator="arithmetic" k2=".5" k3=".5"/>`,
  feConvolveMatrix: '<feConvolveMatrix kernelMatrix="0 -1 0 -1 5 -1 0 -1 0"/>',
  feDiffuseLighting: `${RELIEF}<feDiffuseLighting surfaceScale="9">
    <feDistantLight azimuth="40" elevation="40"/></feDiffuseLighting>`,
  feDisplacementMap: `${SHIFTED}<feDisplacementMap in="SourceGraphic" scale="8" xChannelSelector="R"/>`,
  feDropShadow: '<feDropShadow dx="3" dy="3" stdDeviation="3" flood-opacity=".5"/>',
  feFlood: '<feFlood flood-color="teal" flood-opacity=".5"/>',
  'feGaussianBlur, narrow': '<feGaussianBlur stdDeviation=".28"/>',
  'feGaussianBlur, wide': '<feGaussianBlur stdDeviation="5"/>',
  feImage: '<feImage href="#dot"/>',
  feMerge: `${SHIFTED}<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>`,
  feMorphology: '<feMorphology operator="dilate" radius="1"/>',
  feOffset: SHIFTED,
  feSpecularLighting: `${RELIEF}<feSpecularLighting surfaceScale="9" specularExponent="20">
    <feSpotLight x="20" y="20" z="90" pointsAtX="100" pointsAtY="100" limitingConeAngle="40"/></feSpecularLighting>`,
  feTile: '<feOffset x="60" y="60" width="40" height="40"/><feTile/>',
  feTurbulence: NOISE,
  'blur()': 'blur(3px)',
  'brightness()': 'brightness(1.3)',
  'contrast()': 'contrast(1.3)',
  'drop-shadow()': 'drop-shadow(3px 3px 3px gray)',
  'grayscale()': 'grayscale(.8)',
  'hue-rotate()': 'hue-rotate(60deg)',
  'invert()': 'invert(.8)',
  'opacity()': 'opacity(.5)',
  'saturate()': 'saturate(2)',
  'sepia()': 'sepia(.8)',
};

function documentWith(effect: string): string {
  const isElement = effect.startsWith('<');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">
    <linearGradient id="ramp"><stop stop-color="gold"/><stop offset="1" stop-color="crimson"/></linearGradient>
    <filter id="effect">${isElement ? effect : ''}</filter>
    <g filter="${isElement ? 'url(#effect)' : effect}">
      <rect x="17" y="17" width="120" height="120" rx="20" fill="url(#ramp)"/>
      <circle id="dot" cx="123" cy="123" r="60" fill="teal" fill-opacity=".8"/>
    </g>
  </svg>`;
}

async function milliseconds(convert: () => unknown): Promise<number> {
  const { wall, cpu } = await time(Number(flags.seconds), () => convert);
  return flags['cpu-time'] ? (cpu ?? NaN) : wall;
}

console.log(`Medians in ms${hasPeer ? ', and in brackets how many times as long resvg-js takes' : ''}\n`);
console.log(`| Filter | ${sizes.map((size) => `${size} px`).join(' | ')} |\n| --- |${' --: |'.repeat(sizes.length)}`);
for (const [name, effect] of Object.entries(EFFECTS)) {
  if (!new RegExp(flags.only).test(name)) continue;
  const svg = documentWith(effect);
  const cells: string[] = [];
  for (const width of sizes) {
    const ours = await milliseconds(() => svgToPng(svg, { width, backend: flags.backend as BackendName }));
    const theirs = hasPeer && (await milliseconds(() => openResvg(svg, width, undefined).render().asPng()));
    cells.push(ours.toPrecision(3) + (theirs ? ` (${(theirs / ours).toFixed(1)})` : ''));
  }
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
