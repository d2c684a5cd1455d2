/** Runs filters on images in memory, with no rasteriser. An image is a box and a function to premultiplied colour. */
import { addFilterPasses, planFilter } from '../../src/filters/index.ts';
import { IDENTITY } from '../../src/geometry/transform.ts';
import { Graph } from '../../src/graph/graph.ts';
import { GraphRunner } from '../../src/graph/runner.ts';
import { seeded } from '../support/random.ts';

export const CLEAR = [0, 0, 0, 0];

export const inside = (box, x, y) => x >= box[0] && x < box[2] && y >= box[1] && y < box[3];

export function* pixelsOf(box) {
  for (let y = box[1]; y < box[3]; y++) for (let x = box[0]; x < box[2]; x++) yield [x, y];
}

/** An image that is `colorAt` within `box`, worked out once, and transparent outside. */
export function image(box, colorAt) {
  const colors = Array.from(pixelsOf(box), ([x, y]) => colorAt(x, y));
  const at = (x, y) => (inside(box, x, y) ? colors[(y - box[1]) * (box[2] - box[0]) + x - box[0]] : CLEAR);
  return { box, at };
}

export const premultiply = ([r, g, b, a]) => [r * a, g * a, b * a, a];
export const straight = ([r, g, b, a]) => (a > 0 ? [r / a, g / a, b / a, a] : CLEAR);

/** Patches of random colours, some opaque, some clear and some in between. */
export function patches(box, seed, size = 1) {
  const random = seeded(seed);
  const colors = new Map();
  return image(box, (x, y) => {
    const key = Math.floor(x / size) * 1e5 + Math.floor(y / size);
    if (!colors.has(key)) {
      const alpha = [0, 1, 1, 0.2 + 0.8 * random()][Math.floor(random() * 4)];
      colors.set(key, premultiply([random(), random(), random(), alpha]));
    }
    return colors.get(key);
  });
}

/** The graph for `jobs`, each `{ filter, source, wanted, toPixels? }`. */
export function buildGraph(jobs) {
  const channels = [];
  const planned = jobs.map(({ filter, source, wanted, toPixels = IDENTITY }) => {
    const plan = planFilter(filter, toPixels, source.box, wanted);
    const [box] = plan.inputs;
    const offset = channels.length / 4;
    for (const [x, y] of pixelsOf(box)) for (const value of source.at(x, y)) channels.push(Math.round(value * 65535));
    return { plan, inputs: [{ offset, stride: box[2] - box[0] }] };
  });
  const graph = new Graph();
  return { graph, ...addFilterPasses(graph, planned, graph.upload('atlas', Uint16Array.from(channels))) };
}

export async function runFilters(backend, jobs) {
  const { graph, buffer, images } = buildGraph(jobs);
  const read = graph.read(buffer);
  const runner = new GraphRunner(backend);
  const channels = new Uint16Array((await runner.run(graph)).get(read));
  runner.dispose();
  return images.map(({ offset, stride, box }) =>
    image(box, (x, y) => {
      const first = 4 * (offset + (y - box[1]) * stride + x - box[0]);
      return [0, 1, 2, 3].map((channel) => channels[first + channel] / 65535);
    }),
  );
}

export async function runFilter(backend, filter, source, wanted, toPixels = IDENTITY) {
  return (await runFilters(backend, [{ filter, source, wanted, toPixels }]))[0];
}

/** The greatest difference of any channel within `box`, in levels of 255. */
export function levelsApart(actual, expectedAt, box) {
  let worst = 0;
  for (const [x, y] of pixelsOf(box)) {
    const [got, expected] = [actual.at(x, y), expectedAt(x, y)];
    for (let channel = 0; channel < 4; channel++) worst = Math.max(worst, Math.abs(got[channel] - expected[channel]));
  }
  return worst * 255;
}

/** A convolution in doubles, of a function of pixels by a list of `[dx, dy, weight]`. */
export const convolution = (colorAt, taps) => (x, y) => {
  const sum = [0, 0, 0, 0];
  for (const [dx, dy, weight] of taps) {
    const color = colorAt(x - dx, y - dy);
    for (let channel = 0; channel < 4; channel++) sum[channel] += color[channel] * weight;
  }
  return sum;
};

export function normalized(taps) {
  const sum = taps.reduce((total, tap) => total + tap[2], 0);
  return taps.map(([dx, dy, weight]) => [dx, dy, weight / sum]);
}

/** A Gaussian blur in doubles, out to five standard deviations, for the pixels in `box`. */
export function gaussian(colorAt, [sigmaX, sigmaY], box) {
  const line = (sigma) => {
    const reach = Math.ceil(5 * sigma);
    return Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach).map((d) => [
      d,
      d === 0 ? 1 : Math.exp(-0.5 * (d / sigma) ** 2),
    ]);
  };
  const across = normalized(line(sigmaX).map(([d, weight]) => [d, 0, weight]));
  const down = normalized(line(sigmaY).map(([d, weight]) => [0, d, weight]));
  const reach = Math.ceil(5 * sigmaY);
  const wide = image([box[0], box[1] - reach, box[2], box[3] + reach], convolution(colorAt, across));
  return image(box, convolution(wide.at, down)).at;
}

export const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
export const toSrgb = (value) => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** A premultiplied colour with `curve` applied to its straight red, green and blue. */
export function recolor(color, curve) {
  const [r, g, b, a] = straight(color);
  return premultiply([curve(r), curve(g), curve(b), a]);
}

/** The nearest valid premultiplied colour. */
export function valid(color) {
  const alpha = Math.min(Math.max(color[3], 0), 1);
  return color.map((value) => Math.min(Math.max(value, 0), alpha));
}
