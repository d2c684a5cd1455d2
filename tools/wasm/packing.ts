// Integers and normalised floats in bytes and half words.
import { Arithmetic } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { shuffleBytes } from './lanes.ts';
import { U32_MAX, type Term } from './terms.ts';

/** Adding this leaves a small number's nearest integer in the low bits of the sum, as two's complement. */
const ROUNDER = 1.5 * 2 ** 23;

/** The format that a name such as `unpack4x8unorm` or `pack4xU8Clamp` speaks of. */
function formatOf(name: string) {
  const bits = name.includes('16') ? 16 : 8;
  const signed = /snorm|I8/.test(name);
  return { bits, signed, highest: 2 ** (signed ? bits - 1 : bits) - 1, isNormalized: name.endsWith('norm') };
}

/** Packs four lanes into the low bits of a vector. Ties round to even, as they do on GPUs. */
export function pack(b: Builder, name: string, lanes: Term): Term {
  const { bits, signed, highest, isNormalized } = formatOf(name);
  const m = new Arithmetic(b, isNormalized ? 'f32' : signed ? 'i32' : 'u32', true);
  if (isNormalized) lanes = m.op('add', m.op('mul', m.clamp(lanes, signed ? -1 : 0, 1), highest), ROUNDER);
  if (name.endsWith('Clamp')) lanes = m.clamp(lanes, signed ? -highest - 1 : 0, highest);
  return shuffleBytes(b, lanes, bits === 8 ? [0, 4, 8, 12] : [0, 1, 4, 5, 8, 9, 12, 13]);
}

/** The four lanes that are packed in the low bits of a vector. */
export function unpack(b: Builder, name: string, packed: Term): Term {
  const { bits, signed, highest, isNormalized } = formatOf(name);
  const sign = signed ? '_s' : '_u';
  const halves = bits === 8 ? b.op(`i16x8.extend_low_i8x16${sign}`, packed) : packed;
  const integers = b.define(`i32x4.extend_low_i16x8${sign}`, [halves], { limit: signed ? U32_MAX : highest });
  if (!isNormalized) return integers;
  const m = new Arithmetic(b, 'f32', true);
  const floats = m.convert(integers, 'i32');
  // For 255 and 65,535 the product with the reciprocal still ends at exactly 1.
  return signed ? m.extreme('max', m.op('div', floats, highest), -1) : m.op('mul', floats, 1 / highest);
}
