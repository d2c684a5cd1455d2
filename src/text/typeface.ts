import * as hb from 'harfbuzzjs';
import type { Path } from '../geometry/path.ts';
import type { FontHost } from '../host/fonts.ts';
import type { Color } from '../image/color.ts';
import type { Scene } from '../scene/scene.ts';
import { paintColorGlyph } from './color-glyph.ts';
import type { Face } from './face.ts';
import type { TagValues } from './font.ts';
import { EM, type Synthesis, drawOutline } from './glyph-outline.ts';
import { type FontMetrics, readMetrics } from './metrics.ts';
import { type Spend, WORK } from './work.ts';

/** Which of the designs that a face can give. */
export interface Instance extends Synthesis {
  readonly variations: TagValues;
}

/** A face with its variations and synthetic styles settled. All that it gives is in ems, with y down. */
export class Typeface {
  readonly face: Face;
  readonly metrics: FontMetrics;
  /** HarfBuzz's font, with `EM` units to the em. */
  readonly shaper: hb.Font;
  /** The steps that it has taken to make itself and its glyphs, and that nobody has been charged for yet. */
  owed = WORK.typeface;
  readonly #instance: Instance;
  readonly #host: FontHost;
  readonly #outlines = new Map<number, Path>();
  /** Each colour glyph as last painted, with the text colour if it has parts in that. */
  readonly #pictures = new Map<number, { picture?: Scene; foreground?: Color }>();
  #features: Set<string> | undefined;

  constructor(face: Face, loaded: hb.Face, instance: Instance, host: FontHost) {
    this.face = face;
    this.#instance = instance;
    this.#host = host;
    this.shaper = new hb.Font(loaded);
    this.shaper.setScale(EM, EM);
    this.shaper.setVariations(Object.entries(instance.variations).map(([tag, value]) => new hb.Variation(tag, value)));
    this.metrics = readMetrics(this.shaper, face.tables);
  }

  /** Charges what is owed. Glyphs are kept for the whole process, so only the first to use one pays for it. */
  settle(spend: Spend): void {
    const { owed } = this;
    this.owed = 0;
    spend(owed);
  }

  /** How many units of the font's own tables make an em. */
  get unitsPerEm(): number {
    return this.shaper.face.upem;
  }

  /** How far `character` alone moves the pen, if the face has it. */
  advanceOf(character: string): number | undefined {
    const glyph = this.shaper.nominalGlyph(character.codePointAt(0) as number);
    return glyph ? this.shaper.glyphHAdvance(glyph) / EM : undefined;
  }

  hasFeature(tag: string): boolean {
    return (this.#features ??= new Set(this.shaper.face.getTableFeatureTags('GSUB'))).has(tag);
  }

  /**
   * How far an upright glyph moves the pen down, and how far its baseline lies below the pen. HarfBuzz's build for the
   * web leaves vertical metrics out. A font without them stacks its glyphs by ascent and descent.
   */
  verticalMetrics(glyph: number): readonly [advance: number, baseline: number] {
    const stated = this.face.verticalMetrics(glyph);
    if (!stated) return [this.metrics.ascent + this.metrics.descent, this.metrics.ascent];
    const upem = this.unitsPerEm;
    return [stated[0] / upem, stated[1] / upem + (this.shaper.glyphExtents(glyph)?.yBearing ?? 0) / EM];
  }

  /** The same Path each time, so that a scene stores a glyph once. */
  outline(glyph: number): Path {
    let outline = this.#outlines.get(glyph);
    if (!outline) {
      this.#outlines.set(glyph, (outline = drawOutline(this.shaper, glyph, this.#instance)));
      this.owed += (outline.outline.end - outline.outline.start) * WORK.outline;
    }
    return outline;
  }

  /** The picture of a colour glyph, or undefined for a plain one. Throws where the picture is damaged. */
  picture(glyph: number, foreground: Color): Scene | undefined {
    let known = this.#pictures.get(glyph);
    if (!known || known.foreground?.some((channel, index) => channel !== foreground[index])) {
      known = paintColorGlyph(this, glyph, foreground, this.#host);
      this.#pictures.set(glyph, known);
    }
    return known.picture;
  }
}
