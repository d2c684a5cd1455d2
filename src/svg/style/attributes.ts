import type { SourceElement } from '../parse/element.ts';
import { orKeyword } from './property.ts';
import { SLOTS, type Slot } from './style.ts';
import { parseTransformAttribute } from './transform.ts';

/** The attributes that set a property on any SVG element. Other properties can be set in CSS alone. */
const PRESENTATION_ATTRIBUTES = `
  alignment-baseline baseline-shift clip-path clip-rule color color-interpolation color-interpolation-filters
  direction display dominant-baseline fill fill-opacity fill-rule filter flood-color flood-opacity font-family
  font-size font-stretch font-style font-variant font-weight image-rendering kerning letter-spacing lighting-color
  marker-end marker-mid marker-start mask=mask-image mask-type opacity overflow paint-order shape-rendering
  stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
  stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration=text-decoration-line text-rendering
  transform transform-origin unicode-bidi vector-effect visibility white-space word-spacing writing-mode
  lang=language xml:lang=language xml:space=xml-space`;

const BOX = 'x y width height';

/** What some elements have besides. `name=` takes an attribute away. */
const OWN_ATTRIBUTES = {
  circle: 'cx cy r',
  ellipse: 'cx cy rx ry',
  rect: `${BOX} rx ry`,
  image: BOX,
  foreignObject: BOX,
  svg: BOX,
  symbol: BOX,
  use: BOX,
  linearGradient: 'gradientTransform=transform transform=',
  radialGradient: 'gradientTransform=transform transform=',
  pattern: 'patternTransform=transform transform=',
};

const TRANSFORM: Slot = { ...SLOTS.get('transform')!, parse: orKeyword(parseTransformAttribute, 'none') };

type SlotsByAttribute = ReadonlyMap<string, Slot | undefined>;

function tabulate(list: string, base: SlotsByAttribute = new Map()): SlotsByAttribute {
  const slots = new Map(base);
  for (const entry of list.trim().split(/\s+/)) {
    const [attribute, property = attribute] = entry.split('=');
    slots.set(attribute, property === 'transform' ? TRANSFORM : SLOTS.get(property));
  }
  return slots;
}

const COMMON = tabulate(PRESENTATION_ATTRIBUTES);
const BY_ELEMENT = new Map(Object.entries(OWN_ATTRIBUTES).map(([name, list]) => [name, tabulate(list, COMMON)]));

/** The property that each attribute of an SVG element sets. */
export const presentationSlots = (element: SourceElement): SlotsByAttribute => BY_ELEMENT.get(element.name) ?? COMMON;
