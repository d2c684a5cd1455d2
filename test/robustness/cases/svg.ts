// Random SVG files: made from a grammar, or taken from scenes/, and then perhaps damaged.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { globSync } from 'tinyglobby';

import type { Dice } from './dice.ts';
import { color, filterFunctions, length, numeral, numerals, pathData, transformList, words } from './values.ts';

const SCENES = globSync('scenes/**/*.svg')
  .toSorted()
  .map((file) => readFileSync(file, 'utf8'));

// Each kind of thing has two ids, so that references often hit, and often form cycles.
const id = (dice: Dice, kind: string) => `${kind}${dice.integer(0, 1)}`;
const target = (dice: Dice, kind: string) =>
  `#${id(dice, dice.chance(0.9) ? kind : dice.word('shape paint mask filter'))}`;
const url = (kind: string) => (dice: Dice) => `url(${target(dice, kind)})`;
const word = (choices: string) => (dice: Dice) => dice.word(choices);
const number =
  (low: number, high: number, most = 1) =>
  (dice: Dice) =>
    numerals(dice, dice.integer(1, most), low, high);
const size = (dice: Dice) => length(dice, 0, 105);
const paint = (dice: Dice) =>
  dice.oneOf(
    () => color(dice),
    () => url('paint')(dice),
    () => dice.word('none red context-fill context-stroke'),
  );
const units = word('userSpaceOnUse objectBoundingBox');
const BLENDS = 'normal multiply screen overlay color-dodge color-burn soft-light difference hue luminosity';

const PROPERTIES = {
  fill: paint,
  stroke: paint,
  color,
  opacity: number(0, 1),
  'fill-opacity': number(0, 1),
  'fill-rule': word('nonzero evenodd'),
  'clip-rule': word('nonzero evenodd'),
  'stroke-width': (dice) => length(dice, 0, 21),
  'stroke-linecap': word('butt round square'),
  'stroke-linejoin': word('miter miter-clip round bevel arcs'),
  'stroke-miterlimit': number(1, 15),
  'stroke-dasharray': number(0, 14, 4),
  'stroke-dashoffset': length,
  'vector-effect': word('none non-scaling-stroke'),
  'paint-order': word('stroke markers normal'),
  'shape-rendering': word('crispEdges auto'),
  'image-rendering': word('pixelated optimizeQuality'),
  'mix-blend-mode': word(BLENDS),
  isolation: word('isolate auto'),
  overflow: word('visible hidden'),
  transform: transformList,
  'transform-origin': (dice) => `${length(dice)} ${length(dice)}`,
  'transform-box': word('fill-box stroke-box view-box'),
  'clip-path': (dice) => (dice.chance(0.8) ? url('clip')(dice) : `${dice.word('circle inset')}(${size(dice)})`),
  mask: url('mask'),
  filter: (dice) => (dice.chance(0.7) ? url('filter')(dice) : filterFunctions(dice)),
  'marker-start': url('marker'),
  'marker-mid': url('marker'),
  'color-interpolation-filters': word('sRGB linearRGB'),
  'font-size': (dice) => length(dice, 0, 42),
  'letter-spacing': (dice) => length(dice, -2, 5),
  'text-anchor': word('start middle end'),
  'text-decoration': word('underline line-through'),
  'writing-mode': word('tb lr'),
  direction: word('rtl ltr'),
  '--a': (dice) => dice.word('var(--a) var(--b) red 3'),
  '--b': (dice) => dice.word('var(--a)var(--a) var(--c,blue) 0.5'),
};

const BOX = { x: length, y: length, width: size, height: size };
const VIEW = {
  viewBox: (dice) => numerals(dice, 4, 0, 105),
  preserveAspectRatio: (dice) => dice.pick(['none', 'xMaxYMin slice']),
};
const GRADIENT = {
  href: (dice) => target(dice, 'paint'),
  gradientUnits: units,
  gradientTransform: transformList,
  spreadMethod: word('pad repeat reflect'),
};
const input = word('SourceGraphic SourceAlpha FillPaint BackgroundImage a b');
const FE = { in: input, result: word('a b') };
const EDGE = word('none duplicate wrap');
const LIT = { ...FE, surfaceScale: number(-2, 5), 'lighting-color': color, specularExponent: number(1, 50) };
const TRANSFER = {
  type: word('table discrete linear gamma'),
  tableValues: number(0, 1, 5),
  slope: number(-1, 2),
  exponent: number(-1, 4),
};
const PLACE = { x: number(0, 100), y: number(0, 100), z: number(0, 70) };
const points = (dice: Dice) => numerals(dice, dice.integer(0, 12));

const DRAWN = 'path path path rect circle ellipse line polygon polyline g g use use svg image text switch';
const LIGHTS = 'feDistantLight fePointLight feSpotLight';
const PRIMITIVES = `feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
  feDropShadow feFlood feGaussianBlur feGaussianBlur feImage feMerge feMorphology feOffset feSpecularLighting feTile feTurbulence`;

/** For each element: the kind of id that it takes, its children and its own attributes. */
const ELEMENTS: Record<string, [kind: string, children: string, attributes: object]> = {
  path: ['shape', '', { d: pathData, pathLength: number(0, 300) }],
  rect: ['shape', '', { ...BOX, rx: size }],
  circle: ['shape', '', { cx: length, cy: length, r: size }],
  ellipse: ['shape', '', { cx: length, cy: length, rx: size, ry: size }],
  line: ['shape', '', { x1: length, y1: length, x2: length, y2: length }],
  polygon: ['shape', '', { points }],
  polyline: ['shape', '', { points }],
  g: ['shape', DRAWN, {}],
  switch: ['shape', DRAWN, {}],
  svg: ['shape', DRAWN, { ...BOX, ...VIEW }],
  symbol: ['shape', DRAWN, VIEW],
  use: ['shape', '', { ...BOX, href: (dice) => target(dice, 'shape') }],
  image: ['shape', '', { ...BOX, ...VIEW, href: imageUrl }],
  text: ['shape', 'tspan textPath', { x: number(0, 70, 3), y: length, rotate: number(0, 90, 3) }],
  tspan: [
    'span',
    'tspan',
    { dx: number(-5, 9, 3), dy: length, textLength: size, lengthAdjust: word('spacing spacingAndGlyphs') },
  ],
  textPath: ['span', 'tspan', { href: (dice) => target(dice, 'shape'), startOffset: length }],
  linearGradient: ['paint', 'stop', { ...GRADIENT, x1: number(0, 1), x2: length, y2: number(0, 1) }],
  radialGradient: ['paint', 'stop', { ...GRADIENT, r: size, fx: number(0, 1), fr: number(0, 1) }],
  stop: ['stop', '', { offset: number(0, 1), 'stop-color': color }],
  pattern: ['paint', DRAWN, { ...BOX, ...VIEW, patternUnits: units, patternTransform: transformList }],
  clipPath: ['clip', DRAWN, { clipPathUnits: units }],
  mask: ['mask', DRAWN, { maskContentUnits: units, 'mask-type': word('alpha luminance') }],
  marker: [
    'marker',
    DRAWN,
    { ...VIEW, markerWidth: number(0, 7), refX: length, orient: word('auto 45 auto-start-reverse') },
  ],
  filter: [
    'filter',
    PRIMITIVES,
    { filterUnits: units, primitiveUnits: word('userSpaceOnUse userSpaceOnUse objectBoundingBox') },
  ],
  feBlend: ['fe', '', { ...FE, in2: input, mode: word(BLENDS) }],
  feColorMatrix: [
    'fe',
    '',
    { ...FE, type: word('matrix saturate hueRotate'), values: (dice) => numerals(dice, dice.pick([1, 20]), -1, 1) },
  ],
  feComponentTransfer: ['fe', 'feFuncR feFuncA', FE],
  feFuncR: ['fe', '', TRANSFER],
  feFuncA: ['fe', '', TRANSFER],
  feComposite: [
    'fe',
    '',
    { ...FE, in2: input, operator: word('in out atop xor arithmetic'), k1: number(-1, 1), k4: number(-1, 1) },
  ],
  feConvolveMatrix: [
    'fe',
    '',
    {
      ...FE,
      kernelMatrix: (dice) => numerals(dice, 9, -1, 1),
      divisor: number(0, 7),
      targetX: word('0 2 3'),
      edgeMode: EDGE,
    },
  ],
  feDiffuseLighting: ['fe', LIGHTS, LIT],
  feSpecularLighting: ['fe', LIGHTS, LIT],
  feDistantLight: ['fe', '', { azimuth: number(0, 360), elevation: number(0, 90) }],
  fePointLight: ['fe', '', PLACE],
  feSpotLight: ['fe', '', { ...PLACE, pointsAtX: number(0, 100), limitingConeAngle: number(0, 90) }],
  feDisplacementMap: ['fe', '', { ...FE, in2: input, scale: number(-20, 50), xChannelSelector: word('R G B A') }],
  feDropShadow: ['fe', '', { ...FE, dx: number(-9, 12), stdDeviation: number(0, 7, 2), 'flood-color': color }],
  feFlood: ['fe', '', { ...FE, ...BOX, 'flood-color': color }],
  feGaussianBlur: ['fe', '', { ...FE, stdDeviation: number(0, 35, 2), edgeMode: EDGE }],
  feImage: ['fe', '', { ...FE, href: (dice) => (dice.chance(0.5) ? target(dice, 'shape') : imageUrl(dice)) }],
  feMerge: ['fe', 'feMergeNode', FE],
  feMergeNode: ['fe', '', FE],
  feMorphology: ['fe', '', { ...FE, operator: word('erode dilate'), radius: number(0, 14, 2) }],
  feOffset: ['fe', '', { ...FE, ...BOX, dx: number(-30, 40), dy: number(-30, 40) }],
  feTile: ['fe', '', FE],
  feTurbulence: [
    'fe',
    '',
    {
      ...FE,
      baseFrequency: number(0, 0.7, 2),
      numOctaves: number(0, 7),
      seed: number(-9, 99),
      stitchTiles: word('stitch noStitch'),
    },
  ],
};

function imageUrl(dice: Dice) {
  if (dice.chance(0.2)) return `data:image/svg+xml;base64,${Buffer.from(generate(dice, 1)).toString('base64')}`;
  const image = new PNG({ width: dice.integer(1, 40), height: dice.integer(1, 9) });
  image.data.set(image.data.map(() => dice.integer(0, 255)));
  const bytes = PNG.sync.write(image);
  return `data:image/png;base64,${(dice.chance(0.2) ? damageBytes(dice, bytes) : bytes).toString('base64')}`;
}

function declarations(dice: Dice, most: number) {
  return dice.many(0, most, () => {
    const name = dice.pick(Object.keys(PROPERTIES));
    return [name, dice.chance(0.05) ? dice.word('inherit initial unset var(--a) var(--b,1)') : PROPERTIES[name](dice)];
  });
}

const css = (dice: Dice) =>
  declarations(dice, 3)
    .map((declaration) => declaration.join(':'))
    .join(';');

function element(dice: Dice, name: string, depth: number): string {
  const [kind, children, own] = ELEMENTS[name];
  const attributes = new Map([
    ['id', id(dice, kind)],
    ['class', dice.word('a b c')],
  ]);
  if (kind === 'shape' && dice.chance(0.5)) attributes.set('stroke', paint(dice));
  for (const [key, make] of Object.entries(own)) if (dice.chance(0.85)) attributes.set(key, make(dice));
  for (const [key, value] of declarations(dice, kind === 'shape' ? 4 : 1))
    if (!key.startsWith('-')) attributes.set(key, value);
  if (dice.chance(0.3)) attributes.set('style', css(dice));
  if (name.startsWith('f') && dice.chance(0.2))
    for (const [key, make] of Object.entries(BOX)) attributes.set(key, make(dice));

  const text = children.includes('tspan') ? words(dice) : '';
  const content = children && depth > 0 ? dice.many(1, 3, () => element(dice, dice.word(children), depth - 1)) : [];
  return `<${name} ${[...attributes].map(([key, value]) => `${key}="${value}"`).join(' ')}>${text}${content.join('')}</${name}>`;
}

function generate(dice: Dice, depth: number) {
  const selector = () => dice.pick(['.a', 'g > .b', 'g *:not(.c)', '#shape0', '.a ~ .b', ':nth-child(2n)', '[fill]']);
  const rules = dice.many(0, 2, () => `${selector()}{${css(dice)}}`);
  const definitions = 'linearGradient radialGradient pattern clipPath mask marker filter filter filter symbol';
  const parts = [
    ...dice.many(0, 4 * depth, () => element(dice, dice.word(definitions), depth)),
    ...dice.many(1, 3 * depth, () => element(dice, dice.word(DRAWN), depth)),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><style>${rules.join('')}</style>${parts.join('\n')}</svg>`;
}

function damageBytes(dice: Dice, bytes: Buffer) {
  if (dice.chance(0.3)) return bytes.subarray(0, dice.integer(0, bytes.length));
  dice.many(1, 4, () => (bytes[dice.integer(0, bytes.length - 1)] = dice.integer(0, 255)));
  return bytes;
}

/** Replaces one match of `pattern`. */
function replaceOne(dice: Dice, text: string, pattern: RegExp, replace: (match: string) => string) {
  const match = dice.pick([...text.matchAll(pattern)]);
  return match ? text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length) : text;
}

const VALUE = /(?<==")[^"<]*(?=")/g;
const NUMBER = /(?<![\w#/])-?\d*\.?\d+(e-?\d+)?/g;

function mutate(dice: Dice, text: string) {
  const junk = () => dice.word('( ) , . - e % ; : { } \\ /* url( var( calc( # !important &amp; \u00a0 \u{10ffff}');
  return dice.oneOf(
    () => replaceOne(dice, text, NUMBER, () => String(dice.extreme())),
    () => replaceOne(dice, text, NUMBER, () => numeral(dice)),
    () => replaceOne(dice, text, VALUE, () => dice.pick(text.match(VALUE))),
    () => replaceOne(dice, text, VALUE, (value) => value.slice(0, dice.integer(0, value.length))),
    () => replaceOne(dice, text, VALUE, (value) => replaceOne(dice, value, /./g, junk)),
    () => replaceOne(dice, text, /(?<=#)\w+/g, () => dice.pick(text.match(/(?<=id=")\w+/g) ?? [''])),
    () => replaceOne(dice, text, /<\w+[^<>]*(\/>|><\/\w+>)/g, (leaf) => leaf.repeat(dice.pick([0, 2, 300]))),
  );
}

/** The text or the bytes of a file, which may well be broken. */
export function randomSvg(dice: Dice): string | Uint8Array {
  let text: string = SCENES.length > 0 && dice.chance(0.15) ? dice.pick(SCENES) : generate(dice, 2);
  if (dice.wildness === 0) return text;
  dice.many(0, 4, () => (text = mutate(dice, text)));
  if (dice.chance(0.9)) return text;
  const bytes = dice.oneOf(
    () => Buffer.from(text),
    () => gzipSync(text),
    () => Buffer.from(`\ufeff${text}`, 'utf16le'),
  );
  return dice.chance(0.5) ? damageBytes(dice, bytes) : bytes;
}
