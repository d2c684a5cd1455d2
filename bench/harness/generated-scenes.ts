/** The default inputs: seeded SVG files that each load another part of a renderer, and that every peer can read. */
import { seeded } from '../../test/support/random.ts';

type Random = () => number;

const [WIDTH, HEIGHT] = [1920, 1080];
const COLORS = ['#1f77b4', '#ff7f0e', '#2ca02c', '#d62728', '#9467bd', '#8c564b', '#e377c2', '#17becf'];

const numbers = (...values: number[]) => values.map((value) => Math.round(value * 100) / 100).join(' ');
const color = (random: Random) => COLORS[Math.floor(random() * COLORS.length)];
const place = (random: Random) => `translate(${numbers(random() * WIDTH, random() * HEIGHT)})`;

/** A file of `count` elements on a white page. */
function scene(count: number, element: (random: Random, index: number) => string): () => string {
  return () => {
    const random = seeded(count);
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}">`,
      `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
      ...Array.from({ length: count }, (_, index) => element(random, index)),
      '</svg>',
    ].join('\n');
  };
}

/** Path data for a closed ring of `corners` points about the origin, whose radius wanders. */
function ring(random: Random, radius: number, corners: number, command: 'L' | 'S'): string {
  let reach = radius;
  const points = Array.from({ length: corners }, (_, index) => {
    reach *= 1 + (random() - 0.5) * (2 / Math.sqrt(corners));
    const angle = (2 * Math.PI * index) / corners;
    return numbers(reach * Math.cos(angle), reach * Math.sin(angle));
  });
  return `M${points[0]}${command}${[...points.slice(1), points[0]].join(' ')}Z`;
}

export const GENERATED_SCENES: Record<string, () => string> = {
  /** Large opaque curved shapes that hide one another, as in an illustration. */
  shapes: scene(300, (random) => {
    const outline = ring(random, 20 + 300 * random() ** 2, 24, 'S');
    return `<path transform="${place(random)}" d="${outline}" fill="${color(random)}" stroke="#000"/>`;
  }),

  /** Outlined polygons of many short edges. */
  map: scene(3000, (random) => {
    const outline = ring(random, 10 + 20 * random(), 60, 'L');
    return `<path transform="${place(random)}" d="${outline}" fill="${color(random)}" stroke="#fff" stroke-linejoin="round"/>`;
  }),

  /** Translucent dots, far deeper in the middle than at the edges. */
  scatter: scene(100_000, (random) => {
    const bell = (extent: number) => numbers((extent * (random() + random() + random())) / 3);
    const radius = numbers(1.5 + 2.5 * random());
    return `<circle cx="${bell(WIDTH)}" cy="${bell(HEIGHT)}" r="${radius}" fill="${color(random)}" fill-opacity=".4"/>`;
  }),

  /** Short curves, most of them thin. */
  strokes: scene(30_000, (random) => {
    const controls = Array.from({ length: 6 }, () => 80 * (random() - 0.5));
    const curve = `M${numbers(random() * WIDTH, random() * HEIGHT)}c${numbers(...controls)}`;
    return `<path d="${curve}" fill="none" stroke="${color(random)}" stroke-width="${numbers(1 + 20 * random() ** 5)}"/>`;
  }),

  /** Translucent cards under rounded clips, with gradients. */
  layers: scene(500, (random, index) => {
    const stops = `<stop stop-color="#fff"/><stop offset="1" stop-color="${color(random)}"/>`;
    return `<linearGradient id="paint${index}" y2="1">${stops}</linearGradient>
<clipPath id="clip${index}"><rect width="200" height="130" rx="14"/></clipPath>
<g transform="${place(random)}" clip-path="url(#clip${index})" opacity="${numbers(0.6 + 0.35 * random())}">
<rect width="200" height="130" fill="url(#paint${index})"/>
<g opacity=".6"><circle r="70" fill="${color(random)}"/><circle cx="70" r="50" fill="${color(random)}"/></g></g>`;
  }),

  /** Shapes under blurs of many widths. */
  blur: scene(40, (random, index) => {
    const blur = `<feGaussianBlur stdDeviation="${numbers(2 + 20 * random())}"/>`;
    return `<filter id="blur${index}" x="-.3" y="-.3" width="1.6" height="1.6">${blur}</filter>
<path transform="${place(random)}" d="${ring(random, 150, 12, 'S')}" fill="${color(random)}" filter="url(#blur${index})"/>`;
  }),
};
