// Four adjacent words of a workgroup or private array as one vector. WGSL has no atomic vectors, so a kernel that sums
// into atomics has to read, clear and add to them a word at a time.
import type { Builder } from './builder.ts';
import { isRemovable, type Instruction } from './code.ts';
import { gather, originOf } from './lanes.ts';
import type { Term } from './terms.ts';

/** One load for four that were the last to touch memory, if they are of adjacent words. */
export function fuseLoads(b: Builder, lanes: readonly Term[]): Term | undefined {
  const loads = lastAccesses(b.code, 4);
  const fits = areAdjacent(loads) && loads.every(({ target }, lane) => target && target === lanes[lane]?.local);
  return fits ? b.define(widened(loads[0]), loads[0].operands) : undefined;
}

/** Makes one store of the last four, if they put constants in adjacent words or add a vector's lanes to them. */
export function fuseStores(b: Builder): void {
  const accesses = lastAccesses(b.code, 8);
  const isUpdate = areAdjacent(accesses.filter((_, index) => index % 2 === 0));
  const stores = isUpdate ? accesses.filter((_, index) => index % 2 === 1) : accesses.slice(-4);
  if (!areAdjacent(stores)) return;
  const [address] = stores[0].operands;
  const values = stores.map(({ operands }) => operands[1]);
  const isSum = (value: Term, lane: number) =>
    value.instruction === 'i32.add' &&
    value.operands[0].local !== undefined &&
    value.operands[0].local === accesses[2 * lane].target &&
    accesses[2 * lane].operands[0] === stores[lane].operands[0] &&
    originOf(value.operands[1]) !== undefined;
  let vector: Term;
  if (isUpdate && values.every(isSum)) {
    const addends = values.map(({ operands }) => operands[1]);
    vector = b.op('i32x4.add', b.define(widened(accesses[0]), [address]), gather(b, addends));
  } else if (!isUpdate && values.every(({ bits }) => bits)) {
    vector = gather(b, values);
  } else {
    return;
  }
  for (const store of stores) b.code.splice(b.code.lastIndexOf(store), 1);
  b.effect(widened(stores[0]), address, vector);
}

/** The last few loads, stores and branches. */
function lastAccesses(code: readonly Instruction[], count: number): Instruction[] {
  const found: Instruction[] = [];
  for (let index = code.length - 1; index >= 0 && found.length < count; index--) {
    if (!isRemovable(code[index]) || code[index].head.includes('load')) found.unshift(code[index]);
  }
  return found;
}

function areAdjacent(accesses: readonly Instruction[]): boolean {
  const words = accesses.map(({ head, operands }) => {
    const index = operands[0]?.wordIndex;
    const added = index?.instruction === 'i32.add' ? index.operands[1].bits?.[0] : undefined;
    return { head, root: (added === undefined ? index : index?.operands[0])?.text, added: added ?? 0 };
  });
  const [first] = words;
  return (
    words.length === 4 &&
    first.root !== undefined &&
    words.every(
      ({ head, root, added }, lane) => head === first.head && root === first.root && added === first.added + lane,
    )
  );
}

function widened({ head }: Instruction): string {
  return head.replace(/^.32/, 'v128');
}
