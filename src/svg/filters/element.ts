/** A `filter` element: its region, and how its primitives are wired together. */
import { type Box, boxHeight, boxWidth, isEmpty, transformBox, unite } from '../../geometry/box.ts';
import { Path } from '../../geometry/path.ts';
import type { Filter, FilterInput, FilterPrimitive } from '../../scene/filter.ts';
import { inputsOf } from '../../scene/filter/graph.ts';
import { unitSquareTo } from '../bounds.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Scope } from '../resolve/scope.ts';
import { inheritedAttribute, templateChain } from '../resolve/template.ts';
import { boxAt } from '../resolve/viewport.ts';
import { parseLength, resolveLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { PRIMITIVE_READERS } from './primitives.ts';
import { Reading, TRANSPARENT } from './reading.ts';
import { workOf } from './work.ts';

/** The element that is filtered. */
export interface Target {
  readonly element: SourceElement;
  readonly style: Style;
  readonly bounds: Box;
}

/** The filter that `element` describes for `target`, if any, or `hidden` if its result is empty. */
export function readFilterElement(element: SourceElement, target: Target, scope: Scope): Filter | 'hidden' | undefined {
  const chain = templateChain(element, scope.source, ['filter']);
  const attribute = (name: string): string | undefined => inheritedAttribute(chain, name);
  const inUserSpace = attribute('filterUnits') === 'userSpaceOnUse';
  const onBox = attribute('primitiveUnits') === 'objectBoundingBox';
  const given = scope.region(attribute, ['-10%', '120%'], scope.source.styleOf(element), inUserSpace);
  if (isEmpty(given) || ((onBox || !inUserSpace) && isEmpty(target.bounds))) return 'hidden';
  const region = inUserSpace ? given : transformBox(unitSquareTo(target.bounds), given);

  const children = chain.map((filter) => primitivesOf(filter, scope)).find((found) => found.length > 0);
  if (!children) return 'hidden';
  const drawsTarget = (child: SourceElement): boolean =>
    child.name === 'feImage' && child.attributes.href?.trim() === `#${target.element.attributes.id}`;
  if (children.some(drawsTarget)) {
    scope.source.warn(target.element, 'refers to itself through its filter, which was ignored');
    return undefined;
  }
  const wiring = new Wiring(region, onBox ? target.bounds : undefined, target, scope);
  for (const child of children) wiring.add(child);
  return { primitives: wiring.primitives, region };
}

const primitivesOf = (filter: SourceElement, scope: Scope): SourceElement[] =>
  scope.childrenOf(filter).filter(({ name }) => PRIMITIVE_READERS.has(name));

/** The primitives of a filter so far, and the names of their results. */
class Wiring {
  readonly primitives: FilterPrimitive[] = [];
  readonly #results = new Map<string, FilterInput>();
  #previous: FilterInput = 'source';
  readonly #region: Box;
  /** What lengths are fractions of, if they are. */
  readonly #unitBox: Box | undefined;
  readonly #target: Target;
  readonly #scope: Scope;

  constructor(region: Box, unitBox: Box | undefined, target: Target, scope: Scope) {
    this.#region = region;
    this.#unitBox = unitBox;
    this.#target = target;
    this.#scope = scope;
  }

  add(element: SourceElement): void {
    const style = this.#scope.source.styleOf(element);
    const reading = new Reading(element, style, this.#scope, this.#unitBox, {
      input: (name) => this.#input(name),
      subregion: () => this.#subregion(element, style, this.#region),
    });
    const primitive = PRIMITIVE_READERS.get(element.name)!(reading);
    const region = this.#subregion(element, style, this.#defaultSubregion(primitive));
    const colorSpace = style.colorInterpolationFilters === 'linearRGB' ? 'linear' : 'srgb';
    this.#previous = this.#push({ ...primitive, region, colorSpace });
    const name = element.attributes.result?.trim();
    if (name) this.#results.set(name, this.#previous);
  }

  #push(primitive: FilterPrimitive): number {
    this.#scope.resolution.budget.spend(1, workOf(primitive));
    return this.primitives.push(primitive) - 1;
  }

  /** What an `in` or `in2` stands for. As in browsers, `BackgroundImage` or an unknown name counts as none. */
  #input(text: string | undefined): FilterInput {
    const name = text?.trim() ?? '';
    switch (name) {
      case 'SourceGraphic':
        return 'source';
      case 'SourceAlpha':
        return 'source-alpha';
      case 'FillPaint':
      case 'StrokePaint':
        return this.#push(this.#paint(name === 'FillPaint' ? 'fill' : 'stroke'));
      default:
        return this.#results.get(name) ?? this.#previous;
    }
  }

  /** The target's fill or stroke, all over the region. */
  #paint(which: 'fill' | 'stroke'): FilterPrimitive {
    const { element, style, bounds } = this.#target;
    const ink = this.#scope.painted(element, style, () => bounds)[which];
    if (!ink) return TRANSPARENT;
    const region = this.#region;
    const { outline } = new Path().rect(region[0], region[1], boxWidth(region), boxHeight(region));
    const fill = { paint: ink.paint, opacity: ink.opacity };
    return { kind: 'scene', content: this.#scope.toScene({ kind: 'shape', outline, fill }) };
  }

  /** The union of the inputs' subregions. */
  #defaultSubregion(primitive: FilterPrimitive): Box {
    const inputs = inputsOf(primitive, this.primitives.length);
    if (inputs.length === 0 || primitive.kind === 'tile') return this.#region;
    const regionOf = (input: FilterInput): Box =>
      (typeof input === 'number' && this.primitives[input].region) || this.#region;
    return inputs.map(regionOf).reduce(unite);
  }

  /** `fallback`, with those of its position and size replaced that `element` gives. */
  #subregion(element: SourceElement, style: Style, fallback: Box): Box {
    const box = this.#unitBox;
    const measure = (name: string, axis: 0 | 1, origin: number): number | undefined => {
      const length = parseLength(element.attributes[name], style);
      if (length === undefined) return undefined;
      if (box) return origin + resolveLength(length, 1) * (box[axis + 2] - box[axis]);
      return this.#scope.length(length, axis === 0 ? 'x' : 'y');
    };
    return boxAt(
      measure('x', 0, box?.[0] ?? 0) ?? fallback[0],
      measure('y', 1, box?.[1] ?? 0) ?? fallback[1],
      measure('width', 0, 0) ?? boxWidth(fallback),
      measure('height', 1, 0) ?? boxHeight(fallback),
    );
  }
}
