/** What stands in for a family: the fonts with the same metrics, and the usual choices for generic names. */
import type { GenericFamilies } from './options.ts';

/** Names are compared in this form. */
export const familyKey = (name: string): string => name.toLowerCase();

const SANS = ['arial', 'helvetica', 'liberation sans', 'arimo', 'nimbus sans', 'tex gyre heros'];
const SERIF = ['times new roman', 'times', 'liberation serif', 'tinos', 'nimbus roman', 'tex gyre termes'];
const MONO = ['courier new', 'courier', 'liberation mono', 'cousine', 'nimbus mono ps', 'tex gyre cursor'];

/** Text set in any family of a row takes the same room. */
const TWINS = [
  SANS,
  SERIF,
  MONO,
  ['arial narrow', 'helvetica narrow', 'liberation sans narrow', 'nimbus sans narrow'],
  ['calibri', 'carlito'],
  ['cambria', 'caladea'],
  ['georgia', 'gelasio'],
  ['dejavu sans', 'bitstream vera sans'],
  ['dejavu serif', 'bitstream vera serif'],
  ['dejavu sans mono', 'bitstream vera sans mono'],
];

export const twinsOf = (key: string): readonly string[] => TWINS.find((row) => row.includes(key)) ?? [];

export type Generic = Exclude<keyof GenericFamilies, 'default'>;

export const GENERICS: ReadonlyMap<string, Generic> = new Map([
  ['serif', 'serif'],
  ['ui-serif', 'serif'],
  ['sans-serif', 'sansSerif'],
  ['sans', 'sansSerif'],
  ['system-ui', 'sansSerif'],
  ['ui-sans-serif', 'sansSerif'],
  ['monospace', 'monospace'],
  ['ui-monospace', 'monospace'],
  ['cursive', 'cursive'],
  ['fantasy', 'fantasy'],
]);

/** For a generic name that the options leave open, best first. */
export const USUAL_FAMILIES: Readonly<Record<Generic, readonly string[]>> = {
  serif: [...SERIF, 'noto serif', 'dejavu serif', 'freeserif'],
  sansSerif: [...SANS, 'noto sans', 'dejavu sans', 'roboto', 'freesans'],
  monospace: ['menlo', 'consolas', 'dejavu sans mono', ...MONO, 'noto sans mono', 'freemono'],
  cursive: ['comic sans ms', 'apple chancery', 'comic neue', 'z003'],
  fantasy: ['impact', 'papyrus'],
};

/** The regional forms of Han characters: the languages that use each, and how the fonts that have it are named. */
const HAN_REGIONS: readonly (readonly [language: RegExp, family: RegExp])[] = [
  [/^ja\b/i, /\bJP$|^(Hiragino (?!Sans GB)|Yu Gothic|Meiryo)/],
  [/^ko\b/i, /\bKR$|^(Apple SD Gothic|Malgun)/],
  [/^zh-(hant|tw|hk|mo)\b/i, /\b(TC|HK)$|JhengHei/],
  [/^zh\b/i, /\bSC$|YaHei/],
];

/** Families that are made for running text, unlike the display faces that happen to have a character. */
const PLAIN_FAMILY = /sans|arial|helvetica|segoe ui|pingfang|yahei|gothic/i;

/** How ill a family suits as a stand-in for text in `language`: 0, 1 or 2. */
export function reserveRank(family: string, language: string = ''): number {
  if (HAN_REGIONS.find(([tag]) => tag.test(language))?.[1].test(family)) return 0;
  return PLAIN_FAMILY.test(family) ? 1 : 2;
}
