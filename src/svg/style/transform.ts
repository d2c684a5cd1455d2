import { IDENTITY, type Transform, multiply, rotation, scaling, translation } from '../../geometry/transform.ts';
import { type Length, type Units, parseLength, resolveLength } from './length.ts';
import { type FunctionCall, NUMBER, parseAngle, parseCall, parseFraction, parseNumber, splitList } from './syntax.ts';

/** A transform, or one that waits for the size of the box that its percentages refer to. */
export type TransformValue = Transform | ((width: number, height: number) => Transform);

export const resolveTransform = (value: TransformValue, width: number, height: number): Transform =>
  typeof value === 'function' ? value(width, height) : value;

/** Attributes may run numbers together, as in `matrix(1-2.5.5`, so arguments are matched rather than split. */
const ARGUMENT = new RegExp(`${NUMBER}(?:%|[a-z]*)|[^\\s,]`, 'gi');

/** The two forms in which programs place thousands of elements. */
const PLAIN_MOVE = new RegExp(String.raw`^translate\((${NUMBER})(?:, ?| )(${NUMBER})\)$`);
const PLAIN_MATRIX = new RegExp(String.raw`^matrix\((${NUMBER})${`(?:, ?| )(${NUMBER})`.repeat(5)}\)$`);

function parsePlain(text: string): Transform | undefined {
  const move = PLAIN_MOVE.exec(text);
  const parts = move ? ['1', '0', '0', '1', move[1], move[2]] : PLAIN_MATRIX.exec(text)?.slice(1);
  return parts && matrix(parts);
}

/** Reads a list of transform functions in an attribute, which takes the syntax of CSS as well as its own. */
export const parseTransformAttribute = (text: string, units: Units): TransformValue | undefined =>
  parsePlain(text) ??
  parseList(text, (call) =>
    parseStep(
      call.name,
      call.body.includes('(') ? splitList(call.body, ',') : (call.body.match(ARGUMENT) ?? []),
      units,
    ),
  );

/** Reads a list of transform functions in CSS, where each length and angle but zero needs its unit. */
export const parseTransform = (text: string, units: Units): TransformValue | undefined =>
  parseList(text, ({ name, body }) => {
    const parts = splitList(body, ',');
    const lacksUnit = /^(?:translate|rotate|skew)/.test(name) && parts.some((part) => parseNumber(part));
    return lacksUnit || (name === 'rotate' && parts.length > 1) ? undefined : parseStep(name, parts, units);
  });

/** A parser for the property `translate`, `rotate` or `scale`, whose value is the arguments of that function. */
export const transformFunction = (name: string) => (text: string, units: Units) =>
  parseTransform(`${name}(${splitList(text).slice(0, 2).join()})`, units);

function parseList(
  text: string,
  parse: (call: FunctionCall) => TransformValue | undefined,
): TransformValue | undefined {
  const steps: TransformValue[] = [];
  for (let rest = text; rest;) {
    const call = parseCall(rest);
    if (!call) return undefined;
    const step = parse(call);
    if (!step) return undefined;
    steps.push(step);
    rest = call.rest.startsWith(',') ? call.rest.slice(1) : call.rest;
  }
  return joinTransforms(steps);
}

/** The transforms as one, outermost first. */
export function joinTransforms(steps: readonly TransformValue[]): TransformValue {
  if (steps.length === 1) return steps[0];
  const product = (width: number, height: number): Transform =>
    steps.reduce<Transform>((outer, step) => multiply(outer, resolveTransform(step, width, height)), IDENTITY);
  return steps.some((step) => typeof step === 'function') ? product : product(0, 0);
}

function parseStep(name: string, parts: string[], units: Units): TransformValue | undefined {
  const isMeasured = name.startsWith('translate');
  const [first, second, third] = isMeasured ? parts : parts.map((part) => calculate(part, units));
  switch (`${name}/${parts.length}`) {
    case 'matrix/6':
      return matrix(parts);
    case 'matrix3d/16':
      return matrix([0, 1, 4, 5, 12, 13].map((index) => parts[index]));
    case 'translate/1':
    case 'translatex/1':
      return translate(parseLength(first, units), 0);
    case 'translatey/1':
      return translate(0, parseLength(first, units));
    case 'translate/2':
    case 'translate3d/3':
      return translate(parseLength(first, units), parseLength(second, units));
    case 'translatez/1':
      return IDENTITY;
    case 'scale/1':
      return scale(first, first);
    case 'scale/2':
    case 'scale3d/3':
      return scale(first, second);
    case 'scalex/1':
      return scale(first, '1');
    case 'scaley/1':
      return scale('1', first);
    case 'rotate/1':
    case 'rotatez/1':
      return rotate(first, 0, 0);
    // Without perspective, a turn out of the plane is seen as a squeeze.
    case 'rotatex/1':
      return scale('1', `${Math.cos(parseAngle(first) ?? NaN)}`);
    case 'rotatey/1':
      return scale(`${Math.cos(parseAngle(first) ?? NaN)}`, '1');
    case 'rotate/3':
      return rotate(first, parseFraction(second), parseFraction(third));
    case 'skew/1':
    case 'skewx/1':
      return skew(first, '0');
    case 'skewy/1':
      return skew('0', first);
    case 'skew/2':
      return skew(first, second);
    default:
      return undefined;
  }
}

const ANGLE = new RegExp(`${NUMBER}(?:deg|grad|rad|turn)`, 'gi');

/** Works out a `calc()` of numbers or of angles, giving an angle in degrees. Anything else is left as it is. */
function calculate(text: string, units: Units): string {
  if (!text.endsWith(')')) return text;
  const value = parseLength(
    text.replace(ANGLE, (angle) => `${((parseAngle(angle) ?? NaN) * 180) / Math.PI}`),
    units,
  );
  return value === undefined ? text : `${resolveLength(value, 1)}`;
}

function matrix(parts: string[]): Transform | undefined {
  const [a, b, c, d, e, f] = parts.map(Number);
  return Number.isFinite(a + b + c + d + e + f) ? [a, b, c, d, e, f] : undefined;
}

function translate(x: Length | undefined, y: Length | undefined): TransformValue | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (typeof x === 'number' && typeof y === 'number') return translation(x, y);
  return (width, height) => translation(resolveLength(x, width), resolveLength(y, height));
}

function scale(xText: string, yText: string): Transform | undefined {
  const x = parseFraction(xText);
  const y = parseFraction(yText);
  return x === undefined || y === undefined ? undefined : scaling(x, y);
}

function rotate(angleText: string, x: number | undefined, y: number | undefined): Transform | undefined {
  const angle = parseAngle(angleText);
  return angle === undefined || x === undefined || y === undefined ? undefined : about(rotation(angle), x, y);
}

function skew(xText: string, yText: string): Transform | undefined {
  const x = parseAngle(xText);
  const y = parseAngle(yText);
  return x === undefined || y === undefined ? undefined : [1, Math.tan(y), Math.tan(x), 1, 0, 0];
}

/** `transform`, with its origin moved to (x, y). */
export function about(transform: Transform, x: number, y: number): Transform {
  return x === 0 && y === 0 ? transform : multiply(translation(x, y), multiply(transform, translation(-x, -y)));
}

export type Position = readonly [x: Length, y: Length];

/** The keywords of a position, as lengths. */
export const EDGES = new Map([
  ['left', '0%'],
  ['top', '0%'],
  ['center', '50%'],
  ['right', '100%'],
  ['bottom', '100%'],
]);

/** Reads a position of one or two parts, such as `left`, `50% 10px` or `top right`. */
export function parsePosition(text: string, units: Units): Position | undefined {
  let [across = '', down = 'center'] = splitList(text.toLowerCase());
  if (across === 'top' || across === 'bottom' || down === 'left' || down === 'right') [across, down] = [down, across];
  const x = parseLength(EDGES.get(across) ?? across, units);
  const y = parseLength(EDGES.get(down) ?? down, units);
  return x === undefined || y === undefined ? undefined : [x, y];
}
