import { Cache } from '../../common/cache.ts';
import { Arithmetic, kernel as arithmeticKernel } from '../../generated/filters/arithmetic.ts';
import { Compositing, kernel as compositeKernel } from '../../generated/filters/composite.ts';
import { type Box, NOWHERE, unite } from '../../geometry/box.ts';
import type { ArithmeticPrimitive, ColorSpace } from '../../scene/filter.ts';
import { overlap } from '../../scene/filter/bounds.ts';
import { oneOf } from '../../scene/options.ts';
import { BLEND_MODES, type BlendMode, type Operator, OPERATORS } from '../../scene/style.ts';
import type { Operation } from '../operation.ts';
import { isNothing, NOTHING, type Picture, resultOf, WORLD } from '../picture.ts';

/** The operators that keep the source where there is no backdrop, and those that keep the backdrop likewise. */
const KEEP_SOURCE = new Set<Operator>([
  'source-over',
  'destination-over',
  'xor',
  'lighter',
  'copy',
  'source-out',
  'destination-atop',
]);
const KEEP_BACKDROP = new Set<Operator>([
  'source-over',
  'destination-over',
  'xor',
  'lighter',
  'destination',
  'destination-out',
  'source-atop',
]);

const operations = new Cache<string, Operation>(BLEND_MODES.length * OPERATORS.length);

/** `source` put onto `backdrop`. */
export function composited(
  source: Picture,
  backdrop: Picture,
  space: ColorSpace,
  blend: BlendMode = 'normal',
  operator: Operator = 'source-over',
): Picture {
  const operation = operations.obtain(`${blend} ${operator}`, () => ({
    kernel: compositeKernel,
    settings: Compositing.pack({
      blend: BLEND_MODES.indexOf(oneOf('blend', blend, BLEND_MODES)),
      operation: OPERATORS.indexOf(oneOf('operator', operator, OPERATORS)),
    }),
  }));
  const [keepsSource, keepsBackdrop] = [KEEP_SOURCE.has(operator), KEEP_BACKDROP.has(operator)];
  if (isNothing(backdrop)) return keepsSource ? source : NOTHING;
  if (isNothing(source)) return keepsBackdrop ? backdrop : NOTHING;
  return resultOf({
    inputs: [source, backdrop],
    space,
    covers: coverage(source, backdrop, keepsSource, keepsBackdrop),
    operation,
  });
}

export function arithmetic(
  first: Picture,
  second: Picture,
  k: ArithmeticPrimitive['k'],
  space: ColorSpace,
  everywhere: boolean,
): Picture {
  return resultOf({
    inputs: [first, second],
    space,
    covers: everywhere ? WORLD : coverage(first, second, k[1] > 0, k[2] > 0),
    operation: { kernel: arithmeticKernel, settings: Arithmetic.pack({ k }) },
  });
}

function coverage(first: Picture, second: Picture, keepsFirst: boolean, keepsSecond: boolean): Box {
  const alone = unite(keepsFirst ? first.box : NOWHERE, keepsSecond ? second.box : NOWHERE);
  return unite(alone, overlap(first.box, second.box));
}
