import { type Box, boxHeight, boxWidth, isEmpty } from '../geometry/box.ts';
import { IDENTITY, type Transform, multiply } from '../geometry/transform.ts';
import { TilewrightError } from '../host/errors.ts';
import type { Scene } from '../scene/scene.ts';
import { exists, objectBounds, paintedBounds } from './bounds.ts';
import type { Budget } from './budget.ts';
import { toScene } from './draw.ts';
import type { SceneOptions } from './options.ts';
import { clipToBox, fitViewBox } from './resolve/viewport.ts';
import { type Drawing, type Group, type TreeNode, group } from './tree.ts';

/** A scene in pixel space, and the size in whole pixels to render it at. */
export interface SizedScene {
  readonly scene: Scene;
  readonly width: number;
  readonly height: number;
}

/** A parsed SVG file. It holds nothing that needs releasing, and can make any number of scenes. */
export class SvgDocument {
  /** The file's own size in CSS pixels, which may be fractional. */
  readonly width: number;
  readonly height: number;
  readonly #root: Group;
  readonly #filled: Box;
  readonly #fileName: string;
  readonly #budget: Budget;
  #placed: Map<string, Group> | undefined;

  /** @internal Use `parseSvg`. */
  constructor({ root, width, height, filled }: Drawing, fileName: string, budget: Budget) {
    this.width = width;
    this.height = height;
    this.#root = root;
    this.#filled = filled;
    this.#fileName = fileName;
    this.#budget = budget;
  }

  /**
   * The box around the geometry of the element with this id, in the document's pixels; undefined if no such element is
   * drawn. With `painted`, it is the box around what the element paints: strokes, markers and filters, less its clips.
   */
  elementBox(id: string, { painted = false }: { painted?: boolean } = {}): Box | undefined {
    const node = this.#find(id);
    const box = node && (painted ? paintedBounds(node) : objectBounds(node));
    return box && exists(box) ? box : undefined;
  }

  /** The picture as a scene, at the size that `options` ask for. */
  toScene(options: SceneOptions = {}): SizedScene {
    const [node, area] = this.#select(options.id);
    const { width, height, stretches } = outputSize(area, options);
    this.#budget.check('outputPixels', width * height);
    const shown = options.fit === 'fill' && node === this.#root ? this.#filled : area;
    const transform = fitViewBox(shown, [0, 0, width, height], stretches ? 'none' : 'xMidYMid');
    const fitted = group([node], transform, stretches ? undefined : clipToBox(area));
    return { scene: this.#budget.withinStack(() => toScene(fitted)), width, height };
  }

  #select(id: string | undefined): [node: TreeNode, area: Box] {
    if (id === undefined) {
      const area: Box = [0, 0, this.width, this.height];
      if (!isEmpty(area) && Number.isFinite(this.width + this.height)) return [this.#root, area];
      throw new TilewrightError(`${this.#fileName}: <svg> has no area: its size is ${this.width} by ${this.height}`);
    }
    const node = this.#find(id);
    const area = node && paintedBounds(node);
    if (node && area && !isEmpty(area)) return [node, area];
    throw new TilewrightError(`${this.#fileName}: no element with the id "${id}" draws anything`);
  }

  /** The element with this id, under the transforms of its ancestors. */
  #find(id: string): Group | undefined {
    if (!this.#placed) collectIds(this.#root, IDENTITY, (this.#placed = new Map()));
    return this.#placed.get(id);
  }
}

function collectIds(node: TreeNode, outer: Transform, placed: Map<string, Group>): void {
  if (node.kind !== 'group' || node.foreign) return;
  if (node.id !== undefined && !placed.has(node.id)) placed.set(node.id, group([node], outer));
  const inner = multiply(outer, node.transform ?? IDENTITY);
  for (const child of node.children) collectIds(child, inner, placed);
}

/** `stretches` says that the picture fills the size, which is then its own proportions but for rounding. */
function outputSize(area: Box, options: SceneOptions): { width: number; height: number; stretches: boolean } {
  const { width, height, zoom = 1, fit = 'contain' } = options;
  for (const [name, value] of Object.entries({ width, height, zoom })) {
    if (value === undefined || (value > 0 && Number.isFinite(value))) continue;
    throw new TilewrightError(`${name} must be a positive number, not ${value}`);
  }
  if (fit !== 'contain' && fit !== 'fill')
    throw new TilewrightError(`fit must be "contain" or "fill", not "${String(fit)}"`);

  const ratio = boxWidth(area) / boxHeight(area);
  const across = width ?? (height === undefined ? boxWidth(area) : height * ratio);
  const down = height ?? across / ratio;
  const whole = (side: number): number => Math.max(1, Math.round(side * zoom));
  const stretches = fit === 'fill' || whole(down) === whole(across / ratio);
  return { width: whole(across), height: whole(down), stretches };
}
