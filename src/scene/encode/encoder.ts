// Walks a scene and what it refers to, sorting the draws into levels and surfaces.
import { KIND_PAINT, TAG_LUMINANCE } from '../../generated/scene/draw.ts';
import { type Box, EVERYWHERE, isEmpty, NOWHERE, transformBox } from '../../geometry/box.ts';
import { IDENTITY, invert, keepsAxes, multiply, type Transform, translation } from '../../geometry/transform.ts';
import { LimitError, TilewrightError } from '../../host/errors.ts';
import type { Filter } from '../filter.ts';
import { filterBounds } from '../filter/bounds.ts';
import { filterScenes, IDENTITY_FILTER } from '../filter/graph.ts';
import { type GlyphsItem, type InstancesItem, isColor, type Item, type LayerItem, type ShapeItem } from '../items.ts';
import type { Pattern } from '../paint.ts';
import type { Scene } from '../scene.ts';
import type { Mask } from '../style.ts';
import type { Anchor } from './anchor.ts';
import { type Context, Group, UNCLIPPED } from './context.ts';
import { type Content, drawGroup } from './groups.ts';
import { Level, type Surface } from './level.ts';
import { type Brush, ShapeWriter, visiblePart } from './shapes.ts';
import { compositingBits, isUnbounded } from './tags.ts';

/** Clips, layers and placed scenes within one another. The walk is recursive, and this much fits on the stack. */
export const MAX_NESTING = 1024;

/** Some of a scene's items. */
interface Range {
  readonly items: readonly Item[];
  readonly start: number;
  readonly end: number;
}

const PLAIN_LAYER = { opacity: 1, compositing: 0, transform: IDENTITY, isolated: true } as const;
const MASKING = compositingBits('normal', 'destination-in');

export class Encoder {
  readonly levels: Level[];
  readonly shapes: ShapeWriter;
  /** Every scene that was walked besides the outermost, with its version. */
  readonly versions = new Map<Scene, number>();
  readonly #root: Scene;
  readonly #open = new Set<Scene>();
  readonly #cells = new Map<Scene, Map<string, Surface>>();
  #nesting = 0;

  constructor(scene: Scene, camera: Transform, anchor: Anchor | undefined) {
    this.#root = scene;
    this.levels = [new Level(scene.items.length)];
    this.shapes = new ShapeWriter(anchor, 4 * scene.items.length);
    const transform = anchor ? translation(-anchor.x, -anchor.y) : IDENTITY;
    const space = { toPixels: camera, keepsAxes: keepsAxes(camera), inPattern: false, transform };
    this.#surface(0, space, (context) => this.#isolatedScene(context, scene));
  }

  #surface(
    levelIndex: number,
    space: Pick<Context, 'toPixels' | 'keepsAxes' | 'inPattern' | 'transform'>,
    content: Content,
  ): Surface {
    const level = (this.levels[levelIndex] ??= new Level());
    const surface: Surface = { view: level.surfaces.length, content: NOWHERE, margin: 0 };
    level.surfaces.push(surface);
    const group = new Group();
    const stage = { wanted: 0, reached: 0, behind: undefined, isOneOfMany: false };
    const { toPixels, keepsAxes, inPattern, transform } = space;
    content({
      level,
      levelIndex,
      surface,
      toPixels,
      keepsAxes,
      inPattern,
      transform,
      ...UNCLIPPED,
      depth: 0,
      group,
      stage,
    });
    surface.content = group.box;
    surface.margin = group.margin;
    return surface;
  }

  /** Calls `use` with the items of a scene, which must not be one that is being walked. */
  #enter<Result>(scene: Scene, use: (range: Range) => Result): Result {
    if (this.#open.has(scene)) throw new TilewrightError('A scene cannot be placed in, or painted with, itself');
    if (scene !== this.#root) this.versions.set(scene, scene.version);
    this.#open.add(scene);
    const result = use({ items: scene.items, start: 0, end: scene.items.length });
    this.#open.delete(scene);
    return result;
  }

  #isolatedScene(context: Context, scene: Scene): void {
    this.#enter(scene, (range) => this.#stage(context, range, this.#countBackdrops(range)));
  }

  /** The backdrop layers in a range that see all of it behind them: those that are not within another layer. */
  #countBackdrops({ items, start, end }: Range): number {
    this.#descend();
    let count = 0;
    for (let index = start; index < end; index++) {
      const item = items[index];
      if (item.kind === 'scene') count += this.#enter(item.scene, (range) => this.#countBackdrops(range));
      if (item.kind !== 'layer') continue;
      if (item.backdrop) count++;
      index = item.end - 1;
    }
    this.#nesting--;
    return count;
  }

  #descend(): void {
    if (++this.#nesting <= MAX_NESTING) return;
    throw new LimitError(
      'nesting',
      `Clips, layers, backdrops and placed scenes can be nested at most ${MAX_NESTING} deep`,
    );
  }

  /** Draws one stage of an isolated range, over an image of the stages before it. */
  #stage(context: Context, range: Range, wanted: number, isOneOfMany: boolean = wanted > 0): void {
    let behind: Surface | undefined;
    if (wanted > 0) {
      this.#descend();
      behind = this.#surface(context.levelIndex + 1, context, (inner) => this.#stage(inner, range, wanted - 1, true));
      this.#nesting--;
      this.#drawFiltered(context, IDENTITY_FILTER, IDENTITY, behind, true);
    }
    this.#walk({ ...context, stage: { wanted, reached: 0, behind, isOneOfMany } }, range);
  }

  #walk(context: Context, { items, start, end }: Range): void {
    this.#descend();
    const { stage } = context;
    const isRoot = items === this.#root.items;
    for (let index = start; index < end; index++) {
      const item = items[index];
      if (isRoot) this.shapes.item = index;
      if (item.kind === 'layer' && item.backdrop) stage.reached++;
      const isWanted = stage.reached === stage.wanted;
      if (item.kind === 'shape') {
        if (isWanted) this.#shape(context, item);
      } else if (item.kind === 'scene') {
        const placed = { ...context, transform: multiply(context.transform, item.transform) };
        this.#enter(item.scene, (range) => this.#walk(placed, range));
      } else if (item.kind === 'clip' || item.kind === 'layer') {
        const inside = { items, start: index + 1, end: Math.min(item.end, end) };
        const transform = multiply(context.transform, item.transform);
        if (item.kind === 'clip') {
          // A clip that hides everything is not walked, so count what it holds here.
          const reached = stage.reached + (stage.isOneOfMany ? this.#countBackdrops(inside) : 0);
          const style = { ...PLAIN_LAYER, clip: item.clip, transform, isolated: false };
          drawGroup(this.shapes, context, style, (inner) => this.#walk(inner, inside));
          stage.reached = reached;
        } else if (isWanted) this.#layer(context, item, transform, inside);
        index = inside.end - 1;
      } else if (isWanted) this.#shape(context, item.shape, item);
    }
    this.#nesting--;
  }

  /** Draws a shape, or the copies or glyphs that are drawn like it. */
  #shape(context: Context, shape: ShapeItem, many?: InstancesItem | GlyphsItem): void {
    const compositing = compositingBits(shape.blend, shape.operator);
    if (!isUnbounded(compositing)) return this.#paintShape(context, shape, many);
    drawGroup(this.shapes, context, { ...PLAIN_LAYER, compositing }, (inner) => this.#paintShape(inner, shape, many));
  }

  #paintShape(context: Context, shape: ShapeItem, many: InstancesItem | GlyphsItem | undefined): void {
    const brush = this.#brush(context, shape);
    const transform = multiply(context.transform, shape.transform);
    if (brush === undefined) return;
    if (!many) this.shapes.draw(context, shape, shape.outline, transform, brush);
    else if (many.kind === 'instances') this.#instances(context, many, transform, brush);
    else this.#glyphs(context, many, transform, brush);
  }

  #instances(context: Context, { shape, positions, scales, colors }: InstancesItem, t: Transform, brush: Brush): void {
    const count = positions.length / 2;
    context.level.reserve(count);
    const own: [number, number, number, number] = [0.5, 0.5, 0.5, 0.5];
    const transform: [...Transform] = [...t];
    for (let index = 0; index < count; index++) {
      const x = positions[2 * index];
      const y = positions[2 * index + 1];
      const scale = scales ? scales[index] : 1;
      for (let entry = 0; entry < 4; entry++) transform[entry] = t[entry] * scale;
      transform[4] = t[0] * x + t[2] * y + t[4];
      transform[5] = t[1] * x + t[3] * y + t[5];
      if (colors) for (let channel = 0; channel < 4; channel++) own[channel] = colors[4 * index + channel] / 255;
      this.shapes.draw(context, shape, shape.outline, transform, colors ? own : brush);
    }
  }

  #glyphs(context: Context, { shape, run }: GlyphsItem, transform: Transform, brush: Brush): void {
    for (const glyph of run) {
      const { picture } = glyph;
      const placed = multiply(transform, glyph.transform);
      if (!picture) {
        this.shapes.draw(context, shape, glyph.outline.outline, placed, brush);
        continue;
      }
      const compositing = compositingBits(shape.blend, shape.operator);
      const opacity = shape.opacity * (isColor(shape.paint) ? shape.paint[3] : 1);
      const style = { ...PLAIN_LAYER, opacity, compositing: isUnbounded(compositing) ? 0 : compositing };
      drawGroup(this.shapes, context, style, (inner) => this.#isolatedScene({ ...inner, transform: placed }, picture));
    }
  }

  /** Undefined for a paint that paints nothing. */
  #brush(context: Context, { paint, paintTransform, opacity }: ShapeItem): Brush | undefined {
    if (isColor(paint)) return paint;
    const transform = multiply(multiply(context.transform, paintTransform), paint.transform ?? IDENTITY);
    const use = { view: context.surface.view, transform, opacity };
    const { paints } = context.level;
    if (paint.kind !== 'pattern') return paints.push({ kind: 'plain', paint, ...use }) - 1;
    if (isEmpty(paint.cell) || !paint.cell.every(Number.isFinite)) return undefined;
    return paints.push({ kind: 'pattern', paint, cell: this.#cell(context, paint, transform), ...use }) - 1;
  }

  /** The surface of a pattern's cell, which all who draw it at one size share. */
  #cell(context: Context, { content, cell }: Pattern, transform: Transform): Surface {
    const key = [context.levelIndex, context.surface.view, ...cell, ...transform].join();
    const cells = this.#cells.get(content) ?? new Map<string, Surface>();
    this.#cells.set(content, cells);
    const space = {
      toPixels: multiply(context.toPixels, transform),
      keepsAxes: true,
      inPattern: true,
      transform: IDENTITY,
    };
    const surface =
      cells.get(key) ?? this.#surface(context.levelIndex + 1, space, (inner) => this.#isolatedScene(inner, content));
    cells.set(key, surface);
    return surface;
  }

  #layer(context: Context, layer: LayerItem, transform: Transform, inside: Range): void {
    const { filter, backdrop, mask, clip, opacity } = layer;
    const { behind } = context.stage;
    const source: Content = (inner) => this.#stage(inner, inside, this.#countBackdrops(inside));
    const style = {
      opacity,
      compositing: compositingBits(layer.blend, layer.operator),
      clip,
      transform,
      isolated: true,
    };
    drawGroup(this.shapes, context, style, (inner) => {
      if (backdrop && behind) this.#drawFiltered(inner, backdrop, transform, behind, true);
      if (filter) {
        const space = { ...inner, keepsAxes: keepsAxes(transform) };
        this.#drawFiltered(inner, filter, transform, this.#surface(inner.levelIndex + 1, space, source), false);
      } else source(inner);
      if (mask) this.#mask(inner, mask, transform);
    });
  }

  /** Keeps of the layer so far only what the mask covers. */
  #mask(context: Context, { content, mode }: Mask, transform: Transform): void {
    const { group } = context;
    if (group.isEmpty) return;
    const style = { ...PLAIN_LAYER, compositing: MASKING | (mode === 'luminance' ? TAG_LUMINANCE : 0) };
    const over = { ...context, ...UNCLIPPED, cull: group.box, transform };
    drawGroup(this.shapes, over, { ...style, margin: group.margin }, (inner) => this.#isolatedScene(inner, content));
  }

  /** Draws the result of a filter whose user space is `transform`. */
  #drawFiltered(context: Context, filter: Filter, transform: Transform, source: Surface, isBackdrop: boolean): void {
    const inverse = invert(transform);
    if (!inverse) return;
    const isFlat = source.margin > 0 && isEmpty(source.content);
    const bounds = filterBounds(filter, isFlat ? EVERYWHERE : mapBounds(inverse, source.content));
    const margin = source.margin + FILTER_MARGIN;
    const box = isEmpty(bounds) ? undefined : visiblePart(mapBounds(transform, bounds), context, 0);
    if (!box) return;

    const space = { ...context, keepsAxes: isBackdrop ? context.keepsAxes : keepsAxes(transform), transform };
    const scenes = filterScenes(filter).map((scene) =>
      this.#surface(context.levelIndex + 1, space, (inner) => this.#isolatedScene(inner, scene)),
    );
    const use = {
      view: context.surface.view,
      transform,
      opacity: 1,
      filter,
      inputs: [source, ...scenes],
      isBackdrop,
      box,
      margin,
    };
    const paint = context.level.paints.push({ kind: 'filter', ...use }) - 1;
    context.level.setBrush(this.shapes.cover(context, KIND_PAINT, box, margin), paint);
  }
}

/** A filter works on whole pixels, so its result may spill over its exact bounds. */
const FILTER_MARGIN = 2;

/** `transformBox`, for a box that may be infinite on some sides only. */
function mapBounds(transform: Transform, box: Box): Box {
  if (isEmpty(box)) return NOWHERE;
  return box.every(Number.isFinite) ? transformBox(transform, box) : EVERYWHERE;
}
