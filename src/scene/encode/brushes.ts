// Entries of the paint table, and the surfaces that patterns and filters need for theirs.
import { KIND_PAINT } from '../../generated/scene/draw.ts';
import { type Box, boxHeight, boxWidth, EVERYWHERE, isEmpty, NOWHERE, transformBox } from '../../geometry/box.ts';
import { Path } from '../../geometry/path.ts';
import {
  IDENTITY,
  invert,
  keepsAxes,
  maxScale,
  multiply,
  type Transform,
  translation,
} from '../../geometry/transform.ts';
import type { Filter } from '../filter.ts';
import { filterBounds } from '../filter/bounds.ts';
import { filterScenes } from '../filter/graph.ts';
import { isColor, type ShapeItem } from '../items.ts';
import type { Pattern } from '../paint.ts';
import { Scene } from '../scene.ts';
import { type Context, Group, type Space } from './context.ts';
import type { FilterUse, Surface } from './level.ts';
import { type Brush, cull, type ShapeWriter } from './shapes.ts';

/** A filter works on whole pixels, so its result may spill over its exact bounds. */
const FILTER_MARGIN = 2;

/** Of a cell that has more pixels than this on a side, only the part in view is drawn. */
export const WHOLE_CELL_PIXELS = 2048;

export class Brushes {
  /** The zooms, above the first and up to the second, at which the same cells are large as at this one. */
  readonly zooms: [above: number, upTo: number] = [0, Infinity];
  readonly #camera: Transform;
  readonly #shapes: ShapeWriter;
  readonly #drawScene: (levelIndex: number, space: Space, scene: Scene) => Surface;
  readonly #cells = new Map<Scene, Map<string, Surface>>();

  /** @param drawScene Draws a scene on a new surface. */
  constructor(
    shapes: ShapeWriter,
    camera: Transform,
    drawScene: (levelIndex: number, space: Space, scene: Scene) => Surface,
  ) {
    this.#shapes = shapes;
    this.#camera = camera;
    this.#drawScene = drawScene;
  }

  /** Undefined for a paint that paints nothing. */
  of(context: Context, { paint, paintTransform, opacity }: ShapeItem): Brush | undefined {
    if (isColor(paint)) return paint;
    const transform = multiply(multiply(context.transform, paintTransform), paint.transform ?? IDENTITY);
    const { level, surface } = context;
    const { view } = surface;
    if (paint.kind !== 'pattern') return level.addPaint({ kind: 'plain', paint, view, transform, opacity });
    if (isEmpty(paint.cell) || !paint.cell.every(Number.isFinite)) return undefined;
    const hasNeighbors = this.#isLarge(paint.cell, multiply(context.toPixels, transform));
    const cell = this.#cell(context, paint, transform, hasNeighbors);
    return level.addPaint({ kind: 'pattern', paint, cell, hasNeighbors, drawn: new Group(), view, transform, opacity });
  }

  /** Draws the result of a filter whose user space is `transform`. */
  drawFiltered(context: Context, filter: Filter, transform: Transform, source: Surface, role: FilterUse['role']): void {
    const inverse = invert(transform);
    if (!inverse) return;
    const isFlat = source.margin > 0 && isEmpty(source.content);
    const bounds = filterBounds(filter, isFlat ? EVERYWHERE : mapBounds(inverse, source.content));
    const box: [...Box] = [...mapBounds(transform, bounds)];
    if (isEmpty(bounds) || !cull(box, context.cull, 0)) return;

    const space = { ...context, keepsAxes: role === 'layer' ? keepsAxes(transform) : context.keepsAxes, transform };
    const scenes = filterScenes(filter).map((scene) => this.#drawScene(context.levelIndex + 1, space, scene));
    const { level, surface } = context;
    const margin = source.margin + FILTER_MARGIN;
    const use = { view: surface.view, transform, opacity: 1, filter, inputs: [source, ...scenes], role, box, margin };
    const paint = level.addPaint({ kind: 'filter', ...use });
    level.setBrush(this.#shapes.cover(context, KIND_PAINT, box, margin), paint);
  }

  #isLarge(cell: Box, toPixels: Transform): boolean {
    const inScene = multiply(invert(this.#camera)!, toPixels);
    const size = Math.max(
      boxWidth(cell) * Math.hypot(inScene[0], inScene[1]),
      boxHeight(cell) * Math.hypot(inScene[2], inScene[3]),
    );
    const zoom = WHOLE_CELL_PIXELS / size;
    const isLarge = maxScale(this.#camera) > zoom;
    if (isLarge) this.zooms[0] = Math.max(this.zooms[0], zoom);
    else if (zoom < this.zooms[1]) this.zooms[1] = zoom;
    return isLarge;
  }

  /** The surface of a pattern's cell, which all who draw it at one size and place share. */
  #cell(context: Context, { content, cell }: Pattern, transform: Transform, hasNeighbors: boolean): Surface {
    const key = [context.levelIndex, context.surface.view, ...cell, ...transform].join();
    const cells = this.#cells.get(content) ?? new Map<string, Surface>();
    this.#cells.set(content, cells);
    const toPixels = multiply(context.toPixels, transform);
    const space = { toPixels, keepsAxes: true, inPattern: true, transform: IDENTITY };
    const surface =
      cells.get(key) ??
      this.#drawScene(context.levelIndex + 1, space, hasNeighbors ? withNeighbors(content, cell) : content);
    cells.set(key, surface);
    return surface;
  }
}

function withNeighbors(content: Scene, cell: Box): Scene {
  const scene = new Scene();
  const clip = new Path().rect(cell[0], cell[1], boxWidth(cell), boxHeight(cell));
  for (let copy = 0; copy < 4; copy++) {
    const transform = translation(-(copy & 1) * boxWidth(cell), -(copy >> 1) * boxHeight(cell));
    scene.pushLayer({ clip, transform });
    scene.place(content, { transform });
    scene.pop();
  }
  return scene;
}

/** `transformBox`, for a box that may be infinite on some sides only. */
function mapBounds(transform: Transform, box: Box): Box {
  if (isEmpty(box)) return NOWHERE;
  return box.every(Number.isFinite) ? transformBox(transform, box) : EVERYWHERE;
}
