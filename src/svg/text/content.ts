/** The characters of a `text` element after white space is settled, each with its element and its own position. */
import { type Baseline, baselineHeight } from '../../text/metrics.ts';
import type { Place } from '../hooks.ts';
import { type SourceElement, isElement } from '../parse/element.ts';
import { isKnownName } from '../resolve/elements.ts';
import { parseLengths, resolveLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { parseNumbers } from '../style/syntax.ts';
import { type TextPath, readTextPath } from './text-path.ts';
import { type Setting, type Typesetter, preservesSpaces, transformCase } from './typesetter.ts';
import { WORK } from './work.ts';

/** The `text` element or one within it. */
export interface Frame {
  readonly element: SourceElement;
  readonly style: Style;
  readonly parent: Frame | undefined;
  /** How many frames are around it. */
  readonly depth: number;
  readonly setting: Setting;
  /** The sum of its `baseline-shift` and its ancestors', upward. */
  readonly shift: number;
  /** The line of its font that lies on the text's position. */
  readonly baseline: Baseline;
  readonly path: TextPath | undefined;
  /** Its characters, with those of its children, in code units. */
  readonly start: number;
  end: number;
}

/** Characters that are direct children of one element. */
export interface Piece {
  readonly frame: Frame;
  readonly start: number;
  end: number;
}

const LISTS = ['x', 'y', 'dx', 'dy'] as const;

/** What the attributes of that name say of each character, by its first code unit. Most say nothing. */
export type Positions = Record<(typeof LISTS)[number] | 'rotate', (number | undefined)[]>;

export interface Content {
  readonly text: string;
  readonly vertical: boolean;
  /** In document order. */
  readonly frames: readonly Frame[];
  readonly pieces: readonly Piece[];
  readonly positions: Positions;
}

const TEXT_CHILDREN = new Set(['tspan', 'textPath', 'tref', 'a', 'altGlyph']);
const ROOT_ATTRIBUTES = [...LISTS, 'rotate', 'textLength'];
const CHILD_ATTRIBUTES = [...ROOT_ATTRIBUTES, 'href', 'path', 'startOffset', 'systemLanguage', 'requiredExtensions'];
const VERTICAL_MODES = new Set(['tb', 'tb-rl', 'vertical-rl', 'vertical-lr']);

const BASELINES: Readonly<Record<string, Baseline | undefined>> = {
  alphabetic: 'alphabetic',
  hanging: 'hanging',
  mathematical: 'mathematical',
  central: 'central',
  middle: 'middle',
  'before-edge': 'top',
  'text-before-edge': 'top',
  'text-top': 'top',
  ideographic: 'bottom',
  'after-edge': 'bottom',
  'text-after-edge': 'bottom',
  'text-bottom': 'bottom',
};

/** How far below the text's position the alphabetic baseline of `frame` lies. */
export const baselineOffset = ({ setting: { chain }, baseline, shift }: Frame): number =>
  baselineHeight(chain.metrics, baseline) * chain.font.size - shift;

function shiftOf({ baselineShift, fontSize }: Style, { chain: { metrics } }: Setting): number {
  if (baselineShift === 'baseline') return 0;
  if (baselineShift === 'sub') return -metrics.subscriptOffset * fontSize;
  return baselineShift === 'super' ? metrics.superscriptOffset * fontSize : resolveLength(baselineShift, fontSize);
}

const keepsSpaces = (style: Style): boolean =>
  style.whiteSpace === 'auto' ? style.xmlSpace === 'preserve' : preservesSpaces(style);

class Collector {
  /** Those of each piece. */
  readonly characters: string[] = [];
  readonly frames: Frame[] = [];
  readonly pieces: Piece[] = [];
  readonly vertical: boolean;
  readonly #place: Place;
  readonly #typesetter: Typesetter;
  #length = 0;
  #last = '';
  /** Whether the last character is a space that goes if nothing follows it. */
  #endsLoosely = false;
  /** The frames that end with that space. */
  #endingLoosely: Frame[] = [];

  constructor(style: Style, place: Place, typesetter: Typesetter) {
    this.vertical = VERTICAL_MODES.has(style.writingMode);
    this.#place = place;
    this.#typesetter = typesetter;
  }

  addElement(element: SourceElement, style: Style, parent?: Frame, path = parent?.path): void {
    const place = this.#place;
    const setting = this.#typesetter.setting(style, (length) => place.length(length, 'diagonal'), parent?.setting);
    const baseline = BASELINES[style.alignmentBaseline] ?? BASELINES[style.dominantBaseline];
    const frame: Frame = {
      element,
      style,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      setting,
      shift: parent ? parent.shift + shiftOf(style, setting) : 0,
      baseline: baseline ?? (this.vertical ? 'central' : 'alphabetic'),
      path,
      start: this.#length,
      end: 0,
    };
    this.frames.push(frame);
    this.#typesetter.spend((element.children.length + frame.depth) * WORK.visit);
    if (element.name === 'tref') {
      const target = place.source.find(element.attributes.href, element);
      const isSvg = target?.namespace === 'svg' && (isKnownName(target.name) || TEXT_CHILDREN.has(target.name));
      if (isSvg) this.#addCharacters(this.#gather(target, []).join(''), frame);
    } else {
      for (const child of element.children) {
        if (isElement(child)) this.#addChild(child, frame);
        else this.#addCharacters(child, frame);
      }
    }
    frame.end = this.#length;
    if (this.#endsLoosely) this.#endingLoosely.push(frame);
  }

  trimEnd(): void {
    if (!this.#endsLoosely) return;
    this.characters.push((this.characters.pop() as string).slice(0, -1));
    this.#length--;
    this.#endsLoosely = false;
    this.pieces[this.pieces.length - 1].end--;
    for (const frame of this.#endingLoosely.splice(0)) frame.end--;
  }

  /** Adds all the character data within `element` to `found`. */
  #gather(element: SourceElement, found: string[]): string[] {
    this.#typesetter.spend(element.children.length * WORK.visit);
    for (const child of element.children) {
      if (isElement(child)) this.#gather(child, found);
      else found.push(child);
    }
    return found;
  }

  #addChild(element: SourceElement, parent: Frame): void {
    const { source } = this.#place;
    if (element.namespace !== 'svg' || !TEXT_CHILDREN.has(element.name)) return;
    this.#typesetter.spend(WORK.span);
    this.#typesetter.spendOn(element, CHILD_ATTRIBUTES);
    if (!source.passesConditions(element)) return;
    const style = source.styleOf(element, parent.style);
    if (style.display === 'none') return;
    if (element.name !== 'textPath') return this.addElement(element, style, parent);
    const mayHoldPath = !parent.path && (!parent.parent || parent.element.name === 'a');
    const path = mayHoldPath && readTextPath(element, style, this.#place, this.#typesetter.tracks);
    if (path) {
      this.addElement(element, style, parent, path);
      this.trimEnd();
    }
    // Spaces do not collapse across the end of a path, whether or not its text is drawn.
    this.#last &&= '\0';
  }

  #addCharacters(data: string, frame: Frame): void {
    this.#typesetter.spend(data.length * WORK.character);
    const keeps = keepsSpaces(frame.style);
    let characters = data.replace(keeps ? /[\t\n\r]/g : /[ \t\n\r]+/g, ' ');
    if (!keeps && characters[0] === ' ' && (this.#last === '' || this.#last === ' ')) characters = characters.slice(1);
    if (characters === '') return;
    characters = transformCase(characters, frame.style, this.#last);
    this.#typesetter.spend(Math.max(0, WORK.piece - data.length * WORK.character) + frame.depth * WORK.visit);
    this.pieces.push({ frame, start: this.#length, end: (this.#length += characters.length) });
    this.characters.push(characters);
    this.#last = characters[characters.length - 1];
    this.#endingLoosely = [];
    this.#endsLoosely = !keeps && this.#last === ' ';
  }
}

/** Gives the characters of `frame` a value each, for as long as `valueAt` has one. */
function distribute(
  text: string,
  frame: Frame,
  target: (number | undefined)[],
  valueAt: (index: number) => number | undefined,
): void {
  for (let at = frame.start, index = 0; at < frame.end; at += (text.codePointAt(at) as number) > 0xffff ? 2 : 1) {
    const value = valueAt(index++);
    if (value === undefined) return;
    target[at] = value;
  }
}

/** Inner elements come later, and so override outer ones. */
function readPositions(text: string, frames: readonly Frame[], place: Place, typesetter: Typesetter): Positions {
  const positions: Positions = { x: [], y: [], dx: [], dy: [], rotate: [] };
  for (const frame of frames) {
    const { name: tag, attributes } = frame.element;
    if (tag === 'textPath' || tag === 'a') continue;
    for (const name of LISTS) {
      const axis = name.endsWith('x') ? 'x' : 'y';
      const values = parseLengths(attributes[name], frame.style)?.map((length) => place.length(length, axis));
      if (values) distribute(text, frame, positions[name], (index) => values[index]);
    }
    if (attributes.rotate === undefined || /[^\d\s,.e+-]/i.test(attributes.rotate)) continue;
    typesetter.spend(frame.end - frame.start);
    const angles = parseNumbers(attributes.rotate);
    distribute(text, frame, positions.rotate, (index) => angles[Math.min(index, angles.length - 1)]);
  }
  return positions;
}

export function readContent(element: SourceElement, style: Style, place: Place, typesetter: Typesetter): Content {
  typesetter.spendOn(element, ROOT_ATTRIBUTES);
  const collector = new Collector(style, place, typesetter);
  collector.addElement(element, style);
  collector.trimEnd();
  const { vertical, frames, pieces } = collector;
  const text = collector.characters.join('');
  typesetter.foresee(text.length);
  return { text, vertical, frames, pieces, positions: readPositions(text, frames, place, typesetter) };
}
