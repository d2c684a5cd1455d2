// Works backward from what is visible: which part of each surface a window needs, at what size, and where it goes.
import type { CameraView } from '../binning/views.ts';
import type { FilterPlan, planFilter } from '../filters/index.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import {
  type Box,
  boxHeight,
  boxWidth,
  EVERYWHERE,
  inflate,
  intersect,
  isEmpty,
  NOWHERE,
  roundOut,
  transformBox,
  unite,
} from '../geometry/box.ts';
import { IDENTITY, invert, multiply, type Transform } from '../geometry/transform.ts';
import { PRECISE_PIXELS } from '../scene/encode/anchor.ts';
import type { FilterUse, Level, PatternUse, Surface } from '../scene/encode/level.ts';
import type { Filter } from '../scene/filter.ts';
import { IDENTITY_FILTER } from '../scene/filter/graph.ts';
import type { Spread } from '../scene/paint.ts';
import { packAtlas } from './atlas.ts';
import { cellImage } from './cell.ts';
import { filterGrid } from './filter-grid.ts';

/** One raster node. */
export interface LevelPlan {
  readonly level: Level;
  /** One for each surface. */
  readonly views: readonly CameraView[];
  /** For each surface that has the target's pixel grid, the pixels that all windows together may want of it. */
  readonly pictures: readonly (Box | undefined)[];
  /** Of the atlas that holds the surfaces, in whole tiles. */
  readonly width: number;
  readonly height: number;
  /** Makes, from the next level's surfaces, the images that this level paints with. */
  readonly jobs: FilterJob[];
  /** By the index of a pattern or filter in the level's paints. One that shows nowhere has no entry. */
  readonly images: Map<number, PlannedImage>;
}

export interface FilterJob {
  readonly plan: FilterPlan;
  readonly inputs: readonly Surface[];
}

export interface PlannedImage {
  readonly job: number;
  /** From the image's pixels to those of the surface that it is painted on. */
  readonly toPixels: Transform;
  readonly spreadX: Spread;
  readonly spreadY: Spread;
}

/** Nothing on a surface is farther than this from its origin. */
const SURFACE_LIMITS = inflate([0, 0, 0, 0], PRECISE_PIXELS);
/** How far beyond the picture a filter is taken to read its layer. */
const FILTER_SURROUND = 256;

/** Plans the levels that a window of the target needs, from the target down. */
export function planLevels(
  levels: readonly Level[],
  root: CameraView,
  picture: Box,
  planner: typeof planFilter,
): LevelPlan[] {
  const size = roundOut([0, 0, boxWidth(root.window), boxHeight(root.window)], TILE_PIXELS);
  const plans: LevelPlan[] = [
    {
      level: levels[0],
      views: [root],
      pictures: [picture],
      width: size[2],
      height: size[3],
      jobs: [],
      images: new Map(),
    },
  ];
  for (const level of levels.slice(1)) {
    const above = plans[plans.length - 1];
    const below = new LevelPlanner(above, level, planner);
    if (above.jobs.length === 0) break;
    const atlas = packAtlas(below.cameras, below.windows, SURFACE_LIMITS);
    plans.push({ level, ...atlas, pictures: below.pictures, jobs: [], images: new Map() });
  }
  return plans;
}

/** Fills in the jobs and images of one level, and finds the camera and window of each surface below it. */
class LevelPlanner {
  readonly cameras: Transform[];
  readonly windows: Box[];
  readonly pictures: (Box | undefined)[] = [];
  readonly #above: LevelPlan;
  readonly #planFilter: typeof planFilter;
  readonly #cellJobs = new Map<Surface, number>();

  constructor(above: LevelPlan, { surfaces }: Level, planner: typeof planFilter) {
    this.cameras = surfaces.map(() => IDENTITY);
    this.windows = surfaces.map(() => NOWHERE);
    this.#above = above;
    this.#planFilter = planner;
    for (const [index, use] of above.level.paints.entries()) {
      const view = above.views[use.view];
      if (use.kind === 'plain' || isEmpty(view.window)) continue;
      const picture = above.pictures[use.view];
      const image = use.kind === 'filter' ? this.#filter(use, view, picture) : this.#pattern(use, view, picture);
      if (image) above.images.set(index, image);
    }
  }

  #addJob(plan: FilterPlan, inputs: readonly Surface[], camera: Transform, picture?: Box): number {
    for (const [index, { view }] of inputs.entries()) {
      this.cameras[view] = camera;
      this.pictures[view] = picture;
      if (!isEmpty(plan.inputs[index])) this.windows[view] = unite(this.windows[view], plan.inputs[index]);
    }
    return this.#above.jobs.push({ plan, inputs }) - 1;
  }

  #filter(use: FilterUse, view: CameraView, picture: Box | undefined): PlannedImage | undefined {
    const shown = intersect(inflate(transformBox(view.camera, use.box), use.margin), view.window);
    const grid = isEmpty(shown) ? undefined : filterGrid(use, view.camera);
    if (!grid) return undefined;
    const { fromUser, camera, toPixels } = grid;
    const keepsGrid = toPixels === IDENTITY;
    const needed = keepsGrid ? shown : inflate(transformBox(grid.fromPixels, shown), 2);

    const [source] = use.inputs;
    const content = intersect(roundOut(inflate(transformBox(camera, source.content), source.margin)), SURFACE_LIMITS);
    const filter = use.role === 'backdrop' ? withinPicture(use, camera, fromUser, picture) : use.filter;
    const plan = this.#planFilter(filter, fromUser, content, roundOut(needed));
    if (isEmpty(plan.output)) return undefined;
    const inner = keepsGrid && picture ? inflate(picture, use.role === 'layer' ? FILTER_SURROUND : 0) : undefined;
    return { job: this.#addJob(plan, use.inputs, camera, inner), toPixels, spreadX: 'none', spreadY: 'none' };
  }

  #pattern(use: PatternUse, { camera, window }: CameraView, picture: Box = NOWHERE): PlannedImage | undefined {
    const { box, margin } = use.drawn;
    if (use.drawn.isEmpty || isEmpty(intersect(inflate(transformBox(camera, box), margin + 1), window)))
      return undefined;
    const all = unite(roundOut(picture, TILE_PIXELS), window);
    const image = cellImage(use, multiply(camera, use.transform), all, window);
    if (!image) return undefined;
    const job =
      this.#cellJobs.get(use.cell) ??
      this.#addJob(this.#planFilter(IDENTITY_FILTER, IDENTITY, EVERYWHERE, image.box), [use.cell], image.camera);
    this.#cellJobs.set(use.cell, job);
    return { job, toPixels: image.toPixels, spreadX: image.spreadX, spreadY: image.spreadY };
  }
}

/** A backdrop filter whose region is upright in pixels and, as in a browser, ends where the picture does. */
function withinPicture(use: FilterUse, camera: Transform, fromUser: Transform, picture: Box = SURFACE_LIMITS): Filter {
  const { primitives, region } = use.filter;
  const pixels = region?.every(Number.isFinite) ? transformBox(multiply(camera, use.transform), region) : EVERYWHERE;
  const seen = intersect(pixels, picture);
  return { primitives, region: isEmpty(seen) ? NOWHERE : transformBox(invert(fromUser) ?? IDENTITY, seen) };
}
