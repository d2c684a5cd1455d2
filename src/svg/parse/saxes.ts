import { type SaxesOptions, SaxesParser } from 'saxes';

/** The members of saxes that its types keep private. package.json names its exact version for their sake. */
interface Internals {
  readonly chunk: string;
  /** The position in `chunk`. */
  i: number;
  /** The name of the attribute being read, and its value so far. */
  readonly name: string;
  text: string;
  /** Reads on in an attribute value. */
  sAttribValueQuoted: (this: Internals) => void;
}

type PublicParser = new (options: SaxesOptions) => Pick<SaxesParser, keyof SaxesParser>;

/** saxes, with two of its costs taken away: it reads values character by character, and stores each attribute twice. */
export abstract class XmlParser extends (SaxesParser as PublicParser) {
  #repeated: string | undefined;

  /** Takes an attribute of the tag that opens next. Returns false for a name that the tag has already. */
  protected abstract keepAttribute(name: string, value: string): boolean;

  /** In place of saxes's own list of a tag's attributes. */
  pushAttribPlain(name: string, value: string): void {
    if (!this.keepAttribute(name, value)) this.#repeated ??= name;
  }

  /** In place of saxes's own table of them. */
  processAttribsPlain(): void {
    if (this.#repeated) this.fail(`duplicate attribute: ${this.#repeated}`);
  }
}

/** Printable ASCII but for quotes, `&` and `<`: what is taken into an attribute value as it stands. */
const PLAIN_RUN = /[ !#-%(-;=-~]*/y;

function plainRun(chunk: string, start: number): string {
  PLAIN_RUN.lastIndex = start;
  return PLAIN_RUN.test(chunk) ? chunk.slice(start, PLAIN_RUN.lastIndex) : '';
}

/** A whole value with no markup in it. The scanner of path data checks each character, so none is looked at here. */
function pathData(chunk: string, start: number): string | undefined {
  const end = chunk[start - 1] === '"' ? chunk.indexOf('"', start) : -1;
  const data = end < 0 ? undefined : chunk.slice(start, end);
  return data?.includes('&') || data?.includes('<') ? undefined : data;
}

const { sAttribValueQuoted } = SaxesParser.prototype as unknown as Internals;

(XmlParser.prototype as unknown as Internals).sAttribValueQuoted = function () {
  const { chunk, i: start } = this;
  const run = (this.name === 'd' ? pathData(chunk, start) : undefined) ?? plainRun(chunk, start);
  this.text += run;
  this.i += run.length;
  sAttribValueQuoted.call(this);
};
