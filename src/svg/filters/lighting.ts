import type { FilterPrimitive, Light } from '../../scene/filter.ts';
import type { Reading } from './reading.ts';

const LIGHT_READERS = new Map<string, (reading: Reading) => Light>([
  ['feDistantLight', readDistantLight],
  ['fePointLight', (reading) => ({ kind: 'point', position: reading.point('x', 'y', 'z') })],
  ['feSpotLight', readSpotLight],
]);

/** `feDiffuseLighting` or `feSpecularLighting`. */
export function readLighting(reading: Reading): FilterPrimitive {
  const { element, style } = reading;
  const source = reading.children.find(({ name }) => LIGHT_READERS.has(name));
  if (!source) return reading.fail('has no light source');
  const specular = element.name === 'feSpecularLighting';
  const shininess = specular ? (reading.number('specularExponent') ?? 1) : undefined;
  if (shininess !== undefined && (shininess < 1 || shininess > 128)) {
    return reading.fail('has a specularExponent that is not from 1 to 128');
  }
  return {
    kind: 'lighting',
    input: reading.input(),
    light: LIGHT_READERS.get(source.name)!(reading.child(source)),
    color: style.resolveColor(style.lightingColor),
    surfaceScale: reading.number('surfaceScale'),
    reflectance: Math.max(reading.number(specular ? 'specularConstant' : 'diffuseConstant') ?? 1, 0),
    shininess,
  };
}

function readDistantLight(reading: Reading): Light {
  return { kind: 'distant', azimuth: reading.angle('azimuth') ?? 0, elevation: reading.angle('elevation') ?? 0 };
}

function readSpotLight(reading: Reading): Light {
  const exponent = reading.number('specularExponent') ?? 1;
  return {
    kind: 'spot',
    position: reading.point('x', 'y', 'z'),
    pointsAt: reading.point('pointsAtX', 'pointsAtY', 'pointsAtZ'),
    exponent: exponent > 0 ? exponent : 1,
    // Browsers take a cone of no width as none given.
    coneAngle: reading.angle('limitingConeAngle') || undefined,
  };
}
