/** `tilewright`: scenes, paths, paints, filters and the renderer. */
export type { Box } from './geometry/box.ts';
export { Path } from './geometry/path.ts';
export {
  IDENTITY,
  invert as invertTransform,
  multiply,
  rotation,
  scaling,
  type Transform,
  transformPoint,
  translation,
} from './geometry/transform.ts';
export {
  BackendError,
  DeviceLostError,
  LimitError,
  OutOfMemoryError,
  TilewrightError,
  type WarningHandler,
} from './host/errors.ts';
export { type Color, parseColor } from './image/color.ts';
export type { Pixels } from './image/pixels.ts';
export type { Antialias } from './raster/fine.ts';
export type { RenderLimits } from './render/limits.ts';
export type { FrameReport, MeasureOptions, PixelOptions, RendererOptions, RenderOptions } from './render/options.ts';
export { Renderer } from './render/renderer.ts';
export type { RenderedPixels } from './render/sinks.ts';
export {
  blur,
  brightness,
  chainFilters,
  colorMatrix,
  contrast,
  convolve,
  dropShadow,
  grayscale,
  hueRotate,
  invert,
  lensBlur,
  motionBlur,
  opacity,
  saturate,
  sepia,
} from './scene/filter.ts';
export type * from './scene/filter/primitives.ts';
export type { Glyph, GlyphRun, Item } from './scene/items.ts';
export type * from './scene/paint.ts';
export { type DrawId, type Instances, Scene } from './scene/scene.ts';
export type * from './scene/style.ts';
