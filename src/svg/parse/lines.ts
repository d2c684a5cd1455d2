import type { Location } from '../errors.ts';

/** Turns offsets into lines and columns. The lines are found only when something has to be reported. */
export class Lines {
  readonly #text: string;
  readonly #fileName: string;
  #starts: number[] | undefined;

  constructor(text: string, fileName: string) {
    this.#text = text;
    this.#fileName = fileName;
  }

  locate(offset: number): Location {
    const starts = (this.#starts ??= this.#findStarts());
    let line = 0;
    for (let last = starts.length - 1; line < last;) {
      const middle = (line + last + 1) >> 1;
      if (starts[middle] <= offset) line = middle;
      else last = middle - 1;
    }
    return { fileName: this.#fileName, line: line + 1, column: offset - starts[line] + 1 };
  }

  /** Where the tag that ends at `offset` begins. */
  locateTag(offset: number): Location {
    return this.locate(Math.max(0, this.#text.lastIndexOf('<', offset - 1)));
  }

  #findStarts(): number[] {
    const starts = [0];
    for (const lineEnd = /\r\n?|\n/g; lineEnd.test(this.#text);) starts.push(lineEnd.lastIndex);
    return starts;
  }
}
