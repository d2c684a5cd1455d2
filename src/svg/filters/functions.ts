/** The value of CSS's `filter` property. */
import type { Color } from '../../image/color.ts';
import {
  blur,
  brightness,
  contrast,
  dropShadow,
  type Filter,
  grayscale,
  hueRotate,
  invert,
  opacity,
  saturate,
  sepia,
} from '../../scene/filter.ts';
import { parseLength, type Units } from '../style/length.ts';
import { color } from '../style/property.ts';
import { parseAngle, parseCall, parseFraction, parseNumber, splitList, unquote } from '../style/syntax.ts';

const BY_AMOUNT = new Map(Object.entries({ brightness, contrast, grayscale, invert, opacity, saturate, sepia }));

/** Each function of the list as a filter, or as the address in its `url()`. One that is not valid spoils the list. */
export function parseFilterList(text: string, units: Units, currentColor: Color): (Filter | string)[] | undefined {
  if (/^\s*none\s*$/i.test(text)) return [];
  const items: (Filter | string)[] = [];
  let rest = text;
  do {
    const call = parseCall(rest);
    const item = call && parseFunction(call.name, call.body, units, currentColor);
    if (!call || item === undefined) return undefined;
    items.push(item);
    rest = call.rest;
  } while (rest);
  return items;
}

function parseFunction(name: string, body: string, units: Units, currentColor: Color): Filter | string | undefined {
  if (name === 'url') return unquote(body).trim();
  if (name === 'drop-shadow') return parseShadow(body, units, currentColor);
  if (name === 'blur') {
    const sigma = body ? absoluteLength(body, units) : 0;
    return sigma !== undefined && sigma >= 0 ? blur(sigma) : undefined;
  }
  if (name === 'hue-rotate') {
    // Only a zero may go without a unit.
    const angle = parseNumber(body) ? undefined : parseAngle(body || '0');
    return angle === undefined ? undefined : hueRotate(angle);
  }
  const amount = body ? parseFraction(body) : 1;
  return amount !== undefined && amount >= 0 ? BY_AMOUNT.get(name)?.(amount) : undefined;
}

/** Two or three lengths, with a colour before or after them. */
function parseShadow(body: string, units: Units, currentColor: Color): Filter | undefined {
  const parts = splitList(body);
  const colorIndex = [0, parts.length - 1].find((index) => parts[index] && color(parts[index]));
  const given = colorIndex === undefined ? undefined : color(parts[colorIndex]);
  const lengths = parts.filter((_, index) => index !== colorIndex).map((part) => absoluteLength(part, units));
  if (lengths.length < 2 || lengths.length > 3 || lengths.includes(undefined)) return undefined;
  const [dx, dy, sigma = 0] = lengths;
  return sigma >= 0
    ? dropShadow({ dx, dy, sigma, color: typeof given === 'object' ? given : currentColor })
    : undefined;
}

function absoluteLength(text: string, units: Units): number | undefined {
  const length = parseLength(text, units);
  return typeof length === 'number' ? length : undefined;
}
