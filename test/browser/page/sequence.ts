// Random sequences of Canvas 2D calls. A seed gives the same calls on any context.
import { seeded } from '../../support/random.ts';

export const SIDE = 64;

/** The share of arguments that are odd. */
const ODD = 0.03;

const ODD_NUMBERS = [NaN, Infinity, -Infinity, 0, -7, '12', null, undefined, 'abc'];
const ODD_WORDS = ['', 'bogus', 'ROUND', null, 7];
const ODD_COLORS = ['', '#12', 'rgb(1,2)', 'reddish', null, 5, 'currentColor', 'transparent', 'rgb(300,-5,1e2)'];
const OPERATIONS = (
  'source-over source-over source-in source-out source-atop destination-over destination-in destination-out ' +
  'destination-atop lighter copy xor multiply screen overlay darken lighten color-dodge color-burn hard-light ' +
  'soft-light difference exclusion hue saturation color luminosity'
).split(' ');
const FILTERS = [
  'none',
  'blur(2px)',
  'grayscale(70%)',
  'sepia() contrast(1.4)',
  'hue-rotate(80deg)',
  'invert(1) opacity(.5)',
  'saturate(2)',
  'brightness(0.6)',
  'drop-shadow(3px 4px 2px teal)',
  'blur(-1px)',
  'blur(2)',
];
const FONTS = ['14px Arimo', 'bold 20px Arimo', 'normal 400 18pt/2 "Arimo", serif', '2em Arimo', 'Arimo', '12px'];
const PATH_DATA = ['M8 8h40v40z', 'M32 6A26 20 30 1 0 50 40Q30 30 32 6', 'M5 30c20-50 30 50 55 0l-9 x 20'];

function createArguments(seed) {
  const random = seeded(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const orOdd = (value, odd) => (random() < ODD ? pick(odd) : value);
  const number = (low, high) => orOdd(Math.round((low + random() * (high - low)) * 100) / 100, ODD_NUMBERS);
  const byte = () => Math.floor(random() * 256);
  const point = () => [number(-8, SIDE + 8), number(-8, SIDE + 8)];
  const colors = [
    () => pick(['red', 'Teal', 'gold', 'navy', 'white', '#0af', '#c0ffee', '#f008']),
    () => `rgb(${byte()}, ${byte()}, ${byte()})`,
    () => `rgba(${byte()}, ${byte()}, ${byte()}, ${random().toFixed(2)})`,
    () => `hsl(${byte()} 80% 40% / 70%)`,
  ];
  return {
    random,
    pick,
    number,
    point,
    rect: () => [number(-8, 48), number(-8, 48), number(-12, 56), number(-12, 56)],
    radius: () => number(0, 30),
    angle: () => pick([0, Math.PI, 2 * Math.PI, number(-7, 7), number(-7, 7)]),
    word: (...words) => orOdd(pick(words), ODD_WORDS),
    color: () => orOdd(pick(colors)(), ODD_COLORS),
    matrix: () => [
      number(0.5, 1.5),
      number(-0.5, 0.5),
      number(-0.5, 0.5),
      number(0.5, 1.5),
      number(-9, 9),
      number(-9, 9),
    ],
  };
}

/** Makes the calls of `seed`, and returns what each gave or threw. `stamp` is a blank context of 8 × 8. */
export function runSequence(seed, { context, stamp, Path2D, length = 20 }) {
  const { random, pick, number, point, rect, radius, angle, word, color, matrix } = createArguments(seed);
  const log = [];
  const describe = (value) =>
    Array.isArray(value)
      ? `[${value.map(describe).join()}]`
      : value && typeof value === 'object'
        ? 'object'
        : String(value);

  function attempt(call, action) {
    try {
      const result = action();
      log.push({ call, result: describe(result) });
      return result;
    } catch (error) {
      log.push({ call, result: `throws ${error.name}` });
    }
  }
  const on = (target, method, ...args) =>
    attempt(`${target === context ? '' : 'it.'}${method}(${args.map(describe).join()})`, () => target[method](...args));
  const call = (method, ...args) => on(context, method, ...args);
  const set = (name, value) =>
    attempt(`${name} = ${describe(value)}`, () => Object.assign(context, { [name]: value })[name]);
  /** Numbers that may differ by rounding. */
  const measure = (name, numbers, tolerance) => log.push({ call: name, numbers, tolerance });

  const segments = [
    () => ['moveTo', ...point()],
    () => ['lineTo', ...point()],
    () => ['lineTo', ...point()],
    () => ['quadraticCurveTo', ...point(), ...point()],
    () => ['bezierCurveTo', ...point(), ...point(), ...point()],
    () => ['arc', ...point(), radius(), angle(), angle(), random() < 0.3],
    () => ['arcTo', ...point(), ...point(), radius()],
    () => ['ellipse', ...point(), radius(), radius(), angle(), angle(), angle(), random() < 0.3],
    () => ['rect', ...rect()],
    () => ['roundRect', ...rect(), pick([radius(), [radius(), radius()], [radius(), { x: 9, y: 3 }, radius()], []])],
    () => ['closePath'],
  ];
  function trace(target) {
    for (let count = pick([1, 2, 3, 4]); count > 0; count--) on(target, ...pick(segments)());
  }
  /** The leading arguments of a call that takes the current path or a Path2D. */
  function somePath() {
    if (random() < 0.75) {
      if (random() < 0.8) call('beginPath');
      trace(context);
      return [];
    }
    const data = pick([undefined, ...PATH_DATA]);
    const path = attempt(`new Path2D(${data})`, () => new Path2D(data));
    if (random() < 0.2) on(path, 'addPath', new Path2D(PATH_DATA[0]), { a: 0.5, f: 9 });
    trace(path);
    return [path];
  }
  function gradient(method, ...args) {
    const made = call(method, ...args);
    for (let stop = 0; made && stop < 3; stop++) on(made, 'addColorStop', number(0, 1), color());
    return made;
  }
  const style = () =>
    pick([
      color,
      color,
      color,
      color,
      () => gradient('createLinearGradient', ...point(), ...point()),
      () => gradient('createRadialGradient', ...point(), radius(), ...point(), radius()),
      () => gradient('createConicGradient', angle(), ...point()),
      () => call('createPattern', stamp.canvas, word('repeat', 'repeat-x', 'repeat-y', 'no-repeat')),
    ])();
  const rule = () => pick([[], [word('evenodd', 'nonzero')]]);

  const STEPS = [
    [8, () => set('fillStyle', style())],
    [6, () => set('strokeStyle', style())],
    [4, () => set('lineWidth', number(0.5, 9))],
    [2, () => set('lineCap', word('butt', 'round', 'square'))],
    [2, () => set('lineJoin', word('miter', 'round', 'bevel'))],
    [1, () => set('miterLimit', number(1, 8))],
    [1, () => [call('setLineDash', pick([[], [number(2, 9)], [number(0, 9), number(2, 9)]])), call('getLineDash')]],
    [1, () => set('lineDashOffset', number(-20, 20))],
    [2, () => set('globalAlpha', number(0.2, 1.1))],
    [2, () => set('globalCompositeOperation', word(...OPERATIONS))],
    [
      1,
      () => [
        set('shadowColor', color()),
        set('shadowBlur', pick([0, number(0, 8)])),
        set(pick(['shadowOffsetX', 'shadowOffsetY']), number(-6, 6)),
      ],
    ],
    [1, () => set('filter', word(...FILTERS))],
    [1, () => set('imageSmoothingEnabled', random() < 0.5)],
    [1, () => set('font', word(...FONTS))],
    [1, () => set('textAlign', word('start', 'end', 'left', 'right', 'center'))],
    [1, () => set('textBaseline', word('top', 'hanging', 'middle', 'alphabetic', 'ideographic', 'bottom'))],
    [1, () => set(pick(['letterSpacing', 'wordSpacing']), word('2px', '0.1em', '-1px'))],
    [3, () => call('save')],
    [3, () => call('restore')],
    [2, () => call('translate', number(-12, 12), number(-12, 12))],
    [2, () => call('scale', number(0.5, 1.8), number(0.5, 1.8))],
    [2, () => call('rotate', number(-0.6, 0.6))],
    [1, () => call(pick(['transform', 'setTransform']), ...matrix())],
    [1, () => call('resetTransform')],
    [
      1,
      () =>
        measure(
          'getTransform()',
          Array.from('abcdef', (entry) => context.getTransform()[entry]),
          1e-3,
        ),
    ],
    [10, () => call('fill', ...somePath(), ...rule())],
    [10, () => call('stroke', ...somePath())],
    [1, () => call('clip', ...somePath(), ...rule())],
    [1, () => call('isPointInPath', ...somePath(), ...point(), ...rule())],
    [1, () => call('isPointInStroke', ...somePath(), ...point())],
    [6, () => call('fillRect', ...rect())],
    [3, () => call('strokeRect', ...rect())],
    [2, () => call('clearRect', ...rect())],
    [
      2,
      () =>
        call(
          pick(['fillText', 'fillText', 'strokeText']),
          pick(['Wave', 'a b', 42]),
          ...point(),
          ...pick([[], [number(5, 40)]]),
        ),
    ],
    [1, () => measure('measureText()', [context.measureText('To wit').width], 0.1)],
    [
      2,
      () =>
        call(
          'drawImage',
          stamp.canvas,
          ...pick([point(), rect(), [number(-2, 5), number(-2, 5), number(2, 8), number(2, 8), ...rect()]]),
        ),
    ],
    [
      1,
      () =>
        call(
          'putImageData',
          pick([() => call('getImageData', ...rect()), () => call('createImageData', number(-9, 20), 9)])(),
          ...point(),
        ),
    ],
    [
      0.2,
      () => call(pick(['fillRect', 'arc', 'lineTo', 'fillText', 'drawImage', 'setTransform', 'getImageData']), 1, 2),
    ],
    [0.2, () => call('reset') ?? set('font', FONTS[0])],
  ];
  const total = STEPS.reduce((sum, [weight]) => sum + weight, 0);

  for (const [index, fillStyle] of ['crimson', '#0a08', 'gold', 'royalblue'].entries()) {
    Object.assign(stamp, { fillStyle }).fillRect((index & 1) * 4, (index >> 1) * 4, 4, 4);
  }
  context.font = FONTS[0];
  for (let step = 0; step < length; step++) {
    let choice = random() * total;
    STEPS.find(([weight]) => (choice -= weight) < 0)[1]();
  }
  return log;
}
