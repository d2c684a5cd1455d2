import type { Color } from '../../image/color.ts';
import type { Painted } from '../tree.ts';
import { BOX_PROPERTIES } from './box-properties.ts';
import { GRAPHICS_PROPERTIES } from './graphics-properties.ts';
import type { Environment } from './length.ts';
import type { ColorValue, Property } from './property.ts';
import { TEXT_PROPERTIES } from './text-properties.ts';
import type { Variables } from './variables.ts';

const PROPERTIES = { ...GRAPHICS_PROPERTIES, ...TEXT_PROPERTIES, ...BOX_PROPERTIES };

/** The computed values of an element's properties, by their names in camel case: `style.strokeWidth`. */
export type Style = StyleStore & { readonly [Name in keyof typeof PROPERTIES]: (typeof PROPERTIES)[Name]['initial'] };

/** A property, and where its value is kept. */
export interface Slot extends Property<unknown> {
  readonly name: string;
  readonly index: number;
}

const INITIAL_INHERITED: unknown[] = [];
const INITIAL_RESET: unknown[] = [];
const INITIAL_PLACE: unknown[] = [];

/**
 * Holds computed values in three arrays. One is shared with the parent and the others with all unstyled elements, each
 * until it is first written to.
 */
export class StyleStore {
  variables: Variables | undefined;
  readonly environment: Environment;
  /** The style without the properties that place an element. Elements that are styled alike have the same one. */
  look = this as StyleStore as Style;
  /** Where the resolver keeps the paints of a look, if they are the same for all its elements. */
  painted: Painted | undefined;
  private inherited: unknown[];
  private reset = INITIAL_RESET;
  private place = INITIAL_PLACE;
  private ownsInherited = false;

  private constructor(environment: Environment, parent?: StyleStore) {
    this.environment = environment;
    this.variables = parent?.variables;
    this.inherited = parent?.inherited ?? INITIAL_INHERITED;
  }

  /** What the root element inherits from. */
  static initial(environment: Environment): Style {
    const style = new StyleStore(environment);
    style.write(FONT_SIZE, environment.defaultFontSize);
    return style as Style;
  }

  /** The style of a child that declares nothing. */
  derive(): Style {
    return new StyleStore(this.environment, this) as Style;
  }

  /** A style with this look, to which only the properties that place an element may be written. */
  placed(): Style {
    const style = this.derive();
    style.look = this.look;
    style.reset = this.reset;
    return style;
  }

  /** A getter for one property. Each is small enough for V8 to inline wherever it is used. */
  static getterOf({ inherits, places, index }: Slot): (this: StyleStore) => unknown {
    if (inherits)
      return function () {
        return this.inherited[index];
      };
    if (places)
      return function () {
        return this.place[index];
      };
    return function () {
      return this.reset[index];
    };
  }

  get zeroWidth(): number | undefined {
    return this.environment.zeroWidth?.(this as StyleStore as Style);
  }

  read(slot: Slot): unknown {
    return (slot.inherits ? this.inherited : slot.places ? this.place : this.reset)[slot.index];
  }

  /** For the cascade, before the style is handed on. */
  write(slot: Slot, value: unknown): void {
    if (this.read(slot) === value) return;
    if (slot.inherits) {
      if (!this.ownsInherited) this.inherited = this.inherited.slice();
      this.ownsInherited = true;
      this.inherited[slot.index] = value;
    } else if (slot.places) {
      if (this.place === INITIAL_PLACE) this.place = INITIAL_PLACE.slice();
      this.place[slot.index] = value;
    } else {
      if (this.reset === INITIAL_RESET) this.reset = INITIAL_RESET.slice();
      this.reset[slot.index] = value;
    }
  }

  /** `value` with `currentColor` replaced and its alpha multiplied by `opacity`. */
  resolveColor(this: Style, value: ColorValue, opacity: number = 1): Color {
    const color = value === 'currentColor' ? this.color : value;
    return opacity === 1 ? color : [color[0], color[1], color[2], color[3] * opacity];
  }
}

/** Every property, by its name in CSS. */
export const SLOTS = new Map<string, Slot>();

for (const [key, property] of Object.entries<Property<unknown>>(PROPERTIES)) {
  const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const initials = property.inherits ? INITIAL_INHERITED : property.places ? INITIAL_PLACE : INITIAL_RESET;
  const index = initials.push(property.initial) - 1;
  const slot = { ...property, name, index };
  SLOTS.set(name, slot);
  Object.defineProperty(StyleStore.prototype, key, { get: StyleStore.getterOf(slot) });
}

export const FONT_SIZE = SLOTS.get('font-size')!;
