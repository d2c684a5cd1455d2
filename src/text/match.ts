/** Choosing among the faces of a family, by the font matching algorithm of CSS Fonts 4. */
import type { Face } from './face.ts';
import type { Font } from './font.ts';
import { type Range, type Traits, clampTo } from './sfnt.ts';
import type { Instance } from './typeface.ts';

/** A face as a member of a family. `@font-face` may give it other traits than its own. */
export interface Member extends Traits {
  readonly face: Face;
  /** The only code points that it is used for, as `coverageOf` gives them. */
  readonly unicodeRange?: Uint32Array;
}

export const memberOf = (face: Face): Member => ({ ...face.description, face });

/** Added to the distance of a face on the side that is searched second. It is more than any distance on one side. */
const OTHER_SIDE = 1000;
const BOLD = 600;
/** In degrees. The `slnt` axis counts them anticlockwise. */
const OBLIQUE_ANGLE = 14;

function stretchDistance(range: Range, wanted: number): number {
  const gap = clampTo(range, wanted) - wanted;
  return Math.abs(gap) + ((wanted <= 100 ? gap > 0 : gap < 0) ? OTHER_SIDE : 0);
}

function weightDistance(range: Range, wanted: number): number {
  const nearest = clampTo(range, wanted);
  const gap = nearest - wanted;
  if (wanted > 500) return gap < 0 ? OTHER_SIDE - gap : gap;
  if (gap <= 0) return wanted < 400 || gap === 0 ? -gap : OTHER_SIDE - gap;
  return wanted >= 400 && nearest <= 500 ? gap : 2 * OTHER_SIDE + gap;
}

const wantsSlant = (font: Font): boolean => (font.style ?? 'normal') !== 'normal';

/** How ill `member` suits `font`: by stretch first, then by slant, then by weight. */
export function distance(member: Traits, font: Font): number {
  const slant = member.slanted === wantsSlant(font) ? 0 : 1;
  const stretch = stretchDistance(member.stretch, font.stretch ?? 100);
  return stretch * 1e7 + slant * 1e4 + weightDistance(member.weight, font.weight ?? 400);
}

/** The members that suit `font` best. There are several where a family is split by `unicode-range`. */
export function bestMembers(family: readonly Member[], font: Font): Member[] {
  const least = family.reduce((best, member) => Math.min(best, distance(member, font)), Infinity);
  return family.filter((member) => distance(member, font) === least);
}

/** The variations and synthetic styles that bring `member` closest to `font`. */
export function instanceFor(member: Member, font: Font): Instance {
  const { axes } = member.face.description;
  const { weight = 400, stretch = 100, synthesis = true } = font;
  const needsSlant = wantsSlant(font) && !member.face.description.slanted;
  const wanted = {
    wght: clampTo(member.weight, weight),
    wdth: clampTo(member.stretch, stretch),
    ...(font.opticalSizing !== false && { opsz: font.size }),
    ...(needsSlant && (axes.has('ital') ? { ital: 1 } : { slnt: -OBLIQUE_ANGLE })),
    ...font.variations,
  };
  const variations: Record<string, number> = {};
  for (const [tag, value] of Object.entries(wanted)) {
    const range = axes.get(tag);
    if (range) variations[tag] = clampTo(range, value);
  }
  return {
    variations,
    bold: synthesis && weight >= BOLD && Math.max(member.weight[1], member.face.description.weight[0]) < BOLD,
    slant: synthesis && needsSlant && !member.slanted && !axes.has('ital') && !axes.has('slnt'),
  };
}
