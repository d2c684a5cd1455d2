// Linking, layouts, constants and error messages. What runs is run on both back ends.
import { describe, expect, test } from 'vitest';
import { createWasmBackend } from '../../src/backend/wasm/backend.ts';
import { Linker } from '../../tools/link/linker.ts';
import { Sources } from '../../tools/link/sources.ts';
import { emitLayouts } from '../../tools/emit/layouts.ts';
import { Inner, Outer, STRIDE } from '../generated/layouts.ts';
import { describeBackends } from '../support/backends.ts';
import { dispatch, upload, whole } from '../support/commands.ts';
import { compile, execute, link, translate } from './support.ts';

const OUT = '@group(0) @binding(0) var<storage, read_write> out: array<i32>;';
const kernelOf = (body, declarations = '') =>
  `${declarations}\n${OUT}\n@compute @workgroup_size(1) fn main() {\n${body}\n}`;
const storing = (values) => values.map((value, index) => `out[${index}] = i32(${value});`).join('\n');

describeBackends('the language', (context) => {
  async function evaluate(values, declarations, otherFiles) {
    const kernel = compile(kernelOf(storing(values), declarations), otherFiles);
    return [...(await execute(context.backend, kernel, { out: new Int32Array(values.length) })).out];
  }

  test('names that clash, are renamed or hide a built-in keep their meanings when linked', async () => {
    const files = {
      'a/one': 'const K = 1; fn min(x: i32) -> i32 { return x + K; } fn inner() -> i32 { return min(10); }',
      'a/two': 'import super::one::inner; const K = 2; fn outer() -> i32 { return min(inner(), 99) * K; }',
    };
    const main = `import package::a::{one::{K as FIRST}, two::outer};
      fn shadowing() -> i32 { let K = 30; { let outer = outer() + K; return outer + FIRST; } }`;
    expect(await evaluate(['FIRST', 'outer()', 'shadowing()'], main, files)).toEqual([1, 22, 53]);
  });

  test('a variable without a value starts at zero in each round of a loop', async () => {
    const main = `struct Pair { a: i32, b: i32 }
      fn total() -> i32 {
        var sum = 0;
        for (var round = 0; round < 3; round++) {
          var one: i32;
          var pair: Pair;
          var several: array<vec2<i32>, 2>;
          one += 1;
          pair.b += 10;
          several[round % 2].y += 100;
          sum += one + pair.b + several[0].y + several[1].y;
        }
        return sum;
      }`;
    expect(await evaluate(['total()'], main)).toEqual([333]);
  });

  test('constant expressions follow precedence, abstract types and conversions', async () => {
    const cases = [
      ['7 == 2 * 3 + 1', 1],
      ['1 - -2 - 3', 0],
      ['-7 / 2', -3],
      ['-7 % 2', -1],
      ['7 / 2.0 * 2', 7],
      ['(1 << 40) >> 38', 4],
      ['0xffu & ~0xfu', 240],
      ['0x1f + 1e1f + .5', 41],
      ['bitcast<u32>(-2.0) >> 28', 12],
      ['select(vec2(1, 2), vec2(3, 4), vec2(true, false)).yx[0]', 2],
      ['SIZED[1].y', 4],
      ['firstLeadingBit(256u) + countOneBits(7u) + u32(ceil(log2(5.0)))', 14],
    ];
    const declarations = `alias Pairs = array<vec2<u32>, max(1, select(1, 4 >> 1, 2 < 3))>;
      const SIZED: Pairs = array(vec2(1, 2), vec2(3, 4)); /* a comment */ const_assert SIZED[0].x == 1;`;
    const expressions = cases.map(([expression]) => expression);
    expect(await evaluate(expressions, declarations)).toEqual(cases.map(([, value]) => value));
  });

  test('a generated `pack` puts each field where a kernel finds it', async () => {
    const inner = (first) => ({ flag: first, direction: [first + 1, first + 2, first + 3] });
    const given = Outer.pack({ count: 1, size: [-2, 3], items: [inner(4), inner(8)], weight: 12, last: 13 });
    const fields = [
      'count',
      'size.x',
      'size.y',
      'items[0].flag',
      'items[0].direction.z',
      'items[1].direction.x',
      'weight',
      'last',
    ];
    const declarations = 'import package::layouts::Outer; @group(0) @binding(1) var<uniform> given: Outer;';
    const kernel = compile(kernelOf(storing(fields.map((field) => `given.${field}`)), declarations));
    const { out } = await execute(context.backend, kernel, { given, out: new Int32Array(fields.length) });
    expect([...out]).toEqual([1, -2, 3, 4, 7, 9, 12, 13]);
    expect([Inner.bytes, Outer.words, Outer.offsets.last, STRIDE]).toEqual([32, 32, 28, 6]);
  });

  test('adjacent words that are read, cleared or added to together are those that were asked for', async () => {
    const body = `for (var i = 0; i < 12; i++) { cells[i] = i + 1; }
      let at = u32(out[0]);
      let before = vec4i(cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
      let stale = cells[at];
      cells[at] = 0; cells[at + 1] = 9; cells[at + 2] = 0; cells[at + 3] = 0;
      let mixed = vec4i(stale, cells[at + 1], cells[at + 2], cells[at + 3]);
      cells[at + 4] = 0; cells[at + 5] = 0; cells[at + 6] = 0; cells[at + 8] = 0;
      let steps = vec4i(1, 2, 3, 4) * out[1];
      cells[at + 6] += steps.x; cells[at + 7] += steps.y; cells[at + 8] += steps.w; cells[at + 9] += steps.z;
      for (var i = 0; i < 12; i++) { out[i] = cells[i]; }
      out[12] = dot(before, vec4i(1000, 100, 10, 1));
      out[13] = dot(mixed, vec4i(1000, 100, 10, 1));`;
    const kernel = compile(kernelOf(body, 'var<workgroup> cells: array<i32, 12>;'));
    const { out } = await execute(context.backend, kernel, { out: new Int32Array(14).fill(2) });
    expect([...out]).toEqual([1, 2, 0, 9, 0, 0, 0, 0, 2, 14, 8, 18, 3456, 3900]);
  });
});

test('on the CPU, no index reaches outside its variable', async () => {
  const backend = createWasmBackend({ threads: 1 });
  const body = `for (var k = -3000; k < 3000; k++) {
      let i = select(k, k << 20u, k > 2000);
      out[i] = 1; small[i] = 1; rows[i][i] = 1; lanes[i] = 1;
    }
    out[0] = 1 + guard[out[1]] + guard[out[1] - 1];`;
  const variables = `var<private> small: array<i32, 5>; var<workgroup> rows: array<array<i32, 3>, 3>;
    var<private> lanes: vec3i; var<private> guard: array<i32, 2>;`;
  const buffers = [0, 1, 2].map(() => upload(backend, new Int32Array(16)));
  const command = dispatch(compile(kernelOf(body, variables)), { out: buffers[1] }, 1);
  const { reads } = await backend.run([command], { reads: buffers.map(whole) });
  expect(reads.map((bytes) => [...new Set(new Int32Array(bytes))])).toEqual([[0], [1], [0]]);
  backend.dispose();
});

describe('linking', () => {
  test('only what the entry point reaches is kept, without comments, and bindings are numbered anew', () => {
    const buffers = `/// Unwanted.
      @group(0) @binding(0) var<storage> unused: array<u32>;
      @group(0) @binding(7) var<uniform> amount: i32;
      @if(subgroups) fn total() -> i32 { return subgroupAdd(amount); }
      @if(!subgroups) fn total() -> i32 { return amount; }`;
    const { bindings, code } = link({
      buffers,
      main: kernelOf('out[0] = total();', 'import package::buffers::total;'),
    });
    expect(bindings.map(({ name, access }) => `${name} ${access}`)).toEqual(['amount uniform', 'out write']);
    expect(code.plain).toBe('fn total()->i32{return amount;}');
    expect(code.subgroups).toBe('enable subgroups;\nfn total()->i32{return subgroupAdd(amount);}');
    expect(code.common).toContain('@group(0)@binding(0)var<uniform>amount:i32;');
    expect(code.common).not.toMatch(/unused|unwanted/i);
  });

  test("what depends on a kernel's constants is not exported to TypeScript", () => {
    const sources = new Sources([]);
    sources.define('a.wgsl', 'import constants::WG; const A = 0.5; const B = WG; struct C { d: array<u32, B> }');
    expect(emitLayouts(new Linker(sources, false), 'a.wgsl')).toEqual(['export const A = 0.5;']);
  });
});

test.each([
  ['let a = 1 +;', '', "4:12: expected an expression, found ';'"],
  ['let a = $;', '', "4:9: unexpected character '$'"],
  ['let a = b;', '', "4:9: 'b' is not declared"],
  ['let a = 1u + 1i;', '', '4:12: cannot mix u32 and i32'],
  ['let a: u32 = -1;', '', '4:5: -1 does not fit in u32'],
  ['let a = 1; a = 2;', '', '4:14: this cannot be assigned to'],
  ['let a = vec2f().z;', '', "4:17: vec2<f32> has no member 'z'"],
  ['var a: mat2x2f;', '', "4:8: 'mat2x2f' is not declared, and is not a supported type"],
  ['let a = pack2x16float(vec2f());', '', "4:9: 'pack2x16float' is not declared, and is not a supported built-in"],
  ['break;', '', "4:1: there is no loop for this 'break'"],
  ['f();', 'fn f() { f(); }', "1:4: 'f' depends on itself"],
  ['f();', 'import package::nowhere::f;', '1:26: there is no module package::nowhere'],
  ['_ = N;', 'import constants::N;', "1:19: the kernel's .json file gives no value for 'N'"],
  ['', 'const_assert 1 > 2;', '1:1: the assertion is false'],
])('`%s` with `%s` is refused with its place', (body, declarations, message) => {
  expect(() => translate({ main: kernelOf(body, declarations) })).toThrow(`virtual/main.wgsl:${message}`);
});
