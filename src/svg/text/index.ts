/** Text in SVG: `text` elements, and the HTML labels in `foreignObject`. Loaded only for files that have either. */
import { Fonts } from '../../text/fonts.ts';
import type { Budget } from '../budget.ts';
import type { Source, TextResolver } from '../hooks.ts';
import { addFontFaces } from './font-face.ts';
import { layOutHtml } from './html/index.ts';
import { supportsHtml } from './html/support.ts';
import { SvgGlyphs } from './svg-glyphs.ts';
import { resolveText } from './text.ts';
import { Typesetter } from './typesetter.ts';

export async function prepareText(source: Source, budget: Budget): Promise<TextResolver> {
  // A warning about a font points at the element that was being set when it arose.
  let current = source.root;
  const fonts = await Fonts.load({
    ...source.options.fonts,
    onWarning: ({ message }) => source.warn(current, message),
  });
  fonts.spend = (steps) => budget.spend(0, steps);
  await addFontFaces(fonts, source);
  const svgGlyphs = new SvgGlyphs(budget);
  const typesetter = new Typesetter(fonts, svgGlyphs, budget);
  return {
    text: (element, style, place) => resolveText((current = element), style, place, typesetter),
    supports: supportsHtml,
    foreignObject: (element, style, box, place) => layOutHtml((current = element), style, box, place, typesetter),
    zeroWidth: (style) => typesetter.zeroWidth(style),
    finish: () => svgGlyphs.finish((message) => source.warn(source.root, message)),
  };
}
