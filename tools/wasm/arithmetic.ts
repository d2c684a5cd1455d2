// The operations that work lane by lane, on scalars or on v128s of one type. Where WGSL and Wasm differ, WGSL rules.
import { constant, FLOAT_RANGES, fold } from '../check/constants.ts';
import { F32, numeric, type ScalarName } from '../check/types.ts';
import type { Builder } from './builder.ts';
import { extract, gather, reinterpret, splat, unsplat } from './lanes.ts';
import { float, int, U32_MAX, uniformBits, valueOfFloat, type Term } from './terms.ts';
import { laneType } from './values.ts';

const I32_MIN = -(2 ** 31);

export type Comparison = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge';

export class Arithmetic {
  /** @param wide Whether terms are v128s. */
  constructor(
    readonly b: Builder,
    readonly scalar: ScalarName,
    readonly wide: boolean,
  ) {}

  get isFloat(): boolean {
    return this.scalar === 'f32';
  }

  get sign(): '_s' | '_u' {
    return this.scalar === 'i32' ? '_s' : '_u';
  }

  as(scalar: ScalarName): Arithmetic {
    return new Arithmetic(this.b, scalar, this.wide);
  }

  /** An instruction that has the same name for scalars and vectors. */
  op(name: string, ...operands: (Term | number)[]): Term {
    const isBitwise = name === 'and' || name === 'or' || name === 'xor';
    const shape = this.wide && isBitwise ? 'v128' : laneType(this.scalar) + (this.wide ? 'x4' : '');
    return this.b.op(`${shape}.${name}`, ...operands.map((operand) => this.term(operand)));
  }

  term(value: Term | number): Term {
    if (typeof value !== 'number') return value;
    const scalar = this.isFloat ? float(value) : int(value);
    return this.wide ? splat(this.b, scalar) : scalar;
  }

  /** Does lane by lane what Wasm has no vector instruction for. */
  byLane(operands: readonly Term[], operate: (scalars: Arithmetic, ...lanes: Term[]) => Term): Term {
    if (!this.wide) return operate(this, ...operands);
    const { b, scalar } = this;
    const scalars = new Arithmetic(b, scalar, false);
    const lanes = [0, 1, 2, 3].map((lane) => operands.map((operand) => extract(b, operand, lane, laneType(scalar))));
    const results = lanes.map((lane) => operate(scalars, ...lane));
    return gather(b, results);
  }

  compare(name: Comparison, x: Term, y: Term | number): Term {
    return this.op(this.isFloat || name === 'eq' || name === 'ne' ? name : name + this.sign, x, y);
  }

  select(reject: Term | number, accept: Term | number, condition: Term): Term {
    const [no, yes] = [this.term(reject), this.term(accept)];
    return condition.type === 'v128'
      ? this.b.op('v128.bitselect', yes, no, condition)
      : this.b.select(yes, no, condition);
  }

  negate(x: Term): Term {
    return this.wide || this.isFloat ? this.op('neg', x) : this.op('sub', 0, x);
  }

  abs(x: Term): Term {
    if (this.scalar === 'u32') return x;
    return this.wide || this.isFloat ? this.op('abs', x) : this.select(x, this.negate(x), this.compare('lt', x, 0));
  }

  /** Of a NaN and a constant this gives the constant, as GPUs do. */
  extreme(name: 'min' | 'max', first: Term, second: Term | number): Term {
    const { b } = this;
    const [x, y] = first.bits ? [this.term(second), first] : [first, this.term(second)];
    if (this.isFloat) {
      // Wasm's scalar min and max order zeros and NaNs with branches. The vector ones are single instructions.
      const [p, q] = [y, x].map((term) => (this.wide ? term : gather(b, [term])));
      const vector = b.op(`f32x4.p${name}`, p, q);
      const ceiling = name === 'min' && y.bits ? Math.max(...y.bits.map(valueOfFloat)) : undefined;
      return { ...(this.wide ? vector : extract(b, vector, 0, 'f32')), ceiling };
    }
    const result = this.wide
      ? this.op(name + this.sign, x, y)
      : this.select(y, x, this.compare(name === 'min' ? 'lt' : 'gt', x, y));
    const isUnsigned = this.scalar === 'u32' || (x.limit < -I32_MIN && y.limit < -I32_MIN);
    if (name === 'min') return isUnsigned ? { ...result, limit: Math.min(x.limit, y.limit) } : result;
    if (y.limit >= -I32_MIN) return result;
    return { ...result, limit: isUnsigned ? result.limit : -I32_MIN - 1, isNonZero: y.isNonZero };
  }

  clamp(x: Term, low: Term | number, high: Term | number): Term {
    return this.extreme('min', this.extreme('max', x, low), high);
  }

  /** Integer division by zero, and the one that overflows, divide by 1. */
  divide(name: 'div' | 'rem', x: Term, y: Term): Term {
    if (this.isFloat) {
      const quotient = this.op('div', x, y);
      return name === 'div' ? quotient : this.op('sub', x, this.op('mul', y, this.op('trunc', quotient)));
    }
    const known = uniformBits(y);
    if (this.scalar === 'u32' && known && Number.isInteger(Math.log2(known))) {
      return name === 'div' ? this.shift('shr', x, Math.log2(known)) : this.op('and', x, known - 1);
    }
    return this.byLane([x, y], (m, dividend, divisor) => {
      let isBad = m.op('eqz', divisor);
      if (m.scalar === 'i32' && name === 'div') {
        isBad = m.op('or', isBad, m.op('and', m.op('eq', dividend, I32_MIN), m.op('eq', divisor, -1)));
      }
      return m.op(name + m.sign, dividend, m.select(divisor, 1, isBad));
    });
  }

  shift(direction: 'shl' | 'shr', x: Term, amount: Term | number): Term {
    const name = direction === 'shl' ? direction : direction + this.sign;
    const amounts = this.term(amount);
    const common = this.wide ? unsplat(this.b, amounts, 'i32') : amounts;
    return common ? this.op(name, x, common) : this.byLane([x, amounts], (m, ...lanes) => m.op(name, ...lanes));
  }

  /** Gives the bits of `x` this type. */
  bitcast(x: Term): Term {
    return this.wide ? x : reinterpret(this.b, x, laneType(this.scalar));
  }

  /** Gives the value of `x` this type. */
  convert(x: Term, from: ScalarName): Term {
    const source = this.as(from);
    if (from === this.scalar) return x;
    if (x.bits && !this.wide && source.isFloat) {
      return int(Number(fold('convert', numeric(this.scalar), [constant(F32, valueOfFloat(x.bits[0]))])));
    }
    if (this.scalar === 'bool') return source.compare('ne', x, 0);
    if (from === 'bool') {
      if (this.wide) return this.op('and', x, 1);
      return this.isFloat ? this.op('convert_i32_s', x) : { ...x, limit: Math.min(x.limit, 1) };
    }
    const shape = this.wide ? 'x4' : '';
    // The signed conversion is much the quicker.
    if (this.isFloat) return this.op(`convert_i32${shape}${x.limit < -I32_MIN ? '_s' : source.sign}`, x);
    if (!source.isFloat) return x;
    return this.truncate(x);
  }

  /** V8 checks a scalar conversion with branches, and is slow at an unsigned vector one, so those are last resorts. */
  private truncate(x: Term): Term {
    const { b } = this;
    const floats = new Arithmetic(b, 'f32', true);
    const [, highest] = FLOAT_RANGES[this.scalar === 'i32' ? 'i32' : 'u32'];
    const isSmall = (x.ceiling ?? Infinity) <= FLOAT_RANGES.i32[1];
    let lanes = this.wide ? x : gather(b, [x]);
    if (this.scalar === 'u32') lanes = floats.extreme('max', lanes, 0);
    // In this order a NaN stays one, and becomes 0.
    if (!isSmall) lanes = floats.op('pmin', lanes, highest);
    if (!this.wide && !isSmall && this.scalar === 'u32')
      return b.op('i32.trunc_sat_f32_u', extract(b, lanes, 0, 'f32'));
    const integers = b.op(`i32x4.trunc_sat_f32x4${isSmall ? '_s' : this.sign}`, lanes);
    const limit = isSmall && this.scalar === 'u32' ? Math.max(0, Math.floor(x.ceiling!)) : U32_MAX;
    return { ...(this.wide ? integers : extract(b, integers, 0, 'i32')), limit };
  }

  round(name: 'floor' | 'ceil' | 'trunc' | 'nearest', x: Term): Term {
    return { ...this.op(name, x), ceiling: x.ceiling && Math.ceil(x.ceiling) };
  }
}
