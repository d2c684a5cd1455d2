/** The vocabulary that an element belongs to. Editors' private elements are `other`. */
export type Namespace = 'svg' | 'html' | 'other';

/** An element of the source, as it was written. */
export interface SourceElement {
  /** Without its prefix. */
  readonly name: string;
  readonly namespace: Namespace;
  /** By name. `xlink:href`, under any prefix, appears as `href` unless there is one already. */
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent: SourceElement | undefined;
  /** Character data is kept only where it can matter: in text, style sheets, HTML and files with a `tref`. */
  readonly children: readonly (SourceElement | string)[];
  /** Where its start tag ends, in characters of the source. */
  readonly offset: number;
}

export const isElement = (node: SourceElement | string): node is SourceElement => typeof node !== 'string';

/** The child elements of `element` that belong to SVG. */
export const svgChildren = (element: SourceElement): SourceElement[] =>
  element.children.filter(isElement).filter((child) => child.namespace === 'svg');

/** All the character data within `element`. */
export const textContent = (element: SourceElement): string =>
  element.children.map((child) => (isElement(child) ? textContent(child) : child)).join('');

/** Whether a link leads out of the file. */
export const isExternal = (url: string | undefined): url is string =>
  url !== undefined && url[0] !== '#' && /^\s*[^\s#]/.test(url);
