import type { Outline, Outlined } from '../geometry/outline.ts';
import { Path } from '../geometry/path.ts';
import { multiply, type Transform } from '../geometry/transform.ts';
import { TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { type ClipItem, type GlyphRun, isColor, type Item, type LayerItem, type ShapeItem } from './items.ts';
import { blendOf, opacityOf, operatorOf, paintOf, ruleOf, shapeOf, strokeOf, transformOf } from './options.ts';
import type { Paint, Sampling } from './paint.ts';
import type { ClipOptions, DrawOptions, FillOptions, LayerOptions, StrokeOptions } from './style.ts';
import { type Entry, runFor, shapeIn, store } from './unit-run.ts';
import { NO_OUTLINE, UNIT_CIRCLE, UNIT_CIRCLE_MAX_RADIUS, UNIT_SQUARE } from './unit-shapes.ts';

/** Names a draw within its scene: its index in `scene.items`. */
export type DrawId = number;

/** The copies that `fillInstances` draws. */
export interface Instances {
  /** x and y of each copy in turn. */
  readonly positions: ArrayLike<number>;
  /** One factor for each copy. Default 1. */
  readonly scales?: ArrayLike<number>;
  /** Red, green, blue and straight alpha for each copy, from 0 to 255. */
  readonly colors?: ArrayLike<number>;
  /** The paint of all copies, where there are no `colors`. Default black. */
  readonly paint?: Paint;
}

const DEFAULTS = {};
/** More edits than this between two renders may cost a new encoding. */
const KEPT_EDITS = 2 ** 16;

/**
 * What to draw, in order. A scene can be rendered many times: its geometry stays on the back end.
 *
 * ```ts
 * const scene = new Scene();
 * scene.fillCircle(64, 64, 48, 'tomato');
 * scene.stroke(Path.parse('M40 66l16 16 32-36'), 'white', { width: 10, cap: 'round' });
 * ```
 */
export class Scene {
  #items: Entry[] = [];
  /** The entries before this one are all items. */
  #unpacked = 0;
  #open: (ClipItem | LayerItem)[] = [];
  #version = 0;
  /** The draws that were changed by the versions up to `#editedAt`, in order. */
  #edits: DrawId[] = [];
  #editedAt = 0;

  /** The draws and groups so far, as plain data. */
  get items(): readonly Item[] {
    for (; this.#unpacked < this.#items.length; this.#unpacked++)
      this.#items[this.#unpacked] = this.#item(this.#unpacked);
    return this.#items as Item[];
  }

  /** @internal The same as it is stored, which costs nothing to get. */
  get entries(): readonly Entry[] {
    return this.#items;
  }

  /** A number that rises with each change. */
  get version(): number {
    return this.#version;
  }

  /** The draws that `setPaint` and `setTransform` changed after `version`. Undefined if anything else may have. */
  editsSince(version: number): readonly DrawId[] | undefined {
    const count = this.#version - version;
    const known = this.#editedAt === this.#version ? this.#edits.length : 0;
    return count <= known ? this.#edits.slice(this.#edits.length - count) : undefined;
  }

  /** Fills `path` as it is now. A path that is drawn many times is stored once. */
  fill(path: Outlined, paint: Paint, options: FillOptions = DEFAULTS): DrawId {
    return this.#add(shapeOf(path.outline, paint, options));
  }

  /** Strokes `path`. Where the stroke overlaps itself it is still blended once. */
  stroke(path: Outlined, paint: Paint, options: StrokeOptions = DEFAULTS): DrawId {
    return this.#add(shapeOf(path.outline, paint, options, strokeOf(options)));
  }

  /** Fills a rectangle without storing any geometry for it. */
  fillRect(x: number, y: number, width: number, height: number, paint: Paint, options: DrawOptions = DEFAULTS): DrawId {
    return this.#addUnit(UNIT_SQUARE, [width, 0, 0, height, x, y], paint, options);
  }

  /** Fills a rectangle whose corners have the given radius. */
  fillRoundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    radius: number,
    paint: Paint,
    options: DrawOptions = DEFAULTS,
  ): DrawId {
    return this.fill(new Path().roundRect(x, y, width, height, radius), paint, options);
  }

  /** Fills a circle. Small circles all share one geometry. */
  fillCircle(x: number, y: number, radius: number, paint: Paint, options: DrawOptions = DEFAULTS): DrawId {
    if (radius > UNIT_CIRCLE_MAX_RADIUS) return this.fill(new Path().circle(x, y, radius), paint, options);
    return this.#addUnit(UNIT_CIRCLE, [radius, 0, 0, radius, x, y], paint, options);
  }

  /** Stretches `image` over a rectangle. The pixels are not copied, and must not change afterwards. */
  drawImage(
    image: Pixels,
    x: number,
    y: number,
    width: number = image.width,
    height: number = image.height,
    options: DrawOptions & { readonly sampling?: Sampling } = DEFAULTS,
  ): DrawId {
    const transform: Transform = [width / image.width, 0, 0, height / image.height, x, y];
    return this.fillRect(x, y, width, height, { kind: 'image', image, sampling: options.sampling, transform }, options);
  }

  /** Fills many copies of `path` in one call. The arrays are copied. */
  fillInstances(path: Path, instances: Instances, options: FillOptions = DEFAULTS): DrawId {
    const { positions, scales, colors, paint = 'black' } = instances;
    const count = Math.floor(positions.length / 2);
    for (const [name, values, each] of [
      ['positions', positions, 2],
      ['scales', scales, 1],
      ['colors', colors, 4],
    ] as const) {
      if (values && values.length !== count * each) {
        throw new TilewrightError(`${count} instances need ${count * each} ${name}, but ${values.length} were given`);
      }
    }
    return this.#add({
      kind: 'instances',
      shape: shapeOf(path.outline, paint, options),
      positions: new Float64Array(positions),
      scales: scales && new Float64Array(scales),
      colors: colors && new Uint8Array(colors),
    });
  }

  /** Fills laid-out text. Each glyph's outline is stored once. */
  fillGlyphs(run: GlyphRun, paint: Paint, options: DrawOptions = DEFAULTS): DrawId {
    return this.#add({ kind: 'glyphs', shape: shapeOf(NO_OUTLINE, paint, options), run });
  }

  /** Strokes laid-out text. The width is in the units of the draw, not those of the font. */
  strokeGlyphs(run: GlyphRun, paint: Paint, options: StrokeOptions = DEFAULTS): DrawId {
    const outlines = new Path();
    for (const glyph of run) outlines.addPath(glyph.outline, glyph.transform);
    return this.stroke(outlines, paint, options);
  }

  /** Draws another scene inside this one. Later changes to `scene` show here too. */
  place(scene: Scene, options: { readonly transform?: Transform } = DEFAULTS): DrawId {
    return this.#add({ kind: 'scene', scene, transform: transformOf(options.transform) });
  }

  /** Limits what is drawn until `pop` to the inside of `path`. Blending still sees what lies beneath. */
  pushClip(path: Outlined, options: ClipOptions = DEFAULTS): DrawId {
    const clip = { outline: path.outline, rule: ruleOf(options.rule), antialias: options.antialias ?? true };
    return this.#push({ kind: 'clip', clip, transform: transformOf(options.transform), end: Infinity });
  }

  /** Collects what is drawn until `pop` on a transparent layer, then puts that down as a whole. */
  pushLayer(options: LayerOptions = DEFAULTS): DrawId {
    return this.#push({
      kind: 'layer',
      clip: options.clip && { outline: options.clip.outline, rule: ruleOf(options.clipRule), antialias: true },
      transform: transformOf(options.transform),
      opacity: opacityOf(options),
      blend: blendOf(options),
      operator: operatorOf(options),
      mask: options.mask,
      // Plans are kept by the filter's identity, and a caller may change a filter and push it again.
      filter: options.filter && { primitives: options.filter.primitives, region: options.filter.region },
      backdrop: options.backdrop,
      end: Infinity,
    });
  }

  /** Ends the innermost clip or layer. Any that are left open end with the scene. */
  pop(): void {
    const group = this.#open.pop();
    if (!group) throw new TilewrightError('pop() has no pushClip() or pushLayer() to end');
    group.end = this.#items.length;
  }

  /** Gives a draw another paint. */
  setPaint(id: DrawId, paint: Paint): void {
    const change = (shape: ShapeItem): ShapeItem => ({ ...shape, paint: paintOf(paint) });
    const item = this.#item(id);
    if (item.kind === 'shape') this.#replace(id, change(item));
    else if (item.kind === 'glyphs') this.#replace(id, { ...item, shape: change(item.shape) });
    else if (item.kind === 'instances') this.#replace(id, { ...item, shape: change(item.shape), colors: undefined });
    else throw new TilewrightError(`draw ${id} is a ${item.kind}, which has no paint`);
  }

  /** Replaces the `transform` that a draw or a placed scene was given. Its paint moves too, unless it has a `paintTransform`. */
  setTransform(id: DrawId, transform: Transform): void {
    const given = transformOf(transform);
    const change = (shape: ShapeItem): ShapeItem => ({
      ...shape,
      transform: shape.unit ? multiply(given, shape.unit) : given,
      paintTransform: shape.paintFollows ? given : shape.paintTransform,
    });
    const item = this.#item(id);
    if (item.kind === 'shape') this.#replace(id, change(item));
    else if (item.kind === 'scene') this.#replace(id, { ...item, transform: given });
    else if ('shape' in item) this.#replace(id, { ...item, shape: change(item.shape) });
    else throw new TilewrightError(`draw ${id} is a ${item.kind}, which cannot be moved; place() a scene instead`);
  }

  /** Removes everything. */
  clear(): void {
    this.#items = [];
    this.#unpacked = 0;
    this.#open = [];
    this.#version++;
  }

  #add(item: Entry): DrawId {
    this.#version++;
    return this.#items.push(item) - 1;
  }

  #addUnit(outline: Outline, unit: Transform, paint: Paint, options: DrawOptions): DrawId {
    const id = this.#items.length;
    const color = paintOf(paint);
    const run = isColor(color) && runFor(id > 0 ? this.#items[id - 1] : undefined, id, outline, options);
    if (!run) return this.#add(shapeOf(outline, color, options, undefined, unit));
    store(run, id, unit, color);
    return this.#add(run);
  }

  #push(group: ClipItem | LayerItem): DrawId {
    this.#open.push(group);
    return this.#add(group);
  }

  #item(id: DrawId): Item {
    const entry = Number.isInteger(id) ? this.#items[id] : undefined;
    if (!entry) throw new TilewrightError(`this scene has no draw ${id}`);
    return entry.kind === 'run' ? shapeIn(entry, id) : entry;
  }

  #replace(id: DrawId, item: Item): void {
    this.#items[id] = item;
    if (this.#editedAt !== this.#version) this.#edits = [];
    if (this.#edits.push(id) > 2 * KEPT_EDITS) this.#edits = this.#edits.slice(KEPT_EDITS);
    this.#editedAt = ++this.#version;
  }
}
