/**
 * A filter is planned in pixels that count from the corner of its content, so a layer that has only moved needs no new
 * program. Small layers come in hundreds, and theirs are kept from frame to frame.
 */
import { type Box, boxHeight, boxWidth, isEmpty } from '../geometry/box.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Filter } from '../scene/filter.ts';
import { overlap, shift } from '../scene/filter/bounds.ts';
import { checkFilterWork, DEFAULT_FILTER_PIXELS } from './limit.ts';
import { lowerFilter, placementOf } from './lower.ts';
import { compile, type Program } from './program.ts';
import { PixelSpace, wholePixels } from './space.ts';

/** The passes of one filter, and the pixels that each makes. It can be run any number of times. */
export interface FilterPlan {
  /** The whole pixels that are needed of the source, then of each of `filterScenes`. A box may be empty. */
  readonly inputs: readonly Box[];
  /** The whole pixels of the result. It may be empty. */
  readonly output: Box;
  /** How long the passes take, in pixels of a plain one. */
  readonly work: number;
  readonly program: Program;
  /** Where the program's origin is. */
  readonly x: number;
  readonly y: number;
}

/** The programs for the whole result of a filter, at one scale. */
interface Kept {
  readonly scaleX: number;
  readonly scaleY: number;
  readonly programs: { readonly placement: readonly number[]; readonly program: Program }[];
}

/** A larger layer keeps the origin of the target, since its corner may be too far from what shows for f32. */
const SMALL_SIDE = 1024;

/** Moving by a fraction of a pixel rounds the edges of the content and of a region in up to four ways on each axis. */
const MOST_PLACEMENTS = 16;

const keptPrograms = new WeakMap<Filter, Kept>();

/**
 * Plans `filter` for the pixels in `wanted`. No pixel of the result depends on which others are wanted.
 *
 * @param filter It must not change afterward.
 * @param toPixels From the layer's user space to pixels. It only scales, by positive factors, and moves.
 * @param content The pixels that the source may cover.
 * @param maxWork Past this much `work`, a `LimitError` is thrown.
 */
export function planFilter(
  filter: Filter,
  toPixels: Transform,
  content: Box,
  wanted: Box,
  maxWork: number = DEFAULT_FILTER_PIXELS,
): FilterPlan {
  const source = wholePixels(content);
  const isSmall = fitsSmallSide(source);
  const x = isSmall ? source[0] : 0;
  const y = isSmall ? source[1] : 0;
  const pixels = new PixelSpace([toPixels[0], 0, 0, toPixels[3], toPixels[4] - x, toPixels[5] - y]);
  const window = shift(wanted, -x, -y);
  const program = isSmall
    ? smallProgram(filter, pixels, shift(source, -x, -y), window, maxWork)
    : compile(lowerFilter(filter, pixels, source, maxWork), window);
  checkFilterWork(program.work, maxWork);
  const inputs = program.inputs.map((box) => shift(box, x, y));
  return { inputs, output: shift(overlap(program.output, window), x, y), work: program.work, program, x, y };
}

/** Where most of a small result is wanted, all of it is made, by a program that serves again. */
function smallProgram(filter: Filter, pixels: PixelSpace, source: Box, wanted: Box, maxWork: number): Program {
  const programs = programsAt(filter, pixels.transform[0], pixels.transform[3]);
  if (!programs) return compile(lowerFilter(filter, pixels, source, maxWork), wanted);
  const placement = placementOf(filter, pixels, source);
  const known = programs.find((kept) => kept.placement.every((value, index) => value === placement[index]));
  if (known && isMostlyIn(known.program.output, wanted)) return known.program;
  const lowered = lowerFilter(filter, pixels, source, maxWork);
  const whole = lowered.last.box;
  if (!fitsSmallSide(whole) || !isMostlyIn(whole, wanted)) return compile(lowered, wanted);
  const program = compile(lowered, whole);
  if (programs.push({ placement, program }) > MOST_PLACEMENTS) programs.shift();
  return program;
}

/** There are none until a scale has come twice running: in a zoom or a single picture, none would serve again. */
function programsAt(filter: Filter, scaleX: number, scaleY: number): Kept['programs'] | undefined {
  const kept = keptPrograms.get(filter);
  if (kept?.scaleX === scaleX && kept.scaleY === scaleY) return kept.programs;
  keptPrograms.set(filter, { scaleX, scaleY, programs: [] });
  return undefined;
}

const fitsSmallSide = (box: Box): boolean => !isEmpty(box) && Math.max(boxWidth(box), boxHeight(box)) <= SMALL_SIDE;

const isMostlyIn = (box: Box, window: Box): boolean => 2 * area(overlap(box, window)) >= area(box);

const area = (box: Box): number => (isEmpty(box) ? 0 : boxWidth(box) * boxHeight(box));
