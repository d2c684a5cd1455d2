/** What the resolver asks of text and filters, which are loaded only for files that have them, and what it offers. */
import type { Box } from '../geometry/box.ts';
import type { Path } from '../geometry/path.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Filter } from '../scene/filter.ts';
import type { SvgLimits } from './limits.ts';
import type { SvgOptions } from './options.ts';
import type { SourceElement } from './parse/element.ts';
import type { Scope } from './resolve/scope.ts';
import type { Length } from './style/length.ts';
import type { Style } from './style/style.ts';
import type { Painted, TreeNode } from './tree.ts';

/** The descriptors of an `@font-face` rule as they were written, by name: `font-family`, `src` and so on. */
export interface FontFaceRule {
  readonly descriptors: Readonly<Record<string, string | undefined>>;
  /** The `style` element that holds it, or the root. */
  readonly element: SourceElement;
}

/** A parsed and styled file. */
export interface Source {
  readonly root: SourceElement;
  readonly options: SvgOptions;
  readonly limits: SvgLimits;
  readonly fontFaces: readonly FontFaceRule[];
  /** Tells the caller, once, `file:line:column: <name> message`. */
  warn(element: SourceElement, message: string): void;
  /** The element that `#id` names. With none, `from` is warned about. */
  find(url: string | undefined, from: SourceElement): SourceElement | undefined;
  /** The style of `element` under `parent`; by default, under its parent in the source. */
  styleOf(element: SourceElement, parent?: Style): Style;
  /** Whether `systemLanguage` and the other conditional attributes let `element` be drawn. */
  passesConditions(element: SourceElement): boolean;
  /** The bytes of a `data:` URL or of a file within the resource root. Anything else is a warning. */
  load(url: string, from: SourceElement): Promise<Uint8Array | undefined>;
}

/** Which side of the viewport a percentage refers to. */
export type Axis = 'x' | 'y' | 'diagonal';

/** A place in the drawing, with the viewport and the context paint that hold there. */
export interface Place {
  readonly source: Source;
  /** `length` in user units. */
  length(length: Length, axis: Axis): number;
  /** The fill and stroke that `style` gives, for an object whose bounding box is `bounds()`. */
  painted(element: SourceElement, style: Style, bounds: () => Box): Painted;
  /** `content` under the opacity, clip, mask and filter of `element`, which is within text and has no transform. */
  withEffects(element: SourceElement, style: Style, content: TreeNode): TreeNode | undefined;
  /** The geometry of a `path` or basic shape, and its own `transform`. */
  geometry(element: SourceElement): { path: Path; transform: Transform } | undefined;
}

export interface TextResolver {
  /** The content of a `text` element. The resolver applies its transform, opacity and other effects. */
  text(element: SourceElement, style: Style, place: Place): TreeNode | undefined;
  /** Whether the HTML in a `foreignObject` can be laid out. If not, a `switch` goes on to its fallback. */
  supports(element: SourceElement): boolean;
  /** The content of a `foreignObject` whose viewport is `box`. The resolver clips it. */
  foreignObject(element: SourceElement, style: Style, box: Box, place: Place): TreeNode | undefined;
  /** The advance of the digit zero in the font of `style`, which is what `ch` stands for. */
  zeroWidth(style: Style): number;
  /** Completes the glyphs that could not be drawn synchronously. It is called once the tree is resolved. */
  finish(): Promise<void>;
}

/** What src/svg/filters/index.ts exports. */
export interface FilterModule {
  /** The filter that `style.filter` describes: undefined for none, or `hidden` if the element must not be drawn. */
  resolveFilter(element: SourceElement, style: Style, bounds: Box, scope: Scope): Filter | 'hidden' | undefined;
}
