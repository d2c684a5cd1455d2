import {
  type ColorMatrixPrimitive,
  type FilterPrimitive,
  hueRotate,
  saturate,
  type TransferFunction,
} from '../../scene/filter.ts';
import type { Reading } from './reading.ts';

const LUMINANCE_TO_ALPHA = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2126, 0.7152, 0.0722, 0, 0];

export function readColorMatrix(reading: Reading): FilterPrimitive {
  const input = reading.input();
  const matrix = matrixOf(reading.word('type'), reading.numbers('values'));
  return matrix ? { kind: 'color-matrix', input, matrix } : { kind: 'offset', input, dx: 0, dy: 0 };
}

export function readComponentTransfer(reading: Reading): FilterPrimitive {
  const { children } = reading;
  const [red, green, blue, alpha] = ['feFuncR', 'feFuncG', 'feFuncB', 'feFuncA'].map((wanted) => {
    const element = children.findLast(({ name }) => name === wanted);
    return element && readTransferFunction(reading.child(element));
  });
  return { kind: 'transfer', input: reading.input(), red, green, blue, alpha };
}

/** With the wrong number of values there is none, and the picture passes through. */
function matrixOf(type: string | undefined, values: number[]): readonly number[] | undefined {
  if (type === 'luminanceToAlpha') return LUMINANCE_TO_ALPHA;
  if (type !== 'saturate' && type !== 'hueRotate') return values.length === 20 ? values : undefined;
  if (values.length !== 1) return undefined;
  const filter = type === 'saturate' ? saturate(values[0]) : hueRotate((values[0] * Math.PI) / 180);
  return (filter.primitives[0] as ColorMatrixPrimitive).matrix;
}

function readTransferFunction(reading: Reading): TransferFunction | undefined {
  const kind = reading.word('type');
  switch (kind) {
    case 'table':
    case 'discrete':
      return { kind, values: reading.numbers('tableValues') };
    case 'linear':
      return { kind, slope: reading.number('slope') ?? 1, intercept: reading.number('intercept') ?? 0 };
    case 'gamma': {
      const [amplitude = 1, exponent = 1, offset = 0] = ['amplitude', 'exponent', 'offset'].map((name) =>
        reading.number(name),
      );
      return { kind, amplitude, exponent, offset };
    }
    default:
      return undefined;
  }
}
