/** The options that say how a file is read and drawn, and how they map to those of `svgToPng`. */
import { accessSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { host } from '#host';
import type { BackendName } from '../backend/select.ts';
import { parseColor } from '../image/color.ts';
import type { SvgToPngOptions } from '../node/svg-to-png.ts';
import { DEFAULT_LIMITS, type SvgLimits } from '../svg/limits.ts';
import { readWhole } from './files.ts';

/** Stands for standard input or output in place of a file name. */
export const STANDARD_STREAM = '-';

export interface DrawingFlags {
  readonly width?: number;
  readonly height?: number;
  readonly fit?: 'contain' | 'fill';
  readonly zoom?: number;
  readonly dpi?: number;
  readonly background?: string;
  readonly exportId?: string;
  readonly backend?: BackendName;
  readonly stylesheet?: string;
  readonly languages?: string[];
  readonly resourcesDir?: string;
  readonly resourceRoot?: string;
  readonly limit?: Partial<SvgLimits>;
  readonly useFontFile?: string[];
  readonly useFontsDir?: string[];
  readonly skipSystemFonts?: boolean;
  readonly fontSize?: number;
  readonly fontFamily?: string;
  readonly serifFamily?: string;
  readonly sansSerifFamily?: string;
  readonly monospaceFamily?: string;
  readonly cursiveFamily?: string;
  readonly fantasyFamily?: string;
}

export function addDrawingOptions(command: Command): Command {
  command
    .helpOption('--help')
    .optionsGroup('Picture:')
    .option('-w, --width <pixels>', 'alone, keeps the aspect ratio', wholeNumberFrom(1))
    .option('-h, --height <pixels>', 'alone, keeps the aspect ratio', wholeNumberFrom(1))
    .addOption(new Option('--fit <mode>', 'with both; fill stretches').choices(['contain', 'fill']))
    .option('-z, --zoom <factor>', 'multiplies the size', positiveNumber)
    .option('--dpi <dpi>', 'pixels in an inch, for mm, pt and the like (default: 96)', positiveNumber)
    .option('--background <color>', 'a CSS colour (default: transparent)', color)
    .option('--export-id <id>', 'draw only this element, cropped to what it paints')
    .addOption(new Option('--backend <name>', 'where to draw').choices(['auto', 'gpu', 'cpu']))
    .optionsGroup('Reading:')
    .option('--stylesheet <file>', "CSS to apply after the file's own")
    .option('--languages <list>', 'for systemLanguage, such as de,en (default: en)', (list) => list.split(/\s*,\s*/))
    .option('--resources-dir <dir>', "where relative links resolve (default: the input's folder)")
    .option('--resource-root <dir>', 'no file outside it is read (default: the resources dir)')
    .option('--limit <name=number>', `change a limit: ${Object.keys(DEFAULT_LIMITS).join(', ')}`, addLimit)
    .optionsGroup('Fonts:')
    .option('--use-font-file <file>', 'load a font; may be repeated', append)
    .option('--use-fonts-dir <dir>', 'load a folder of fonts; may be repeated', append)
    .option('--skip-system-fonts', "do not use this machine's fonts")
    .option('--font-size <pixels>', 'for text that sets none (default: 16)', positiveNumber)
    .option('--font-family <name>', 'for text that sets none');
  for (const generic of ['serif', 'sans-serif', 'monospace', 'cursive', 'fantasy']) {
    command.option(`--${generic}-family <name>`, `what "${generic}" means`);
  }
  return command;
}

/** The options that all inputs of a run share. */
export async function sharedOptions(flags: DrawingFlags): Promise<SvgToPngOptions> {
  const { width, height, fit, zoom, dpi, background, backend, languages, resourceRoot } = flags;
  // A mistyped path is an error at once, not only when some file comes to need it.
  const paths = [flags.useFontFile, flags.useFontsDir, flags.resourcesDir, resourceRoot].flatMap((path) => path ?? []);
  for (const path of paths) accessSync(path);
  return {
    width,
    height,
    fit,
    zoom,
    dpi,
    background,
    backend,
    languages,
    resourceRoot,
    id: flags.exportId,
    baseDir: flags.resourcesDir,
    limits: flags.limit,
    styleSheet: flags.stylesheet && (await host.decodeText(readWhole(flags.stylesheet))),
    fonts: {
      files: flags.useFontFile,
      dirs: flags.useFontsDir,
      system: !flags.skipSystemFonts,
      size: flags.fontSize,
      families: {
        default: flags.fontFamily,
        serif: flags.serifFamily,
        sansSerif: flags.sansSerifFamily,
        monospace: flags.monospaceFamily,
        cursive: flags.cursiveFamily,
        fantasy: flags.fantasyFamily,
      },
    },
  };
}

/** Reads an input, and completes the options for it. Standard input has no folder, so by default it links to nothing. */
export async function readInput(input: string, shared: SvgToPngOptions) {
  if (input === STANDARD_STREAM) {
    return { source: await buffer(process.stdin), options: { ...shared, fileName: '<stdin>' } };
  }
  const options = { ...shared, fileName: input, baseDir: shared.baseDir ?? dirname(input) };
  return { source: readWhole(input), options };
}

function numberParser(wanted: string, isAllowed: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : NaN;
    if (!Number.isFinite(value) || !isAllowed(value)) throw new InvalidArgumentError(`It must be ${wanted}.`);
    return value;
  };
}

export function wholeNumberFrom(least: number, most = Infinity): (text: string) => number {
  const wanted = `a whole number ${most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`}`;
  return numberParser(wanted, (value) => Number.isInteger(value) && value >= least && value <= most);
}

export function numberFrom(least: number): (text: string) => number {
  return numberParser(`a number of at least ${least}`, (value) => value >= least);
}

const positiveNumber = numberParser('a number above 0', (value) => value > 0);

/** An empty name is most often a shell variable that was not set. */
export function outputOrStream(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function outputPath(text: string): string {
  if (text === STANDARD_STREAM) throw new InvalidArgumentError('It must be a path, not standard output.');
  return outputOrStream(text);
}

function color(text: string): string {
  if (!parseColor(text)) throw new InvalidArgumentError("It must be a CSS colour, such as white or '#f80'.");
  return text;
}

function append(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addLimit(text: string, earlier: Partial<SvgLimits> = {}): Partial<SvgLimits> {
  const [name, value = ''] = text.split('=');
  if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
    throw new InvalidArgumentError(`The limits are ${Object.keys(DEFAULT_LIMITS).join(', ')}.`);
  }
  return { ...earlier, [name]: value === 'Infinity' ? Infinity : numberFrom(0)(value) };
}
