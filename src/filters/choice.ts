import { TilewrightError } from '../host/errors.ts';

/** The index of `value` among the values that the option `name` can have. Any other is an error. */
export function choice(name: string, value: string, values: readonly string[]): number {
  const index = values.indexOf(value);
  if (index < 0) throw new TilewrightError(`a filter's ${name} cannot be "${value}"; use one of ${values.join(', ')}`);
  return index;
}
