/** `tilewright/node`: SVG to PNG, and PNG files. */
export { encodePng, streamPng, type PngOptions } from './png.ts';
export type { BackendChoice } from './shared-renderer.ts';
export { svgToPng, svgToPngStream, type SvgToPngOptions } from './svg-to-png.ts';
