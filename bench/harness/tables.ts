/** Turns results into Markdown tables. */
import { PEERS, type ContenderName, type Result, type Timing } from './contender.ts';
import type { SceneResult } from './run.ts';

/** A figure of which less is better. */
interface Figure {
  readonly title: string;
  readonly read: (result: Result) => number | Timing | undefined;
  /** The one peer that the ratio is taken against. Otherwise it is the best on each scene. */
  readonly against?: ContenderName;
  /** Whether the ratio is ours over theirs, as for a cost, and not theirs over ours, as for a speed. */
  readonly isCost?: boolean;
}

const FIGURES: readonly Figure[] = [
  { title: 'GPU time of a frame, ms', read: (result) => result.gpuTime },
  { title: 'Frame with a moving camera, ms', read: (result) => result.cameraFrame?.wall },
  { title: 'Scene to pixels, ms (CPU time)', read: (result) => result.sceneToPixels },
  { title: 'SVG text to PNG bytes, ms (CPU time)', read: (result) => result.svgToPng },
  { title: 'Cold command, ms', read: (result) => result.cold },
  { title: 'PNG size, kB', read: ({ pngBytes }) => pngBytes && pngBytes / 1000, against: 'resvg-js', isCost: true },
  { title: 'Mean error, levels of 255', read: (result) => result.meanError, against: 'resvg-js', isCost: true },
  { title: 'Peak memory of one conversion, MB', read: (result) => result.peakMemory?.first, isCost: true },
];

export interface Comparison {
  readonly title: string;
  /** A heading, then a row for each scene. */
  readonly rows: string[][];
  readonly geometricMean: number;
  readonly worst: number;
}

/** Each figure that both Tilewright and a peer have. One that comes with a wrong picture gives no ratio. */
export function comparisons(scenes: readonly SceneResult[]): Comparison[] {
  return FIGURES.flatMap((figure) => {
    const ratios = scenes.map((scene) => ratio(figure, scene));
    const counted = ratios.filter((value) => value !== undefined);
    if (counted.length === 0) return [];

    const hasFigure = (name: ContenderName) => scenes.some(({ results }) => figure.read(results[name] ?? {}));
    const names = (['tilewright', ...PEERS] as const).filter(hasFigure);
    const ratioTitle = figure.isCost ? `ours / ${figure.against ?? 'best peer'}` : 'times as fast as the best peer';
    const rows = scenes.map(({ name, results }, index) => [
      name,
      ...names.map((contender) => cell(figure, results[contender])),
      format(ratios[index]),
    ]);
    return {
      title: figure.title,
      rows: [['', ...names, ratioTitle], ...rows],
      geometricMean: Math.exp(counted.reduce((sum, value) => sum + Math.log(value), 0) / counted.length),
      worst: figure.isCost ? Math.max(...counted) : Math.min(...counted),
    };
  });
}

function ratio({ read, against, isCost }: Figure, { results }: SceneResult): number | undefined {
  const valueOf = (result: Result = {}) => {
    const figure = read(result);
    return typeof figure === 'object' ? figure.wall : figure;
  };
  const rivals = (against ? [against] : PEERS).map((name) => results[name]).filter((result) => !result?.wrongPicture);
  const best = Math.min(...rivals.map((result) => valueOf(result) || Infinity));
  const ours = !results.tilewright?.wrongPicture && valueOf(results.tilewright);
  if (!ours || best === Infinity) return undefined;
  return isCost ? ours / best : best / ours;
}

function cell({ read }: Figure, result: Result = {}): string {
  return result.failure ? 'failed' : format(read(result)) + (result.wrongPicture ? ' *' : '');
}

export function printComparisons(all: readonly Comparison[]): void {
  for (const { title, rows, geometricMean, worst } of all) {
    const summary = (name: string, value: number) => [name, ...rows[0].slice(2).fill(''), format(value)];
    printTable(title, [...rows, summary('geometric mean', geometricMean), summary('worst', worst)]);
  }
  if (all.some(({ rows }) => rows.flat().some((text) => text.endsWith(' *')))) {
    console.log('\n* The picture is unlike that of resvg-js. A figure with this mark does not count.');
  }
}

/** Tilewright's own times, with a column for each scene. */
export function printOwnTimes(scenes: readonly SceneResult[]): void {
  const results = scenes.map((scene) => scene.results.tilewright ?? {});
  const row = (title: string, read: Figure['read']) => [title, ...results.map((result) => format(read(result)))];
  const passes = new Set(results.flatMap((result) => Object.keys(result.passes ?? {})));
  const rows = [
    row('parse', (result) => result.parse),
    row('encode', (result) => result.encode),
    ...[...passes].map((label) => row(`pass: ${label}`, (result) => result.passes?.[label])),
    ...FIGURES.map(({ title, read }) => row(title, read)),
    row('Peak memory when repeated, MB', (result) => result.peakMemory?.repeated),
  ];
  const device = results.find((result) => result.device)?.device;
  printTable(`Tilewright${device ? ` on ${device}` : ''}: medians, in ms unless stated`, [
    ['', ...scenes.map(({ name }) => name)],
    ...rows.filter((cells) => cells.slice(1).some(Boolean)),
  ]);
}

function format(value: number | Timing | undefined): string {
  if (value === undefined) return '';
  if (typeof value === 'number') return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
  return format(value.wall) + (value.cpu === undefined ? '' : ` (${format(value.cpu)})`);
}

export function printTable(title: string, [heading, ...rows]: readonly string[][]): void {
  const widths = heading.map((text, column) => Math.max(3, text.length, ...rows.map((row) => row[column].length)));
  const line = (cells: readonly string[]) =>
    `| ${cells.map((text, column) => (column ? text.padStart(widths[column]) : text.padEnd(widths[0]))).join(' | ')} |`;
  const rule = widths.map((width, column) => (column ? ':' : '').padStart(width, '-'));
  console.log(['', title, '', ...[heading, rule, ...rows].map(line)].join('\n'));
}
