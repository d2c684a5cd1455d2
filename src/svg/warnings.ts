import type { WarningHandler } from '../host/errors.ts';
import { formatLocation } from './errors.ts';
import type { SourceElement } from './parse/element.ts';
import type { Lines } from './parse/lines.ts';

/** Past this many, warnings would only fill a log. */
const MAX_WARNINGS = 1000;

/** Tells the caller of each thing in one file once, with its place. */
export class Warnings {
  readonly lines: Lines;
  readonly #told = new Set<string>();
  #handler: WarningHandler | undefined;

  constructor(lines: Lines, handler: WarningHandler | undefined) {
    this.lines = lines;
    this.#handler = handler;
  }

  about({ name, offset }: SourceElement, message: string): void {
    if (this.#isNew(offset, message))
      this.#tell(`${formatLocation(this.lines.locateTag(offset))}: <${name}> ${message}`);
  }

  at(offset: number, message: string): void {
    if (this.#isNew(offset, message)) this.#tell(`${formatLocation(this.lines.locate(offset))}: ${message}`);
  }

  #isNew(offset: number, message: string): boolean {
    return this.#handler !== undefined && this.#told.size < this.#told.add(`${offset} ${message}`).size;
  }

  #tell(message: string): void {
    const handler = this.#handler;
    const isLast = this.#told.size === MAX_WARNINGS;
    if (isLast) this.#handler = undefined;
    handler?.({ message: isLast ? `${message}; further warnings are left out` : message });
  }
}
