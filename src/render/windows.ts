// Draws an area of the target in as many windows as memory calls for, running again whatever overflowed.
//
// These are generators that yield each graph and are handed its result, so that one body serves both the awaited
// and the synchronous render.
import { type CameraView, windowView } from '../binning/views.ts';
import type { planFilter } from '../filters/index.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { type Box, boxHeight, boxWidth, intersect, roundOut } from '../geometry/box.ts';
import { Graph, type GraphBuffer } from '../graph/graph.ts';
import type { GraphResult } from '../graph/runner.ts';
import { LimitError, OutOfMemoryError } from '../host/errors.ts';
import { adjusted, type Capacities, fits } from '../raster/capacities.ts';
import { MAX_RASTER_SIDE } from './atlas.ts';
import { checkForeseenWork, workOf } from './forecast.ts';
import { addFrame, type FrameSettings } from './frame.ts';
import { passWorkOf, rasterWorkOf } from './limits.ts';
import { type LevelPlan, planLevels } from './plan.ts';
import type { Request } from './request.ts';
import { shadingWorkOf } from './shading.ts';

export type Steps<Result = void> = Generator<Graph, Result, GraphResult>;

export interface Drawing extends FrameSettings {
  readonly request: Request;
  /** The most that the buffers of one graph may take. */
  readonly budget: number;
}

/** A window whose graph has been built. */
export interface Window {
  readonly graph: Graph;
  readonly box: Box;
  readonly pixels: GraphBuffer;
  /** Pixels from one row to the next. */
  readonly stride: number;
}

/** What one level's buffers held. */
export interface BufferUse {
  readonly demand: Capacities;
  readonly capacities: Capacities;
}

/** Adds to a window's graph whatever takes its pixels away, and returns what to do once they are known to be whole. */
export type Sink = (window: Window) => (result: GraphResult, use: readonly BufferUse[]) => void;

/** Draws `area`, whose top left is on a tile's corner. */
export function* drawArea(drawing: Drawing, area: Box, sink: Sink): Steps {
  try {
    return yield* drawWindow(drawing, area, sink);
  } catch (error) {
    drawing.resident.capacities.length = 0;
    checkCanSplit(area, error);
  }
  for (const window of windowsThatFit(drawing, area)) yield* drawArea(drawing, window, sink);
}

/** Throws at once if the boxes of the whole picture are too much work, for those who draw it a part at a time. */
export function checkWork(request: Request): void {
  const [level, views] = [request.encoding.levels[0], [viewOf(request, request.area)]];
  checkForeseenWork(request.allowed.raster, level, views);
  request.allowed.raster.check(shadingWorkOf(level, views));
}

function* drawWindow(drawing: Drawing, box: Box, sink: Sink): Steps {
  const { resident, request } = drawing;
  const { plans, filterWork: pixelWork } = planWindow(drawing, box);
  for (const { level, views } of plans) checkForeseenWork(request.allowed.raster, level, views);
  const isFirstFrame = resident.capacities.length === 0;
  if (isFirstFrame) request.allowed.raster.check(shadingIn(plans));
  const isPart = boxWidth(box) < request.viewport.width || boxHeight(box) < request.viewport.height;
  for (let hasRun = false; ; hasRun = true) {
    const graph = new Graph();
    const nodes = addFrame(graph, plans, drawing);
    const filterWork = pixelWork + passWorkOf(graph);
    request.allowed.filter.check(filterWork);
    const deliver = sink({ graph, box, pixels: nodes[0].pixels, stride: plans[0].width });
    if (hasRun && graph.bytes > drawing.budget) {
      // Smaller windows will repeat the work, and may do no better.
      for (const { level, views } of plans) request.allowed.raster.spend(workOf(level, views));
    }
    checkBytes(graph, drawing);

    const result = yield graph;
    resident.images.finish();
    resident.spectra.finish(graph);
    const use = nodes.map((node) => ({ demand: node.demand(result), capacities: node.capacities }));
    const work = use.reduce((sum, { demand }) => sum + rasterWorkOf(demand), 0);
    request.allowed.raster.check(work);
    for (const [level, { demand, capacities }] of use.entries()) {
      resident.capacities[level] = adjusted(capacities, demand, isPart);
    }
    if (!use.every(({ demand, capacities }) => fits(demand, capacities))) continue;
    request.allowed.filter.spend(filterWork);
    request.allowed.raster.spend(work + drawsIn(plans));
    return deliver(result, use);
  }
}

/**
 * Halves `area` until each part's graph is within the budget. No kernel runs meanwhile, so a scene that can never fit,
 * or that would repeat too much work in window after window, is refused before any time is spent on it.
 */
function windowsThatFit(drawing: Drawing, area: Box): Box[] {
  const windows: Box[] = [];
  const waiting = halves(area);
  // A scene that fits in no tile is refused here, and not after a dozen halvings.
  costIfFits(drawing, intersect(area, [area[0], area[1], area[0] + TILE_PIXELS, area[1] + TILE_PIXELS]));
  let [filterWork, draws] = [0, 0];
  for (let box = waiting.shift(); box; box = waiting.shift()) {
    const cost = costIfFits(drawing, box);
    if (!cost) {
      waiting.unshift(...halves(box));
      continue;
    }
    drawing.request.allowed.filter.check((filterWork += cost.filterWork));
    drawing.request.allowed.raster.check((draws += cost.draws));
    windows.push(box);
  }
  return windows;
}

/** Undefined if the window's graph is past the budget. For a single tile, that is an error. */
function costIfFits(drawing: Drawing, box: Box): { filterWork: number; draws: number } | undefined {
  try {
    const { plans, filterWork } = planWindow(drawing, box);
    const graph = new Graph();
    addFrame(graph, plans, drawing);
    checkBytes(graph, drawing);
    return { filterWork: filterWork + passWorkOf(graph), draws: drawsIn(plans) };
  } catch (error) {
    checkCanSplit(box, error);
    return undefined;
  }
}

function planWindow({ request, filters }: Drawing, box: Box): { plans: LevelPlan[]; filterWork: number } {
  if (Math.max(boxWidth(box), boxHeight(box)) > MAX_RASTER_SIDE) throw new OutOfMemoryError('the window is too large');
  let filterWork = 0;
  const planWithinBudget: typeof planFilter = (filter, toPixels, content, wanted) => {
    const plan = filters!.planFilter(filter, toPixels, content, wanted, request.allowed.filter.limit);
    request.allowed.filter.check((filterWork += plan.work));
    return plan;
  };
  const plans = planLevels(request.encoding.levels, viewOf(request, box), request.area, planWithinBudget);
  return { plans, filterWork };
}

const viewOf = ({ encoding, viewport: { camera, width, height } }: Request, box: Box): CameraView =>
  windowView(encoding.cameraFor(camera), width, height, roundOut(box, TILE_PIXELS));

const shadingIn = (plans: readonly LevelPlan[]): number =>
  plans.reduce((sum, { level, views }) => sum + shadingWorkOf(level, views), 0);

const drawsIn = (plans: readonly LevelPlan[]): number => plans.reduce((sum, { level }) => sum + level.count, 0);

function checkBytes({ bytes }: Graph, { budget }: Drawing): void {
  if (bytes > budget) throw new OutOfMemoryError(`it needs ${bytes} bytes, and memoryBudget is ${budget}`);
}

/** Returns only if `error` is for want of memory, and `box` can be made smaller. */
function checkCanSplit(box: Box, error: unknown): void {
  if (!(error instanceof OutOfMemoryError)) throw error;
  if (Math.max(boxWidth(box), boxHeight(box)) > TILE_PIXELS) return;
  throw new LimitError('memoryBudget', `Not even one tile of this scene fits in memory: ${error.message}`);
}

/** Cuts the longer side at a tile's edge. */
function halves([left, top, right, bottom]: Box): Box[] {
  const middle = (low: number, high: number): number => low + Math.ceil((high - low) / 2 / TILE_PIXELS) * TILE_PIXELS;
  if (right - left > bottom - top) {
    const x = middle(left, right);
    return [
      [left, top, x, bottom],
      [x, top, right, bottom],
    ];
  }
  const y = middle(top, bottom);
  return [
    [left, top, right, y],
    [left, y, right, bottom],
  ];
}
