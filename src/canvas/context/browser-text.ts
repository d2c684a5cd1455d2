// Text set by the browser, in the page's own fonts. Each line becomes an image on the canvas's pixel grid.

import { Cache } from '../../common/cache.ts';
import {
  type Box,
  boxHeight,
  boxWidth,
  inflate,
  intersect,
  isEmpty,
  roundOut,
  transformBox,
} from '../../geometry/box.ts';
import { IDENTITY } from '../../geometry/transform.ts';
import type { Pixels } from '../../image/pixels.ts';
import { Scene } from '../../scene/scene.ts';
import { writeFont } from './font.ts';
import { scratchContext } from './platform.ts';
import type { DrawingState } from './state.ts';
import { isColor, writeColor } from './styles.ts';
import type { TextDraw, Typesetter } from './typesetter.ts';

/** A chart draws the same labels in every frame. Only small images are kept, so the cache holds at most 32 MiB. */
const IMAGES_KEPT = 512;
const LARGEST_KEPT_PIXELS = 1 << 14;

function textAttributes(state: DrawingState): object {
  const { textAlign, textBaseline, direction, letterSpacing, wordSpacing, fontKerning, textRendering, lang } = state;
  return {
    font: writeFont(state.font),
    fontStretch: state.fontStretch,
    fontVariantCaps: state.fontVariantCaps,
    textAlign,
    textBaseline,
    direction,
    letterSpacing,
    wordSpacing,
    fontKerning,
    textRendering,
    lang,
  };
}

/** Where the text can show: on the canvas, or near enough for its shadow or its filtered image to get there. */
function inkBox({ x, y, maxWidth, pen }: TextDraw, metrics: TextMetrics, state: DrawingState, canvas: Box): Box {
  const squeeze = metrics.width > maxWidth ? maxWidth / metrics.width : 1;
  const ink: Box = [
    x - metrics.actualBoundingBoxLeft * squeeze,
    y - metrics.actualBoundingBoxAscent,
    x + metrics.actualBoundingBoxRight * squeeze,
    y + metrics.actualBoundingBoxDescent,
  ];
  const penReach = pen ? (state.lineWidth / 2) * (state.lineJoin === 'miter' ? Math.max(state.miterLimit, 1) : 1) : 0;
  const reach = inflate(canvas, state.shadowColor[3] > 0 || state.filter ? Math.max(canvas[2], canvas[3]) : 0);
  return intersect(roundOut(inflate(transformBox(state.transform, inflate(ink, penReach + 1)), 1)), reach);
}

/** Sets text with the browser's own Canvas 2D. */
export function browserTypesetter(): Typesetter {
  const context = scratchContext(1, 1);
  const images = new Cache<string, Pixels>(IMAGES_KEPT);

  function measure(text: string, state: DrawingState): TextMetrics {
    return Object.assign(context, textAttributes(state)).measureText(text);
  }

  function rasterize({ text, x, y, maxWidth, pen }: TextDraw, state: DrawingState, box: Box, color: string): Pixels {
    const [a, b, c, d, e, f] = state.transform;
    const { lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset } = state;
    Object.assign(context.canvas, { width: boxWidth(box), height: boxHeight(box) });
    context.reset();
    Object.assign(context, textAttributes(state), { fillStyle: color, strokeStyle: color });
    Object.assign(context, { lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset });
    context.setLineDash([...state.lineDash]);
    context.setTransform(a, b, c, d, e - box[0], f - box[1]);
    context[pen ? 'strokeText' : 'fillText'](text, x, y, maxWidth < Infinity ? maxWidth : undefined);
    return context.getImageData(0, 0, boxWidth(box), boxHeight(box));
  }

  return {
    measure,
    shape(draw, state, { width, height }) {
      const metrics = measure(draw.text, state);
      const box = inkBox(draw, metrics, state, [0, 0, width, height]);
      if (isEmpty(box)) return undefined;
      const area = boxWidth(box) * boxHeight(box);
      const rect = [box[0], box[1], boxWidth(box), boxHeight(box)] as const;
      const imageIn = (color: string): Pixels => {
        const make = (): Pixels => rasterize(draw, state, box, color);
        if (area > LARGEST_KEPT_PIXELS) return make();
        // The width tells a web font that has arrived from its stand-in.
        return images.obtain(
          JSON.stringify([draw, textAttributes(state), state.transform, box, color, metrics.width]),
          make,
        );
      };
      return {
        transform: IDENTITY,
        bytes: area * 4,
        draw(scene, paint, options) {
          if (isColor(paint)) return scene.drawImage(imageIn(writeColor(paint)), ...rect, options);
          const content = new Scene();
          content.drawImage(imageIn('black'), ...rect);
          const { opacity, blend, operator, transform, paintTransform } = options;
          scene.pushLayer({ opacity, blend, operator, transform, mask: { content } });
          scene.fillRect(...rect, paint, { transform, paintTransform });
          return scene.pop();
        },
      };
    },
  };
}
