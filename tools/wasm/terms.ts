// The values of the Wasm that is being written. A term never changes, so what is known of it holds wherever it is used.

export type WasmType = 'i32' | 'f32' | 'v128';

export interface Local {
  readonly name: string;
  readonly type: WasmType;
}

export interface Term {
  readonly type: WasmType;
  /** Wasm text that reads it. */
  readonly text: string;
  /** Where it is kept, unless it is a constant or a parameter. */
  readonly local?: Local;
  /** The instruction that made it and its operands, for peepholes to look through. */
  readonly instruction?: string;
  readonly operands: readonly Term[];
  /** The instruction's lane number, or the four 32-bit lanes that a shuffle picks. */
  readonly lanes?: readonly number[];
  /** The bits of each lane of a constant, unsigned. */
  readonly bits?: readonly number[];
  /** No lane is above this, when read as a u32. */
  readonly limit: number;
  /** Of floats: no lane is above this. */
  readonly ceiling?: number;
  readonly isNonZero?: boolean;
  /** The unchanging memory that it was loaded from. */
  readonly source?: { readonly base: Term; readonly offset: number; readonly lanes: number };
  /** Of the address of a word in one of the frame's arrays: the index, before it was confined. */
  readonly wordIndex?: Term;
}

export const U32_MAX = 0xffffffff;

export function termOf(local: Local): Term {
  return { type: local.type, text: `(local.get ${local.name})`, local, operands: [], limit: U32_MAX };
}

export function int(value: number): Term {
  const bits = value >>> 0;
  return {
    type: 'i32',
    text: `(i32.const ${value | 0})`,
    operands: [],
    bits: [bits],
    limit: bits,
    isNonZero: bits !== 0,
  };
}

export function float(value: number): Term {
  return floatOfBits(new Uint32Array(Float32Array.of(value).buffer)[0]);
}

export function valueOfFloat(bits: number): number {
  return new Float32Array(Uint32Array.of(bits).buffer)[0];
}

export function floatOfBits(bits: number): Term {
  const integer = int(bits);
  return { ...integer, type: 'f32', text: `(f32.reinterpret_i32 ${integer.text})` };
}

export function vectorOfBits(bits: readonly number[]): Term {
  return { type: 'v128', text: `(v128.const i32x4 ${bits.join(' ')})`, operands: [], bits, limit: Math.max(...bits) };
}

/** The bits of a constant whose lanes are all the same. */
export function uniformBits({ bits }: Term): number | undefined {
  return bits?.every((lane) => lane === bits[0]) ? bits[0] : undefined;
}

/** The type that an instruction gives, where its name tells. */
export function resultType(instruction: string): WasmType {
  if (/^(i32\.|f32\.(eq|ne|[lg][te])$)|_true$|bitmask$|^i32x4\.extract/.test(instruction)) return 'i32';
  return /^(f32\.|f32x4\.extract)/.test(instruction) ? 'f32' : 'v128';
}
