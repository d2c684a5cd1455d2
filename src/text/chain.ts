import { TilewrightError } from '../host/errors.ts';
import { unusable } from './catalog.ts';
import { isCovered } from './coverage.ts';
import { GENERICS, familyKey, reserveRank } from './families.ts';
import { type Font, planOf } from './font.ts';
import type { Fonts } from './fonts.ts';
import { type Member, bestMembers, distance, instanceFor } from './match.ts';
import type { FontMetrics } from './metrics.ts';
import type { Typeface } from './typeface.ts';
import { WORK } from './work.ts';

/** A face of a chain, ready to shape with. */
export interface Link {
  readonly member: Member;
  readonly typeface: Typeface;
}

const SPACE = 0x20;

/** Whether `unicode-range` lets `member` draw `codePoint`. */
export const admits = ({ unicodeRange }: Member, codePoint: number): boolean =>
  !unicodeRange || isCovered(unicodeRange, codePoint);

export const covers = (member: Member, codePoint: number): boolean =>
  admits(member, codePoint) && member.face.covers(codePoint);

/** The faces that text in one font is drawn with: those of its families, then the default family, then any other. */
export class FontChain {
  readonly fonts: Fonts;
  readonly font: Font;
  /** The first face, which gives the text its metrics. */
  readonly primary: Link;
  /** The faces before the first, which `unicode-range` keeps to characters other than the space. */
  readonly ahead: readonly Member[];
  readonly #members: Member[] = [];
  readonly #source: Iterator<Member>;
  /** Undefined for a face that failed to load. */
  readonly #links = new Map<Member, Link | undefined>();
  /** By code point, how many faces lack it before one has it. A machine may have a thousand. */
  readonly #lacking = new Map<number, number>();
  /** The families passed over before the first that was found. */
  readonly #missing: string[] = [];

  constructor(fonts: Fonts, font: Font) {
    this.fonts = fonts;
    this.font = font;
    this.#source = this.#candidates();
    const primary = this.#findFrom(0, (member) => admits(member, SPACE));
    if (!primary) throw new TilewrightError('no font could be loaded; give one in fonts.files');
    this.primary = primary;
    this.ahead = this.#members.filter((member) => !admits(member, SPACE));
    if (this.#missing.length > 0) {
      const names = this.#missing.map((name) => `"${name}"`).join(', ');
      fonts.warn(`font family ${names} was not found; used "${primary.typeface.face.name}"`);
    }
  }

  get metrics(): FontMetrics {
    return this.primary.typeface.metrics;
  }

  /** The first face that has all of `codePoints` and that `accepts`. */
  find(codePoints: readonly number[], accepts: (member: Member) => boolean): Link | undefined {
    const [first] = codePoints;
    let lacking = this.#lacking.get(first) ?? 0;
    while (this.#reach(lacking) && !covers(this.#members[lacking], first)) lacking++;
    this.#lacking.set(first, lacking);
    return this.#findFrom(lacking, (member) => codePoints.every((one) => covers(member, one)) && accepts(member));
  }

  #findFrom(start: number, accepts: (member: Member) => boolean): Link | undefined {
    for (let index = start; this.#reach(index); index++) {
      const link = accepts(this.#members[index]) && this.#link(this.#members[index]);
      if (link) return link;
    }
    return undefined;
  }

  /** Whether there is a face at `index`. Families are looked up only as far as this needs. */
  #reach(index: number): boolean {
    this.fonts.spend(WORK.searchedFace);
    if (index < this.#members.length) return true;
    const next = this.#source.next();
    if (!next.done) this.#members.push(next.value);
    return !next.done;
  }

  *#candidates(): Generator<Member> {
    const { fonts, font } = this;
    for (const name of font.families) {
      const family = fonts.family(name);
      fonts.spend(WORK.family + (family?.length ?? 0) * WORK.rankedFace);
      if (family) yield* bestMembers(family, font);
      else if (this.#members.length === 0 && !GENERICS.has(familyKey(name))) this.#missing.push(name);
    }
    yield* bestMembers(fonts.defaultFamily() ?? [], font);
    for (const members of fonts.reserves()) {
      fonts.spend(members.length * WORK.rankedFace);
      // Emoji fonts also have digits and spaces, which are better taken from any other.
      const rank = ({ face }: Member): number => (face.hasColor ? 3 : reserveRank(face.name, font.language));
      const ranked = members.map((member) => ({ member, rank: rank(member), distance: distance(member, font) }));
      for (const { member } of ranked.toSorted((a, b) => a.rank - b.rank || a.distance - b.distance)) yield member;
    }
  }

  #link(member: Member): Link | undefined {
    if (this.#links.has(member)) return this.#links.get(member);
    this.fonts.spend(WORK.chain);
    let link: Link | undefined;
    try {
      link = {
        member,
        typeface: member.face.typeface(instanceFor(member, this.font), planOf(this.font), this.fonts.host),
      };
    } catch (error) {
      this.fonts.warn(unusable(member.face.name, error));
    }
    link?.typeface.settle(this.fonts.spend);
    this.#links.set(member, link);
    return link;
  }
}
