import { SaxesParser } from 'saxes';

/** The members of saxes that its types keep private. package.json names its exact version for their sake. */
interface Scanner {
  readonly chunk: string;
  /** The position in `chunk`. */
  i: number;
  /** The attribute value so far. */
  text: string;
  /** Reads on in an attribute value. */
  sAttribValueQuoted: (this: Scanner) => void;
}

/** Printable ASCII but for quotes, `&` and `<`: what is taken into an attribute value as it stands. */
const PLAIN_RUN = /[ !#-%(-;=-~]*/y;

/**
 * saxes, but with the start of each attribute value matched in one step. It reads character by character, and most of a
 * large file is path data or images in attributes.
 */
export class XmlParser extends SaxesParser {}

const { sAttribValueQuoted } = SaxesParser.prototype as unknown as Scanner;

(XmlParser.prototype as unknown as Scanner).sAttribValueQuoted = function () {
  const { chunk, i: start } = this;
  PLAIN_RUN.lastIndex = start;
  if (PLAIN_RUN.test(chunk)) this.text += chunk.slice(start, (this.i = PLAIN_RUN.lastIndex));
  sAttribValueQuoted.call(this);
};
