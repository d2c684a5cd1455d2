/**
 * Fonts, shaping and layout: from a string to the glyph run that a Scene draws.
 *
 * ```ts
 * const fonts = await Fonts.load();
 * const { run, width } = layoutText(fonts, 'Hello', 'bold 32px sans-serif', { x: 10, y: 40 });
 * scene.fillGlyphs(run, 'navy');
 * ```
 * @module
 */
export type { Direction } from './bidi.ts';
export { parseFont } from './css-font.ts';
export type { Font, FontSlant, TagValues } from './font.ts';
export { type FaceDescriptors, Fonts } from './fonts.ts';
export { type TextLayout, type TextOptions, layoutText } from './layout.ts';
export type { Baseline, FontMetrics } from './metrics.ts';
export type { FontOptions, FontSource, GenericFamilies } from './options.ts';
