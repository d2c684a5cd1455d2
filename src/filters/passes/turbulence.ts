import { Cache } from '../../common/cache.ts';
import { kernel, LATTICE_SIZE, Noise } from '../../generated/filters/turbulence.ts';
import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import type { ColorSpace, TurbulencePrimitive } from '../../scene/filter.ts';
import { type Picture, resultOf, WORLD } from '../picture.ts';
import type { PixelSpace } from '../space.ts';

/** Each octave is half as strong as the one before, so later ones would not show. */
const MAX_OCTAVES = 12;

/** Park and Miller's generator, which the specification prescribes. */
const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 16807;

const lattices = new Cache<number, Float32Array>(64);

/** Noise within `region`, which is in pixels. */
export function turbulence(
  primitive: TurbulencePrimitive,
  region: Box,
  pixels: PixelSpace,
  space: ColorSpace,
): Picture {
  const octaves = Math.min(Math.max(Math.floor(primitive.octaves ?? 1), 0), MAX_OCTAVES) || 0;
  const stitch = primitive.stitch === true && boxWidth(region) < boxWidth(WORLD);
  const x = latticeAxis(primitive.frequency[0], pixels, 0, region[0], stitch ? boxWidth(region) : 0);
  const y = latticeAxis(primitive.frequency[1], pixels, 1, region[1], stitch ? boxHeight(region) : 0);
  const settings = Noise.pack({
    anchor: [x.anchor, y.anchor],
    position: [x.position, y.position],
    frequency: [x.frequency, y.frequency],
    stitch_size: [x.stitchSize, y.stitchSize],
    stitch_end: [x.stitchEnd, y.stitchEnd],
    octaves,
    fractal: Number(primitive.fractal === true),
  });
  const { seed = 0 } = primitive;
  const operation = { kernel, settings, table: lattices.obtain(seed, () => lattice(seed)), cost: 1 + 5 * octaves };
  return resultOf({ inputs: [], space, covers: region, operation });
}

/** How pixels lie on the lattice along one axis. With a `tileSize`, a whole number of cells is fitted to the tile. */
function latticeAxis(
  cellsPerUnit: number,
  { transform }: PixelSpace,
  axis: 0 | 1,
  tileStart: number,
  tileSize: number,
): Record<'anchor' | 'position' | 'frequency' | 'stitchSize' | 'stitchEnd', number> {
  const origin = transform[4 + axis];
  const wanted = cellsPerUnit / transform[3 * axis];
  const [fewer, more] = [Math.floor(tileSize * wanted), Math.ceil(tileSize * wanted)];
  const stitchSize = (tileSize * wanted) ** 2 < fewer * more ? fewer : more;
  const frequency = stitchSize > 0 ? stitchSize / tileSize : wanted;
  // Positions count from a pixel near those that are drawn, so that a far origin costs them no precision.
  const anchor = stitchSize > 0 ? tileStart : 0;
  const position = ((anchor + 0.5 - origin) * frequency) % LATTICE_SIZE;
  return { anchor, position, frequency, stitchSize, stitchEnd: Math.floor(position) + stitchSize };
}

/** The kernel's table for a seed. The order in which random numbers are drawn is the specification's. */
function lattice(seed: number): Float32Array {
  const whole = Math.trunc(seed) || 0;
  let state = whole <= 0 ? (-whole % (MODULUS - 1)) + 1 : Math.min(whole, MODULUS - 1);
  const random = (): number => (state = (state * MULTIPLIER) % MODULUS);
  const signed = (): number => (random() % (2 * LATTICE_SIZE)) - LATTICE_SIZE;
  const table = new Float32Array(9 * LATTICE_SIZE);
  for (let channel = 0; channel < 4; channel++) {
    for (let point = 0; point < LATTICE_SIZE; point++) {
      const [x, y] = [signed(), signed()];
      const length = Math.sqrt(x * x + y * y) || 1;
      table[point] = point;
      table[LATTICE_SIZE + 8 * point + channel] = x / length;
      table[LATTICE_SIZE + 8 * point + 4 + channel] = y / length;
    }
  }
  for (let point = LATTICE_SIZE - 1; point > 0; point--) {
    const other = random() % LATTICE_SIZE;
    [table[point], table[other]] = [table[other], table[point]];
  }
  return table;
}
