/**
 * What text costs beyond its characters, where a font or a style can make it dear. The unit is the step of an SVG file's
 * `limits.work`: about 15 ns, or 4 bytes that are kept.
 */

/** Counts steps of work, and throws where they are too many. */
export type Spend = (steps: number) => void;

export const WORK = {
  /** Opening a font file or one of its faces, apart from the bytes of its tables. */
  face: 5000,
  /** Making a chain, or making one of its faces ready. */
  chain: 300,
  /** Looking up a family. */
  family: 32,
  /** Ranking a face for a chain, or sorting one of its ranges. */
  rankedFace: 16,
  /** Asking a face for a character. */
  searchedFace: 3,
  /** A character that a face lacks, for each face that has been tried. */
  fallback: 40,
  /** A cluster that no face has. */
  missing: 100,
  /** A feature of a run. */
  feature: 16,
  /** A new language or set of features, for each one before it. HarfBuzz keeps them all, in lists that it searches. */
  plan: 200,
  /** A glyph that a font makes beyond one for each character. */
  glyph: 100,
  /** An embedding around a span. */
  embedding: 24,
  /** A character that bidi-js passes in a search. */
  bidiSearch: 1 / 4,
  /** Making an instance of a face. */
  typeface: 2000,
  /** Reading one number of an outline from its font. */
  outline: 8,
  /** A fill, a clip, a group or a gradient stop of a colour glyph. */
  paint: 200,
  /** Decoding a pixel of a bitmap glyph. */
  pixel: 1.5,
  /** A colour glyph that cannot be drawn. */
  damage: 1000,
};
