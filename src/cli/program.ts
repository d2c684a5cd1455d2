/** The commands and their options. All but `render` are loaded when they are run. */
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addDrawingOptions, numberFrom, outputOrStream, outputPath, wholeNumberFrom } from './flags.ts';
import { printable, standardOutput } from './messages.ts';
import { render } from './render.ts';

export function createProgram(): Command {
  const program = new Command('tilewright')
    .description('Draws SVG files as PNG images, on the GPU or without one.')
    .version(manifest.version)
    .showHelpAfterError('(--help lists the options)')
    .enablePositionalOptions()
    .configureOutput({
      writeOut: (text) => standardOutput().write(text),
      outputError: (text, write) => write(printable(text)),
    })
    .exitOverride();

  const renderCommand = program
    .command('render')
    .description('draw SVG files as PNG images')
    .argument('<input...>', '.svg and .svgz files, folders, globs, or - for standard input')
    .optionsGroup('Output:')
    .option(
      '-o, --output <file>',
      'the PNG to write, or - for standard output (default: beside the input)',
      outputOrStream,
    )
    .option('-c, --stdout', 'the same as -o -')
    .option('--out-dir <dir>', 'the folder to write to; folders below an input are kept', outputPath)
    .option('--effort <1-9>', 'from the fastest PNG (default) to the smallest', wholeNumberFrom(1, 9))
    .option('-q, --quiet', 'print errors only');
  addDrawingOptions(renderCommand).action(render);

  program
    .command('diff')
    .description('compare two PNG images, or two folders of them')
    .argument('<expected>')
    .argument('<actual>')
    .option('-o, --output <path>', 'write a picture of the difference; for folders, a folder of them', outputPath)
    .option('--report <file>', 'write an HTML report of the differences', outputPath)
    .option('--tolerance <levels>', 'what any pixel may differ by, of 255 (default: 2)', numberFrom(0))
    .option(
      '--edge-tolerance <share>',
      'more along edges, as a share of their contrast (default: 0.125)',
      numberFrom(0),
    )
    .option('--max-different-pixels <n>', 'how many pixels may differ by more (default: 0)', wholeNumberFrom(0))
    .action(async (expected, actual, flags) => (await import('./diff.ts')).diff(expected, actual, flags));

  const inspectCommand = program
    .command('inspect')
    .description('print the draws, bins, buffer use and pass times of an SVG file')
    .argument('<input>', 'a .svg or .svgz file, or - for standard input')
    .optionsGroup('Output:')
    .option('--json', 'print JSON')
    .option('--heat-map <file>', 'write a PNG of the picture, with the number of draws over each bin', outputPath);
  addDrawingOptions(inspectCommand).action(async (input, flags) =>
    (await import('./inspect.ts')).inspect(input, flags),
  );

  program
    .command('info')
    .description('say which back ends this machine has, and which would be used')
    .action(async () => (await import('./info.ts')).info(manifest.version));

  return program;
}
