import { EVERYWHERE, intersect } from '../../geometry/box.ts';
import { TilewrightError } from '../../host/errors.ts';
import type { Scene } from '../scene.ts';
import type { Filter, FilterInput, FilterPrimitive } from './primitives.ts';

/** The filter that changes nothing. */
export const IDENTITY_FILTER: Filter = { primitives: [] };

/** The colour matrix that turns `source` into `source-alpha`. */
const ALPHA_ONLY: readonly number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];

/** The filter that applies each of `filters` to the result of the one before. */
export function chainFilters(...filters: readonly Filter[]): Filter {
  if (filters.length === 1) return filters[0];
  const chain: FilterPrimitive[] = [];
  const last = (): FilterInput => resultBefore(chain.length);
  for (const { primitives, region } of filters) {
    if (region) chain.push({ kind: 'offset', dx: 0, dy: 0, region });
    const source = last();
    if (primitives.some((primitive, index) => inputsOf(primitive, index).includes('source-alpha'))) {
      chain.push({ kind: 'color-matrix', matrix: ALPHA_ONLY, region });
    }
    const named = { source, 'source-alpha': last() };
    const first = chain.length;
    for (const [index, primitive] of primitives.entries()) {
      const inputs = inputsOf(primitive, index).map((input) =>
        typeof input === 'number' ? first + input : named[input],
      );
      const cut = region && { region: intersect(region, primitive.region ?? EVERYWHERE) };
      chain.push({ ...withInputs(primitive, inputs), ...cut });
    }
  }
  return { primitives: chain };
}

/** The pictures that `filter` needs besides the layer's own, in the order of its primitives. */
export const filterScenes = (filter: Filter): Scene[] =>
  filter.primitives.filter((primitive) => primitive.kind === 'scene').map((primitive) => primitive.content);

/** The default input of the primitive at `index`. */
export const resultBefore = (index: number): FilterInput => (index === 0 ? 'source' : index - 1);

/** What the primitive at `index` reads: `input` first, then its backdrop or map. */
export function inputsOf(primitive: FilterPrimitive, index: number): readonly FilterInput[] {
  const inputs = declaredInputs(primitive, resultBefore(index));
  for (const input of inputs) {
    if (input !== 'source' && input !== 'source-alpha' && !(Number.isInteger(input) && input >= 0 && input < index)) {
      throw new TilewrightError(
        `filter primitive ${index} (${primitive.kind}) reads ${input}; ` +
          `an input is 'source', 'source-alpha' or the index of an earlier primitive`,
      );
    }
  }
  return inputs;
}

function declaredInputs(primitive: FilterPrimitive, previous: FilterInput): readonly FilterInput[] {
  switch (primitive.kind) {
    case 'flood':
    case 'scene':
    case 'turbulence':
      return [];
    case 'merge':
      return primitive.inputs;
    case 'composite':
    case 'arithmetic':
      return [primitive.input ?? previous, primitive.backdrop];
    case 'displacement':
      return [primitive.input ?? previous, primitive.map];
    default:
      return [primitive.input ?? previous];
  }
}

function withInputs(primitive: FilterPrimitive, inputs: readonly FilterInput[]): FilterPrimitive {
  switch (primitive.kind) {
    case 'flood':
    case 'scene':
    case 'turbulence':
      return primitive;
    case 'merge':
      return { ...primitive, inputs };
    case 'composite':
    case 'arithmetic':
      return { ...primitive, input: inputs[0], backdrop: inputs[1] };
    case 'displacement':
      return { ...primitive, input: inputs[0], map: inputs[1] };
    default:
      return { ...primitive, input: inputs[0] };
  }
}
