import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import type { FilterInput, FilterPrimitive, Point3 } from '../../scene/filter.ts';
import type { SourceElement } from '../parse/element.ts';
import { workOfValue } from '../rereading.ts';
import type { Scope } from '../resolve/scope.ts';
import type { Style } from '../style/style.ts';
import { parseNumber, splitList, SPACES } from '../style/syntax.ts';

/** The result of a primitive that is in error. */
export const TRANSPARENT: FilterPrimitive = { kind: 'flood', color: [0, 0, 0, 0] };

/** What a primitive's place in its filter decides. */
export interface Links {
  /** What the value of an `in` or `in2` attribute stands for. */
  input(name: string | undefined): FilterInput;
  /** The subregion of a primitive that has no inputs. */
  subregion(): Box;
}

/** Reads the attributes of one primitive's element, or of one of its children. */
export class Reading {
  readonly element: SourceElement;
  readonly style: Style;
  readonly scope: Scope;
  readonly links: Links;
  /** The bounding box, where lengths are fractions of it. */
  readonly #unitBox: Box | undefined;

  constructor(element: SourceElement, style: Style, scope: Scope, unitBox: Box | undefined, links: Links) {
    this.element = element;
    this.style = style;
    this.scope = scope;
    this.links = links;
    this.#unitBox = unitBox;
  }

  get children(): SourceElement[] {
    return this.scope.childrenOf(this.element);
  }

  child(element: SourceElement): Reading {
    return new Reading(element, this.style, this.scope, this.#unitBox, this.links);
  }

  input(name: 'in' | 'in2' = 'in'): FilterInput {
    return this.links.input(this.word(name));
  }

  word(name: string): string | undefined {
    return this.#text(name)?.trim();
  }

  number(name: string): number | undefined {
    return parseNumber(this.#text(name));
  }

  /** An angle that is written in degrees, in radians. */
  angle(name: string): number | undefined {
    const degrees = this.number(name);
    return degrees && (degrees * Math.PI) / 180;
  }

  /** A list of numbers. One that is not valid empties it. */
  numbers(name: string): number[] {
    const numbers = splitList(this.#text(name) ?? '', `,${SPACES}`).map(parseNumber);
    return numbers.every((number) => number !== undefined) ? numbers : [];
  }

  /** One number for both axes, or one for each. */
  pair(name: string, fallback: number): [x: number, y: number] {
    const numbers = this.numbers(name);
    if (numbers.length === 0 || numbers.length > 2) return [fallback, fallback];
    return [numbers[0], numbers[1] ?? numbers[0]];
  }

  /** A horizontal and a vertical length, from the filter's `primitiveUnits` to user space. */
  inUserSpace([x, y]: readonly [x: number, y: number]): [x: number, y: number] {
    const box = this.#unitBox;
    return box ? [x * boxWidth(box), y * boxHeight(box)] : [x, y];
  }

  /** The point that three attributes give, in user space. */
  point(...names: [x: string, y: string, z: string]): Point3 {
    const [x, y, z] = names.map((name) => this.number(name) ?? 0);
    const box = this.#unitBox;
    if (!box) return [x, y, z];
    const [width, height] = [boxWidth(box), boxHeight(box)];
    return [box[0] + x * width, box[1] + y * height, (z * Math.hypot(width, height)) / Math.SQRT2];
  }

  /** Warns that the primitive is in error, and gives what it then yields. */
  fail(problem: string): FilterPrimitive {
    this.scope.source.warn(this.element, `${problem}, so its result is transparent`);
    return TRANSPARENT;
  }

  /** Each user of the filter reads it again, and is charged for that. An `href` may be a whole image, and is not. */
  #text(name: string): string | undefined {
    const text = this.element.attributes[name];
    if (text && name !== 'href') this.scope.resolution.budget.spend(0, workOfValue(text));
    return text;
  }
}
