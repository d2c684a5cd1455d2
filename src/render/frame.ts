// Builds the graph that draws one window: a raster node for each level, deepest first, with filters between them.
import { packViews, shiftOf } from '../binning/views.ts';
import type * as Filters from '../filters/index.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { type Box, isEmpty } from '../geometry/box.ts';
import { maxScale, multiply } from '../geometry/transform.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { type Color, TRANSPARENT } from '../image/color.ts';
import { type Capacities, guessCapacities } from '../raster/capacities.ts';
import type { Antialias, PixelFormat } from '../raster/fine.ts';
import type { ImagePool } from '../raster/image-pool.ts';
import type { PaintTable, Texels } from '../raster/paint-table.ts';
import { addRaster, type RasterNode } from '../raster/raster.ts';
import type { LevelPlan } from './plan.ts';
import type { ResidentScene } from './resident.ts';

export interface FrameSettings {
  readonly resident: ResidentScene;
  readonly background: Color;
  readonly antialias: Antialias;
  readonly format: PixelFormat;
  readonly isGpu: boolean;
  /** The most that a level's bump-allocated buffers start with, together. */
  readonly firstBufferBytes: number;
  /** Loaded only for scenes with more than one level. */
  readonly filters: typeof Filters | undefined;
}

export interface LevelNode extends RasterNode {
  readonly capacities: Capacities;
}

/** The images that the level below has made. */
interface Surfaces {
  readonly buffer: GraphBuffer;
  readonly images: readonly Texels[];
}

/** Returns a node for each plan. The first has the window's pixels. */
export function addFrame(graph: Graph, plans: readonly LevelPlan[], settings: FrameSettings): LevelNode[] {
  const { resident, antialias, isGpu } = settings;
  const images = resident.images.begin(graph);
  const nodes: LevelNode[] = [];
  for (let index = plans.length - 1; index >= 0; index--) {
    const plan = plans[index];
    const { level, views } = plan;
    const surfaces = nodes[0] && addFilters(graph, plan, plans[index + 1], nodes[0].pixels, settings);
    const tiles = [plan.width / TILE_PIXELS, plan.height / TILE_PIXELS] as const;
    const scale = (): number => views.reduce((most, view) => Math.max(most, maxScale(view.camera)), 0);
    const capacities = resident.capacities[index] ?? guessCapacities(level, scale(), tiles, settings.firstBufferBytes);
    const { tags, pathBoxes, clipBoxes, shapes, segments, bands } = resident.buffers(graph, index);
    const table = resident.paints(index);
    const paints =
      level.paints.length === 0
        ? undefined
        : {
            paints: addPaints(graph, plan, table, resident.images, surfaces),
            bands,
            images,
            surfaces: surfaces?.buffer ?? graph.buffer('no surfaces', 0),
          };
    const node = addRaster(graph, {
      tags,
      pathBoxes,
      clipBoxes,
      shapes,
      segments,
      views: graph.upload('views', packViews(views)),
      drawCount: level.count,
      segmentCount: level.workload.segments,
      depth: level.depth,
      blends: level.blends,
      hasImages: table.sampled.length > 0,
      paints,
      background: index === 0 ? settings.background : TRANSPARENT,
      format: index === 0 ? settings.format : 'premultiplied16',
      tiles,
      capacities,
      antialias,
      isGpu,
    });
    nodes.unshift({ ...node, capacities });
  }
  return nodes;
}

function addFilters(
  graph: Graph,
  { jobs }: LevelPlan,
  below: LevelPlan,
  atlas: GraphBuffer,
  { filters, resident }: FrameSettings,
): Surfaces {
  const inAtlas = (view: number, box: Box): Texels => {
    const [x, y] = shiftOf(below.views[view]);
    return { offset: isEmpty(box) ? 0 : (box[1] + y) * below.width + box[0] + x, stride: below.width, box };
  };
  const placed = jobs.map(({ plan, inputs }) => ({
    plan,
    inputs: inputs.map(({ view }, index) => inAtlas(view, plan.inputs[index])),
  }));
  return filters!.addFilterPasses(graph, placed, atlas, resident.spectra);
}

/** Brings the table up to date with the plan, and uploads it. */
function addPaints(
  graph: Graph,
  { level, views, images }: LevelPlan,
  table: PaintTable,
  pool: ImagePool,
  surfaces: Surfaces | undefined,
): GraphBuffer {
  table.aimGradients(views);
  for (const index of table.sampled) {
    const use = level.paints[index];
    const view = views[use.view];
    const image = images.get(index);
    const toPixels = image?.toPixels ?? multiply(view.camera, use.transform);
    const place = { toPixels, shift: shiftOf(view), opacity: use.opacity };
    if (image) table.setSurface(index, surfaces!.images[image.job], place, image.spreadX, image.spreadY);
    else if (use.kind === 'plain' && use.paint.kind === 'image') table.setImage(index, graph, pool, use.paint, place);
    else table.setNothing(index);
  }
  return graph.upload('paints', table.paints.used);
}
