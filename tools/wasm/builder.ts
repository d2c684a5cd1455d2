// Writes the text of one Wasm function. Every result goes to a local of its own, so instructions run in the order
// that they are asked for; binaryen nests them again and drops those that nothing reads.
import { limitOf, simplify } from './simplify.ts';
import { resultType, U32_MAX, type Term, type WasmType } from './terms.ts';

/** A local that is assigned more than once. */
export interface Register {
  readonly name: string;
  readonly type: WasmType;
}

/** What each register is known to hold at some point of the function. */
type Knowledge = Map<Register, Term>;

export interface Label {
  readonly name: string;
  /** What all the branches to it agree on. Absent while there are none. */
  known?: Knowledge;
}

export class Builder {
  private readonly locals: Register[] = [];
  private readonly lines: string[] = [];
  private labels = 0;
  /** Absent where code cannot be reached. */
  private known: Knowledge | undefined = new Map();

  get reachable(): boolean {
    return this.known !== undefined;
  }

  /** The function's locals and body. */
  toString(): string {
    return [...this.locals.map(({ name, type }) => `(local ${name} ${type})`), ...this.lines].join('\n');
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
    const { name, type } = this.register(facts.type ?? resultType(head.split(' ')[0]));
    this.lines.push(`(local.set ${name} ${form(head, operands)})`);
    return { type, text: `(local.get ${name})`, operands, limit: U32_MAX, ...facts };
  }

  /** An instruction that has no result. */
  effect(head: string, ...operands: Term[]): void {
    this.lines.push(form(head, operands));
  }

  select(accept: Term, reject: Term, condition: Term): Term {
    if (condition.bits) return condition.bits[0] ? accept : reject;
    const limit = Math.max(accept.limit, reject.limit);
    return this.define('select', [accept, reject, condition], { type: accept.type, limit });
  }

  register(type: WasmType): Register {
    const register = { name: `$${type}_${this.locals.length}`, type };
    this.locals.push(register);
    return register;
  }

  get(register: Register): Term {
    const value = this.known?.get(register) ?? this.define(`local.get ${register.name}`, [], { type: register.type });
    this.known?.set(register, value);
    return value;
  }

  set(register: Register, value: Term): void {
    this.effect(`local.set ${register.name}`, value);
    this.known?.set(register, value);
  }

  /** Code that can be left by a branch to `end`. */
  block(body: (end: Label) => void): void {
    const end = this.open('block');
    body(end);
    this.arrive(end);
    this.known = end.known;
    this.lines.push(')');
  }

  /** Code that runs again after a branch to `start`. */
  loop(body: (start: Label) => void): void {
    this.known?.clear();
    body(this.open('loop'));
    this.lines.push(')');
  }

  when(condition: Term, body: () => void): void {
    this.block((end) => {
      this.branchIf(this.op('i32.eqz', condition), end);
      if (this.reachable) body();
    });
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
    const name = `$${kind}_${this.labels++}`;
    this.lines.push(`(${kind} ${name}`);
    return { name };
  }

  private arrive(label: Label): void {
    const { known } = this;
    if (!known) return;
    label.known ??= new Map(known);
    for (const [register, value] of label.known) {
      if (known.get(register)?.text !== value.text) label.known.delete(register);
    }
  }
}

function form(head: string, operands: readonly Term[]): string {
  return `(${[head, ...operands.map(({ text }) => text)].join(' ')})`;
}
