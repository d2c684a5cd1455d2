// What `fillStyle` and `strokeStyle` can be.

import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import { BLACK, type Color, parseColor, TRANSPARENT } from '../../image/color.ts';
import type { Pixels } from '../../image/pixels.ts';
import type { Gradient, GradientStop, Paint, Sampling } from '../../scene/paint.ts';
import { finiteNumbers, indexSizeError, toTransform } from './arguments.ts';

export type Style = Color | CanvasGradient | CanvasPattern;

const PAINT = Symbol('paint');

/** A canvas that is not styled by CSS has a current colour of black. */
export function readColor(value: unknown): Color | undefined {
  const css = String(value);
  return parseColor(css) ?? (css.trim().toLowerCase() === 'currentcolor' ? BLACK : undefined);
}

/** A colour as a context gives it back. Alpha has the fewest digits that name the same byte. */
export function writeColor(color: Color): string {
  const [r, g, b, a] = color.map((channel) => Math.round(channel * 255));
  if (a === 255) return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, '0')}`;
  const short = Math.round(a / 2.55) / 100;
  return `rgba(${r}, ${g}, ${b}, ${Math.round(short * 255) === a ? short : Math.round(a / 0.255) / 1000})`;
}

export const isColor = (style: Style | Paint): style is Color => Array.isArray(style);

/** The paint that `style` stands for now. */
export const paintOf = (style: Style, sampling: Sampling): Paint => (isColor(style) ? style : style[PAINT](sampling));

/** A gradient, from a context's `createLinearGradient`, `createRadialGradient` or `createConicGradient`. */
export class CanvasGradient {
  #gradient: Gradient;
  /** The stops that `#gradient` does not have yet. Draws keep that object, so it is replaced, not changed. */
  readonly #added: GradientStop[] = [];

  constructor(gradient: Gradient) {
    this.#gradient = gradient;
  }

  addColorStop(offset: number, css: string): void {
    const [at] = finiteNumbers('addColorStop', offset);
    if (at < 0 || at > 1) throw indexSizeError(`The offset ${at} of a colour stop is outside 0 to 1`);
    const color = readColor(css);
    if (!color) throw new DOMException(`"${css}" is not a colour`, 'SyntaxError');
    this.#added.push({ offset: at, color });
  }

  [PAINT](): Paint {
    if (this.#added.length > 0) {
      const stops = this.#gradient.stops.concat(this.#added.splice(0)).sort((a, b) => a.offset - b.offset);
      this.#gradient = { ...this.#gradient, stops };
    }
    const gradient = this.#gradient;
    const degenerate = gradient.kind !== 'conic' && gradient.to.every((value, i) => value === gradient.from?.[i]);
    return degenerate || gradient.stops.length === 0 ? TRANSPARENT : gradient;
  }
}

/** A repeated image, from a context's `createPattern`. */
export class CanvasPattern {
  readonly #image: Pixels;
  readonly #repetition: string;
  #transform: Transform = IDENTITY;

  constructor(image: Pixels, repetition: string) {
    this.#image = image;
    this.#repetition = repetition;
  }

  setTransform(transform?: DOMMatrix2DInit): void {
    this.#transform = toTransform(transform) ?? this.#transform;
  }

  [PAINT](sampling: Sampling): Paint {
    const along = (only: string) => (this.#repetition === 'repeat' || this.#repetition === only ? 'repeat' : 'none');
    const spreads = { spreadX: along('repeat-x'), spreadY: along('repeat-y') } as const;
    return { kind: 'image', image: this.#image, sampling, transform: this.#transform, ...spreads };
  }
}
