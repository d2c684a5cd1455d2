// Four adjacent words of a workgroup or private array as one vector. WGSL has no atomic vectors, so a kernel that sums
// into atomics has to read and clear them a word at a time.
import type { Builder } from './builder.ts';
import { isRemovable, type Instruction } from './code.ts';
import { uniformBits, vectorOfBits, type Term } from './terms.ts';

/** One load for four that were the last to touch memory, if they are of adjacent words. */
export function fuseLoads(b: Builder, lanes: readonly Term[]): Term | undefined {
  const loads = lastAccesses(b.code);
  const fits = areAdjacent(loads) && loads.every(({ target }, lane) => target && target === lanes[lane]?.local);
  return fits ? b.define(widened(loads[0]), loads[0].operands) : undefined;
}

/** One store for each four in a row that put constants in adjacent words. */
export function fuseStores(code: readonly Instruction[]): Instruction[] {
  const fused: Instruction[] = [];
  for (const instruction of code) {
    fused.push(instruction);
    if (!instruction.head.includes('32.store')) continue;
    const stores = lastAccesses(fused);
    const bits = stores.flatMap(({ operands: [, value] }) => (value && uniformBits(value)) ?? []);
    if (bits.length < 4 || !areAdjacent(stores)) continue;
    for (const store of stores) fused.splice(fused.lastIndexOf(store), 1);
    fused.push({ head: widened(stores[0]), operands: [stores[0].operands[0], vectorOfBits(bits)] });
  }
  return fused;
}

/** The last four instructions that are more than arithmetic. */
function lastAccesses(code: readonly Instruction[]): Instruction[] {
  const found: Instruction[] = [];
  for (let index = code.length - 1; index >= 0 && found.length < 4; index--) {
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
