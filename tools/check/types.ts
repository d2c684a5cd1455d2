// WGSL's types, and how they lie in memory.

/** `int` and `float` are the abstract types of unsuffixed literals. They are gone by the time that code runs. */
export type ScalarName = 'bool' | 'i32' | 'u32' | 'f32' | 'int' | 'float';

/** A scalar, if it has one lane, or a vector. */
export interface Numeric {
  readonly kind: 'numeric';
  readonly scalar: ScalarName;
  readonly lanes: number;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: Type;
  /** Absent if the array takes up the rest of its buffer. */
  readonly count?: number;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  /** In bytes. */
  readonly offset: number;
}

export interface Struct {
  readonly kind: 'struct';
  readonly name: string;
  readonly members: readonly Member[];
  readonly size: number;
  readonly alignment: number;
}

export type Type =
  | Numeric
  | ArrayType
  | Struct
  | { readonly kind: 'atomic'; readonly value: Numeric }
  | { readonly kind: 'pointer'; readonly target: Type };

export function numeric(scalar: ScalarName, lanes = 1): Numeric {
  return { kind: 'numeric', scalar, lanes };
}

export const BOOL = numeric('bool');
export const I32 = numeric('i32');
export const U32 = numeric('u32');
export const F32 = numeric('f32');
/** What a function without a result returns. */
export const VOID = struct('void', []);

/** Lays members out by WGSL's rules. A member's `size` and `alignment` are those of its attributes, if any. */
export function struct(
  name: string,
  fields: readonly { name: string; type: Type; size?: number; alignment?: number }[],
): Struct {
  let end = 0;
  let alignment = 4;
  const members = fields.map((field) => {
    const fieldAlignment = field.alignment ?? alignmentOf(field.type);
    const offset = roundUp(end, fieldAlignment);
    end = offset + (field.size ?? sizeOf(field.type));
    alignment = Math.max(alignment, fieldAlignment);
    return { name: field.name, type: field.type, offset };
  });
  return { kind: 'struct', name, members, size: roundUp(end, alignment), alignment };
}

/** In bytes. An array that takes up the rest of its buffer counts for nothing. */
export function sizeOf(type: Type): number {
  if (type.kind === 'array') return strideOf(type) * (type.count ?? 0);
  if (type.kind === 'struct') return type.size;
  return type.kind === 'numeric' ? 4 * type.lanes : 4;
}

export function alignmentOf(type: Type): number {
  if (type.kind === 'array') return alignmentOf(type.element);
  if (type.kind === 'struct') return type.alignment;
  return sizeOf(type) === 12 ? 16 : sizeOf(type);
}

export function strideOf({ element }: ArrayType): number {
  return roundUp(sizeOf(element), alignmentOf(element));
}

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/** The lanes of a vector, the elements of a fixed array or the members of a struct. A scalar has none. */
export function partsOf(type: Type): readonly Omit<Member, 'name'>[] {
  const repeat = (part: Type, length: number, stride: number) =>
    Array.from({ length }, (_, index) => ({ type: part, offset: index * stride }));
  if (type.kind === 'struct') return type.members;
  if (type.kind === 'array') return repeat(type.element, type.count ?? 0, strideOf(type));
  return type.kind === 'numeric' && type.lanes > 1 ? repeat(numeric(type.scalar), type.lanes, 4) : [];
}

export function isScalar(type: Type): type is Numeric & { lanes: 1 } {
  return type.kind === 'numeric' && type.lanes === 1;
}

export function isFloat(scalar: ScalarName): boolean {
  return scalar === 'f32' || scalar === 'float';
}

export function sameType(a: Type, b: Type): boolean {
  return a.kind === 'struct' ? a === b || (a.name.startsWith('__') && a.name === nameOf(b)) : nameOf(a) === nameOf(b);
}

/** The type as WGSL spells it. */
export function nameOf(type: Type): string {
  if (type.kind === 'struct') return type.name;
  if (type.kind === 'atomic') return `atomic<${type.value.scalar}>`;
  if (type.kind === 'pointer') return `ptr<${nameOf(type.target)}>`;
  if (type.kind === 'array') return `array<${nameOf(type.element)}${type.count ? `, ${type.count}` : ''}>`;
  return type.lanes === 1 ? type.scalar : `vec${type.lanes}<${type.scalar}>`;
}
