// Gives variables their places, and keeps every index inside its array.
import { ARGUMENTS } from '../../src/backend/wasm/arguments.ts';
import { zeroOf } from '../check/constants.ts';
import type { Variable } from '../check/program.ts';
import { alignmentOf, roundUp, sizeOf, strideOf, U32, type ArrayType, type Type } from '../check/types.ts';
import type { Binding } from '../link/bindings.ts';
import type { Builder } from './builder.ts';
import type { Frame } from './frame.ts';
import {
  addressOf,
  asAddress,
  clear,
  copy,
  inLocals,
  load,
  partOfPlace,
  store,
  type Address,
  type Place,
} from './places.ts';
import { onesUpTo } from './simplify.ts';
import { int, type Term } from './terms.ts';
import { asTerm, fromConstant, isLarge, isParts, isTerm, type Value } from './values.ts';

export class Variables {
  /** For each binding, the size below which some access would fall outside it. */
  readonly minimumBytes: number[];

  /**
   * @param indexed The variables that need an address because they are indexed at run time. Whoever finds that this
   * set has grown must translate the kernel again.
   */
  constructor(
    private readonly b: Builder,
    readonly frame: Frame,
    private readonly bindings: readonly Binding[],
    private readonly indexed: Set<Variable>,
  ) {
    this.minimumBytes = bindings.map(() => 0);
  }

  /** The place of a uniform or a storage buffer. */
  bind(variable: Variable): Address {
    const { b, frame } = this;
    const { setUp } = frame;
    const { type } = variable;
    const binding = this.bindings.findIndex(({ declaration }) => declaration === variable.declaration);
    const word = ARGUMENTS.bindings + 2 * binding;
    const rest = unsizedArrayIn(type);
    this.minimumBytes[binding] = rest ? rest.offset + strideOf(rest.type) : roundUp(sizeOf(type), alignmentOf(type));
    if (variable.space === 'uniform') {
      const place = frame.allocate(type, 'constant');
      setUp.effect('memory.copy', addressOf(setUp, place), frame.argument(setUp, word), int(sizeOf(type)));
      return place;
    }
    const access = variable.writable ? 'shared' : 'constant';
    const place: Address = { kind: 'address', type, base: frame.argument(b, word), offset: 0, access };
    if (!rest) return place;
    // Worked out here and not in `run`, where V8 would do the division again at every use.
    const bytes = setUp.op('i32.sub', frame.argument(setUp, word + 1), int(rest.offset));
    const lastIndex = frame.allocate(U32);
    store(setUp, lastIndex, setUp.op('i32.sub', setUp.op('i32.div_u', bytes, int(strideOf(rest.type))), int(1)));
    return { ...place, lastIndex: asTerm(load(b, lastIndex)) };
  }

  allocate(type: Type, variable?: Variable): Place {
    const needsAddress = isLarge(type) || (variable && this.indexed.has(variable));
    return needsAddress ? this.frame.allocate(type) : inLocals(this.b, type, variable);
  }

  zero(place: Place): void {
    if (place.kind === 'address') clear(this.b, place);
    else store(this.b, place, fromConstant(this.b, zeroOf(place.type), place.type));
  }

  /** The value that is at a place now. */
  read(place: Place): Value {
    if (!isLarge(place.type)) return load(this.b, place);
    const address = asAddress(place);
    if (address.access === 'constant') return address;
    const snapshot = this.frame.allocate(place.type);
    copy(this.b, snapshot, address);
    return snapshot;
  }

  /** A place that holds `value`, so that it can be indexed. */
  spill(value: Value, type: Type): Place {
    if (!isTerm(value) && !isParts(value)) return value;
    const place = this.frame.allocate(type);
    store(this.b, place, value);
    return place;
  }

  /** An element of an array or a lane of a vector. An index that is out of range gives one that is not. */
  element(place: Place, index: Term, type: Type): Place {
    const { b } = this;
    const whole = place.type;
    const count = whole.kind === 'array' ? whole.count : sizeOf(whole) / 4;
    if (place.kind !== 'address') {
      if (!index.bits) this.indexed.add(place.owner!);
      return partOfPlace(place, Math.min(index.bits?.[0] ?? 0, count! - 1));
    }
    const stride = whole.kind === 'array' ? strideOf(whole) : 4;
    const last = count ? int(place.padded === whole ? onesUpTo(count - 1) : count - 1) : place.lastIndex!;
    const offset = b.op('i32.mul', this.confine(index, last), int(stride));
    if (offset.bits) return { ...place, type, offset: place.offset + offset.bits[0] };
    const wordIndex = place.padded === whole && stride === 4 ? index : undefined;
    return { ...place, type, base: { ...b.op('i32.add', place.base, offset), wordIndex } };
  }

  private confine(index: Term, last: Term): Term {
    const { b } = this;
    if (index.limit <= (last.bits?.[0] ?? 0)) return index;
    if (last.bits && last.limit === onesUpTo(last.limit)) return b.op('i32.and', index, last);
    return b.select(index, last, b.op('i32.lt_u', index, last));
  }
}

/** The array that takes up the rest of a buffer of this type. */
function unsizedArrayIn(type: Type): { type: ArrayType; offset: number } | undefined {
  const last = type.kind === 'struct' ? type.members[type.members.length - 1] : { type, offset: 0 };
  return last.type.kind === 'array' && !last.type.count ? { type: last.type, offset: last.offset } : undefined;
}
