import { kernel, LIGHT_DISTANT, LIGHT_POINT, LIGHT_SPOT, Lighting } from '../../generated/filters/lighting.ts';
import { type Box, inflate } from '../../geometry/box.ts';
import { toColor } from '../../image/color.ts';
import type { ColorSpace, Light, LightingPrimitive } from '../../scene/filter.ts';
import { colorIn, type Picture, resultOf, tinted } from '../picture.ts';
import type { PixelSpace } from '../space.ts';

type Settings = Parameters<typeof Lighting.pack>[0];
type LightSettings = Pick<Settings, 'kind' | 'position' | 'axis' | 'spot_exponent' | 'rim_cosine'>;

const NO_CONE = { axis: [0, 0, 0], spot_exponent: 0, rim_cosine: -1 };

/** The alpha of `picture` within `surface`, lit as a relief. */
export function lit(
  picture: Picture,
  surface: Box,
  primitive: LightingPrimitive,
  pixels: PixelSpace,
  space: ColorSpace,
): Picture {
  const { light, color = 'white', surfaceScale = 1, reflectance = 1, shininess } = primitive;
  const settings = Lighting.pack({
    ...lightSettings(light, pixels),
    surface,
    color: colorIn(space, toColor(color))
      .slice(0, 3)
      .map((channel) => channel * reflectance),
    height: surfaceScale,
    shininess: shininess === undefined ? 0 : Math.max(shininess, 1e-6),
  });
  return resultOf({
    inputs: [tinted(picture)],
    space,
    covers: surface,
    operation: { kernel, settings, cost: 4, needs: (output) => inflate(output, 1) },
  });
}

function lightSettings(light: Light, pixels: PixelSpace): LightSettings {
  if (light.kind === 'distant') {
    const level = Math.cos(light.elevation);
    const position = [Math.cos(light.azimuth) * level, Math.sin(light.azimuth) * level, Math.sin(light.elevation)];
    return { ...NO_CONE, kind: LIGHT_DISTANT, position };
  }
  const position = pixels.point(light.position);
  if (light.kind === 'point') return { ...NO_CONE, kind: LIGHT_POINT, position };
  const direction = pixels.point(light.pointsAt).map((coordinate, axis) => coordinate - position[axis]);
  const distance = Math.hypot(...direction) || 1;
  return {
    kind: LIGHT_SPOT,
    position,
    axis: direction.map((coordinate) => coordinate / distance),
    spot_exponent: light.exponent ?? 1,
    rim_cosine: light.coneAngle === undefined ? NO_CONE.rim_cosine : Math.cos(light.coneAngle),
  };
}
