// The `clear` and `copy` commands as kernels, so that threads share them as they share any other work. Filling shared
// memory from JavaScript would go element by element.
import { ARGUMENTS, TRANSFER_BYTES } from '../../src/backend/wasm/arguments.ts';
import { Builder } from './builder.ts';
import { print } from './code.ts';
import { Frame, parameter } from './frame.ts';
import type { Translation } from './kernel.ts';
import { int } from './terms.ts';

/** The first binding is the range to write, and a copy's second is the one to read. */
export function translateTransfer(kind: 'clear' | 'copy'): Translation {
  const b = new Builder();
  const bindingCount = kind === 'copy' ? 2 : 1;
  const frame = new Frame(new Builder(), bindingCount);
  const [start, end] = ['first', 'end'].map((name) => b.op('i32.mul', parameter(name), int(TRANSFER_BYTES)));
  const size = frame.argument(b, ARGUMENTS.bindings + 1);
  const bytes = b.op('i32.sub', b.select(end, size, b.op('i32.lt_u', end, size)), start);
  const address = (binding: number) => b.op('i32.add', frame.argument(b, ARGUMENTS.bindings + 2 * binding), start);
  if (kind === 'copy') b.effect('memory.copy', address(0), address(1), bytes);
  else b.effect('memory.fill', address(0), int(0), bytes);
  return { bind: print(frame.setUp.code), run: print(b.code), segments: [], frameBytes: frame.bytes, minimumBytes: [] };
}
