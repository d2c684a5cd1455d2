// Random integer kernels that use every operator and statement of the subset, and whose results WGSL defines.
import { seeded } from '../support/random.ts';

export const EDGES = [0, 1, 2, 3, 5, 8, 31, 32, 33, 255, 256, 0xffff, 0x7fffffff, 0x80000000, 0x80000001, -2, -1];
export const INPUTS = 8;
/** A workgroup writes a hash after each of this many statements, so the first difference points at one. */
export const OUTPUTS = 24;

const PRELUDE = `
struct Pair { low: vec2i, flag: bool, high: vec3u, few: array<i32, 3> }
struct Cells { signed_cell: atomic<i32>, cell: atomic<u32>, wide: vec3i, tail: u32, row: array<vec2u, 3> }
const TABLE = array(7, -3, 2147483647, 0, 12);
@group(0) @binding(0) var<storage> inputs: array<u32>;
@group(0) @binding(1) var<storage, read_write> outputs: array<u32>;
@group(0) @binding(2) var<storage, read_write> cells: array<Cells>;
var<private> hash = 1u;
var<private> me: u32;
var<private> pair: Pair;
var<private> many: array<u32, 37>;
var<private> masks: array<vec3<bool>, 2>;
var<workgroup> quads: array<vec4i, 5>;
var<workgroup> tallies: array<atomic<u32>, 6>;
fn note(value: u32) -> u32 { hash = (hash ^ value) * 16777619u + (hash >> 13u); return value; }
fn pick(list: array<u32, 37>, at: u32) -> u32 { many[at % 37u] += 1u; return list[at % 37u]; }
fn flip(given: Pair) -> Pair { return Pair(given.low.yx, !given.flag, given.high.zxy, given.few); }
`;

const typeName = ({ scalar, lanes }) => (lanes === 1 ? scalar : `vec${lanes}<${scalar}>`);
const [U32, I32, BOOL] = ['u32', 'i32', 'bool'].map((scalar) => ({ scalar, lanes: 1 }));

export function randomProgram(seed) {
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  const choose = (list) => list[below(list.length)];
  const oneOf = (...makers) => choose(makers.filter(Boolean))();
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const anyType = (scalars = ['i32', 'u32', 'bool']) => ({ scalar: choose(scalars), lanes: choose([1, 1, 2, 3, 4]) });
  const functions = [];
  let locals = [];
  let names = 0;

  function literal(type, values = EDGES) {
    const lane = () =>
      ({ bool: `${random() < 0.5}`, u32: `${choose(values) >>> 0}u`, i32: `i32(${choose(values) | 0})` })[type.scalar];
    return `${typeName(type)}(${times(random() < 0.5 ? 1 : type.lanes, lane).join(', ')})`;
  }

  const index = (count, depth) =>
    oneOf(
      () => below(count),
      () => `${value(U32, depth - 1)} % ${count}u`,
    );

  /** Something that can be assigned to. */
  function place(type, depth) {
    const fixed = {
      u32: () =>
        oneOf(
          () => `many[${index(37, depth)}]`,
          () => `pair.high[${index(3, depth)}]`,
          () => 'cells[me].tail',
        ),
      i32: () =>
        oneOf(
          () => `pair.few[${index(3, depth)}]`,
          () => `quads[${index(5, depth)}].z`,
          () => 'pair.low.y',
        ),
      bool: () =>
        oneOf(
          () => 'pair.flag',
          () => `masks[${index(2, depth)}].y`,
        ),
      'vec2<i32>': () => 'pair.low',
      'vec2<u32>': () => `cells[me].row[${index(3, depth)}]`,
      'vec3<u32>': () => 'pair.high',
      'vec3<i32>': () => 'cells[me].wide',
      'vec3<bool>': () => `masks[${index(2, depth)}]`,
      'vec4<i32>': () => `quads[${index(5, depth)}]`,
    }[typeName(type)];
    const fitting = locals.filter(
      (local) => local.isVar && local.scalar === type.scalar && [1, local.lanes].includes(type.lanes),
    );
    const own = () => {
      const { name, lanes } = choose(fitting);
      return lanes === type.lanes ? name : `${name}[${index(lanes, depth)}]`;
    };
    return fixed || fitting.length ? oneOf(fixed, fitting.length && own) : undefined;
  }

  function leaf(type) {
    const fitting = locals.filter((local) => typeName(local) === typeName(type));
    if (fitting.length && random() < 0.7) return choose(fitting).name;
    const lane = () =>
      `${type.scalar}(inputs[me * ${INPUTS}u + ${below(INPUTS)}u]${type.scalar === 'bool' ? ' & 1u' : ''})`;
    return `${typeName(type)}(${times(type.lanes, lane).join(', ')})`;
  }

  /** Never a const-expression, in which overflow would be an error. */
  function value(type, depth = 3) {
    if (depth <= 0) return leaf(type);
    const of = (other = type) => value(other, depth - 1);
    const orLiteral = (other = type, values = EDGES) => (random() < 0.3 ? literal(other, values) : of(other));
    const as = (scalar, lanes = type.lanes) => ({ scalar, lanes });
    const callable = functions.filter(({ result }) => typeName(result) === typeName(type));
    const source = 2 + below(3);
    const split = 1 + below(type.lanes - 1);
    const common = [
      () => place(type, depth) ?? leaf(type),
      () => `select(${orLiteral()}, ${orLiteral()}, ${of(as('bool', choose([1, type.lanes])))})`,
      () => `${typeName(type)}(${of(as(choose(['i32', 'u32', 'bool'])))})`,
      () => `(${of(as(type.scalar, source))}).${times(type.lanes, () => 'xyzw'[below(source)]).join('')}`,
      () => `(${of()} ${choose(['&', '|'])} ${orLiteral()})`,
      type.lanes === 1 && (() => `(${of(as(type.scalar, source))})[${index(source, depth)}]`),
      type.lanes > 1 &&
        (() => `${typeName(type)}(${orLiteral(as(type.scalar, split))}, ${of(as(type.scalar, type.lanes - split))})`),
      type.lanes > 1 && (() => `${typeName(type)}(${of(as(type.scalar, 1))})`),
      callable.length && (() => call(choose(callable), of)),
    ];
    if (type.scalar === 'bool') {
      const compared = as(choose(['i32', 'u32']));
      return oneOf(
        ...common,
        () => `(!${of()})`,
        () => `(${of()} ${choose(['==', '!='])} ${of()})`,
        ...times(
          3,
          () => () => `((${of(compared)}) ${choose(['==', '!=', '<', '<=', '>', '>='])} (${orLiteral(compared)}))`,
        ),
        type.lanes === 1 && (() => `(${of()} ${choose(['&&', '||'])} ${of()})`),
        type.lanes === 1 && (() => `${choose(['all', 'any'])}(${of(as('bool', source))})`),
      );
    }
    const field = () =>
      oneOf(
        () => `${of(U32)} % 40u, ${of(U32)} % 40u`,
        () => `${below(17)}u, ${below(17)}u`,
      );
    const unary = [
      'abs',
      'countOneBits',
      'countLeadingZeros',
      'countTrailingZeros',
      'firstLeadingBit',
      'firstTrailingBit',
      'reverseBits',
    ];
    const bytes = type.scalar === 'i32' ? 'I8' : 'U8';
    return oneOf(
      ...common,
      ...times(2, () => () => `(${of()} ${choose(['+', '-', '*'])} ${orLiteral(choose([type, as(type.scalar, 1)]))})`),
      () => `(${orLiteral()} ${choose(['-', '^', '/', '%'])} ${of()})`,
      () => `(${of()} ${choose(['/', '%'])} ${orLiteral(type, EDGES.slice(1))})`,
      () => `(${of()} ${choose(['<<', '>>'])} ${orLiteral(as('u32'), [0, 1, 4, 16, 31])})`,
      () => `(${choose(type.scalar === 'i32' ? ['~', '-'] : ['~'])}${of()})`,
      () => `${choose(type.scalar === 'i32' ? [...unary, 'sign'] : unary)}(${of()})`,
      () => `${choose(['min', 'max'])}(${of()}, ${orLiteral()})`,
      () => `clamp(${of()}, ${orLiteral()}, ${of()})`,
      () => `bitcast<${typeName(type)}>(${of(as(choose(['i32', 'u32'])))})`,
      () =>
        oneOf(
          () => `extractBits(${of()}, ${field()})`,
          () => `insertBits(${of()}, ${of()}, ${field()})`,
        ),
      type.lanes === 1 && (() => `dot(${of(as(type.scalar, source))}, ${of(as(type.scalar, source))})`),
      type.lanes === 1 && (() => atomic(type, of)),
      type.lanes === 4 && (() => `unpack4x${bytes}(${of(U32)})`),
      typeName(type) === 'i32' &&
        (() =>
          oneOf(
            () => `TABLE[${of(U32)} % 5u]`,
            () => `flip(pair).few[${index(3, depth)}]`,
          )),
      typeName(type) === 'u32' &&
        (() =>
          oneOf(
            () => `note(${of()})`,
            () => `pick(many, ${of()})`,
            () => 'arrayLength(&cells)',
          )),
      typeName(type) === 'u32' &&
        (() =>
          oneOf(
            ...[
              ['U8', 'u32'],
              ['I8', 'i32'],
            ].map(
              ([name, scalar]) =>
                () =>
                  `pack4x${name}${choose(['', 'Clamp'])}(${of(as(scalar, 4))})`,
            ),
          )),
    );
  }

  function atomic(type, of) {
    const cell =
      type.scalar === 'i32' ? '&cells[me].signed_cell' : choose(['&cells[me].cell', `&tallies[${below(6)}]`]);
    return oneOf(
      () => `atomic${choose(['Add', 'Sub', 'Min', 'Max', 'And', 'Or', 'Xor', 'Exchange'])}(${cell}, ${of()})`,
      () => `atomicCompareExchangeWeak(${cell}, ${of()}, ${of()}).old_value`,
      () => `atomicLoad(${cell})`,
    );
  }

  function call({ name, parameter }, of) {
    return `${name}(${of(parameter)}, &spare)`;
  }

  function declare(keyword, type, initial) {
    const name = `v${names++}`;
    locals.push({ ...type, name, isVar: keyword === 'var' });
    return `${keyword} ${name}: ${typeName(type)}${initial ? ` = ${initial}` : ''};`;
  }

  function noted(type, text) {
    const lanes = times(type.lanes, (lane) => `note(u32(seen${type.lanes > 1 ? `[${lane}]` : ''}));`);
    return `{ let seen = ${text}; ${lanes.join(' ')} }`;
  }

  function block(depth, jumps) {
    const outer = locals;
    locals = [...outer];
    const body = times(1 + below(2), () => statement(depth - 1, jumps));
    locals = outer;
    return body.join('\n');
  }

  function loop(depth, jumps) {
    const i = `i${names++}`;
    const limit = oneOf(
      () => `${below(5)}u`,
      () => `${value(U32, 1)} % 4u`,
    );
    locals.push({ ...U32, name: i });
    const body = block(depth, [...jumps, () => 'break;', () => 'continue;']);
    locals.pop();
    return oneOf(
      () => `for (var ${i} = 0u; ${i} < ${limit}; ${i}++) { ${body} }`,
      () => `{ var ${i} = ${limit}; while ${i} > 0u { ${i}--; ${body} } }`,
      () => `{ var ${i} = 0u; loop { ${body} continuing { ${i} += 1u; break if ${i} >= ${limit}; } } }`,
    );
  }

  function assignment() {
    const type = anyType();
    const target = place(type, 2);
    if (!target) return declare('var', type, value(type));
    const operator = choose(
      type.scalar === 'bool' ? ['', '&', '|'] : ['', '', '+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>'],
    );
    return `${target} ${operator}= ${value(operator.length === 2 ? { ...type, scalar: 'u32' } : type)};`;
  }

  function statement(depth, jumps) {
    const type = anyType();
    const inner = (more = []) => `{ ${block(depth, [...jumps, ...more])} }`;
    return oneOf(
      assignment,
      assignment,
      ...times(3, () => () => noted(type, value(type))),
      () =>
        declare(
          choose(['let', 'var']),
          type,
          oneOf(
            () => value(type),
            () => literal(type),
          ),
        ),
      () =>
        oneOf(
          () => declare('var', type),
          () => 'pair = flip(pair);',
          () => `_ = ${value(type)};`,
        ),
      () =>
        `{ let p = &pair.few[${index(3, 2)}]; (*p)${choose(['++', '--'])}; atomicStore(&tallies[${index(6, 2)}], u32(*p)); }`,
      jumps.length && (() => `if ${value(BOOL, 2)} { ${choose(jumps)()} }`),
      depth > 0 && (() => `if ${value(BOOL, 2)} ${inner()} else if ${value(BOOL, 1)} ${inner()} else ${inner()}`),
      depth > 0 && (() => loop(depth, jumps)),
      depth > 0 &&
        (() =>
          `switch ${value(I32, 1)} % 4 { case -1, 2: ${inner([() => 'break;'])} case 0, default ${inner()} case 1 ${inner()} }`),
    );
  }

  const helpers = times(3, (count) => {
    const [name, parameter, result] = [`helper${count}`, anyType(), anyType()];
    locals = [
      { ...parameter, name: 'given' },
      { scalar: 'u32', lanes: 4, name: '(*shared_with_caller)', isVar: true },
    ];
    const body = times(2, () => statement(1, [() => `return ${leaf(result)};`])).join('\n');
    const text = `fn ${name}(given: ${typeName(parameter)}, shared_with_caller: ptr<function, vec4u>) -> ${typeName(result)} {
      var spare = vec4u();\n${body}\nreturn ${value(result, 2)};\n}`;
    functions.push({ name, parameter, result });
    return text;
  });
  locals = [{ scalar: 'u32', lanes: 4, name: 'spare', isVar: true }];
  const body = times(OUTPUTS, (slot) => `${statement(2, [])}\noutputs[me * ${OUTPUTS}u + ${slot}u] = hash;`);
  return `${PRELUDE}${helpers.join('\n')}
@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) count: vec3u) {
me = (id.z * count.y + id.y) * count.x + id.x;
var spare = vec4u();
${body.join('\n')}
workgroupBarrier();
for (var i = 0; i < 37; i++) { note(many[i] + u32(quads[i % 5][i % 4] + pair.few[i % 3]) + spare[i % 4]); }
cells[me].tail ^= hash + pair.high.x + u32(pair.low.y) + inputs[0];
}`;
}
