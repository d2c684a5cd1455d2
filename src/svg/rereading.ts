/** What it costs to read an element's attributes again, as each copy of it and each reference to it does. */
import type { SourceElement } from './parse/element.ts';

/** The limit on elements covers values of ordinary length. Longer ones are charged as work. */
const ORDINARY_LENGTH = 80;
const WORK_PER_CHARACTER = 8;

/** Path data and images are read once however long they are, and editors' own attributes never. These are not. */
const REREAD = new Set(
  `x y width height x1 y1 x2 y2 cx cy r fx fy fr offset viewBox preserveAspectRatio pathLength class refX refY
  markerWidth markerHeight orient result`.split(/\s+/),
);

export const workOfValue = (value: string): number =>
  value.length > ORDINARY_LENGTH ? value.length * WORK_PER_CHARACTER : 0;

export const workOfAttribute = (name: string, value: string): number =>
  value.length > ORDINARY_LENGTH && REREAD.has(name) ? workOfValue(value) : 0;

export function workOfAttributes({ attributes }: SourceElement): number {
  let work = 0;
  for (const name in attributes) work += 1 + workOfAttribute(name, attributes[name]!);
  return work;
}
