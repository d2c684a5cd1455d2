// Draws an area of the target in as many windows as memory calls for, running again whatever overflowed.
//
// These are generators that yield each graph and are handed its result, so that one body serves both the awaited
// and the synchronous render.
import { windowView } from '../binning/views.ts';
import type { planFilter } from '../filters/index.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { type Box, boxHeight, boxWidth, roundOut } from '../geometry/box.ts';
import { Graph, type GraphBuffer } from '../graph/graph.ts';
import type { GraphResult } from '../graph/runner.ts';
import { LimitError, OutOfMemoryError } from '../host/errors.ts';
import { adjusted, type Capacities, fits } from '../raster/capacities.ts';
import { cameraFor, type Encoding, type Viewport } from '../scene/encode/encoding.ts';
import { MAX_RASTER_SIDE } from './atlas.ts';
import { addFrame, type FrameSettings } from './frame.ts';
import { type Allowance, rasterWorkOf } from './limits.ts';
import { planLevels } from './plan.ts';

export type Steps<Result = void> = Generator<Graph, Result, GraphResult>;

export interface Drawing extends FrameSettings {
  readonly encoding: Encoding;
  readonly viewport: Viewport;
  /** The most that the buffers of one graph may take. */
  readonly budget: number;
  readonly allowed: { readonly filter: Allowance; readonly raster: Allowance };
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
    if (!(error instanceof OutOfMemoryError)) throw error;
    drawing.resident.capacities.length = 0;
    if (Math.max(boxWidth(area), boxHeight(area)) <= TILE_PIXELS) {
      throw new LimitError('memoryBudget', `Not even one tile of this scene fits in memory: ${error.message}`);
    }
  }
  for (const half of halves(area)) yield* drawArea(drawing, half, sink);
}

function* drawWindow(drawing: Drawing, box: Box, sink: Sink): Steps {
  const { encoding, viewport, resident, budget, allowed } = drawing;
  if (Math.max(boxWidth(box), boxHeight(box)) > MAX_RASTER_SIDE) throw new OutOfMemoryError('the window is too large');
  const view = windowView(
    cameraFor(encoding, viewport.camera),
    viewport.width,
    viewport.height,
    roundOut(box, TILE_PIXELS),
  );
  let filterWork = 0;
  const planWithinBudget: typeof planFilter = (filter, toPixels, content, wanted) => {
    const plan = drawing.filters!.planFilter(filter, toPixels, content, wanted, allowed.filter.limit);
    allowed.filter.check((filterWork += plan.work));
    return plan;
  };
  const plans = planLevels(encoding.levels, view, planWithinBudget);
  for (;;) {
    const graph = new Graph();
    const nodes = addFrame(graph, plans, drawing);
    const deliver = sink({ graph, box, pixels: nodes[0].pixels, stride: plans[0].width });
    const { bytes } = graph;
    if (bytes > budget) throw new OutOfMemoryError(`it needs ${bytes} bytes, and memoryBudget is ${budget}`);

    const result = yield graph;
    resident.images.finish();
    const use = nodes.map((node) => ({ demand: node.demand(result), capacities: node.capacities }));
    for (const [level, { demand, capacities }] of use.entries())
      resident.capacities[level] = adjusted(capacities, demand);
    const rasterWork = use.reduce((sum, { demand }) => sum + rasterWorkOf(demand), 0);
    allowed.raster.check(rasterWork);
    if (!use.every(({ demand, capacities }) => fits(demand, capacities))) continue;
    allowed.filter.spend(filterWork);
    allowed.raster.spend(rasterWork);
    return deliver(result, use);
  }
}

/** Cuts the longer side at a tile's edge. */
function halves([left, top, right, bottom]: Box): [Box, Box] {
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
