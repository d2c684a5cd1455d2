// Random path data and CSS values.
import type { Dice } from './dice.ts';

const ARGUMENTS = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, Z: 0 };

/** A number as text. Infinity has no spelling, but a number can overflow to it. */
export function numeral(dice: Dice, low?: number, high?: number) {
  return String(dice.number(low, high)).replace('Infinity', '1e999');
}

export function numerals(dice: Dice, count: number, low?: number, high?: number) {
  return Array.from({ length: count }, () => numeral(dice, low, high)).join(dice.pick([' ', ',', ' , ']));
}

export function pathData(dice: Dice) {
  const commands = dice.many(0, dice.pick([3, 8, 40]), () => {
    const letter = dice.word('M L L H V C C S Q T A Z');
    const flags = () => `${dice.integer(0, 1)} ${dice.integer(0, 1)}`;
    const values =
      letter === 'A'
        ? `${numerals(dice, 3, 0, 90)} ${flags()} ${numerals(dice, 2)}`
        : numerals(dice, ARGUMENTS[letter]);
    return (dice.chance(0.3) ? letter.toLowerCase() : letter) + values;
  });
  return `M${numerals(dice, 2)}${commands.join('')}`;
}

export function length(dice: Dice, low?: number, high?: number) {
  if (dice.chance(0.03)) return `calc(${length(dice)} ${dice.word('+ - * /')} ${numeral(dice)})`;
  return numeral(dice, low, high) + (dice.chance(0.25) ? dice.word('% % px pt em ex rem mm vw ch') : '');
}

export function color(dice: Dice) {
  return dice.oneOf(
    () => dice.word('red teal gold black white transparent currentColor #08f #f808 #12345678'),
    () => `rgb(${dice.numbers(3, 0, 255).join(' ')} / ${numeral(dice, 0, 1)})`,
    () => `${dice.word('hsl hwb lab lch oklab oklch')}(${dice.numbers(3, 0, 100).join(' ')})`,
    () => `rgba(${dice.numbers(3, 0, 255).join()},${numeral(dice, 0, 1)})`,
  );
}

export function transformList(dice: Dice) {
  const step = () =>
    dice.oneOf(
      () => `translate(${numerals(dice, 2, -30, 30)})`,
      () => `scale(${numerals(dice, dice.integer(1, 2), -1, 2.5)})`,
      () => `rotate(${numerals(dice, dice.pick([1, 3]), 0, 105)})`,
      () => `skew${dice.word('X Y')}(${numeral(dice, -15, 90)})`,
      () => `matrix(${numerals(dice, 6, -1, 2.5)})`,
    );
  return dice.many(1, 2, step).join(' ');
}

export function filterFunctions(dice: Dice) {
  const step = () =>
    dice.oneOf(
      () => `blur(${numeral(dice, 0, 14)}px)`,
      () => `drop-shadow(${dice.numbers(3, 0, 7).join('px ')}px ${color(dice)})`,
      () => `hue-rotate(${numeral(dice)}deg)`,
      () => `${dice.word('brightness contrast grayscale invert opacity saturate sepia')}(${numeral(dice, 0, 2)})`,
    );
  return dice.many(1, 3, step).join(' ');
}

export function words(dice: Dice) {
  const word = () => dice.word('Tile wright ffi 12.5 שלום سلام 漢字 e\u0301\u0302 👩‍🔬 \u202e \u200d\u00ad');
  return dice.many(0, 5, word).join(' ');
}
