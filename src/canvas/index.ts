/**
 * `tilewright/canvas`: a view of a scene on a canvas, picking, and a drop-in Canvas 2D context.
 * @module
 */
export type { Context2D } from './context/context.ts';
export type { ImageSource } from './context/image-source.ts';
export { Path2D } from './context/path-methods.ts';
export { CanvasGradient, CanvasPattern } from './context/styles.ts';
export { type BrowserContext, type ContextOptions, createContext } from './create-context.ts';
export type { Hit } from './picking/hits.ts';
export { Picker, type Viewport } from './picking/picker.ts';
export { Camera } from './view/camera.ts';
export { type ViewInput, watchCanvas, type WatchOptions } from './view/input.ts';
export { View, type ViewOptions } from './view/view.ts';
