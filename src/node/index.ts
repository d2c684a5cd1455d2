/** `tilewright/node`: SVG to PNG, and PNG files. */
export { encodePng, streamPng, type PngOptions } from './png.ts';
export { svgToPng, svgToPngStream, type SvgToPngOptions } from './svg-to-png.ts';
export { Path2D } from '../canvas/context/path-methods.ts';
export { ImageData } from '../canvas/context/platform.ts';
export { type Canvas, type CanvasOptions, createCanvas } from './create-canvas.ts';
export { loadImage } from './load-image.ts';
