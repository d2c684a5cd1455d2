import { TilewrightError } from '../host/errors.ts';

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  readonly fileName: string;
  readonly line: number;
  readonly column: number;
}

export const formatLocation = ({ fileName, line, column }: Location): string => `${fileName}:${line}:${column}`;

/** The input is not an SVG file, or not a well-formed one. The message begins with `file:line:column`. */
export class SvgError extends TilewrightError implements Location {
  override name = 'SvgError';
  readonly fileName: string;
  readonly line: number;
  readonly column: number;

  constructor(location: Location, problem: string, options?: ErrorOptions) {
    super(`${formatLocation(location)}: ${problem}`, options);
    this.fileName = location.fileName;
    this.line = location.line;
    this.column = location.column;
  }
}
