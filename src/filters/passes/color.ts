import { gam_sRGB } from '@csstools/color-helpers';
import { ColorMatrix, kernel as matrixKernel } from '../../generated/filters/color_matrix.ts';
import {
  kernel as transferKernel,
  Transfer,
  TRANSFER_DISCRETE,
  TRANSFER_GAMMA,
  TRANSFER_TABLE,
} from '../../generated/filters/transfer.ts';
import { TilewrightError } from '../../host/errors.ts';
import type { ColorSpace, TransferFunction, TransferPrimitive } from '../../scene/filter.ts';
import { type Picture, resultOf, tinted, WORLD } from '../picture.ts';

const ALPHA_FROM_ALPHA = 18;

export function colorMatrixApplied(
  input: Picture,
  matrix: readonly number[],
  space: ColorSpace,
  everywhere: boolean,
): Picture {
  if (matrix.length !== 20) throw new TilewrightError(`a colour matrix has 20 numbers, not ${matrix.length}`);
  const column = (index: number): number[] => [0, 5, 10, 15].map((row) => matrix[row + index]);
  if (isTint(matrix)) {
    const [r, g, b] = column(4).map((value) => Math.min(Math.max(value, 0), 1));
    const color = space === 'srgb' ? ([r, g, b] as const) : gam_sRGB([r, g, b]);
    return tinted(input, [...color, matrix[ALPHA_FROM_ALPHA]]);
  }
  const columns = { red: column(0), green: column(1), blue: column(2), alpha: column(3), bias: column(4) };
  return resultOf({
    inputs: [input],
    space,
    covers: everywhere ? WORLD : input.box,
    operation: { kernel: matrixKernel, settings: ColorMatrix.pack(columns) },
  });
}

export function transferred(
  input: Picture,
  { red, green, blue, alpha }: TransferPrimitive,
  space: ColorSpace,
  everywhere: boolean,
): Picture {
  const curves = [red, green, blue, alpha].map(curveValues);
  const count = curves.map(([, values]) => values.length);
  const first = [0, count[0], count[0] + count[1], count[0] + count[1] + count[2]];
  const settings = Transfer.pack({ kind: curves.map(([kind]) => kind), first, count });
  const table = Float32Array.from(curves.flatMap(([, values]) => values));
  return resultOf({
    inputs: [input],
    space,
    covers: everywhere ? WORLD : input.box,
    operation: { kernel: transferKernel, settings, table, cost: 3 },
  });
}

/** Whether a matrix gives one colour and only fades the alpha. Design tools colour their shadows so. */
const isTint = (matrix: readonly number[]): boolean =>
  matrix.every((value, index) => {
    if (index === ALPHA_FROM_ALPHA) return value <= 1;
    return value === 0 || (index % 5 === 4 && index < 15);
  });

function curveValues(transfer?: TransferFunction): [kind: number, values: readonly number[]] {
  if (transfer?.kind === 'linear') return [TRANSFER_TABLE, [transfer.intercept, transfer.intercept + transfer.slope]];
  if (transfer?.kind === 'gamma') return [TRANSFER_GAMMA, [transfer.amplitude, transfer.exponent, transfer.offset]];
  if (!transfer?.values.length) return [TRANSFER_TABLE, [0, 1]];
  return [transfer.kind === 'discrete' ? TRANSFER_DISCRETE : TRANSFER_TABLE, transfer.values];
}
