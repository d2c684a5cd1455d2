import svgpath from 'svgpath';
import { describe, expect, it } from 'vitest';
import { LINE, MOVE } from '../../src/geometry/outline.ts';
import { Path } from '../../src/geometry/path.ts';
import { seeded } from '../support/random.ts';
import { contents, distance, polylineLength, polylines } from './sampling.ts';

/** The path that svgpath reads from `data`. */
function oracle(data) {
  const path = new Path();
  const calls = { M: 'moveTo', L: 'lineTo', Q: 'quadTo', C: 'cubicTo', Z: 'close' };
  svgpath(data)
    .abs()
    .unshort()
    .unarc()
    .iterate(([command, ...args], _, x, y) => {
      if (command === 'H') path.lineTo(args[0], y);
      else if (command === 'V') path.lineTo(x, args[0]);
      else path[calls[command.toUpperCase()]](...args);
    });
  return path;
}

function randomData(random) {
  const pick = (options) => options[Math.floor(random() * options.length)];
  const number = () => {
    const value = (random() - 0.5) * 10 ** pick([0, 1, 3]);
    const text = pick([value.toFixed(0), value.toFixed(3), String(value), value.toExponential(2)]);
    return pick([text, text.replace(/^(-?)0\./, '$1.'), text.toUpperCase()]);
  };
  const numbers = (count) =>
    Array.from({ length: count }, number).reduce(
      (text, next) => text + pick(next[0] === '-' ? ['', ' '] : [' ', ',', ' ,\n\t']) + next,
    );
  let data = ` ${pick('Mm')}${numbers(pick([2, 4]))}`;
  for (let i = 0; i < 12; i++) {
    const [letter, arity] = pick(Object.entries({ m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, z: 0 }));
    data += pick(['', ' ']) + pick([letter, letter.toUpperCase()]) + (arity ? numbers(arity * pick([1, 1, 3])) : '');
  }
  return data;
}

describe('Path.parse', () => {
  it('reads random data to the same numbers as svgpath', () => {
    const random = seeded(2);
    for (let i = 0; i < 300; i++) {
      const data = randomData(random);
      const expected = contents(oracle(data).outline);
      const actual = contents(Path.parse(data, (error) => expect.unreachable(error.message)).outline);
      expect(actual.length, data).toBe(expected.length);
      expect(Math.max(...actual.map((value, at) => Math.abs(value - expected[at]))), data).toBeLessThan(1e-9);
    }
  });

  it('draws the same arcs as svgpath', () => {
    const random = seeded(3);
    for (let i = 0; i < 100; i++) {
      const [rx, ry, angle, x, y] = Array.from({ length: 5 }, () => 5 + Math.round(random() * 90));
      const data = `M50 3A${rx} ${ry} ${angle} ${i & 1}${(i >> 1) & 1}${x} ${y}`;
      const [actual] = polylines(Path.parse(data).outline, 50);
      const [expected] = polylines(oracle(data).outline, 400);
      const length = polylineLength(expected);
      expect(polylineLength(actual) / length, data).toBeCloseTo(1, 2);
      const middle = actual[actual.length >> 1];
      expect(Math.min(...expected.map((point) => distance(point, middle))), data).toBeLessThan(length / 300);
    }
  });

  it('rounds each number as JavaScript does', () => {
    const numbers = [
      '0.1',
      '123456.789',
      '9007199254740993',
      '.000000000000000000000001',
      '1e-7',
      '20037508.342789244',
    ];
    for (const text of numbers) expect(Path.parse(`M${text} 0`).currentPoint).toEqual([Number(text), 0]);
  });

  it('splits numbers at a second point', () => {
    expect(contents(Path.parse('M.5.25-1.-2').outline)).toEqual([MOVE, 0.5, 0.25, LINE, -1, -2]);
  });

  it.each([
    ['M1 2L3 4L5', 10],
    ['M1 2L3 4 x', 9],
    ['M1 2L3 4L1e999 0', 9],
    ['M1 2L3 4A1 1 0 2 0 5 5', 15],
    ['M1 2L3 4 .', 9],
    ['M1 2L3 4é', 8],
    ['M1 2L3 4😀', 8],
  ])('keeps what precedes the error in %s, and says where it is', (data, offset) => {
    const errors = [];
    const path = Path.parse(data, (error) => errors.push(error.offset));
    expect(contents(path.outline)).toEqual([MOVE, 1, 2, LINE, 3, 4]);
    expect(errors).toEqual([offset]);
  });

  it('reads data of any length, and nothing that was left over from longer data', () => {
    expect(Path.parse(`M0 0${'h1'.repeat(100_000)}`).currentPoint).toEqual([100_000, 0]);
    expect(['M1 2345', 'M1 2'].map((data) => Path.parse(data).currentPoint?.[1])).toEqual([2345, 2]);
  });

  it('refuses data that does not start with a move, and numbers after a close', () => {
    const messages = [];
    expect(Path.parse('L1 2', (error) => messages.push(error.message)).isEmpty).toBe(true);
    Path.parse('M1 2z3 4', (error) => messages.push(error.message));
    expect(messages).toEqual([expect.stringContaining('expected "M"'), expect.stringContaining('expected a command')]);
  });
});
