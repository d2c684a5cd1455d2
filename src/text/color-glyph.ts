/** Colour glyphs as scenes. HarfBuzz walks both versions of `COLR`, and calls back for each thing to paint. */
import * as hb from 'harfbuzzjs';
import { Path } from '../geometry/path.ts';
import { type Transform, multiply, scaling } from '../geometry/transform.ts';
import { TilewrightError } from '../host/errors.ts';
import type { FontHost } from '../host/fonts.ts';
import type { Color } from '../image/color.ts';
import type { Paint } from '../scene/paint.ts';
import { Scene } from '../scene/scene.ts';
import type { Compositing, Operator, BlendMode } from '../scene/style.ts';
import { drawBitmapGlyph } from './bitmap-glyph.ts';
import { conicGradient, linearGradient, radialGradient, type ColorLine } from './color-gradient.ts';
import { EM } from './glyph-outline.ts';
import type { Typeface } from './typeface.ts';
import { WORK } from './work.ts';

/** COLR's composite modes by their numbers: first the operators, then the blends. */
const OPERATOR_MODES = (
  'clear copy destination source-over destination-over source-in destination-in source-out destination-out ' +
  'source-atop destination-atop xor lighter'
).split(' ') as Operator[];
const BLEND_MODES = (
  'screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion multiply ' +
  'hue saturation color luminosity'
).split(' ') as BlendMode[];

const compositing = (mode: number): Compositing =>
  mode < OPERATOR_MODES.length
    ? { operator: OPERATOR_MODES[mode] }
    : { blend: BLEND_MODES[mode - OPERATOR_MODES.length] };

/** From HarfBuzz's units with y up to ems with y down, and back. */
const TO_EMS = scaling(1 / EM, -1 / EM);
const FROM_EMS = scaling(EM, -EM);

/** The steps that one glyph may take, which are enough for some 50,000 fills. */
const MOST_WORK = 1e7;

interface Shape {
  readonly path: Path;
  readonly transform: Transform;
}

/** Turns HarfBuzz's paint calls into a scene. */
class Painter {
  readonly transforms: Transform[] = [TO_EMS];
  readonly clips: Shape[] = [];
  /** A group says how it is composited only when it ends, so each is a scene of its own until then. */
  readonly groups: Scene[] = [new Scene()];
  usesForeground = false;
  readonly typeface: Typeface;
  readonly #foreground: Color;
  readonly #owedBefore: number;

  constructor(typeface: Typeface, foreground: Color) {
    this.typeface = typeface;
    this.#foreground = foreground;
    this.#owedBefore = typeface.owed;
  }

  /** Nothing may be thrown through HarfBuzz, so once a glyph has taken too much, the rest of its calls do little. */
  get isExhausted(): boolean {
    return this.typeface.owed - this.#owedBefore > MOST_WORK;
  }

  outline(glyph: number): Path {
    return this.isExhausted ? new Path() : this.typeface.outline(glyph);
  }

  get transform(): Transform {
    return this.transforms[this.transforms.length - 1];
  }

  get scene(): Scene {
    return this.groups[this.groups.length - 1];
  }

  color(isForeground: boolean, { red, green, blue, alpha }: hb.Color): Color {
    if (!isForeground) return [red / 255, green / 255, blue / 255, alpha / 255];
    this.usesForeground = true;
    // The text's own alpha applies to the whole picture when it is drawn.
    const [r, g, b] = this.#foreground;
    return [r, g, b, alpha / 255];
  }

  line({ extend, colorStops }: hb.ColorLine): ColorLine {
    this.typeface.owed += colorStops.length * WORK.paint;
    const stops = colorStops.map((stop) => ({ offset: stop.offset, color: this.color(stop.isForeground, stop.color) }));
    return { spread: (['pad', 'repeat', 'reflect'] as const)[extend], stops };
  }

  /** COLR paints all that the clips leave. Filling the innermost one does the same without a layer for it. */
  fill(paint: Paint): void {
    const shape = this.clips.at(-1);
    this.typeface.owed += (this.clips.length || 1) * WORK.paint;
    if (!shape || this.isExhausted) return;
    const outer = this.clips.slice(0, -1);
    for (const { path, transform } of outer) this.scene.pushClip(path, { transform });
    this.scene.fill(shape.path, paint, { transform: shape.transform, paintTransform: this.transform });
    for (const _ of outer) this.scene.pop();
  }

  endGroup(mode: number): void {
    const group = this.scene;
    this.typeface.owed += WORK.paint;
    this.groups.pop();
    this.scene.pushLayer(compositing(mode));
    this.scene.place(group);
    this.scene.pop();
  }
}

let painter: Painter;
let callbacks: hb.PaintFuncs | undefined;

function makeCallbacks(): hb.PaintFuncs {
  const on = new hb.PaintFuncs();
  on.setPushTransformFunc((a, b, c, d, e, f) =>
    painter.transforms.push(multiply(painter.transform, [a, b, c, d, e, f])),
  );
  on.setPopTransformFunc(() => painter.transforms.pop());
  on.setPushClipGlyphFunc((glyph) =>
    painter.clips.push({ path: painter.outline(glyph), transform: multiply(painter.transform, FROM_EMS) }),
  );
  on.setPushClipRectangleFunc((left, bottom, right, top) =>
    painter.clips.push({
      path: new Path().rect(left, bottom, right - left, top - bottom),
      transform: painter.transform,
    }),
  );
  on.setPopClipFunc(() => painter.clips.pop());
  on.setColorFunc((isForeground, color) => painter.fill(painter.color(isForeground, color)));
  on.setLinearGradientFunc((line, x0, y0, x1, y1, x2, y2) =>
    painter.fill(linearGradient(painter.line(line), [x0, y0], [x1, y1], [x2, y2])),
  );
  on.setRadialGradientFunc((line, x0, y0, r0, x1, y1, r1) =>
    painter.fill(radialGradient(painter.line(line), [x0, y0, r0], [x1, y1, r1])),
  );
  on.setSweepGradientFunc((line, x, y, start, end) =>
    painter.fill(conicGradient(painter.line(line), [x, y], start, end)),
  );
  on.setPushGroupFunc(() => painter.groups.push(new Scene()));
  on.setPopGroupFunc((mode) => painter.endGroup(mode));
  return on;
}

/** The picture of `glyph` in ems, if it has one, and `foreground` again if the picture has parts in that colour. */
export function paintColorGlyph(
  typeface: Typeface,
  glyph: number,
  foreground: Color,
  host: FontHost,
): { picture?: Scene; foreground?: Color } {
  const { shaper } = typeface;
  if (!shaper.face.glyphHasColorPaint(glyph) && shaper.face.getGlyphColorLayers(glyph).length === 0) {
    return { picture: drawBitmapGlyph(typeface, glyph, host) };
  }
  painter = new Painter(typeface, foreground);
  shaper.paintGlyph(glyph, (callbacks ??= makeCallbacks()));
  if (painter.isExhausted) throw new TilewrightError('it has too many parts');
  return { picture: painter.groups[0], foreground: painter.usesForeground ? foreground : undefined };
}
