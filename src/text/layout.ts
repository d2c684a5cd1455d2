import { Cache } from '../common/cache.ts';
import { type Box, NOWHERE, transformBox, unite } from '../geometry/box.ts';
import { type Transform, translation } from '../geometry/transform.ts';
import { TilewrightError } from '../host/errors.ts';
import { type Color, toColor } from '../image/color.ts';
import type { Glyph, GlyphRun } from '../scene/items.ts';
import { type Direction, visualOrder } from './bidi.ts';
import { parseFont } from './css-font.ts';
import type { Font } from './font.ts';
import type { Fonts } from './fonts.ts';
import { appendCluster } from './glyph-run.ts';
import type { Span } from './itemize.ts';
import { type Baseline, type FontMetrics, baselineHeight } from './metrics.ts';
import { type Cluster, eachCluster } from './shape.ts';

export interface TextOptions {
  /** Where the text is anchored. Default 0. */
  readonly x?: number;
  readonly y?: number;
  /** Which part of the line lies at `x`. `start` and `end` follow `direction`. Default `start`. */
  readonly align?: 'start' | 'end' | 'left' | 'right' | 'center';
  /** Which line of the font lies at `y`. Default `alphabetic`. */
  readonly baseline?: Baseline;
  /** The direction of the paragraph; that of each word follows from its letters. Default `ltr`. */
  readonly direction?: Direction;
  /** In px. */
  readonly letterSpacing?: number;
  readonly wordSpacing?: number;
  /** For those parts of colour glyphs that take the colour of the text. Default black. */
  readonly color?: string | Color;
}

/** One line of text, ready to draw. Lengths are in px. */
export interface TextLayout {
  /** For `scene.fillGlyphs` and `scene.strokeGlyphs`. */
  readonly run: GlyphRun;
  /** Where the line begins on the left, and the height of its alphabetic baseline. */
  readonly left: number;
  readonly baseline: number;
  /** How far the pen moves. */
  readonly width: number;
  /** Those of the first font. */
  readonly metrics: FontMetrics;
  /** The box around the ink. It is empty where there is none. */
  bounds(): Box;
}

const parsedFonts = new Cache<string, Font | undefined>(256);

function toFont(font: string | Font): Font {
  const parsed = typeof font === 'string' ? parsedFonts.obtain(font, () => parseFont(font)) : font;
  if (!parsed)
    throw new TilewrightError(`"${font as string}" is not a CSS font; write one like "bold 16px sans-serif"`);
  if (!(parsed.size >= 0 && parsed.size < Infinity)) throw new TilewrightError(`${parsed.size} is not a font size`);
  return parsed;
}

/** The share of the line that lies left of its anchor. */
function shareBefore({ align = 'start', direction = 'ltr' }: TextOptions): number {
  if (align === 'center') return 0.5;
  return align === 'right' || align === (direction === 'ltr' ? 'end' : 'start') ? 1 : 0;
}

function scaleMetrics(metrics: FontMetrics, size: number): FontMetrics {
  const scaled = { ...metrics };
  for (const name of Object.keys(scaled) as (keyof FontMetrics)[]) scaled[name] *= size;
  return scaled;
}

/** A bitmap glyph has no outline, and counts as its em square. */
const inkOf = ({ outline, transform }: Glyph): Box =>
  outline.isEmpty ? transformBox(transform, [0, -1, 1, 0]) : outline.bounds(transform);

/**
 * Hands `take` the clusters of a line in visual order. Those of level 0 stay where they are, so only the stretches
 * between them are held; holding all of a long line would cost more in garbage collection than shaping it does.
 */
function fromLeftToRight(text: string, span: Span, direction: Direction, take: (cluster: Cluster) => void): void {
  const held: Cluster[] = [];
  const release = (): void => visualOrder(held.splice(0)).forEach(take);
  eachCluster(text, [span], direction, 'sideways', (cluster) => {
    if (cluster.level > 0) return void held.push(cluster);
    if (held.length > 0) release();
    take(cluster);
  });
  release();
}

/**
 * Sets `text` on one line. `font` is a CSS font, such as `italic 16px Georgia, serif`. Tabs and line breaks are spaces.
 * @throws TilewrightError where `font` is not one.
 */
export function layoutText(fonts: Fonts, text: string, font: string | Font, options: TextOptions = {}): TextLayout {
  const chain = fonts.chain(toFont(font));
  const { x = 0, y = 0, letterSpacing, wordSpacing } = options;
  const span = { end: text.length, chain, letterSpacing, wordSpacing };
  const metrics = scaleMetrics(chain.metrics, chain.font.size);
  const baseline = y + baselineHeight(metrics, options.baseline ?? 'alphabetic');
  const foreground = toColor(options.color ?? 'black');
  const run: Glyph[] = [];
  let width = 0;
  fromLeftToRight(text.replace(/[\t\n\f\r]/g, ' '), span, options.direction ?? 'ltr', (cluster) => {
    appendCluster(run, cluster, translation(width, baseline), foreground);
    width += cluster.advance + cluster.spacing;
  });
  const left = x - width * shareBefore(options);
  // Only now is it known where the line begins. Nothing else has these transforms yet.
  if (left !== 0) for (const { transform } of run) (transform as [...Transform])[4] += left;
  return { run, left, baseline, width, metrics, bounds: () => run.map(inkOf).reduce(unite, NOWHERE) };
}
