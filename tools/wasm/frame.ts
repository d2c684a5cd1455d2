// A thread's own memory for one kernel. WGSL has no recursion, so all that is in it lies at a fixed offset: first the
// dispatch's arguments, then uniforms, constant tables, and the variables that locals cannot hold.
import { ARGUMENTS } from '../../src/backend/wasm/arguments.ts';
import { partOfConstant } from '../check/constants.ts';
import type { Constant } from '../check/program.ts';
import { isScalar, partsOf, roundUp, sizeOf, strideOf, U32, type Type } from '../check/types.ts';
import type { Builder } from './builder.ts';
import { addressOf, load, type Address } from './places.ts';
import { onesUpTo } from './simplify.ts';
import { int, U32_MAX, type Term } from './terms.ts';
import { asTerm } from './values.ts';

/** The parameter of that name, in a kernel's exported functions. */
export function parameter(name: string): Term {
  return { type: 'i32', text: `(local.get $${name})`, operands: [], limit: U32_MAX };
}

export class Frame {
  bytes: number;
  /** The data segments that hold the constant tables. */
  readonly segments: string[] = [];
  private readonly tables = new Map<string, Address>();

  /** @param setUp The function that a thread calls once for each dispatch. */
  constructor(
    readonly setUp: Builder,
    bindingCount: number,
  ) {
    this.bytes = 4 * (ARGUMENTS.bindings + 2 * bindingCount);
    setUp.effect('memory.copy', parameter('frame'), parameter('arguments'), int(this.bytes));
  }

  /** Reads a word of the dispatch's arguments. */
  argument(b: Builder, word: number): Term {
    return asTerm(load(b, this.at(U32, 4 * word, 'constant')));
  }

  /** An array gets room for a power of two of elements, so that a mask keeps any index inside it. */
  allocate(type: Type, access: Address['access'] = 'own'): Address {
    const offset = roundUp(this.bytes, 16);
    const isArray = type.kind === 'array' && type.count !== undefined;
    this.bytes = offset + (isArray ? strideOf(type) * (onesUpTo(type.count - 1) + 1) : sizeOf(type)) + SLACK_BYTES;
    return { ...this.at(type, offset, access), padded: isArray ? type : undefined };
  }

  table(value: Constant, type: Type): Address {
    const bytes = new DataView(new ArrayBuffer(sizeOf(type)));
    write(bytes, 0, value, type);
    const data = Buffer.from(bytes.buffer).toString('hex').replace(/../g, '\\$&');
    let table = this.tables.get(data + JSON.stringify(type));
    if (!table) {
      table = this.allocate(type, 'constant');
      this.tables.set(data + JSON.stringify(type), table);
      const segment = this.segments.push(`(data "${data}")`) - 1;
      this.setUp.effect(`memory.init ${segment}`, addressOf(this.setUp, table), int(0), int(bytes.byteLength));
    }
    return table;
  }

  private at(type: Type, offset: number, access: Address['access']): Address {
    return { kind: 'address', type, base: parameter('frame'), offset, access };
  }
}

/** Lets a whole vector be read or written at the last word of a variable. */
const SLACK_BYTES = 12;

function write(bytes: DataView, offset: number, value: Constant, type: Type): void {
  if (!isScalar(type)) {
    for (const [index, part] of partsOf(type).entries()) {
      write(bytes, offset + part.offset, partOfConstant(value, index), part.type);
    }
  } else if (type.scalar === 'f32') {
    bytes.setFloat32(offset, Number(value), true);
  } else {
    bytes.setUint32(offset, Number(value), true);
  }
}
