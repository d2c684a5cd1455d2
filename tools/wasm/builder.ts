// Collects the instructions of one Wasm function. Every result goes to a local of its own, so instructions run in the
// order that they are asked for; binaryen nests them again.
import type { Instruction } from './code.ts';
import { limitOf, simplify } from './simplify.ts';
import { resultType, termOf, type Local, type Term, type WasmType } from './terms.ts';

/** A local that may be assigned more than once. */
export type Register = Local;

/** What each of some registers is known to hold. */
type Knowledge = Map<Register, Term>;

export interface Label {
  readonly name: string;
  /** What is known at each branch to it. */
  readonly arrivals: Knowledge[];
}

export class Builder {
  readonly code: Instruction[] = [];
  private names = 0;
  /** What is known at each branch so far, in order. */
  private readonly branches: Knowledge[] = [];
  /** What the registers hold at this point. Absent where code cannot be reached. */
  private known: Knowledge | undefined = new Map();

  get reachable(): boolean {
    return this.known !== undefined;
  }

  /** An instruction that has a result. */
  op(instruction: string, ...operands: Term[]): Term {
    return (
      simplify(instruction, operands) ??
      this.define(instruction, operands, { instruction, limit: limitOf(instruction, operands) })
    );
  }

  /** As `op`, for an instruction with immediates or one of which the caller knows more. */
  define(head: string, operands: readonly Term[], facts: Partial<Term> = {}): Term {
    const target = this.register(facts.type ?? resultType(head.split(' ')[0]));
    this.code.push({ head, operands, target });
    return { ...termOf(target), operands, ...facts };
  }

  /** An instruction that has no result. */
  effect(head: string, ...operands: Term[]): void {
    this.code.push({ head, operands });
  }

  select(accept: Term, reject: Term, condition: Term): Term {
    if (condition.bits) return condition.bits[0] ? accept : reject;
    const limit = Math.max(accept.limit, reject.limit);
    return this.define('select', [accept, reject, condition], { type: accept.type, limit });
  }

  register(type: WasmType): Register {
    return { name: `$${type}_${this.names++}`, type };
  }

  get(register: Register): Term {
    const value = this.known?.get(register) ?? this.define('copy', [termOf(register)], { type: register.type });
    this.known?.set(register, value);
    return value;
  }

  set(register: Register, value: Term): void {
    this.code.push({ head: 'copy', operands: [value], target: register });
    this.known?.set(register, value);
  }

  /** Code that can be left by a branch to `end`. */
  block(body: (end: Label) => void): void {
    const end = this.open('block');
    body(end);
    this.arrive(end);
    this.known = agreement(end.arrivals);
    this.effect('end');
  }

  /** Code that runs again after a branch to `start`. */
  loop(body: (start: Label) => void): void {
    const { known: before = [], code, branches } = this;
    const [firstInstruction, firstBranch] = [code.length, branches.length];
    this.known &&= new Map();
    body(this.open('loop'));
    this.effect('end');
    // Only now is it clear which registers the loop leaves alone. They hold on every way out what they held before.
    const changed = new Set(code.slice(firstInstruction).map(({ target }) => target));
    const kept = [...before].filter(([register]) => !changed.has(register));
    for (const known of [...branches.slice(firstBranch), this.known]) {
      for (const [register, value] of kept) known?.set(register, value);
    }
  }

  when(condition: Term, body: () => void): void {
    this.block((end) => {
      this.branchIf(this.op('i32.eqz', condition), end);
      if (this.reachable) body();
    });
  }

  /** The i32 that one of two pieces of code gives. */
  either(condition: Term, accept: () => Term, reject: () => Term): Term {
    const result = this.register('i32');
    this.block((done) => {
      this.when(condition, () => {
        this.set(result, accept());
        this.branch(done);
      });
      this.set(result, reject());
    });
    return this.get(result);
  }

  branch(label: Label): void {
    this.effect(`br ${label.name}`);
    this.arrive(label);
    this.known = undefined;
  }

  branchIf(condition: Term, label: Label): void {
    if (condition.bits) {
      if (condition.bits[0]) this.branch(label);
      return;
    }
    this.effect(`br_if ${label.name}`, condition);
    this.arrive(label);
  }

  private open(kind: 'block' | 'loop'): Label {
    const name = `$${kind}_${this.names++}`;
    this.effect(`${kind} ${name}`);
    return { name, arrivals: [] };
  }

  private arrive(label: Label): void {
    if (!this.known) return;
    const known = new Map(this.known);
    label.arrivals.push(known);
    this.branches.push(known);
  }
}

/** What holds whichever way a point was reached, or nothing if there is no way. */
function agreement([first, ...others]: readonly Knowledge[]): Knowledge | undefined {
  const isShared = ([register, value]: [Register, Term]) =>
    others.every((other) => other.get(register)?.text === value.text);
  return first && new Map([...first].filter(isShared));
}
