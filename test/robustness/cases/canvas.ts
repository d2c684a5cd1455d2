// Random calls on a Canvas 2D context.
import { ImageData, Path2D } from '../../../src/node/index.ts';
import { BLEND_MODES, OPERATORS } from '../../../src/scene/style.ts';
import type { Dice } from './dice.ts';
import { randomImage } from './scene.ts';
import { color, filterFunctions, length, pathData, words } from './values.ts';

/** The methods that take only numbers, and how many. */
const NUMERIC_METHODS = {
  save: 0,
  restore: 0,
  beginPath: 0,
  closePath: 0,
  resetTransform: 0,
  fill: 0,
  stroke: 0,
  clip: 0,
  rotate: 1,
  moveTo: 2,
  lineTo: 2,
  translate: 2,
  isPointInPath: 2,
  isPointInStroke: 2,
  quadraticCurveTo: 4,
  rect: 4,
  fillRect: 4,
  strokeRect: 4,
  clearRect: 4,
  arc: 5,
  arcTo: 5,
  roundRect: 5,
  bezierCurveTo: 6,
  ellipse: 7,
};

const PROPERTIES = {
  globalAlpha: (dice) => dice.number(0, 1),
  globalCompositeOperation: (dice) => dice.pick([...OPERATORS, ...BLEND_MODES]),
  lineWidth: (dice) => dice.number(0, 21),
  lineCap: (dice) => dice.word('butt round square'),
  lineJoin: (dice) => dice.word('miter round bevel'),
  miterLimit: (dice) => dice.number(0, 14),
  lineDashOffset: (dice) => dice.number(),
  shadowBlur: (dice) => dice.number(0, 21),
  shadowOffsetX: (dice) => dice.number(-9, 12),
  shadowColor: color,
  filter: filterFunctions,
  font: (dice) => `${dice.word('bold italic normal')} ${length(dice, 0, 42)}px ${dice.word('serif monospace nothing')}`,
  letterSpacing: (dice) => `${dice.number(-2, 5)}px`,
  textAlign: (dice) => dice.word('start center right'),
  imageSmoothingEnabled: (dice) => dice.chance(0.5),
};

function style(dice: Dice, context) {
  if (dice.chance(0.5)) return color(dice);
  if (dice.chance(0.25)) return context.createPattern(context.canvas, dice.word('repeat repeat-x no-repeat'));
  const gradient = dice.oneOf(
    () => context.createLinearGradient(...dice.numbers(4)),
    () => context.createRadialGradient(...dice.numbers(6, 0, 98)),
    () => context.createConicGradient(...dice.numbers(3)),
  );
  dice.many(0, 4, () => gradient.addColorStop(dice.number(0, 1), color(dice)));
  return gradient;
}

function call(dice: Dice, context) {
  const numeric = () => {
    const method = dice.pick(Object.keys(NUMERIC_METHODS));
    context[method](...dice.numbers(NUMERIC_METHODS[method]));
  };
  const assign = () => {
    const property = dice.pick(Object.keys(PROPERTIES));
    context[property] = PROPERTIES[property](dice);
  };
  if (dice.chance(0.65)) return dice.oneOf(numeric, numeric, assign);
  dice.oneOf<unknown>(
    () => (context[dice.word('fillStyle strokeStyle')] = style(dice, context)),
    () => context[dice.word('fill stroke stroke')](new Path2D(pathData(dice))),
    () => context[dice.word('fillText strokeText')](words(dice), ...dice.numbers(dice.integer(2, 3))),
    () => context.transform(...dice.numbers(6, -1, 2.5)),
    () => context.setLineDash(dice.many(0, 3, () => dice.number(0, 14))),
    () => context.drawImage(context.canvas, ...dice.numbers(dice.pick([2, 4, 8]))),
    () => context.getImageData(...dice.numbers(2), dice.integer(1, 40), dice.integer(1, 40)),
    () => {
      const { data, width } = randomImage(dice);
      context.putImageData(new ImageData(data, width), ...dice.numbers(dice.pick([2, 6])));
    },
  );
}

/** Draws at random. The errors that the HTML standard prescribes for bad arguments are expected, and passed over. */
export function drawAtRandom(dice: Dice, context) {
  dice.many(5, 50, () => {
    try {
      call(dice, context);
    } catch (error) {
      const ofTheEngine = /Cannot read|is not a function|is not iterable|Invalid (typed )?array|call stack/;
      const prescribed = [DOMException, TypeError, RangeError].some((type) => error instanceof type);
      if (!prescribed || ofTheEngine.test(error.message)) throw error;
    }
  });
}
