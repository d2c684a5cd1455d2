// Small files that ask for far too much, by the limit that refuses each.
import { gzipSync } from 'node:zlib';
import type { SvgLimits } from '../../src/svg/index.ts';
import { GREEDY_TEXT } from './greedy-text.ts';

const svg = (content: string) => `<svg width="40" height="40">${content}</svg>`;
const large = (content: string) => `<svg viewBox="0 0 9 9" width="4000">${content}</svg>`;
const NOISE = '<feTurbulence baseFrequency="0.1" numOctaves="4"/>';
const levels = (count: number, level: (id: string, inner: string) => string) =>
  Array.from({ length: count }, (_, index) => level(`l${index + 1}`, `l${index}`)).join('');
const rect = (attributes = '') => `<rect width="9" height="9" ${attributes}/>`;
const copies = (leaf: string, count = 12) =>
  `<defs><g id="l0">${leaf}</g>${levels(count, (id, inner) => `<g id="${id}">${`<use href="#${inner}"/>`.repeat(10)}</g>`)}</defs><use href="#l${count}"/>`;
const references = (name: string, property: string, attributes = '') =>
  `<${name} id="l0" ${attributes}>${rect()}</${name}>` +
  levels(
    30,
    (id, inner) => `<${name} id="${id}" ${attributes}>${rect(`${property}="url(#${inner})"`).repeat(4)}</${name}>`,
  ) +
  rect(`${property}="url(#l30)"`);
const users = (attributes: string) => rect(attributes).repeat(1e4);
const filtered = (primitives: string) => svg(`<filter id="f">${primitives}</filter>${users('filter="url(#f)"')}`);
const scaledPattern = (content: string) =>
  svg(
    `<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse">${content}</pattern>` +
      Array.from({ length: 1e4 }, (_, index) => rect(`transform="scale(${1 + index / 1e3})" fill="url(#p)"`)).join(''),
  );
const LONG_LENGTH = `calc(${'1px + '.repeat(1e5)}1px)`;
const entities = (leaf: string) =>
  `<!DOCTYPE svg [<!ENTITY l0 "${leaf}">${levels(12, (id, inner) => `<!ENTITY ${id} "${`&${inner};`.repeat(10)}">`)}]>${svg('&l12;')}`;

export const GREEDY_FILES: Record<string, [limit: keyof SvgLimits, make: () => string | Uint8Array]> = {
  gzip: ['inputBytes', () => Buffer.concat(Array<Buffer>(1000).fill(gzipSync(Buffer.alloc(1 << 20, ' '))))],
  entities: ['entityGrowth', () => entities('')],
  markupEntities: ['entityGrowth', () => entities('<!---->')],
  variables: [
    'entityGrowth',
    () =>
      svg(
        rect(`style="--l0:a;${levels(40, (id, inner) => `--${id}:var(--${inner}) var(--${inner});`)}fill:var(--l40)"`),
      ),
  ],
  nesting: ['nesting', () => svg('<g>'.repeat(1e6))],
  elements: ['elements', () => svg('<g/>'.repeat(2e6))],
  uses: ['elements', () => svg(copies(rect()))],
  masks: ['elements', () => svg(references('mask', 'mask'))],
  clips: ['elements', () => svg(references('clipPath', 'clip-path'))],
  patterns: ['elements', () => svg(references('pattern', 'fill', 'width="1" height="1"'))],
  markers: [
    'work',
    () =>
      svg(
        levels(
          9,
          (id, inner) => `<marker id="${id}"><path d="M0 0${'h1'.repeat(50)}" marker-mid="url(#${inner})"/></marker>`,
        ) + '<path d="M0 0h1" marker-end="url(#l9)"/>',
      ),
  ],
  longPaths: ['work', () => svg(copies(`<path d="M0 0${'h1'.repeat(1e4)}"/>`))],
  longMeasures: [
    'work',
    () => svg(copies(`<path stroke="red" stroke-dasharray="1e9" d="M0 0${'q1 1 2 0'.repeat(1e3)}"/>`)),
  ],
  longBoxes: [
    'work',
    () => svg(copies(`<path mask="url(#m)" d="M0 0${'q1 1 2 0'.repeat(1e3)}"/>`) + `<mask id="m">${rect()}</mask>`),
  ],
  longValues: ['work', () => svg(copies(rect(`transform="${'scale(1)'.repeat(1e4)}"`)))],
  longAttributes: ['work', () => svg(copies(`<line x1="calc(${'1 + '.repeat(1e4)}1)"/>`))],
  longViewBoxes: ['work', () => svg(copies(`<svg viewBox="${'1 '.repeat(1e4)}"/>`))],
  longLinks: ['work', () => svg(copies(`<use href="#${'a'.repeat(1e5)}"/>`))],
  manyAttributes: ['work', () => svg(copies(rect(levels(1e4, (id) => `${id}="" `))))],
  longRegions: ['work', () => svg(`<mask id="m" x="${LONG_LENGTH}">${rect()}</mask>${users('mask="url(#m)"')}`)],
  longPaintLinks: ['work', () => svg(`<g fill="url(#${'a'.repeat(1e6)})">${users('')}</g>`)],
  longSubregions: ['work', () => filtered(`<feFlood x="${LONG_LENGTH}"/>`)],
  longTables: [
    'work',
    () =>
      filtered(`<feComponentTransfer><feFuncR type="table" tableValues="${'1 '.repeat(1e5)}"/></feComponentTransfer>`),
  ],
  longMerges: ['work', () => filtered(`<feMerge>${'<feMergeNode/>'.repeat(1e4)}</feMerge>`)],
  manyPrimitives: ['work', () => filtered('<feOffset/>'.repeat(90))],
  manyChildren: ['work', () => svg(copies(`<path>${'<desc/>'.repeat(1e4)}</path>`))],
  manyOptions: ['work', () => svg(copies(`<switch>${'<g systemLanguage="xx"/>'.repeat(1e4)}</switch>`))],
  linearStops: [
    'work',
    () =>
      svg(
        `<linearGradient id="g" color-interpolation="linearRGB">${'<stop/>'.repeat(1e5)}</linearGradient>${users('fill="url(#g)"')}`,
      ),
  ],
  vastArcs: ['work', () => svg(`<path d="M0 0${'a1e9 1e9 0 1 1 1 0'.repeat(3e5)}"/>`)],
  attributeSelectors: [
    'work',
    () => svg(`<style>${'[a*="xy"]{fill:red}'.repeat(1e4)}</style>${rect(`a="${'x'.repeat(1e5)}"`).repeat(9)}`),
  ],
  selectors: ['work', () => svg(`<style>${'* ~ * ~ a ~ * ~ *{fill:red}'.repeat(100)}</style>${'<g/>'.repeat(2e4)}`)],
  manyRules: [
    'work',
    () => svg(`<style>${levels(2e4, (id) => `:not(.${id}) > *{fill:red}`)}</style>${rect().repeat(5e4)}`),
  ],
  texts: ['work', () => svg(copies(`<text>${'word '.repeat(200)}</text>`))],
  blankTexts: ['work', () => svg(copies(`<text>${' '.repeat(2e4)}</text>`))],
  onePath: ['work', () => svg(`<path d="M0 0${'h1'.repeat(2e7)}"/>`)],
  oneElement: ['work', () => svg(rect('a="" '.repeat(4e6)))],
  oneSheet: ['work', () => svg(`<style>${'a{b:c}'.repeat(4e6)}</style>`)],
  dashes: ['dashes', () => svg('<path d="M0 0H1e9" stroke="red" stroke-dasharray="1e-3"/>')],
  cutDashes: [
    'draws',
    () => svg(`<path d="M0 0${'h30h-30'.repeat(100)}" stroke="red" stroke-dasharray=".016"/>`.repeat(10)),
  ],
  dots: [
    'draws',
    () => svg(`<path d="${'M0 0h1'.repeat(90)}" stroke="red" stroke-dasharray="${'0 '.repeat(2e4)}1 1e9"/>`.repeat(99)),
  ],
  manyCells: ['draws', () => scaledPattern(rect().repeat(1e4))],
  filteredCells: [
    'draws',
    () => scaledPattern(`<filter id="f">${'<feOffset/>'.repeat(1e4)}</filter>${rect('filter="url(#f)"')}`),
  ],
  farLines: ['draws', () => svg(`<path d="M0 0${'L-1e30 1L1e30 2'.repeat(2e5)}"/>`)],
  image: ['imagePixels', () => svg(`<image href="data:;base64,${btoa('GIF89a\xff\xff\xff\xff')}"/>`)],
  oneFilter: [
    'filterPixels',
    () =>
      svg(
        `<filter id="f" x="-1e4" y="-1e4" width="2e4" height="2e4">${NOISE}<feDisplacementMap scale="1e5"/></filter>${rect('filter="url(#f)"')}`,
      ),
  ],
  manyFilters: [
    'filterPixels',
    () => large(`<filter id="f">${NOISE}</filter>${rect('filter="url(#f)"').repeat(1000)}`),
  ],
  manyPasses: [
    'filterPixels',
    () => svg(`<filter id="f">${'<feBlend in2="SourceGraphic"/>'.repeat(2e4)}</filter>${rect('filter="url(#f)"')}`),
  ],
  overdraw: ['rasterWork', () => large(copies(rect('fill="#f008"'), 5))],
  blends: ['rasterWork', () => large(copies(rect('fill="#f008" style="mix-blend-mode:hue"'), 3))],
  ...GREEDY_TEXT,
  output: ['outputPixels', () => '<svg width="1e6" height="1e6"/>'],
};
