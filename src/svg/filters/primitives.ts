/** The elements within a `filter`, each as a primitive. What is missing or not valid takes its initial value. */
import { translation } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Channel, EdgeMode, FilterPrimitive } from '../../scene/filter.ts';
import { EDGE_MODES } from '../../scene/filter/primitives.ts';
import { BLEND_MODES, type Operator } from '../../scene/style.ts';
import { readColorMatrix, readComponentTransfer } from './color.ts';
import { readLighting } from './lighting.ts';
import { type Reading, TRANSPARENT } from './reading.ts';

/** By the name of the element. */
export const PRIMITIVE_READERS = new Map<string, (reading: Reading) => FilterPrimitive>([
  ['feBlend', readBlend],
  ['feColorMatrix', readColorMatrix],
  ['feComponentTransfer', readComponentTransfer],
  ['feComposite', readComposite],
  ['feConvolveMatrix', readConvolveMatrix],
  ['feDiffuseLighting', readLighting],
  ['feDisplacementMap', readDisplacementMap],
  ['feDropShadow', readDropShadow],
  ['feFlood', (reading) => ({ kind: 'flood', color: floodColor(reading) })],
  ['feGaussianBlur', readGaussianBlur],
  ['feImage', readImage],
  ['feMerge', readMerge],
  ['feMorphology', readMorphology],
  ['feOffset', (reading) => ({ kind: 'offset', input: reading.input(), ...offset(reading, 0) })],
  ['feSpecularLighting', readLighting],
  ['feTile', (reading) => ({ kind: 'tile', input: reading.input() })],
  ['feTurbulence', readTurbulence],
]);

const OPERATORS = new Map<string | undefined, Operator>([
  ['in', 'source-in'],
  ['out', 'source-out'],
  ['atop', 'source-atop'],
  ['xor', 'xor'],
  ['lighter', 'lighter'],
]);

const CHANNELS = new Map<string | undefined, Channel>([
  ['R', 'red'],
  ['G', 'green'],
  ['B', 'blue'],
]);

const edgeMode = (reading: Reading): EdgeMode | undefined =>
  EDGE_MODES.find((mode) => mode === reading.word('edgeMode'));

const floodColor = ({ style }: Reading): Color => style.resolveColor(style.floodColor, style.floodOpacity);

function offset(reading: Reading, fallback: number): { dx: number; dy: number } {
  const [dx, dy] = reading.inUserSpace([reading.number('dx') ?? fallback, reading.number('dy') ?? fallback]);
  return { dx, dy };
}

/** A negative one on either axis turns the blur off. */
function standardDeviation(reading: Reading, fallback: number): [x: number, y: number] {
  const sigma = reading.pair('stdDeviation', fallback);
  return Math.min(...sigma) < 0 ? [0, 0] : reading.inUserSpace(sigma);
}

function readBlend(reading: Reading): FilterPrimitive {
  const blend = BLEND_MODES.find((mode) => mode === reading.word('mode'));
  return { kind: 'composite', input: reading.input(), backdrop: reading.input('in2'), blend };
}

function readComposite(reading: Reading): FilterPrimitive {
  const inputs = { input: reading.input(), backdrop: reading.input('in2') };
  const operator = reading.word('operator');
  if (operator !== 'arithmetic') return { kind: 'composite', ...inputs, operator: OPERATORS.get(operator) };
  const [k1, k2, k3, k4] = ['k1', 'k2', 'k3', 'k4'].map((name) => reading.number(name) ?? 0);
  return { kind: 'arithmetic', ...inputs, k: [k1, k2, k3, k4] };
}

function readConvolveMatrix(reading: Reading): FilterPrimitive {
  const [width, height] = reading.pair('order', 3).map(Math.trunc);
  const matrix = reading.numbers('kernelMatrix');
  if (width < 1 || height < 1 || matrix.length !== width * height) {
    return reading.fail(`has ${matrix.length} numbers in a kernelMatrix of ${width} × ${height}`);
  }
  const targetX = Math.trunc(reading.number('targetX') ?? width / 2);
  const targetY = Math.trunc(reading.number('targetY') ?? height / 2);
  if (targetX < 0 || targetX >= width || targetY < 0 || targetY >= height) {
    return reading.fail('has a target outside its kernelMatrix');
  }
  const sum = matrix.reduce((total, weight) => total + weight);
  // Decimal weights that are meant to cancel seldom do so exactly.
  const divisor = reading.number('divisor') || (Math.abs(sum) > 1e-6 ? sum : 1);
  const weights = Float32Array.from(matrix, (weight) => weight / divisor);
  if (!weights.every(Number.isFinite)) return reading.fail('has weights that are too large');
  return {
    kind: 'convolve',
    input: reading.input(),
    // The target is a place among the pixels that are read, which the matrix meets turned half round.
    kernel: { width, height, weights, center: [width - 1 - targetX, height - 1 - targetY] },
    bias: reading.number('bias'),
    edge: edgeMode(reading) ?? 'duplicate',
    preserveAlpha: reading.word('preserveAlpha') === 'true',
  };
}

function readDisplacementMap(reading: Reading): FilterPrimitive {
  const scale = reading.number('scale') ?? 0;
  const channel = (name: string): Channel => CHANNELS.get(reading.word(name)) ?? 'alpha';
  return {
    kind: 'displacement',
    input: reading.input(),
    map: reading.input('in2'),
    scale: reading.inUserSpace([scale, scale]),
    channels: [channel('xChannelSelector'), channel('yChannelSelector')],
  };
}

function readDropShadow(reading: Reading): FilterPrimitive {
  const sigma = standardDeviation(reading, 2);
  return { kind: 'drop-shadow', input: reading.input(), ...offset(reading, 2), sigma, color: floodColor(reading) };
}

function readGaussianBlur(reading: Reading): FilterPrimitive {
  return { kind: 'blur', input: reading.input(), sigma: standardDeviation(reading, 0), edge: edgeMode(reading) };
}

/** An element of the file is drawn from the corner of the subregion; another file is fitted into it. */
function readImage(reading: Reading): FilterPrimitive {
  const { element, style, scope } = reading;
  const href = reading.word('href');
  const box = reading.links.subregion();
  if (!href?.startsWith('#')) {
    const picture = href ? scope.image(element, style, box) : undefined;
    return picture ? { kind: 'scene', content: scope.toScene(picture) } : TRANSPARENT;
  }
  const linked = scope.source.find(href, element);
  const node = linked && scope.resolve(linked);
  return node ? { kind: 'scene', content: scope.toScene(node, translation(box[0], box[1])) } : TRANSPARENT;
}

function readMerge(reading: Reading): FilterPrimitive {
  const nodes = reading.children.filter(({ name }) => name === 'feMergeNode');
  return { kind: 'merge', inputs: nodes.map((node) => reading.child(node).input()) };
}

function readMorphology(reading: Reading): FilterPrimitive {
  const operator = reading.word('operator') === 'dilate' ? 'dilate' : 'erode';
  const radius = reading.pair('radius', 0);
  const valid = Math.min(...radius) >= 0;
  return { kind: 'morphology', input: reading.input(), operator, radius: valid ? reading.inUserSpace(radius) : [0, 0] };
}

function readTurbulence(reading: Reading): FilterPrimitive {
  const frequency = reading.pair('baseFrequency', 0);
  return {
    kind: 'turbulence',
    frequency: Math.min(...frequency) < 0 ? [0, 0] : frequency,
    octaves: reading.number('numOctaves'),
    seed: reading.number('seed'),
    fractal: reading.word('type') === 'fractalNoise',
    stitch: reading.word('stitchTiles') === 'stitch',
  };
}
