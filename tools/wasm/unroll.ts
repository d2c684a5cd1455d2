// Which loops are written out in full. Many that stride over a workgroup's lanes go round once or never at WG = 1.
import type { Expression, Statement } from '../check/program.ts';
import { evaluate } from './expressions.ts';
import type { Scope } from './statements.ts';
import { asTerm } from './values.ts';

export type Loop = Extract<Statement, { kind: 'loop' }>;

const MAX_TRIPS = 8;
/** In nodes of the checked tree, with calls inlined. */
const MAX_UNROLLED_SIZE = 1000;

/** How many rounds to write out ahead of the loop. Any number is correct: the loop does what they leave. */
export function roundsToPeel(scope: Scope, loop: Loop): number {
  const { condition } = loop;
  if (condition.kind !== 'operation' || condition.name !== '<' || !condition.args.every(isPlain)) return 0;
  const [start, end] = condition.args.map((arg) => asTerm(evaluate(scope, arg)));
  if (!start.bits || !end.bits || start.type !== 'i32') return 0;
  const trips = (end.bits[0] - start.bits[0]) | 0;
  return trips === 1 || (trips <= MAX_TRIPS && trips * sizeOf(loop) <= MAX_UNROLLED_SIZE) ? trips : 0;
}

/** Whether evaluating an expression changes nothing. */
function isPlain(expression: Expression): boolean {
  return expression.kind === 'part' ? isPlain(expression.base) : ['constant', 'variable'].includes(expression.kind);
}

const CHILDREN = [
  'base',
  'index',
  'args',
  'callee',
  'body',
  'initial',
  'target',
  'value',
  'condition',
  'accept',
  'reject',
  'clauses',
  'continuing',
];

function sizeOf(node: unknown): number {
  if (typeof node !== 'object' || !node) return 0;
  const children: unknown[] = Array.isArray(node) ? node : CHILDREN.map((key) => Reflect.get(node, key));
  return children.reduce<number>((size, child) => size + sizeOf(child), Array.isArray(node) ? 0 : 1);
}
