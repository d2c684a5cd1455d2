export type FontSlant = 'normal' | 'italic' | 'oblique';

/** Values of OpenType features or variation axes, by their four-letter tags. */
export type TagValues = Readonly<Record<string, number>>;

/** The font that some text asks for, in the terms of CSS. It must not change once text has been laid out with it. */
export interface Font {
  /** Family names and generic names, best first. */
  readonly families: readonly string[];
  /** The height of the em, in px. */
  readonly size: number;
  /** From 1 to 1000. Default 400. */
  readonly weight?: number;
  /** Default `normal`. */
  readonly style?: FontSlant;
  /** The width as a percentage of the normal one. Default 100. */
  readonly stretch?: number;
  /** Made from smaller capitals where the font has none of its own. */
  readonly smallCaps?: boolean;
  /** Such as `{ kern: 0, tnum: 1 }`. */
  readonly features?: TagValues;
  /** Such as `{ GRAD: 50 }`. These override what weight, style, stretch and size set. */
  readonly variations?: TagValues;
  /** Whether a variable font's optical size follows `size`. Default true. */
  readonly opticalSizing?: boolean;
  /** Whether a bold or a slant that the family lacks is made up. Default true. */
  readonly synthesis?: boolean;
  /** A BCP 47 tag, which chooses among a font's local forms. */
  readonly language?: string;
}

/** Fonts with the same key are shaped by the same plan. */
export const planOf = ({ language, features }: Font): string => JSON.stringify([language, features]);
