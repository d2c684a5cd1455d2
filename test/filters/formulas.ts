/** CSS Compositing and Blending in doubles, as the specification words it. */
import { straight } from './harness.ts';

const luminosity = ([r, g, b]) => 0.3 * r + 0.59 * g + 0.11 * b;
const saturation = (color) => Math.max(...color) - Math.min(...color);

function setLuminosity(color, wanted) {
  let moved = color.map((value) => value + wanted - luminosity(color));
  const [least, most] = [Math.min(...moved), Math.max(...moved)];
  if (least < 0) moved = moved.map((value) => wanted + ((value - wanted) * wanted) / (wanted - least));
  if (most > 1) moved = moved.map((value) => wanted + ((value - wanted) * (1 - wanted)) / (most - wanted));
  return moved;
}

const setSaturation = (color, wanted) =>
  color.map((value) => (saturation(color) > 0 ? ((value - Math.min(...color)) * wanted) / saturation(color) : 0));

const separable = (blend) => (backdrop, source) => backdrop.map((value, channel) => blend(value, source[channel]));
const screen = (b, s) => b + s - b * s;
const hardLight = (b, s) => (s <= 0.5 ? b * 2 * s : screen(b, 2 * s - 1));
const lightest = (b) => (b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b));

const BLENDS = {
  normal: (_, source) => source,
  multiply: separable((b, s) => b * s),
  screen: separable(screen),
  overlay: separable((b, s) => hardLight(s, b)),
  darken: separable(Math.min),
  lighten: separable(Math.max),
  'color-dodge': separable((b, s) => (b === 0 ? 0 : Math.min(1, b / (1 - s)))),
  'color-burn': separable((b, s) => (b === 1 ? 1 : 1 - Math.min(1, (1 - b) / s))),
  'hard-light': separable(hardLight),
  'soft-light': separable((b, s) => (s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lightest(b) - b))),
  difference: separable((b, s) => Math.abs(b - s)),
  exclusion: separable((b, s) => b + s - 2 * b * s),
  hue: (b, s) => setLuminosity(setSaturation(s, saturation(b)), luminosity(b)),
  saturation: (b, s) => setLuminosity(setSaturation(b, saturation(s)), luminosity(b)),
  color: (b, s) => setLuminosity(s, luminosity(b)),
  luminosity: (b, s) => setLuminosity(b, luminosity(s)),
};

/** The fractions of the source and of the backdrop, from the alpha of the backdrop and of the source. */
const FRACTIONS = {
  clear: () => [0, 0],
  copy: () => [1, 0],
  destination: () => [0, 1],
  'source-over': (_, s) => [1, 1 - s],
  'destination-over': (b) => [1 - b, 1],
  'source-in': (b) => [b, 0],
  'destination-in': (_, s) => [0, s],
  'source-out': (b) => [1 - b, 0],
  'destination-out': (_, s) => [0, 1 - s],
  'source-atop': (b, s) => [b, 1 - s],
  'destination-atop': (b, s) => [1 - b, s],
  xor: (b, s) => [1 - b, 1 - s],
  lighter: () => [1, 1],
};

/** `source` put onto `backdrop`. All three colours are premultiplied. */
export function composite(backdrop, source, { blend = 'normal', operator = 'source-over' } = {}) {
  const [under, over] = [backdrop, source].map((color) => straight(color).slice(0, 3));
  const mixed = BLENDS[blend](under, over).map((value, c) => (1 - backdrop[3]) * over[c] + backdrop[3] * value);
  const [ofSource, ofBackdrop] = FRACTIONS[operator](backdrop[3], source[3]);
  return [...mixed, 1].map((value, c) => Math.min(source[3] * ofSource * value + ofBackdrop * backdrop[c], 1));
}
