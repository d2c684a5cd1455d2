import { Path } from '../../geometry/path.ts';
import type { Color } from '../../image/color.ts';
import type { Scene } from '../../scene/scene.ts';

const UNIT_CIRCLE = new Path().circle(0, 0, 1);

/** A run is added to the scene when it is this long. */
const MAX_RUN = 4096;

/** A shorter run is added circle by circle, which costs less than its arrays would. */
const MIN_INSTANCES = 16;

/**
 * A run of small circles in solid colours, as scatter plots and particles draw them. Held in typed arrays and added to
 * the scene as instances, they leave the garbage collector nothing to trace.
 */
export class Dots {
  readonly #positions = new Float64Array(2 * MAX_RUN);
  readonly #radii = new Float64Array(MAX_RUN);
  readonly #colors = new Uint8Array(4 * MAX_RUN);
  #count = 0;
  #opacity = 1;

  /** Adds a circle, in canvas pixels. The run so far goes to `scene` if the circle cannot be part of it. */
  add(scene: Scene, x: number, y: number, radius: number, color: Color, opacity: number): void {
    if (opacity !== this.#opacity || this.#count === MAX_RUN) this.drawOn(scene);
    const index = this.#count++;
    this.#opacity = opacity;
    this.#positions[2 * index] = x;
    this.#positions[2 * index + 1] = y;
    this.#radii[index] = radius;
    for (let channel = 0; channel < 4; channel++) this.#colors[4 * index + channel] = color[channel] * 255 + 0.5;
  }

  /** Ends the run, and draws it on `scene`. */
  drawOn(scene: Scene): void {
    const count = this.#count;
    if (count === 0) return;
    this.#count = 0;
    const options = { opacity: this.#opacity };
    const [positions, radii, colors] = [this.#positions, this.#radii, this.#colors];
    if (count >= MIN_INSTANCES) {
      const run = {
        positions: positions.subarray(0, 2 * count),
        scales: radii.subarray(0, count),
        colors: colors.subarray(0, 4 * count),
      };
      scene.fillInstances(UNIT_CIRCLE, run, options);
      return;
    }
    for (let i = 0; i < count; i++) {
      const color: Color = [
        colors[4 * i] / 255,
        colors[4 * i + 1] / 255,
        colors[4 * i + 2] / 255,
        colors[4 * i + 3] / 255,
      ];
      scene.fillCircle(positions[2 * i], positions[2 * i + 1], radii[i], color, options);
    }
  }

  clear(): void {
    this.#count = 0;
  }
}
