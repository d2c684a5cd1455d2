// Text as glyph outlines, shaped by tilewright/text.

import { Cache } from '../../common/cache.ts';
import { isEmpty } from '../../geometry/box.ts';
import { IDENTITY, multiply, scaling, type Transform } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { GlyphRun } from '../../scene/items.ts';
import type { Paint } from '../../scene/paint.ts';
import type { Scene } from '../../scene/scene.ts';
import type { StrokeOptions } from '../../scene/style.ts';
import { parseFontStretch } from '../../text/css-font.ts';
import type { Font, FontMetrics, Fonts, TextLayout, TextOptions } from '../../text/index.ts';
import { spacingInPixels } from './css.ts';
import type { DrawingState } from './state.ts';
import { isColor } from './styles.ts';
import type { Typesetter } from './typesetter.ts';

/** A chart draws the same labels in every frame. */
const GLYPHS_KEPT = 1 << 15;

/** What a scene is reckoned to hold for each glyph. A stroked one is a draw of its own. */
const GLYPH_BYTES = 64;
const STROKED_GLYPH_BYTES = 512;

const CAPS_FEATURES: Readonly<Record<CanvasFontVariantCaps, Font['features']>> = {
  normal: {},
  'small-caps': {},
  'all-small-caps': { c2sc: 1 },
  'petite-caps': { pcap: 1 },
  'all-petite-caps': { pcap: 1, c2pc: 1 },
  unicase: { unic: 1 },
  'titling-caps': { titl: 1 },
};

/** The `font` attribute, with what the other text attributes change about it. */
function fontOf({ font, fontKerning, fontStretch, fontVariantCaps, lang }: DrawingState): Font {
  const hasFeatures = fontKerning === 'none' || fontVariantCaps !== 'normal';
  return {
    ...font,
    stretch: parseFontStretch(fontStretch),
    smallCaps: fontVariantCaps.endsWith('small-caps'),
    features: hasFeatures ? { ...CAPS_FEATURES[fontVariantCaps], kern: fontKerning === 'none' ? 0 : 1 } : undefined,
    language: lang === 'inherit' ? undefined : lang,
  };
}

/** What the text attributes of a state come to. Labels come in long runs of one setting. */
interface Setting {
  readonly state: DrawingState;
  readonly font: Font;
  readonly options: TextOptions;
  readonly key: string;
}

const SETTING_ATTRIBUTES = [
  'font',
  'fontKerning',
  'fontStretch',
  'fontVariantCaps',
  'lang',
  'textAlign',
  'direction',
  'letterSpacing',
  'wordSpacing',
] as const;

const setsAlike = (a: DrawingState, b: DrawingState): boolean =>
  SETTING_ATTRIBUTES.every((name) => a[name] === b[name]);

function settingOf(state: DrawingState): Setting {
  const font = fontOf(state);
  const options: TextOptions = {
    align: state.textAlign,
    direction: state.direction === 'rtl' ? 'rtl' : 'ltr',
    letterSpacing: spacingInPixels(state.letterSpacing, font.size),
    wordSpacing: spacingInPixels(state.wordSpacing, font.size),
  };
  return { state: { ...state }, font, options, key: JSON.stringify([font, options]) };
}

/** How far each baseline lies above the alphabetic one. Browsers round ascent and descent to whole pixels. */
function baselinesOf(metrics: FontMetrics, size: number): Record<CanvasTextBaseline, number> {
  return {
    alphabetic: 0,
    top: metrics.emAscent,
    middle: metrics.emAscent - size / 2,
    bottom: metrics.emAscent - size,
    hanging: 0.8 * Math.round(metrics.ascent),
    ideographic: -Math.round(metrics.descent),
  };
}

export function outlineTypesetter(fonts: Fonts): Typesetter {
  const lines = new Cache<string, TextLayout>(GLYPHS_KEPT, ({ run }) => run.length + 1);
  let setting: Setting | undefined;

  function layOut(text: string, state: DrawingState, color?: Color): TextLayout {
    if (!setting || !setsAlike(setting.state, state)) setting = settingOf(state);
    const { font, options, key } = setting;
    const lineKey = `${color?.join() ?? ''}/${fonts.version}${key}${text}`;
    return lines.obtain(lineKey, () => fonts.layout(text, font, { ...options, color }));
  }

  return {
    measure(text, state) {
      const line = layOut(text, state);
      const ink = line.bounds();
      const [left, top, right, bottom] = isEmpty(ink) ? [line.left, 0, line.left, 0] : ink;
      const baselines = baselinesOf(line.metrics, state.font.size);
      const origin = baselines[state.textBaseline];
      return {
        width: line.width,
        actualBoundingBoxLeft: -left,
        actualBoundingBoxRight: right,
        actualBoundingBoxAscent: -top - origin,
        actualBoundingBoxDescent: bottom + origin,
        fontBoundingBoxAscent: Math.round(line.metrics.ascent) - origin,
        fontBoundingBoxDescent: Math.round(line.metrics.descent) + origin,
        emHeightAscent: baselines.top - origin,
        emHeightDescent: origin - baselines.bottom,
        alphabeticBaseline: -origin,
        hangingBaseline: baselines.hanging - origin,
        ideographicBaseline: baselines.ideographic - origin,
      };
    },

    shape({ text, x, y, maxWidth, pen }, state) {
      const { run, width, metrics } = layOut(text, state);
      const baseline = y + baselinesOf(metrics, state.font.size)[state.textBaseline];
      const squeeze = width > maxWidth ? maxWidth / width : 1;
      return {
        transform: snapBaseline(multiply(state.transform, [squeeze, 0, 0, 1, x, baseline])),
        bytes: run.length * (pen ? STROKED_GLYPH_BYTES : GLYPH_BYTES),
        draw(scene, paint, given) {
          // As in Chromium, a gradient is squeezed with the text, and strokes are blended glyph by glyph.
          const paintTransform = given.paintTransform && multiply(given.paintTransform, scaling(squeeze, 1));
          const options = Object.assign(given, pen, { paintTransform });
          // Parts of a colour glyph may take the text's colour.
          const isTinted = isColor(paint) && run.some(({ picture }) => picture);
          if (!pen) scene.fillGlyphs(isTinted ? layOut(text, state, paint).run : run, paint, options);
          else if ((options.operator ?? 'source-over') !== 'source-over') scene.strokeGlyphs(run, paint, options);
          else strokeEach(scene, run, paint, options);
        },
      };
    },
  };
}

/** Strokes each glyph by itself. The pen is taken into the glyph's space, so that its outline is stored only once. */
function strokeEach(scene: Scene, run: GlyphRun, paint: Paint, options: StrokeOptions): void {
  const { transform = IDENTITY, width = 1, dash, dashOffset = 0 } = options;
  const own = { ...options };
  for (const glyph of run) {
    // A line's glyphs are only scaled and moved.
    const size = glyph.transform[0];
    if (size === 0) continue;
    const inGlyph = (length: number): number => Math.min(length / size, Number.MAX_VALUE);
    own.transform = multiply(transform, glyph.transform);
    own.width = inGlyph(width);
    own.dash = dash?.map(inGlyph);
    own.dashOffset = inGlyph(dashOffset);
    scene.stroke(glyph.outline, paint, own);
  }
}

/** Browsers put a level or upright baseline on a pixel's edge, which keeps small text sharp. */
function snapBaseline([a, b, c, d, e, f]: Transform): Transform {
  const slack = 1e-9 * (Math.abs(a) + Math.abs(b));
  return [a, b, c, d, Math.abs(a) < slack ? Math.round(e) : e, Math.abs(b) < slack ? Math.round(f) : f];
}
