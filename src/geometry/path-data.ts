// The scanner of SVG path data. Maps and plots are megabytes of it, so it reads bytes and makes no strings.

import { CUBIC, LINE, QUAD } from './outline.ts';
import type { Path } from './path.ts';

/** Why path data could not be read to its end. */
export interface PathDataError {
  readonly message: string;
  /** Where in the data the fault is, in UTF-16 code units from 0. */
  readonly offset: number;
}

const SPACE = 0x20;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const DOT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
/** Setting this bit turns a letter into lower case. */
const LOWER_CASE = 0x20;
const [A, E, H, L, M, S, T, V, Z] = Array.from('aehlmstvz', (letter) => letter.charCodeAt(0));

/** A table by the lower-case codes of commands, with -1 for any other code. */
function byCommand(values: Record<string, number>): Int8Array {
  return Int8Array.from({ length: 128 }, (_, code) => values[String.fromCharCode(code)] ?? -1);
}

/** How many numbers each command takes. */
const ARITY = byCommand({ a: 7, c: 6, h: 1, l: 2, m: 2, q: 4, s: 4, t: 2, v: 1, z: 0 });

/** The command that each line or curve has in an outline, which is also its number of points. */
const DEGREE = byCommand({ h: LINE, l: LINE, v: LINE, q: QUAD, t: QUAD, c: CUBIC, s: CUBIC });

/** An integer below 2⁵³ and a power of ten up to 10²² are exact, so their quotient is rounded correctly (Clinger). */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The arguments of the command being read, and then its points. Handing doubles over in an array keeps them unboxed. */
const args = new Float64Array(7);

const MOST_BYTES_A_CHARACTER = 4;
const encoder = new TextEncoder();
const SHARED_BYTES = new Uint8Array(1 << 16);

/**
 * `text` with a zero after it, as bytes, which are quicker to read than a string. They are its characters up to the
 * first that is not ASCII, and that one is an error.
 */
function bytesOf(text: string): Uint8Array {
  const size = text.length + MOST_BYTES_A_CHARACTER + 1;
  const bytes = size <= SHARED_BYTES.length ? SHARED_BYTES : new Uint8Array(size);
  encoder.encodeInto(text, bytes);
  bytes[text.length] = 0;
  return bytes;
}

const isSmooth = (command: number): boolean => command === S || command === T;

const isDigit = (code: number): boolean => code >= ZERO && code <= NINE;

const isSpace = (code: number): boolean =>
  code <= SPACE && (code === SPACE || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c);

function skipSpaces(bytes: Uint8Array, from: number): number {
  let at = from;
  while (isSpace(bytes[at])) at++;
  return at;
}

/** The end of the exponent that starts with the `e` at `from`, or `from` if no digits follow. */
function skipExponent(bytes: Uint8Array, from: number): number {
  const sign = bytes[from + 1];
  let at = from + (sign === PLUS || sign === MINUS ? 2 : 1);
  if (!isDigit(bytes[at])) return from;
  while (isDigit(bytes[at])) at++;
  return at;
}

/**
 * Reads the arguments of `command` into `args`, where a smooth curve leaves room for the point that it implies. Returns
 * where they end, or the complement of where one is missing.
 */
function readArguments(text: string, bytes: Uint8Array, from: number, command: number): number {
  let at = from;
  let code = bytes[at];
  const first = isSmooth(command) ? 2 : 0;
  for (let slot = first, end = first + ARITY[command]; slot < end; slot++) {
    const start = at;
    if (command === A && (slot === 3 || slot === 4)) {
      if (code !== ZERO && code !== ZERO + 1) return ~start;
      args[slot] = code - ZERO;
      code = bytes[++at];
    } else {
      const sign = code === MINUS ? -1 : 1;
      if (code === MINUS || code === PLUS) code = bytes[++at];
      const firstDigit = at;
      let digits = 0;
      for (; isDigit(code); code = bytes[++at]) digits = digits * 10 + (code - ZERO);
      let decimals = 0;
      if (code === DOT) {
        for (code = bytes[++at]; isDigit(code); code = bytes[++at], decimals++) {
          digits = digits * 10 + (code - ZERO);
        }
        if (decimals === 0 && at === firstDigit + 1) return ~start;
      } else if (at === firstDigit) return ~start;

      if ((code | LOWER_CASE) !== E && digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length) {
        args[slot] = (sign * digits) / POWERS_OF_TEN[decimals];
      } else {
        if ((code | LOWER_CASE) === E) at = skipExponent(bytes, at);
        code = bytes[at];
        args[slot] = Number(text.slice(start, at));
        if (!Number.isFinite(args[slot])) return ~start;
      }
    }
    while (isSpace(code)) code = bytes[++at];
    if (code === COMMA) {
      do code = bytes[++at];
      while (isSpace(code));
    }
  }
  return at;
}

function unexpected(text: string, offset: number, wanted: string): PathDataError {
  const found = offset < text.length ? JSON.stringify(text.slice(offset, offset + 8)) : 'the end';
  return { message: `expected ${wanted} at character ${offset + 1} of the path data, found ${found}`, offset };
}

/** Adds the commands of `text` to `path`, up to the first error, which it returns. `onArc` is told each arc's cubics. */
export function scanPathData(text: string, path: Path, onArc?: (cubics: number) => void): PathDataError | undefined {
  let command = 0;
  let relative = false;
  let x = 0;
  let y = 0;
  let startX = 0;
  let startY = 0;
  // The last control point, which a smooth curve mirrors if it follows one of its own degree.
  let controlX = 0;
  let controlY = 0;

  const bytes = bytesOf(text);
  let at = skipSpaces(bytes, 0);
  if (at < text.length && (bytes[at] | LOWER_CASE) !== M) return unexpected(text, at, '"M"');
  while (at < text.length) {
    const previous = command;
    const code = bytes[at];
    if (code > NINE || command === Z) {
      command = code | LOWER_CASE;
      relative = code === command;
      if (command > Z || ARITY[command] < 0) return unexpected(text, at, 'a command');
      at = skipSpaces(bytes, at + 1);
    } else if (command === M) command = L;
    at = readArguments(text, bytes, at, command);
    if (at < 0) return unexpected(text, ~at, 'a number');

    const originX = relative ? x : 0;
    const originY = relative ? y : 0;
    if (command === M) {
      path.moveTo((x = startX = originX + args[0]), (y = startY = originY + args[1]));
    } else if (command === Z) {
      path.close();
      x = startX;
      y = startY;
    } else if (command === A) {
      x = originX + args[5];
      y = originY + args[6];
      const before = path.steps;
      path.svgArc(args[0], args[1], args[2], args[3] === 1, args[4] === 1, x, y);
      onArc?.(path.steps - before);
    } else {
      const degree = DEGREE[command];
      const last = 2 * degree - 2;
      if (command === V) args[1] = args[0];
      for (let slot = 0; slot <= last; slot += 2) {
        args[slot] += originX;
        args[slot + 1] += originY;
      }
      if (command === V) args[0] = x;
      else if (command === H) args[1] = y;
      else if (isSmooth(command)) {
        const mirrors = DEGREE[previous] === degree;
        args[0] = mirrors ? 2 * x - controlX : x;
        args[1] = mirrors ? 2 * y - controlY : y;
      }
      if (degree !== LINE) {
        controlX = args[last - 2];
        controlY = args[last - 1];
      }
      x = args[last];
      y = args[last + 1];
      path.addSegment(degree, args);
    }
  }
  return undefined;
}
