import type { SaxesTag } from 'saxes';
import type { Budget } from '../budget.ts';
import { SvgError } from '../errors.ts';
import type { Warnings } from '../warnings.ts';
import type { MarkupBuilder } from './builder.ts';
import { Entities, MARKUP_FENCE } from './entities.ts';
import { XmlParser } from './saxes.ts';

/** Templates often leave a blank line above the declaration, which changes nothing about the picture. */
const HARMLESS = /XML declaration must (?:be|appear) at the start/;

/** A file that is being read. */
interface Reading {
  readonly text: string;
  readonly builder: MarkupBuilder;
  readonly warnings: Warnings;
  readonly budget: Budget;
  entities?: Entities;
}

/** Passes the events of a file, or of the markup in one of its entities, to the builder. */
export class MarkupParser extends XmlParser {
  // The busy handlers are the same functions for every file, and so have to be told which parser is at work. Closures
  // would die with their file, and take with them the code that V8 had optimised around them.
  static #atWork: MarkupParser | undefined;
  static readonly #onOpen = ({ name }: SaxesTag): void => MarkupParser.#atWork!.#open(name);
  static readonly #onClose = (): void => MarkupParser.#atWork!.#close();
  static readonly #onText = (data: string): void => MarkupParser.#atWork!.#text(data);

  readonly #reading: Reading;
  /** The parser of the file itself, whose position is the one that is reported. */
  readonly #document: MarkupParser;
  readonly #depth: number;
  #hearsText = false;

  constructor(reading: Reading, outer?: MarkupParser) {
    super({ position: false, fragment: outer !== undefined });
    this.#reading = reading;
    this.#document = outer ? outer.#document : this;
    this.#depth = outer ? outer.#depth + 1 : 0;
    reading.entities?.define(this.ENTITIES);
    // With an eighth handler V8 turns the parser into a hash table, and it runs at a fifth of the speed.
    this.on('opentag', MarkupParser.#onOpen);
    this.on('closetag', MarkupParser.#onClose);
    this.on('cdata', (data) => reading.builder.text(data));
    this.on('doctype', (doctype) => this.#declare(doctype));
    this.on('error', ({ message }) => HARMLESS.test(message) || this.refuse(this.#explain(message)));
    this.#listenForText();
  }

  /** Reads on, or with null, checks that the text is complete. */
  read(chunk: string | null): this {
    const outer = MarkupParser.#atWork;
    MarkupParser.#atWork = this;
    try {
      this.write(chunk);
      return this;
    } finally {
      MarkupParser.#atWork = outer;
    }
  }

  refuse(problem: string): never {
    const { text, warnings } = this.#reading;
    throw new SvgError(warnings.lines.locate(Math.max(0, Math.min(this.#document.position, text.length) - 1)), problem);
  }

  protected keepAttribute(name: string, value: string): boolean {
    return this.#reading.builder.attribute(name, value);
  }

  #open(name: string): void {
    this.#reading.builder.open(name, this.#document.position);
    this.#listenForText();
  }

  #close(): void {
    this.#reading.builder.close();
    this.#listenForText();
  }

  /** Without a handler, saxes makes no strings of the white space between tags. */
  #listenForText(): void {
    const { builder, entities } = this.#reading;
    const matters = builder.wantsText || entities !== undefined;
    if (matters === this.#hearsText) return;
    this.#hearsText = matters;
    if (matters) this.on('text', MarkupParser.#onText);
    else this.off('text');
  }

  #text(data: string): void {
    const { builder, entities } = this.#reading;
    if (!entities || !data.includes(MARKUP_FENCE)) return builder.text(data);
    for (const [index, part] of data.split(MARKUP_FENCE).entries()) {
      if (index % 2 === 0) builder.text(part);
      else new MarkupParser(this.#reading, this).read(entities.markup(part, this.#depth)).read(null);
    }
  }

  #declare(doctype: string): void {
    const { warnings, budget } = this.#reading;
    this.#reading.entities = new Entities(doctype, budget, {
      fail: (problem) => this.refuse(problem),
      warn: (message) => warnings.at(this.position, message),
    });
    this.#reading.entities.define(this.ENTITIES);
  }

  #explain(message: string): string {
    if (message !== 'undefined entity.') return message.replace(/\.$/, '');
    const { text } = this.#reading;
    const { position } = this.#document;
    const reference = text.slice(text.lastIndexOf('&', position - 1), position);
    return `the entity ${reference} is not defined; write the character itself, or its number as in &#160;`;
  }
}
