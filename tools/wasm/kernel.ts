// Translates a kernel to the text of a Wasm module. It exports `bind` and `run`, as src/host/job.ts describes them.
import { ARGUMENTS } from '../../src/backend/wasm/arguments.ts';
import { Checker } from '../check/checker.ts';
import type { Function, Variable } from '../check/program.ts';
import type { Binding } from '../link/bindings.ts';
import type { Linker } from '../link/linker.ts';
import { CompileError } from '../syntax/error.ts';
import type { Declaration } from '../syntax/tree.ts';
import { Builder } from './builder.ts';
import { print, prune } from './code.ts';
import { Frame, parameter } from './frame.ts';
import { gather } from './lanes.ts';
import { assign, inline, type Scope } from './statements.ts';
import { int, type Term } from './terms.ts';
import { asPlace } from './values.ts';
import { Variables } from './variables.ts';

export interface Translation {
  /** The body of `bind(frame, arguments)`. */
  readonly bind: string;
  /** The body of `run(frame, first, end, concurrent)`. */
  readonly run: string;
  readonly segments: readonly string[];
  readonly frameBytes: number;
  readonly minimumBytes: readonly number[];
}

const BUILTINS = [
  'local_invocation_index',
  'local_invocation_id',
  'workgroup_id',
  'global_invocation_id',
  'num_workgroups',
];

export function translateKernel(linker: Linker, entry: Declaration, bindings: readonly Binding[]): Translation {
  if (entry.kind !== 'fn') throw new CompileError(entry.at, 'the entry point must be a function');
  const checker = new Checker(linker);
  const globals = linker.reach([entry]).flatMap((declaration) => {
    if (declaration.kind === 'const_assert') checker.assert(declaration);
    const value = declaration.kind === 'var' && checker.declare(declaration, declaration);
    return value && value.kind === 'variable' ? [value.variable] : [];
  });
  const main = checker.checkFunction(entry);
  const unknown = main.parameters.findIndex(({ builtin }) => !builtin || !BUILTINS.includes(builtin));
  if (unknown >= 0) {
    throw new CompileError(entry.parameters[unknown].at, `expected a @builtin among ${BUILTINS.join(', ')}`);
  }
  // Which variables are indexed at run time shows only once calls are inlined and loops unrolled.
  const indexed = new Set<Variable>();
  for (;;) {
    const known = indexed.size;
    const translation = translateOnce(main, globals, bindings, indexed);
    if (indexed.size === known) return translation;
  }
}

function translateOnce(
  main: Function,
  globals: readonly Variable[],
  bindings: readonly Binding[],
  indexed: Set<Variable>,
): Translation {
  const b = new Builder();
  const frame = new Frame(new Builder(), bindings.length);
  const variables = new Variables(b, frame, bindings, indexed);
  const scope: Scope = { b, variables, names: new Map(), concurrent: parameter('concurrent') };
  const isBuffer = ({ space }: Variable) => space === 'uniform' || space === 'storage';
  for (const variable of globals) {
    const place = isBuffer(variable) ? variables.bind(variable) : variables.allocate(variable.type, variable);
    scope.names.set(variable, place);
  }
  const counts = [0, 1, 2].map((axis) => frame.argument(b, ARGUMENTS.workgroups + axis));
  forEachWorkgroup(b, counts, (id) => {
    for (const variable of globals) {
      if (!isBuffer(variable)) assign(scope, asPlace(scope.names.get(variable)!), variable.initial);
    }
    const args = main.parameters.map(({ builtin }) => {
      if (builtin === 'local_invocation_index') return int(0);
      return gather(b, builtin === 'local_invocation_id' ? [int(0)] : builtin === 'num_workgroups' ? counts : id);
    });
    inline(scope, main, args);
  });
  const run = print(prune(b.code));
  const { setUp, segments, bytes } = frame;
  return { bind: print(setUp.code), run, segments, frameBytes: bytes, minimumBytes: variables.minimumBytes };
}

/** Loops over the workgroups from `first` up to `end`, which are numbered along x, then y, then z. */
function forEachWorkgroup(b: Builder, counts: readonly Term[], body: (id: readonly Term[]) => void): void {
  const remaining = b.register('i32');
  b.set(remaining, b.op('i32.sub', parameter('end'), parameter('first')));
  let rest = parameter('first');
  const id = counts.map((count) => {
    const coordinate = b.register('i32');
    b.set(coordinate, b.op('i32.rem_u', rest, count));
    rest = b.op('i32.div_u', rest, count);
    return coordinate;
  });
  b.loop((start) => {
    body(id.map((coordinate) => b.get(coordinate)));
    b.block((advanced) => {
      for (const [axis, coordinate] of id.entries()) {
        b.set(coordinate, b.op('i32.add', b.get(coordinate), int(1)));
        b.branchIf(b.op('i32.lt_u', b.get(coordinate), counts[axis]), advanced);
        b.set(coordinate, int(0));
      }
    });
    b.set(remaining, b.op('i32.sub', b.get(remaining), int(1)));
    b.branchIf(b.get(remaining), start);
  });
}
