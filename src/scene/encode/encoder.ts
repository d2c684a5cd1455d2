// Walks a scene and what it refers to, sorting the draws into levels and surfaces.
import { KIND_COLOR, TAG_LUMINANCE } from '../../generated/scene/draw.ts';
import { EVERYWHERE } from '../../geometry/box.ts';
import { IDENTITY, keepsAxes, multiply, type Transform, translation } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Filter } from '../filter.ts';
import { IDENTITY_FILTER } from '../filter/graph.ts';
import type { ClipItem, DrawItem, GlyphsItem, InstancesItem, LayerItem, SceneItem, ShapeItem } from '../items.ts';
import { isColor } from '../items.ts';
import type { DrawId, Scene } from '../scene.ts';
import type { Mask } from '../style.ts';
import type { Anchor } from './anchor.ts';
import { asBackdrop } from './backdrop.ts';
import { Brushes } from './brushes.ts';
import { type Context, finished, firstContext, type Space, UNCLIPPED } from './context.ts';
import { Geometries } from './geometry.ts';
import { type Content, drawGroup, openGroup } from './groups.ts';
import { Level, type Surface } from './level.ts';
import { type Brush, ShapeWriter } from './shapes.ts';
import { Slots } from './slots.ts';
import { drawsOf, type Range, rangeOf, Survey } from './survey.ts';
import { compositingBits, isUnbounded } from './tags.ts';

export interface EncoderSettings {
  readonly camera: Transform;
  readonly anchor: Anchor | undefined;
  /** Backdrop filters see it, so a scene that has them draws it itself. */
  readonly background: Color;
  readonly mostDraws: number;
}

/** A scene that was walked besides the outermost. */
export interface Dependency {
  version: number;
  /** The items of the outermost scene that drew it. */
  readonly users: Set<DrawId>;
}

const PLAIN_LAYER = { opacity: 1, compositing: 0, clip: undefined, transform: IDENTITY, isolated: true } as const;
const MASKING = compositingBits('normal', 'destination-in');
/** A surface takes about as long to encode and plan as this many draws. */
const SURFACE_DRAWS = 32;
/** Each primitive of a filter after its first takes as long as this many. */
const PRIMITIVE_DRAWS = 16;
/** A census cannot tell how often a pattern's cell is drawn. Its draws count more, so that too many are found early. */
const CELL_DRAW_WEIGHT = 4;
/** Outlines that are drawn many times make a census too large, so it is believed only up to here. */
const MOST_RESERVED_SEGMENTS = 2 ** 22;

const furtherPrimitives = (filter: Filter | undefined): number => Math.max((filter?.primitives.length ?? 0) - 1, 0);

export class Encoder {
  readonly levels: Level[];
  readonly shapes: ShapeWriter;
  readonly survey: Survey;
  readonly slots: Slots;
  readonly dependencies = new Map<Scene, Dependency>();
  /** Whether the outermost scene has backdrop filters. */
  readonly hasStages: boolean;
  readonly brushes: Brushes;
  readonly #root: Scene;
  readonly #background: Color;
  /** The item of the outermost scene that is being encoded. */
  #item: DrawId = 0;

  constructor(scene: Scene, { camera, anchor, background, mostDraws }: EncoderSettings) {
    this.survey = new Survey(mostDraws);
    const { draws, outlines, steps, backdrops } = this.survey.census(scene);
    const segments = Math.min(steps, MOST_RESERVED_SEGMENTS);
    this.levels = [new Level(draws)];
    this.shapes = new ShapeWriter(anchor, this.survey, new Geometries(outlines, segments));
    this.slots = new Slots(scene.entries.length);
    this.hasStages = backdrops > 0;
    this.brushes = new Brushes(this.shapes, camera, (levelIndex, space, content) => {
      this.survey.spend((CELL_DRAW_WEIGHT - 1) * this.survey.census(content).draws);
      return this.#surface(levelIndex, space, (context) => this.#isolatedScene(context, content));
    });
    this.#root = scene;
    this.#background = background;
    const transform = anchor ? translation(-anchor.x, -anchor.y) : IDENTITY;
    const space = { toPixels: camera, keepsAxes: keepsAxes(camera), inPattern: false, transform };
    this.#surface(0, space, (context) => this.#isolatedScene(context, scene));
  }

  /** Draws an item of the outermost scene once more. It must not hold a backdrop filter. */
  redraw(context: Context, id: DrawId, item: DrawItem | SceneItem): void {
    this.#item = id;
    this.survey.enter(this.#root);
    if (item.kind === 'scene') this.#place(context, item);
    else this.#draw(context, item);
    this.survey.leave(this.#root);
  }

  #surface(levelIndex: number, space: Space, content: Content): Surface {
    const context = this.#openSurface(levelIndex, space);
    content(context);
    return finished(context);
  }

  #openSurface(levelIndex: number, space: Space): Context {
    this.survey.spend(levelIndex > 0 ? SURFACE_DRAWS : 0);
    return firstContext((this.levels[levelIndex] ??= new Level()), levelIndex, space);
  }

  #enter(scene: Scene): void {
    this.survey.enter(scene);
    if (scene === this.#root) return;
    const dependency = this.dependencies.get(scene) ?? { version: 0, users: new Set() };
    dependency.version = scene.version;
    dependency.users.add(this.#item);
    this.dependencies.set(scene, dependency);
  }

  #isolatedScene(context: Context, scene: Scene): void {
    const { backdrops } = this.survey.census(scene);
    this.#enter(scene);
    this.#stage(context, rangeOf(scene), backdrops, backdrops > 0, scene === this.#root);
    this.survey.leave(scene);
  }

  #place(context: Context, { scene, transform }: SceneItem): void {
    this.#enter(scene);
    this.#walk({ ...context, transform: multiply(context.transform, transform) }, rangeOf(scene));
    this.survey.leave(scene);
  }

  /** Draws one stage of an isolated range, over an image of the stages before it. */
  #stage(context: Context, range: Range, wanted: number, isOneOfMany: boolean, isOutermost: boolean): void {
    let behind: Surface | undefined;
    if (wanted > 0) {
      this.survey.descend();
      const earlier: Content = (inner) => this.#stage(inner, range, wanted - 1, true, isOutermost);
      behind = this.#surface(context.levelIndex + 1, context, earlier);
      this.survey.ascend();
      this.brushes.drawFiltered(context, IDENTITY_FILTER, IDENTITY, behind, 'stage');
    } else if (isOneOfMany && isOutermost && this.#background[3] > 0) {
      context.level.setColor(this.shapes.cover(context, KIND_COLOR, EVERYWHERE, 0), this.#background, PLAIN_LAYER);
    }
    this.#walk({ ...context, stage: { wanted, reached: 0, behind, isOneOfMany } }, range);
  }

  #walk(context: Context, { items, start, end }: Range): void {
    const { stage, level } = context;
    const isRoot = items === this.#root.entries;
    const hasSlots = isRoot && context.levelIndex === 0;
    this.survey.descend();
    for (let next = start; next < end;) {
      const id = next++;
      const item = items[id];
      const first = level.count;
      if (isRoot) this.#item = id;
      this.survey.spend(drawsOf(item));
      if (item.kind === 'clip' || item.kind === 'layer') {
        next = Math.min(item.end, end);
        const inside = { items, start: id + 1, end: next };
        if (item.kind === 'clip') this.#clip(context, item, inside);
        else this.#layer(context, item, inside, isRoot ? id : this.#item);
      } else if (item.kind === 'scene') this.#place(context, item);
      else if (stage.reached !== stage.wanted) continue;
      else if (item.kind === 'run') this.shapes.drawUnit(context, item, id);
      else this.#draw(context, item);
      if (hasSlots) this.slots.record(id, context, first);
    }
    this.survey.ascend();
  }

  #draw(context: Context, item: DrawItem): void {
    const shape = item.kind === 'shape' ? item : item.shape;
    const compositing = compositingBits(shape.blend, shape.operator);
    if (isUnbounded(compositing)) this.#drawOnLayer(context, shape, item, compositing);
    else this.#paint(context, shape, item);
  }

  /** An operator that also changes what a shape does not cover is applied to a layer that holds the shape. */
  #drawOnLayer(context: Context, shape: ShapeItem, item: DrawItem, compositing: number): void {
    drawGroup(this.shapes, context, { ...PLAIN_LAYER, compositing }, (inner) => this.#paint(inner, shape, item));
  }

  #paint(context: Context, shape: ShapeItem, item: ShapeItem | InstancesItem | GlyphsItem): void {
    const brush = this.brushes.of(context, shape);
    const transform = multiply(context.transform, shape.transform);
    if (brush === undefined) return;
    // A pattern learns where it is used, so that its cell is drawn only for windows that show it.
    const use = typeof brush === 'number' ? context.level.paints[brush] : undefined;
    const inner = use?.kind === 'pattern' ? { ...context, group: use.drawn } : context;
    if (item.kind === 'shape') this.shapes.draw(inner, shape, shape.outline, transform, brush);
    else if (item.kind === 'instances') this.shapes.drawInstances(inner, item, transform, brush);
    else this.#glyphs(inner, item, transform, brush);
    if (inner !== context) context.group.merge(inner.group);
  }

  #glyphs(context: Context, { shape, run }: GlyphsItem, transform: Transform, brush: Brush): void {
    for (const glyph of run) {
      const placed = multiply(transform, glyph.transform);
      if (glyph.picture) this.#colorGlyph(context, shape, glyph.picture, placed);
      else this.shapes.draw(context, shape, glyph.outline.outline, placed, brush);
    }
  }

  #colorGlyph(context: Context, shape: ShapeItem, picture: Scene, transform: Transform): void {
    const compositing = compositingBits(shape.blend, shape.operator);
    const opacity = shape.opacity * (isColor(shape.paint) ? shape.paint[3] : 1);
    const style = { ...PLAIN_LAYER, opacity, compositing: isUnbounded(compositing) ? 0 : compositing };
    drawGroup(this.shapes, context, style, (inner) => this.#isolatedScene({ ...inner, transform }, picture));
  }

  #clip(context: Context, { clip, transform: own }: ClipItem, inside: Range): void {
    const { stage } = context;
    // A clip that hides everything is not walked, so count what it holds here.
    const reached = stage.reached + (stage.isOneOfMany ? this.survey.backdropsIn(inside) : 0);
    const style = { opacity: 1, compositing: 0, clip, transform: multiply(context.transform, own), isolated: false };
    const group = openGroup(this.shapes, context, style);
    if (group) this.#walk(group.inner, inside);
    group?.close();
    stage.reached = reached;
  }

  /** `item` is the layer's id, or that of the item of the outermost scene which holds it. */
  #layer(context: Context, layer: LayerItem, inside: Range, item: DrawId): void {
    const { filter, backdrop, mask, clip, opacity } = layer;
    const { stage } = context;
    if (backdrop) stage.reached++;
    if (stage.reached !== stage.wanted) return;
    const transform = multiply(context.transform, layer.transform);
    const compositing = compositingBits(layer.blend, layer.operator);
    const group = openGroup(this.shapes, context, { opacity, compositing, clip, transform, isolated: true });
    if (!group) return;

    const { inner } = group;
    this.survey.spend(PRIMITIVE_DRAWS * (furtherPrimitives(filter) + furtherPrimitives(backdrop)));
    if (backdrop) this.brushes.drawFiltered(inner, asBackdrop(backdrop, clip), transform, stage.behind!, 'backdrop');
    const source = filter
      ? this.#openSurface(inner.levelIndex + 1, { ...inner, keepsAxes: keepsAxes(transform) })
      : inner;
    const backdrops = this.survey.backdropsIn(inside);
    this.#stage(source, inside, backdrops, backdrops > 0, false);
    this.#item = item;
    if (filter) this.brushes.drawFiltered(inner, filter, transform, finished(source), 'layer');
    if (mask) this.#mask(inner, mask, transform);
    group.close();
  }

  /** Keeps of the layer so far only what the mask covers. */
  #mask(context: Context, { content, mode }: Mask, transform: Transform): void {
    const { group } = context;
    if (group.isEmpty) return;
    const style = { ...PLAIN_LAYER, compositing: MASKING | (mode === 'luminance' ? TAG_LUMINANCE : 0) };
    const over = { ...context, ...UNCLIPPED, cull: group.box, transform };
    drawGroup(this.shapes, over, { ...style, margin: group.margin }, (inner) => this.#isolatedScene(inner, content));
  }
}
