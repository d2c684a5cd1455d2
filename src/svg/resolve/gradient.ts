import { type Box, isEmpty } from '../../geometry/box.ts';
import { IDENTITY, type Transform, multiply } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Gradient } from '../../scene/paint.ts';
import { unitSquareTo } from '../bounds.ts';
import type { Axis } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import { parseFraction } from '../style/syntax.ts';
import { isInvertible, transformOf } from './effects.ts';
import { type Stop, mixInLinearLight } from './linear-light.ts';
import type { Scope } from './scope.ts';
import { inheritedAttribute, templateChain } from './template.ts';

export const GRADIENT_NAMES = ['linearGradient', 'radialGradient'];

/** Undefined asks for the fallback colour. */
type GradientPaint = Gradient | Color | 'none' | undefined;

/** The paint of a gradient on an object whose box is `bounds()`. */
export function resolveGradient(element: SourceElement, bounds: () => Box, scope: Scope): GradientPaint {
  const { paint, onBox } = scope.share(element, false, () => readGradient(element, scope)) ?? {};
  if (typeof paint !== 'object' || !('kind' in paint)) return paint;
  scope.resolution.budget.spend(0, paint.stops.length * 4);
  if (!onBox) return paint;
  const box = bounds();
  return isEmpty(box) ? undefined : { ...paint, transform: multiply(unitSquareTo(box), paint.transform ?? IDENTITY) };
}

/** The transform of the first in a chain of gradients or patterns that has one. */
export function templateTransform(chain: readonly SourceElement[], scope: Scope): Transform {
  for (const element of chain) {
    const transform = transformOf(scope.source.styleOf(element), undefined, scope);
    if (transform) return transform;
  }
  return IDENTITY;
}

function readGradient(element: SourceElement, scope: Scope): { paint?: GradientPaint; onBox?: boolean } {
  const chain = templateChain(element, scope.source, GRADIENT_NAMES);
  const style = scope.source.styleOf(element);
  const written = readStops(chain, scope);
  const stops = style.colorInterpolation === 'linearRGB' ? mixInLinearLight(written, scope.resolution.budget) : written;
  if (stops.length === 0) return { paint: 'none' };
  const lastColor = stops[stops.length - 1].color;
  if (stops.length === 1) return { paint: lastColor };
  const transform = templateTransform(chain, scope);
  if (!isInvertible(transform)) return {};

  const onBox = inheritedAttribute(chain, 'gradientUnits') !== 'userSpaceOnUse';
  const method = inheritedAttribute(chain, 'spreadMethod');
  const spread = method === 'reflect' || method === 'repeat' ? method : 'pad';
  const alike = chain.filter(({ name }) => name === element.name);
  const measure = (name: string, fallback: string, axis: Axis): number =>
    scope.measure(inheritedAttribute(alike, name), fallback, style, onBox ? undefined : axis);

  if (element.name === 'linearGradient') {
    const from = [measure('x1', '0', 'x'), measure('y1', '0', 'y')] as const;
    const to = [measure('x2', '100%', 'x'), measure('y2', '0', 'y')] as const;
    const hasLength = from[0] !== to[0] || from[1] !== to[1];
    return { paint: hasLength ? { kind: 'linear', from, to, stops, spread, transform } : lastColor, onBox };
  }
  const to = [measure('cx', '50%', 'x'), measure('cy', '50%', 'y'), measure('r', '50%', 'diagonal')] as const;
  const focalRadius = Math.max(0, measure('fr', '0', 'diagonal'));
  const from = [measure('fx', `${to[0]}`, 'x'), measure('fy', `${to[1]}`, 'y'), focalRadius] as const;
  return { paint: to[2] > 0 ? { kind: 'radial', from, to, stops, spread, transform } : lastColor, onBox };
}

function readStops(chain: readonly SourceElement[], scope: Scope): Stop[] {
  for (const gradient of chain) {
    const stops = scope.childrenOf(gradient).filter(({ name }) => name === 'stop');
    scope.resolution.budget.spend(stops.length, 0);
    if (stops.length === 0) continue;
    const parent = scope.source.styleOf(gradient);
    let offset = 0;
    return stops.map((stop) => {
      const style = scope.source.styleOf(stop, parent);
      offset = Math.max(offset, Math.min(parseFraction(stop.attributes.offset) ?? 0, 1));
      return { offset, color: style.resolveColor(style.stopColor, style.stopOpacity) };
    });
  }
  return [];
}
