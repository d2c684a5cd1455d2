// Random calls on a Scene, and random options for rendering one.
import { Path } from '../../../src/geometry/path.ts';
import * as filters from '../../../src/scene/filter.ts';
import { Scene } from '../../../src/scene/scene.ts';
import { BLEND_MODES, OPERATORS } from '../../../src/scene/style.ts';
import type { Dice } from './dice.ts';
import { pathData } from './values.ts';

const color = (dice: Dice) => (dice.chance(0.3) ? dice.word('red navy #0f08') : dice.numbers(4, 0, 1));
const spread = (dice: Dice) => dice.word('pad repeat reflect none');

function transform(dice: Dice) {
  const [a, b, c, d] = dice.numbers(4, -1.5, 2);
  return [...(dice.chance(0.5) ? [a, 0, 0, d] : [a, b, c, d]), ...dice.numbers(2, -20, 50)];
}

function path(dice: Dice) {
  return dice.oneOf(
    () => Path.parse(pathData(dice), () => {}),
    () => Path.parse(pathData(dice), () => {}),
    () => new Path().rect(...dice.numbers(4)),
    () => new Path().roundRect(...dice.numbers(4), dice.number(0, 35)),
    () =>
      new Path()
        .arc(...dice.numbers(2), dice.number(0, 70), ...dice.numbers(2, -7, 7))
        .arcTo(...dice.numbers(4), dice.number(0, 35)),
  );
}

export function randomImage(dice: Dice) {
  const [width, height] = [dice.pick([1, 2, 7, 64]), dice.pick([1, 3, 33])];
  return { width, height, data: new Uint8ClampedArray(width * height * 4).map(() => dice.integer(0, 255)) };
}

function paint(dice: Dice, depth: number) {
  if (dice.chance(0.6)) return color(dice);
  const placed = { transform: dice.maybe(0.3, () => transform(dice)) };
  const offsets = dice.many(0, 5, () => dice.number(0, 1)).toSorted((a, b) => a - b);
  const gradient = {
    ...placed,
    stops: offsets.map((offset) => ({ offset, color: color(dice) })),
    spread: spread(dice),
  };
  const circle = () => [...dice.numbers(2), dice.number(0, 70)];
  return dice.oneOf(
    () => ({ ...gradient, kind: 'linear', from: dice.numbers(2), to: dice.numbers(2) }),
    () => ({ ...gradient, kind: 'radial', from: dice.maybe(0.5, circle), to: circle() }),
    () => ({ ...gradient, kind: 'conic', center: dice.numbers(2), startAngle: dice.number(0, 7) }),
    () => ({
      ...placed,
      kind: 'image',
      image: randomImage(dice),
      sampling: dice.word('nearest bilinear bicubic'),
      spreadX: spread(dice),
    }),
    () => ({
      ...placed,
      kind: 'pattern',
      content: randomScene(dice, depth - 1),
      cell: [...dice.numbers(2, -7, 0), ...dice.numbers(2, 0, 49)],
    }),
  );
}

function filter(dice: Dice) {
  const how = { edge: dice.word('none none duplicate wrap mirror'), method: dice.word('auto auto direct fft') };
  const [width, height] = [dice.integer(1, 5), dice.integer(1, 5)];
  return dice.oneOf(
    () => filters.blur(dice.numbers(2, 0, 14), how),
    () => filters.lensBlur(dice.number(0, 14), { ...how, sides: dice.maybe(0.5, () => dice.integer(3, 8)) }),
    () => filters.motionBlur(dice.number(0, 35), { ...how, angle: dice.number(0, 7) }),
    () => filters.convolve({ width, height, weights: dice.numbers(width * height, -0.2, 0.5) }, how),
    () => filters.dropShadow({ dx: dice.number(-9, 12), sigma: dice.number(0, 7), color: color(dice) }),
    () => filters.chainFilters(filters.hueRotate(dice.number()), filters.contrast(dice.number(0, 2))),
  );
}

function drawOptions(dice: Dice) {
  return {
    transform: dice.maybe(0.4, () => transform(dice)),
    opacity: dice.maybe(0.2, () => dice.number(0, 1)),
    blend: dice.maybe(0.15, () => dice.pick(BLEND_MODES)),
    operator: dice.maybe(0.08, () => dice.pick(OPERATORS)),
    antialias: dice.chance(0.9),
    rule: dice.word('nonzero evenodd'),
  };
}

function strokeOptions(dice: Dice) {
  return {
    ...drawOptions(dice),
    width: dice.number(0, 28),
    cap: dice.word('butt round square'),
    join: dice.word('miter miter-clip round bevel'),
    miterLimit: dice.number(1, 22),
    dash: dice.maybe(0.3, () => dice.many(1, 4, () => dice.number(0, 14))),
    dashOffset: dice.number(),
    nonScaling: dice.chance(0.1),
  };
}

function layerOptions(dice: Dice, depth: number) {
  return {
    ...drawOptions(dice),
    clip: dice.maybe(0.3, () => path(dice)),
    mask: dice.maybe(0.2, () => ({ content: randomScene(dice, depth - 1), mode: dice.word('alpha luminance') })),
    filter: dice.maybe(0.25, () => filter(dice)),
    backdrop: dice.maybe(0.08, () => filter(dice)),
  };
}

function instances(dice: Dice) {
  const count = dice.pick([0, 3, 40, 300]);
  return {
    positions: dice.numbers(2 * count),
    scales: dice.numbers(count, 0, 0.2),
    colors: dice.maybe(0.5, () => dice.numbers(4 * count, 0, 255)),
  };
}

export function randomScene(dice: Dice, depth = 2): Scene {
  const scene = new Scene();
  let open = 0;
  const fill = () => scene.fill(path(dice), paint(dice, depth), drawOptions(dice));
  const stroke = () => scene.stroke(path(dice), paint(dice, depth), strokeOptions(dice));
  const call = () =>
    dice.oneOf<unknown>(
      fill,
      stroke,
      stroke,
      () => scene.fillRect(...dice.numbers(4), paint(dice, depth), drawOptions(dice)),
      () => scene.fillCircle(...dice.numbers(2), dice.number(0, 70), paint(dice, depth), drawOptions(dice)),
      () => scene.drawImage(randomImage(dice), ...dice.numbers(4), drawOptions(dice)),
      () => scene.fillInstances(path(dice), instances(dice), drawOptions(dice)),
      () => scene.setTransform(fill(), transform(dice)),
      () =>
        scene.place(dice.chance(dice.wildness) ? scene : randomScene(dice, depth - 1), { transform: transform(dice) }),
      () => ++open && scene.pushClip(path(dice), drawOptions(dice)),
      () => ++open && scene.pushLayer(layerOptions(dice, depth)),
      () => open > 0 && open-- && scene.pop(),
      () => open > 0 && open-- && scene.pop(),
    );
  if (depth > 0) dice.many(0, 2 + 5 * depth ** 2, call);
  else scene.fillCircle(...dice.numbers(3, 0, 35), color(dice));
  return scene;
}

export function randomSize(dice: Dice) {
  const side = () => (dice.chance(0.8) ? dice.integer(60, 130) : dice.pick([1, 15, 16, 17, 256, 257, 530]));
  return { width: side(), height: side() };
}

export function randomRenderOptions(dice: Dice) {
  return {
    ...randomSize(dice),
    camera: dice.maybe(0.3, () => transform(dice)),
    background: dice.maybe(0.3, () => color(dice)),
    antialias: dice.maybe(0.15, () => dice.word('none supersample')),
  };
}
