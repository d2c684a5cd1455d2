// Atomic operations. A workgroup has one invocation, so only those on storage buffers can meet another thread's, and
// then only while the dispatch is shared: a locked instruction costs some twenty plain ones.
import { Arithmetic } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { asAddress, load, store, type Place } from './places.ts';
import type { Term } from './terms.ts';
import { asTerm, type Value } from './values.ts';

/** @param concurrent Whether other threads may be running the dispatch. */
export function atomic(b: Builder, name: string, place: Place, operands: readonly Term[], concurrent: Term): Value {
  const verb = name.slice('atomic'.length).toLowerCase();
  if (verb === 'load') return load(b, place);
  if (verb === 'store') {
    store(b, place, operands[0]);
    return [];
  }
  const m = new Arithmetic(b, place.type.kind === 'atomic' ? place.type.value.scalar : 'u32', false);
  const updatePlain = () => {
    const old = asTerm(load(b, place));
    store(b, place, combine(m, verb, old, operands));
    return old;
  };
  const isShared = place.kind === 'address' && place.access === 'shared';
  const old = isShared
    ? b.either(concurrent, () => updateLocked(m, verb, place, operands), updatePlain)
    : updatePlain();
  return verb === 'compareexchangeweak' ? [old, m.compare('eq', old, operands[0])] : old;
}

function combine(m: Arithmetic, verb: string, old: Term, [operand, replacement]: readonly Term[]): Term {
  if (verb === 'exchange') return operand;
  if (verb === 'compareexchangeweak') return m.select(old, replacement, m.compare('eq', old, operand));
  return verb === 'min' || verb === 'max' ? m.extreme(verb, old, operand) : m.op(verb, old, operand);
}

function updateLocked(m: Arithmetic, verb: string, place: Place, operands: readonly Term[]): Term {
  const { b } = m;
  const { base, offset } = asAddress(place);
  const update = (name: string, values: readonly Term[]) =>
    b.define(`i32.atomic.rmw.${name} offset=${offset}`, [base, ...values]);
  if (verb === 'exchange') return update('xchg', operands);
  if (verb === 'compareexchangeweak') return update('cmpxchg', operands);
  if (verb !== 'min' && verb !== 'max') return update(verb, operands);
  const old = b.register('i32');
  b.loop((retry) => {
    b.set(old, b.define(`i32.atomic.load offset=${offset}`, [base]));
    const wanted = combine(m, verb, b.get(old), operands);
    b.when(m.compare('ne', wanted, b.get(old)), () => {
      b.branchIf(m.compare('ne', update('cmpxchg', [b.get(old), wanted]), b.get(old)), retry);
    });
  });
  return b.get(old);
}
