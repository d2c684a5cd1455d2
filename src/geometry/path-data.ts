// The scanner of SVG path data. Maps and plots are megabytes of it, so it reads bytes and makes no strings.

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
const [A, C, E, H, L, M, Q, S, T, V, Z] = Array.from('acehlmqstvz', (letter) => letter.charCodeAt(0));

/** Numbers that each command takes, by its lower-case code. */
const ARITY = new Int8Array(128).fill(-1);
for (const [letter, arity] of Object.entries({ a: 7, c: 6, h: 1, l: 2, m: 2, q: 4, s: 4, t: 2, v: 1, z: 0 })) {
  ARITY[letter.charCodeAt(0)] = arity;
}

/** An integer below 2⁵³ and a power of ten up to 10²² are exact, so their quotient is rounded correctly (Clinger). */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The arguments of the command being read. Handing doubles over in an array keeps them unboxed. */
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

/** Reads the arguments of `command` into `args`. Returns where they end, or the complement of where one is missing. */
function readArguments(text: string, bytes: Uint8Array, from: number, command: number): number {
  let at = from;
  let code = bytes[at];
  for (let slot = 0, arity = ARITY[command]; slot < arity; slot++) {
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

/** Adds the commands of `text` to `path`, up to the first error, which it returns. */
export function scanPathData(text: string, path: Path): PathDataError | undefined {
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
    if (command === L) {
      path.lineTo((x = originX + args[0]), (y = originY + args[1]));
    } else if (command === C || command === S) {
      const mirrors = previous === C || previous === S;
      const x1 = command === C ? originX + args[0] : mirrors ? 2 * x - controlX : x;
      const y1 = command === C ? originY + args[1] : mirrors ? 2 * y - controlY : y;
      const rest = command === C ? 2 : 0;
      controlX = originX + args[rest];
      controlY = originY + args[rest + 1];
      path.cubicTo(x1, y1, controlX, controlY, (x = originX + args[rest + 2]), (y = originY + args[rest + 3]));
    } else if (command === Q || command === T) {
      const mirrors = previous === Q || previous === T;
      controlX = command === Q ? originX + args[0] : mirrors ? 2 * x - controlX : x;
      controlY = command === Q ? originY + args[1] : mirrors ? 2 * y - controlY : y;
      const rest = command === Q ? 2 : 0;
      path.quadTo(controlX, controlY, (x = originX + args[rest]), (y = originY + args[rest + 1]));
    } else if (command === M) {
      path.moveTo((x = startX = originX + args[0]), (y = startY = originY + args[1]));
    } else if (command === H) {
      path.lineTo((x = originX + args[0]), y);
    } else if (command === V) {
      path.lineTo(x, (y = originY + args[0]));
    } else if (command === A) {
      x = originX + args[5];
      y = originY + args[6];
      path.svgArc(args[0], args[1], args[2], args[3] === 1, args[4] === 1, x, y);
    } else {
      path.close();
      x = startX;
      y = startY;
    }
  }
  return undefined;
}
