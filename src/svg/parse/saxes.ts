import { SaxesParser } from 'saxes';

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
  pushAttrib: (name: string, value: string) => void;
  /** Puts the attributes of a tag in a hash table. */
  processAttribs: () => void;
}

/** saxes, with two of its costs taken away: it reads values character by character, and stores each attribute twice. */
export class XmlParser extends SaxesParser {
  /** Gives each attribute to `keep` and to nothing else. That returns false for a name that the tag has already. */
  onAttribute(keep: (name: string, value: string) => boolean): void {
    const internals = this as unknown as Internals;
    let repeated: string | undefined;
    internals.pushAttrib = (name, value) => {
      if (!keep(name, value)) repeated ??= name;
    };
    internals.processAttribs = () => {
      if (repeated) this.fail(`duplicate attribute: ${repeated}`);
    };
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
