/** What the parts of SVG text and HTML labels cost against `limits.work`, where a path coordinate costs 1. */
export const WORK = {
  /** Shaping and placing a character. */
  character: 100,
  /** A piece of SVG text counts as this much at least. */
  piece: 500,
  /** A chunk after the first. */
  chunk: 120,
  /** An element within a `text`. */
  span: 200,
  /** Passing a child, a character or a piece once more, for an element that is around it. */
  visit: 4,
  /** A character of an attribute, which is read again for each copy. */
  attributeCharacter: 5,
  /** A character of the font properties, which are read again for each look. */
  fontCharacter: 8,
  /** Measuring one number of a path. */
  pathNumber: 24,
  /** Shaping a pair of neighbours again, to kern them. */
  kerning: 300,
  /** A shadow, a bar of a decoration line, or the box of an inline element on one line. */
  shape: 150,
  /** Styling an HTML element. */
  htmlElement: 500,
  /** Laying out a block, or the marker of a list item. */
  block: 350,
  /** A line of HTML. */
  line: 300,
  /** A character that is copied while the words of Thai and the like are found. */
  copiedCharacter: 1 / 32,
  /** Reading the SVG document of a glyph, apart from its elements. */
  glyphDocument: 10_000,
};
