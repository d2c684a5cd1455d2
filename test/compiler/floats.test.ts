// The float built-ins as Wasm, against doubles. The tolerances are those of the WGSL specification's section
// "Floating Point Accuracy"; where it says "inherited from", they are those of the expression that it gives.
import { afterAll, expect, test } from 'vitest';
import { createWasmBackend } from '../../src/backend/wasm/backend.ts';
import { seeded } from '../support/random.ts';
import { compile, execute } from './support.ts';

const backend = createWasmBackend({ threads: 1 });
afterAll(() => backend.dispose());

const SAMPLES = 4096;
const SMALLEST = 2 ** -126;
const ulp = (value) => 2 ** (Math.floor(Math.log2(Math.max(Math.abs(value), SMALLEST))) - 23);
const ulps = (count) => (exact) => count * ulp(exact);
const rounded = ulps(0.5);
const exactly = () => 0;

const between = (low, high) => (random) => low + (high - low) * random();
const magnitudes = (low, high) => (random) => 2 ** between(low, high)(random);
const signed = (draw) => (random) => (random() < 0.5 ? -1 : 1) * draw(random);
const either = (first, second) => (random) => (random() < 0.5 ? first : second)(random);
const halves = (random) => Math.round(between(-20, 20)(random)) / 2;
const any = either(signed(magnitudes(-30, 40)), halves);
const unit = either(between(-1, 1), (random) => Math.round(between(-1, 1)(random)));
const turn = between(-Math.PI, Math.PI);
const positive = either(magnitudes(-125, 127), between(0.4, 2.5));

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const toEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const logTolerance = (exact, x) => (x >= 0.5 && x <= 2 ? 2 ** -21 : 3 * ulp(exact));
const expTolerance = (exact, x) => (3 + 2 * Math.abs(x)) * ulp(exact);

/** The expression, how to draw x, y and z, the exact value, and the tolerance. */
const LANEWISE = [
  ['x / y', [any, signed(magnitudes(-30, 30))], (x, y) => x / y, ulps(2.5)],
  ['x % y', [halves, () => 1.5], (x, y) => x % y, exactly],
  ['-abs(x)', [any], (x) => -Math.abs(x), exactly],
  ['sign(x)', [any], Math.sign, exactly],
  ['floor(x)', [any], Math.floor, exactly],
  ['ceil(x)', [any], Math.ceil, exactly],
  ['trunc(x)', [any], Math.trunc, exactly],
  ['round(x)', [any], toEven, exactly],
  ['fract(x)', [any], (x) => x - Math.floor(x), rounded],
  ['min(x, y)', [any, any], Math.min, exactly],
  ['max(x, y)', [any, any], Math.max, exactly],
  ['clamp(x, y, z)', [any, between(-9, 0), between(0, 9)], clamp, exactly],
  ['saturate(x)', [any], (x) => clamp(x, 0, 1), exactly],
  ['step(x, y)', [halves, halves], (x, y) => Number(x <= y), exactly],
  ['select(x, y, x * x > z)', [halves, any, halves], (x, y, z) => (x * x > z ? y : x), exactly],
  [
    'smoothstep(y, z, x)',
    [unit, () => -0.5, () => 0.5],
    (x) => clamp(x + 0.5, 0, 1) ** 2 * (3 - 2 * clamp(x + 0.5, 0, 1)),
    () => 4 * ulp(1),
  ],
  ['mix(x, y, z)', [unit, unit, between(0, 1)], (x, y, z) => x * (1 - z) + y * z, () => 2 * ulp(1)],
  ['fma(x, y, z)', [any, any, any], (x, y, z) => Math.fround(x * y) + z, rounded],
  ['degrees(x)', [any], (x) => (x * 180) / Math.PI, ulps(1.5)],
  ['radians(x)', [any], (x) => (x * Math.PI) / 180, ulps(1.5)],
  ['sqrt(x)', [positive], Math.sqrt, rounded],
  ['inverseSqrt(x)', [positive], (x) => 1 / Math.sqrt(x), ulps(2)],
  // WGSL allows 2⁻¹¹, and only from -π to π.
  ['sin(x)', [either(turn, between(-3000, 3000))], Math.sin, () => 2 ** -22],
  ['cos(x)', [either(turn, between(-3000, 3000))], Math.cos, () => 2 ** -22],
  ['tan(x)', [between(-1.5, 1.5)], Math.tan, ulps(8)],
  // WGSL allows 4,096 units.
  ['atan(x)', [any], Math.atan, ulps(4)],
  ['atan2(x, y)', [signed(magnitudes(-20, 20)), either(unit, any)], Math.atan2, ulps(4)],
  ['asin(x)', [unit], Math.asin, ulps(6)],
  ['acos(x)', [unit], Math.acos, ulps(6)],
  ['exp(x)', [either(between(-87, 88), unit)], Math.exp, expTolerance],
  ['exp2(x)', [either(between(-125, 127.9), halves)], (x) => 2 ** x, expTolerance],
  ['log(x)', [positive], Math.log, logTolerance],
  ['log2(x)', [positive], Math.log2, logTolerance],
  [
    'pow(x, y)',
    [magnitudes(-10, 10), between(-8, 8)],
    Math.pow,
    (exact) => expTolerance(exact, Math.log2(exact)) + 8 * 2 ** -21 * exact,
  ],
  ['pow(x, y)', [() => 0, between(0.1, 8)], () => 0, exactly],
  ['sinh(x)', [between(-20, 20)], Math.sinh, (_, x) => 2 * expTolerance(Math.cosh(x), x)],
  ['cosh(x)', [between(-20, 20)], Math.cosh, (exact, x) => 2 * expTolerance(exact, x)],
  ['tanh(x)', [between(-60, 60)], Math.tanh, () => 1e-5],
  [
    'ldexp(x, I(y))',
    [between(1, 2), (random) => Math.round(between(-125, 126)(random))],
    (x, y) => x * 2 ** y,
    exactly,
  ],
  ['F(I(x))', [any], (x) => Math.trunc(clamp(x, -(2 ** 31), 2 ** 31 - 128)), exactly],
  ['F(U(x))', [any], (x) => Math.trunc(clamp(x, 0, 2 ** 32 - 256)), exactly],
];

/** Evaluates an expression of the vec4fs `a`, `b` and `c` on many of them. */
async function evaluate(body, draws) {
  const random = seeded(7);
  const [first, second, third] = [0, 1, 2].map((operand) =>
    Float32Array.from({ length: SAMPLES }, () => draws[operand]?.(random) ?? 0),
  );
  const kernel = compile(`
    @group(0) @binding(0) var<storage> first: array<vec4f>;
    @group(0) @binding(1) var<storage> second: array<vec4f>;
    @group(0) @binding(2) var<storage> third: array<vec4f>;
    @group(0) @binding(3) var<storage, read_write> results: array<vec4f>;
    ${body}
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      results[id.x] = compute(first[id.x], second[id.x], third[id.x]);
    }`);
  const arrays = { first, second, third, results: new Float32Array(SAMPLES) };
  const { results } = await execute(backend, kernel, arrays, SAMPLES / 4);
  return { results, operands: [first, second, third].slice(0, draws.length) };
}

function expectWithin(results, exactAt, toleranceAt) {
  const misses = [...results.keys()].filter((i) => !(Math.abs(results[i] - exactAt(i)) <= toleranceAt(i)));
  expect(misses.slice(0, 5).map((i) => ({ index: i, got: results[i], exact: exactAt(i) }))).toEqual([]);
}

test.each(LANEWISE)('%s is accurate on scalars and vectors', async (expression, draws, exact, tolerance) => {
  const variant = (name, [F, I, U]) =>
    `fn ${name}(x: ${F}, y: ${F}, z: ${F}) -> ${F} { return ${expression.replace(/\b[FIU]\b/g, (type) => ({ F, I, U })[type])}; }`;
  const { results, operands } = await evaluate(
    `${variant('one', ['f32', 'i32', 'u32'])} ${variant('two', ['vec2f', 'vec2i', 'vec2u'])} ${variant('four', ['vec4f', 'vec4i', 'vec4u'])}
    fn compute(a: vec4f, b: vec4f, c: vec4f) -> vec4f {
      let narrow = vec4f(one(a.x, b.x, c.x), two(a.yz, b.yz, c.yz), one(a.w, b.w, c.w));
      return select(vec4f(1e30), narrow, narrow == four(a, b, c));
    }`,
    draws,
  );
  const at = (i) => operands.map((values) => values[i]);
  expectWithin(
    results,
    (i) => exact(...at(i)),
    (i) => tolerance(exact(...at(i)), ...at(i)),
  );
});

const dot = (a, b) => a.reduce((sum, x, lane) => sum + x * b[lane], 0);
const minus = (a, b) => a.map((x, lane) => x - b[lane]);
const quantized = (low, steps) => (a) => a.map((x) => toEven(Math.fround(clamp(x, low, 1) * steps)) / steps);

test.each([
  [
    'vec4f(dot(a, b), dot(a.xyz, b.xyz), length(a.xy), distance(a, b))',
    (a, b) => [dot(a, b), dot(a.slice(0, 3), b), Math.hypot(a[0], a[1]), Math.hypot(...minus(a, b))],
  ],
  ['normalize(a)', (a) => a.map((x) => x / Math.hypot(...a))],
  ['reflect(a, b)', (a, b) => a.map((x, lane) => x - 2 * dot(a, b) * b[lane])],
  [
    'vec4f(cross(a.xyz, b.xyz), 0)',
    (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0],
  ],
  ['unpack4x8unorm(pack4x8unorm(a))', quantized(0, 255)],
  ['unpack4x8snorm(pack4x8snorm(a))', quantized(-1, 127)],
  ['vec4f(unpack4xU8(pack4x8unorm(a))) / 255', quantized(0, 255)],
  ['vec4f(unpack2x16unorm(pack2x16unorm(a.xy)), unpack2x16unorm(pack2x16unorm(a.zw)))', quantized(0, 65535)],
  ['vec4f(unpack2x16snorm(pack2x16snorm(a.xy)).xy, unpack2x16snorm(pack2x16snorm(a.zw)))', quantized(-1, 32767)],
  [
    'vec4f((vec2u(pack2x16unorm(a.xy), pack2x16unorm(a.zw)).xxyy >> vec4u(0, 16, 0, 16)) % 65536) / 65535',
    quantized(0, 65535),
  ],
])('%s is accurate', async (expression, exact) => {
  const { results, operands } = await evaluate(
    `fn compute(a: vec4f, b: vec4f, c: vec4f) -> vec4f { return ${expression}; }`,
    [between(-1.2, 1.2), unit],
  );
  const exactAt = (i) => exact(...operands.map((values) => [...values.subarray(i & ~3, (i & ~3) + 4)]))[i & 3];
  expectWithin(results, exactAt, () => 2e-6);
});

test('the highest packed value unpacks to exactly 1, and a NaN is clamped to the lower bound', async () => {
  const { results } = await evaluate(
    `fn compute(a: vec4f, b: vec4f, c: vec4f) -> vec4f {
      let ones = ~u32(a.x);
      return vec4f(unpack4x8unorm(ones).x, unpack2x16unorm(ones).y, clamp(a.x / a.x, 2, 3), saturate(a / a).w);
    }`,
    [() => 0],
  );
  expect([...results.subarray(0, 4)]).toEqual([1, 1, 2, 0]);
});
