import { MAX_DRAWS } from '../generated/binning/bins.ts';
import { DrawTag, NONE } from '../generated/scene/draw.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';

/** The clip index of a draw that has no clip. */
export const NO_CLIP: number = NONE;

/** A caller's own draws. Boxes are left, top, right and bottom in turn; one that is not finite is empty. */
export interface Draws {
  /** One for each draw. Binning keeps them for the caller's own passes, and does not look at them. */
  readonly tags: ArrayLike<number>;
  readonly pathBoxes: ArrayLike<number>;
  /** The path box of each draw. By default draw `i` has box `i`. */
  readonly paths?: ArrayLike<number>;
  readonly clipBoxes?: ArrayLike<number>;
  /** The clip box of each draw, or `NO_CLIP`. By default none has one. */
  readonly clips?: ArrayLike<number>;
}

/** The three input buffers of the pass. */
export interface PackedDraws {
  readonly count: number;
  readonly tags: Uint32Array;
  readonly pathBoxes: ArrayBufferView;
  readonly clipBoxes: ArrayBufferView;
}

export function packDraws({ tags, pathBoxes, paths, clipBoxes = [], clips }: Draws): PackedDraws {
  const count = tags.length;
  if (count > MAX_DRAWS)
    throw new LimitError('draws', `${count} draws were given, and at most ${MAX_DRAWS} can be binned`);
  const words = new Uint32Array(count * DrawTag.words);
  for (let draw = 0; draw < count; draw++) {
    const at = draw * DrawTag.words;
    const clip = clips ? clips[draw] : NO_CLIP;
    words[at + DrawTag.offsets.tag] = tags[draw];
    words[at + DrawTag.offsets.path] = checked(draw, 'path', paths ? paths[draw] : draw, pathBoxes);
    words[at + DrawTag.offsets.clip] =
      clip === NO_CLIP || clip === -1 ? NO_CLIP : checked(draw, 'clip', clip, clipBoxes);
  }
  return { count, tags: words, pathBoxes: new Float32Array(pathBoxes), clipBoxes: new Float32Array(clipBoxes) };
}

function checked(draw: number, kind: string, index: number, boxes: ArrayLike<number>): number {
  if (Number.isInteger(index) && index >= 0 && 4 * index + 4 <= boxes.length) return index;
  throw new TilewrightError(
    `Draw ${draw} has ${kind} box ${index}, but there are ${Math.floor(boxes.length / 4)} ${kind} boxes`,
  );
}
