// The attributes that hold CSS lengths and filters. SVG's readers serve, and bring nothing else of SVG with them.

import { BLACK } from '../../image/color.ts';
import { chainFilters, type Filter } from '../../scene/filter.ts';
import { parseFilterList } from '../../svg/filters/functions.ts';
import { parseLength, type Units } from '../../svg/style/length.ts';
import { INITIAL_FONT_SIZE } from './font.ts';

/** A canvas has no page around it, and so no viewport. */
const unitsAt = (fontSize: number): Units => ({
  fontSize,
  environment: { dpi: 96, defaultFontSize: 16, rootFontSize: 16, width: 0, height: 0 },
});

/** Undefined where `css` is not a filter. A `url()` names an element of a page, and changes nothing here. */
export function readFilter(css: string): Filter | undefined {
  // Unlike SVG, CSS wants a unit on every length but zero.
  if (/blur\(\s*[0.]*[1-9][\d.]*\s*\)/i.test(css)) return undefined;
  const list = parseFilterList(css.trim(), unitsAt(INITIAL_FONT_SIZE), BLACK);
  return list && chainFilters(...list.filter((item) => typeof item !== 'string'));
}

/** A letter or word spacing in px, or undefined where `css` is not one. */
export function spacingInPixels(css: string, fontSize: number): number | undefined {
  const length = /[a-z]$/.test(css) ? parseLength(css, unitsAt(fontSize)) : undefined;
  return typeof length === 'number' ? length : undefined;
}

export function readSpacing(value: unknown): string | undefined {
  const css = String(value).trim().toLowerCase();
  return spacingInPixels(css, INITIAL_FONT_SIZE) === undefined ? undefined : css;
}
