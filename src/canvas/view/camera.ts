import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import {
  IDENTITY,
  invert,
  maxScale,
  multiply,
  type Transform,
  transformPoint,
  translation,
} from '../../geometry/transform.ts';
import { TilewrightError } from '../../host/errors.ts';

/** What a view looks at: the map from the scene to CSS pixels of the canvas. */
export class Camera {
  /** `zoomAt` keeps the zoom within these. */
  minZoom = 1e-9;
  maxZoom = 1e9;
  readonly #viewport: { readonly width: number; readonly height: number };
  #transform = IDENTITY;

  /** `viewport` is read at each `fit`. */
  constructor(viewport: { readonly width: number; readonly height: number }) {
    this.#viewport = viewport;
  }

  get transform(): Transform {
    return this.#transform;
  }

  set transform(transform: Transform) {
    if (!invert(transform)) throw new TilewrightError(`The camera [${transform.join(', ')}] cannot be inverted`);
    if (transform.some((entry, index) => entry !== this.#transform[index])) this.#transform = [...transform];
  }

  /** CSS pixels to a unit of the scene. */
  get zoom(): number {
    return maxScale(this.#transform);
  }

  /** Moves the picture by so many CSS pixels. */
  panBy(dx: number, dy: number): void {
    this.transform = multiply(translation(dx, dy), this.#transform);
  }

  /** Magnifies the picture, keeping in place what is at (x, y) on the canvas. */
  zoomAt(factor: number, x: number, y: number): void {
    const { zoom } = this;
    const scale = Math.min(Math.max(factor, Math.min(this.minZoom / zoom, 1)), Math.max(this.maxZoom / zoom, 1));
    this.transform = multiply([scale, 0, 0, scale, x * (1 - scale), y * (1 - scale)], this.#transform);
  }

  /** Shows `box` of the scene as large as it fits, in the middle, with `margin` CSS pixels around it. */
  fit(box: Box, margin: number = 0): void {
    const { width, height } = this.#viewport;
    const room = (side: number): number => Math.max(side - 2 * margin, 1);
    const scale = Math.min(room(width) / boxWidth(box), room(height) / boxHeight(box), this.maxZoom);
    this.transform = [
      scale,
      0,
      0,
      scale,
      (width - scale * (box[0] + box[2])) / 2,
      (height - scale * (box[1] + box[3])) / 2,
    ];
  }

  /** The point of the scene that is at (x, y) on the canvas. */
  toScene(x: number, y: number): [x: number, y: number] {
    return transformPoint(invert(this.#transform)!, x, y);
  }

  /** Where on the canvas the point (x, y) of the scene is. */
  toCanvas(x: number, y: number): [x: number, y: number] {
    return transformPoint(this.#transform, x, y);
  }
}
