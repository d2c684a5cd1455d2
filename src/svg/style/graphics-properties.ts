import { BLEND_MODES } from '../../scene/style.ts';
import { BLACK, type Color } from '../../image/color.ts';
import { type Length, type Units, parseLengths, resolveLength } from './length.ts';
import {
  type ColorValue,
  alpha,
  color,
  inherited,
  length,
  link,
  orKeyword,
  placing,
  reset,
  size,
  verbatim,
} from './property.ts';
import { oneOf, parseCall, parseNumber, splitList, unquote } from './syntax.ts';
import { parsePosition, parseTransform, transformFunction } from './transform.ts';

/** A reference to a gradient or a pattern, with what to use if there is none such. */
export interface PaintLink {
  readonly url: string;
  readonly fallback: ColorValue | 'none' | undefined;
}

export type PaintValue = ColorValue | 'none' | 'context-fill' | 'context-stroke' | PaintLink;

export type PaintStep = 'fill' | 'stroke' | 'markers';

const paintKeyword = oneOf('none', 'context-fill', 'context-stroke');
const fallbackPaint = orKeyword(color, 'none');

function paint(text: string, units: Units): PaintValue | undefined {
  if (text.startsWith('#')) return color(text);
  const call = parseCall(text);
  if (call?.name !== 'url') return paintKeyword(text) ?? color(text);
  const fallback = call.rest ? fallbackPaint(call.rest, units) : undefined;
  return call.rest && !fallback ? undefined : { url: unquote(call.body).trim(), fallback };
}

function currentColor(text: string, _units: Units, parentColor: Color): Color | undefined {
  const value = color(text);
  return value === 'currentColor' ? parentColor : value;
}

const NORMAL_ORDER: readonly PaintStep[] = ['fill', 'stroke', 'markers'];
const paintStep = oneOf(...NORMAL_ORDER);

function paintOrder(text: string): readonly PaintStep[] | undefined {
  if (/^normal$/i.test(text)) return NORMAL_ORDER;
  const steps = splitList(text).map(paintStep);
  if (!steps.every((step) => step !== undefined) || new Set(steps).size < steps.length) return undefined;
  return [...new Set([...steps, ...NORMAL_ORDER])];
}

function dashArray(text: string, units: Units): readonly Length[] | undefined {
  if (/^none$/i.test(text)) return [];
  const dashes = parseLengths(text, units);
  return dashes?.every((dash) => resolveLength(dash, 1) >= 0) ? dashes : undefined;
}

function miterLimit(text: string): number | undefined {
  const limit = parseNumber(text);
  return limit === undefined || limit < 0 ? undefined : Math.max(limit, 1);
}

const fillRule = oneOf('nonzero', 'evenodd');
const colorSpace = oneOf('auto', 'sRGB', 'linearRGB');
const sizeOrAuto = orKeyword(size, 'auto');

/** The properties of shapes, containers, paint servers and filters. */
export const GRAPHICS_PROPERTIES = {
  color: inherited(currentColor, BLACK),
  fill: inherited(paint, BLACK),
  fillOpacity: inherited(alpha, 1),
  fillRule: inherited(fillRule, 'nonzero'),
  stroke: inherited(paint, 'none'),
  strokeOpacity: inherited(alpha, 1),
  strokeWidth: inherited(size, 1),
  strokeLinecap: inherited(oneOf('butt', 'round', 'square'), 'butt'),
  strokeLinejoin: inherited(oneOf('miter', 'miter-clip', 'round', 'bevel'), 'miter'),
  strokeMiterlimit: inherited(miterLimit, 4),
  strokeDasharray: inherited(dashArray, []),
  strokeDashoffset: inherited(length, 0),
  paintOrder: inherited(paintOrder, NORMAL_ORDER),
  markerStart: inherited(link, ''),
  markerMid: inherited(link, ''),
  markerEnd: inherited(link, ''),
  clipRule: inherited(fillRule, 'nonzero'),
  visibility: inherited(oneOf('visible', 'hidden', 'collapse'), 'visible'),
  shapeRendering: inherited(oneOf('auto', 'optimizeSpeed', 'crispEdges', 'geometricPrecision'), 'auto'),
  imageRendering: inherited(
    oneOf('auto', 'optimizeSpeed', 'optimizeQuality', 'smooth', 'high-quality', 'crisp-edges', 'pixelated'),
    'auto',
  ),
  colorInterpolation: inherited(colorSpace, 'sRGB'),
  colorInterpolationFilters: inherited(colorSpace, 'linearRGB'),

  /** In lower case. SVG only tells `none` from the rest. */
  display: reset((text) => text.toLowerCase(), 'inline'),
  overflow: reset(oneOf('visible', 'hidden', 'scroll', 'auto', 'clip'), 'visible'),
  opacity: reset(alpha, 1),
  mixBlendMode: reset(oneOf(...BLEND_MODES, 'plus-lighter'), 'normal'),
  isolation: reset(oneOf('auto', 'isolate'), 'auto'),
  clipPath: reset(verbatim, ''),
  maskImage: reset(link, ''),
  maskType: reset(oneOf('luminance', 'alpha'), 'luminance'),
  maskMode: reset(oneOf('match-source', 'luminance', 'alpha'), 'match-source'),
  filter: reset(verbatim, ''),
  vectorEffect: reset(oneOf('none', 'non-scaling-stroke'), 'none'),
  transform: placing(orKeyword(parseTransform, 'none'), 'none'),
  translate: reset(orKeyword(transformFunction('translate'), 'none'), 'none'),
  rotate: reset(orKeyword(transformFunction('rotate'), 'none'), 'none'),
  scale: reset(orKeyword(transformFunction('scale'), 'none'), 'none'),
  transformOrigin: reset(parsePosition, [0, 0]),
  transformBox: reset(oneOf('view-box', 'fill-box', 'stroke-box', 'content-box', 'border-box'), 'view-box'),

  stopColor: reset(color, BLACK),
  stopOpacity: reset(alpha, 1),
  floodColor: reset(color, BLACK),
  floodOpacity: reset(alpha, 1),
  lightingColor: reset(color, [1, 1, 1, 1]),

  // On the elements whose geometry they are, these are presentation attributes too.
  x: placing(length, 0),
  y: placing(length, 0),
  width: placing(sizeOrAuto, 'auto'),
  height: placing(sizeOrAuto, 'auto'),
  cx: placing(length, 0),
  cy: placing(length, 0),
  r: placing(size, 0),
  rx: placing(sizeOrAuto, 'auto'),
  ry: placing(sizeOrAuto, 'auto'),
  /** Overrides the `d` attribute, which is not read through here because it is large and has another syntax. */
  d: reset(orKeyword(pathFunction, 'none'), ''),
};

function pathFunction(text: string): string | undefined {
  const call = parseCall(text);
  return call?.name === 'path' ? unquote(call.body) : undefined;
}
