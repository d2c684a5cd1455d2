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
import { IDENTITY, invert, multiply, scaling, type Transform, transformPoint } from '../geometry/transform.ts';
import { PRECISE_PIXELS } from '../scene/encode/anchor.ts';
import type { FilterUse, Level, PatternUse, Surface } from '../scene/encode/level.ts';
import { IDENTITY_FILTER } from '../scene/filter/graph.ts';
import type { Spread } from '../scene/paint.ts';
import { packAtlas } from './atlas.ts';

/** One raster node. */
export interface LevelPlan {
  readonly level: Level;
  /** One for each surface. */
  readonly views: readonly CameraView[];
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
/** A pattern's cell is drawn whole up to this size. Of a larger one only the part in view is, where that is one piece. */
const WHOLE_CELL_PIXELS = 2048;

/** Plans the levels that a window of the target needs, from the target down. */
export function planLevels(levels: readonly Level[], root: CameraView, planner: typeof planFilter): LevelPlan[] {
  const size = roundOut([0, 0, boxWidth(root.window), boxHeight(root.window)], TILE_PIXELS);
  const plans: LevelPlan[] = [
    { level: levels[0], views: [root], width: size[2], height: size[3], jobs: [], images: new Map() },
  ];
  for (const level of levels.slice(1)) {
    const above = plans[plans.length - 1];
    const below = new LevelPlanner(above, level, planner);
    if (above.jobs.length === 0) break;
    plans.push({ level, ...packAtlas(below.cameras, below.windows, SURFACE_LIMITS), jobs: [], images: new Map() });
  }
  return plans;
}

/** Fills in the jobs and images of one level, and finds the camera and window of each surface below it. */
class LevelPlanner {
  readonly cameras: Transform[];
  readonly windows: Box[];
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
      const image = use.kind === 'filter' ? this.#filter(use, view) : this.#pattern(use, view);
      if (image) above.images.set(index, image);
    }
  }

  #addJob(plan: FilterPlan, inputs: readonly Surface[], camera: Transform): number {
    for (const [index, { view }] of inputs.entries()) {
      this.cameras[view] = camera;
      if (!isEmpty(plan.inputs[index])) this.windows[view] = unite(this.windows[view], plan.inputs[index]);
    }
    return this.#above.jobs.push({ plan, inputs }) - 1;
  }

  #filter(use: FilterUse, view: CameraView): PlannedImage | undefined {
    const shown = intersect(inflate(transformBox(view.camera, use.box), use.margin), view.window);
    const user = multiply(view.camera, use.transform);
    const fromUser = invert(use.transform);
    const toUser = invert(user);
    if (isEmpty(shown) || !fromUser || !toUser) return undefined;

    // A filter works along the axes of its user space. If those are turned, it gets a pixel grid of its own.
    const keepsGrid = use.isBackdrop || (user[1] === 0 && user[2] === 0 && user[0] > 0 && user[3] > 0);
    const grid = uprightGrid(user, toUser, keepsGrid);
    const toPixels = keepsGrid ? IDENTITY : multiply(user, invert(grid) ?? IDENTITY);
    const camera = keepsGrid ? view.camera : multiply(grid, fromUser);
    const needed = keepsGrid ? shown : inflate(transformBox(multiply(grid, toUser), shown), 2);

    const [source] = use.inputs;
    const content = intersect(roundOut(inflate(transformBox(camera, source.content), source.margin)), SURFACE_LIMITS);
    const plan = this.#planFilter(use.filter, grid, content, roundOut(needed));
    if (isEmpty(plan.output)) return undefined;
    return { job: this.#addJob(plan, use.inputs, camera), toPixels, spreadX: 'none', spreadY: 'none' };
  }

  /** The cell is drawn at a whole number of pixels, so that its copies meet with no grid lines. */
  #pattern({ paint: { cell }, transform, cell: surface }: PatternUse, view: CameraView): PlannedImage | undefined {
    const placed = multiply(view.camera, transform);
    const fromPixels = invert(placed);
    if (!fromPixels) return undefined;
    const seen = transformBox(fromPixels, inflate(view.window, 2));
    const x = cellAxis(cell[0], cell[2], Math.hypot(placed[0], placed[1]), seen[0], seen[2]);
    const y = cellAxis(cell[1], cell[3], Math.hypot(placed[2], placed[3]), seen[1], seen[3]);
    const camera: Transform = [x.scale, 0, 0, y.scale, -cell[0] * x.scale, -cell[1] * y.scale];
    const box: Box = [x.start, y.start, x.end, y.end];

    const job =
      this.#cellJobs.get(surface) ??
      this.#addJob(this.#planFilter(IDENTITY_FILTER, IDENTITY, EVERYWHERE, box), [surface], camera);
    this.#cellJobs.set(surface, job);
    const toPixels = multiply(placed, [1 / x.scale, 0, 0, 1 / y.scale, x.origin, y.origin]);
    return { job, toPixels, spreadX: x.spread, spreadY: y.spread };
  }
}

/** A positive scale and a translation from a filter's user space, at the size that it is shown. */
function uprightGrid(user: Transform, toUser: Transform, keepsGrid: boolean): Transform {
  const upright = scaling(Math.hypot(user[0], user[1]), Math.hypot(user[2], user[3]));
  if (keepsGrid) return [upright[0], 0, 0, upright[3], user[4], user[5]];
  // Keep the view near the grid's origin, where f32 is exact enough.
  const [x, y] = transformPoint(upright, toUser[4], toUser[5]);
  return [upright[0], 0, 0, upright[3], -Math.round(x), -Math.round(y)];
}

interface CellAxis {
  /** Pixels of the cell's image to a unit of the pattern. */
  readonly scale: number;
  /** Where in the pattern the image's pixel 0 is. */
  readonly origin: number;
  /** The pixels to draw. */
  readonly start: number;
  readonly end: number;
  readonly spread: Spread;
}

function cellAxis(low: number, high: number, shownScale: number, seenLow: number, seenHigh: number): CellAxis {
  const period = high - low;
  const pixels = Math.min(Math.max(Math.ceil(period * shownScale - 0.01), 1), PRECISE_PIXELS);
  const scale = pixels / period;
  if (pixels <= WHOLE_CELL_PIXELS) return { scale, origin: low, start: 0, end: pixels, spread: 'repeat' };
  const origin = low + Math.floor(((seenLow + seenHigh) / 2 - low) / period) * period;
  const start = Math.floor((seenLow - origin) * scale);
  const end = Math.ceil((seenHigh - origin) * scale);
  if (start >= 0 && end <= pixels) return { scale, origin, start, end: Math.max(end, start + 1), spread: 'pad' };
  const whole = Math.min(pixels, 2 * WHOLE_CELL_PIXELS);
  return { scale: whole / period, origin: low, start: 0, end: whole, spread: 'repeat' };
}
