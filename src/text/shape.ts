/** From characters to clusters of glyphs, with a fallback font for each cluster that needs one. */
import * as hb from 'harfbuzzjs';
import { type Direction, embeddingLevels } from './bidi.ts';
import { type FontChain, type Link, admits, covers } from './chain.ts';
import { MOST_TAGS } from './css-font.ts';
import { EM } from './glyph-outline.ts';
import { type Orientation, type Run, type Span, isCursive, itemize } from './itemize.ts';
import type { Member } from './match.ts';
import { baselineHeight } from './metrics.ts';
import type { Typeface } from './typeface.ts';
import { WORK } from './work.ts';

/** A glyph, placed from the left end of its cluster on the alphabetic baseline, in px with y down. */
export interface ShapedGlyph {
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

/** The least that can be placed by itself: a letter with its marks, or a ligature. A vertical line counts as turned. */
export interface Cluster {
  /** Its characters, in code units of the text. */
  readonly start: number;
  end: number;
  /** Its bidi level. */
  readonly level: number;
  /** Its width in px, without `spacing`. */
  advance: number;
  /** The letter spacing that follows it. */
  readonly spacing: number;
  glyphs: readonly ShapedGlyph[];
  /** Whether it would be shaped otherwise, or the one before it would, if the text were cut between them. */
  readonly tied: boolean;
  readonly chain: FontChain;
  readonly typeface: Typeface;
  readonly size: number;
  /** Whether its glyphs are turned back, to stand upright in a vertical line. */
  readonly upright: boolean;
}

const SMALL_CAPITAL_SIZE = 0.7;
/** How many code units on each side of a run are shown to HarfBuzz, so that letters join across runs. */
const CONTEXT = 10;
/** The part of a language tag that selects glyphs. HarfBuzz never forgets a tag, so it is told of no more than that. */
const HEEDED_LANGUAGE =
  /^(?:(?:zh|yue)(?:-han[st])?(?:-(?:hk|mo|tw))?|ro-md|[a-z]{2,3}(?:-(?:fonipa|polyton))?)(?=-|$)/i;
const WORD_SEPARATORS = new Set([0x20, 0xa0, 0x1361]);
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
const EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f/u;

/** A longer run is shaped in pieces of about this many code units, so that what HarfBuzz hands over dies young. */
const PIECE = 1024;
/** How much of what follows a piece is shaped with it, for the rules of a font that look ahead. */
const LOOKAHEAD = 64;

const buffer = new hb.Buffer();

/** By glyph. Nearly every cluster is one glyph at its own origin, and a long line would hold a copy for each. */
const loneGlyphs = new Map<number, readonly ShapedGlyph[]>();

function alone(glyph: ShapedGlyph): readonly ShapedGlyph[] {
  if (glyph.x !== 0 || glyph.y !== 0) return [glyph];
  let glyphs = loneGlyphs.get(glyph.id);
  if (!glyphs) loneGlyphs.set(glyph.id, (glyphs = [glyph]));
  return glyphs;
}

function featuresOf({ span, shrunk, script }: Run): hb.Feature[] | undefined {
  const { features, smallCaps } = span.chain.font;
  if (!features && !smallCaps && !span.letterSpacing) return undefined;
  const values = {
    ...(span.letterSpacing && script !== 'Arab' && { liga: 0, clig: 0 }),
    ...(smallCaps && !shrunk && { smcp: 1 }),
    ...features,
  };
  return Object.entries(values)
    .slice(0, MOST_TAGS)
    .map(([tag, value]) => new hb.Feature(tag, value));
}

/** Leaves the glyphs of the characters from `start` to `end` in the buffer, each with the index of its character. */
function runHarfBuzz(text: string, start: number, end: number, run: Run, typeface: Typeface): number {
  buffer.clearContents();
  const origin = run.shrunk ? 0 : Math.max(0, start - CONTEXT);
  if (run.shrunk) {
    let at = start;
    for (const character of text.slice(start, end)) {
      for (const capital of character.toUpperCase()) buffer.add(capital.codePointAt(0) as number, at);
      at += character.length;
    }
  } else {
    buffer.addText(text.slice(origin, end + CONTEXT), start - origin, end - start);
  }
  buffer.setDirection(run.upright ? hb.Direction.TTB : run.level & 1 ? hb.Direction.RTL : hb.Direction.LTR);
  const language = run.span.chain.font.language?.match(HEEDED_LANGUAGE)?.[0];
  if (language) buffer.setLanguage(language);
  buffer.guessSegmentProperties();
  const features = featuresOf(run);
  hb.shape(typeface.shaper, buffer, features);
  const { fonts } = run.span.chain;
  const added = Math.max(0, buffer.getLength() - (end - start));
  fonts.spend(fonts.plans.size + (features?.length ?? 0) * WORK.feature + added * WORK.glyph);
  return origin;
}

/** The clusters of a part of `run` in one typeface, in reading order. What the typeface lacks is glyph 0. */
function shapeIn(text: string, start: number, end: number, run: Run, typeface: Typeface): Cluster[] {
  const origin = runHarfBuzz(text, start, end, run, typeface);
  const [infos, positions] = [buffer.getGlyphInfos(), buffer.getGlyphPositions()];
  const { level, upright, span } = run;
  const { chain } = span;
  const size = chain.font.size * (run.shrunk ? SMALL_CAPITAL_SIZE : 1);
  const scale = size / EM;
  const centre = -baselineHeight(chain.metrics, 'central') * size;
  const clusters: Cluster[] = [];
  let cluster: Cluster | undefined;
  /** The glyphs of `cluster`, once it has several. */
  let several: ShapedGlyph[] | undefined;
  for (let index = 0; index < infos.length; index++) {
    const id = infos[index].codepoint;
    const first = origin + infos[index].cluster;
    const { xAdvance, yAdvance, xOffset, yOffset } = positions[index];
    const before = cluster?.start === first ? cluster : undefined;
    const pen = before?.advance ?? 0;
    let glyph: ShapedGlyph;
    let advance: number;
    if (upright) {
      const [down, baseline] = yAdvance === 0 ? [0, -yOffset / EM] : typeface.verticalMetrics(id);
      glyph = { id, x: pen + baseline * size, y: centre - xOffset * scale };
      advance = pen + down * size;
    } else {
      glyph = { id, x: pen + xOffset * scale, y: -yOffset * scale };
      advance = pen + xAdvance * scale;
    }
    if (before) {
      before.glyphs = several ??= [...before.glyphs];
      several.push(glyph);
      before.advance = advance;
      continue;
    }
    const spacing = span.letterSpacing && !isCursive(text.codePointAt(first) as number) ? span.letterSpacing : 0;
    const tied = (infos[index].flags & hb.GlyphFlag.UNSAFE_TO_BREAK) !== 0;
    cluster = {
      start: first,
      end,
      level,
      advance,
      spacing,
      glyphs: alone(glyph),
      tied,
      chain,
      typeface,
      size,
      upright,
    };
    several = undefined;
    clusters.push(cluster);
  }
  if (level & 1 && !upright) clusters.reverse();
  for (let index = 1; index < clusters.length; index++) clusters[index - 1].end = clusters[index].start;
  return clusters;
}

/** Whether `unicode-range` gives the character at the start of `cluster` to a face other than `member`. */
function belongsElsewhere(text: string, { chain, start }: Cluster, member: Member): boolean {
  if (!member.unicodeRange && chain.ahead.length === 0) return false;
  const codePoint = text.codePointAt(start) as number;
  chain.fonts.spend(chain.ahead.length * WORK.searchedFace);
  if (member === chain.primary.member && chain.ahead.some((other) => covers(other, codePoint))) return true;
  return !admits(member, codePoint);
}

/** Whether another face might draw `cluster` better than `link` did. */
function isLacking(text: string, cluster: Cluster, { member }: Link): boolean {
  const { glyphs, start, end } = cluster;
  for (const glyph of glyphs) if (glyph.id === 0) return true;
  if (belongsElsewhere(text, cluster, member)) return true;
  return end - start > 1 && !member.face.hasColor && text.slice(start, end).includes('\ufe0f');
}

/** The face to try next for a cluster that the last of `tried` lacks, or undefined where that one is the best. */
function fallbackFor(text: string, cluster: Cluster, tried: readonly Member[]): Link | undefined {
  const { chain } = cluster;
  const characters = text.slice(cluster.start, cluster.end);
  chain.fonts.spend(characters.length * tried.length * WORK.fallback);
  const codePoints = Array.from(
    new Set(characters.replace(INVISIBLE, '')),
    (character) => character.codePointAt(0) as number,
  );
  if (codePoints.length === 0) {
    cluster.glyphs = [];
    cluster.advance = 0;
    return undefined;
  }
  const last = tried[tried.length - 1];
  const isNew = (member: Member): boolean => !tried.includes(member);
  const emoji = EMOJI.test(characters) && chain.find(codePoints, (member) => member.face.hasColor && isNew(member));
  if (emoji) return emoji;
  if (!belongsElsewhere(text, cluster, last) && cluster.glyphs.every((glyph) => glyph.id !== 0)) return undefined;
  const [base] = codePoints;
  const link = chain.find(codePoints, isNew) ?? (covers(last, base) ? undefined : chain.find([base], isNew));
  if (!link) {
    chain.fonts.spend(WORK.missing);
    const absent = codePoints.find((one) => !covers(last, one)) ?? base;
    const number = absent.toString(16).toUpperCase().padStart(4, '0');
    chain.fonts.warn(`no font has a glyph for "${String.fromCodePoint(absent)}" (U+${number})`);
  }
  return link;
}

/** Shapes with `link`, then shapes again with other faces each stretch that it lacks. */
function shapeWithFallback(
  text: string,
  [start, end]: readonly [number, number],
  run: Run,
  link: Link,
  before: readonly Member[],
  out: Cluster[],
): void {
  const clusters = shapeIn(text, start, end, run, link.typeface);
  const tried = [...before, link.member];
  const others = clusters.map((cluster) => isLacking(text, cluster, link) && fallbackFor(text, cluster, tried));
  for (let index = 0; index < clusters.length; index++) {
    const other = others[index];
    if (!other) {
      out.push(clusters[index]);
      continue;
    }
    const from = clusters[index].start;
    while (others[index + 1] === other) index++;
    shapeWithFallback(text, [from, clusters[index].end], run, other, tried, out);
  }
}

/** The clusters of `run` from `start` to its end, or to a place about `length` on where it can be cut with no effect. */
function shapePiece(text: string, run: Run, start: number, length: number): Cluster[] {
  let end = Math.min(start + length + LOOKAHEAD, run.end);
  if ((text.codePointAt(end - 1) as number) > 0xffff && end < run.end) end++;
  const clusters: Cluster[] = [];
  shapeWithFallback(text, [start, end], run, run.span.chain.primary, [], clusters);
  if (end === run.end) return clusters;
  const cut = clusters.findLastIndex((cluster) => cluster.start <= start + length && !cluster.tied);
  return cut > 0 ? clusters.slice(0, cut) : shapePiece(text, run, start, 4 * length);
}

/** Hands `take` each cluster of a paragraph, in reading order. `spans` must cover the text. */
export function eachCluster(
  text: string,
  spans: readonly Span[],
  direction: Direction,
  orientation: Orientation,
  take: (cluster: Cluster) => void,
): void {
  if (text === '') return;
  const levels = embeddingLevels(text, spans, direction, spans[0].chain.fonts.spend);
  for (const run of itemize(text, spans, levels, orientation)) {
    const { wordSpacing } = run.span;
    for (let start = run.start; start < run.end;) {
      const clusters = shapePiece(text, run, start, PIECE);
      for (const cluster of clusters) {
        if (wordSpacing && WORD_SEPARATORS.has(text.charCodeAt(cluster.start))) cluster.advance += wordSpacing;
        take(cluster);
      }
      start = clusters.at(-1)?.end ?? run.end;
    }
  }
}

/** The clusters of a paragraph, in reading order. `spans` must cover the text. */
export function shapeText(
  text: string,
  spans: readonly Span[],
  direction: Direction = 'ltr',
  orientation: Orientation = 'sideways',
): Cluster[] {
  const clusters: Cluster[] = [];
  eachCluster(text, spans, direction, orientation, (cluster) => clusters.push(cluster));
  return clusters;
}
