/** The HTML report of failed comparisons: one file that holds its images, its style and its script. */
import { REPORT_SCRIPT, REPORT_STYLE } from './assets.ts';

/** One failure. The images are PNG files; a failure may lack some. */
export interface ReportEntry {
  readonly name: string;
  readonly description: string;
  readonly expected?: Uint8Array;
  readonly actual?: Uint8Array;
  readonly diff?: Uint8Array;
}

/** The page. Names and descriptions stay text, whatever they hold. */
export function htmlReport(entries: readonly ReportEntry[]): string {
  const title = entries.length === 1 ? '1 image differs' : `${entries.length} images differ`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${REPORT_STYLE}</style>
<h1>${title}</h1>
<p>Red differences are plain to see; orange ones are faint or thin. Click a picture to zoom in there.</p>
${entries.map(section).join('\n')}
<script type="module">${REPORT_SCRIPT}</script>
</html>
`;
}

function section({ name, description, expected, actual, diff }: ReportEntry): string {
  const slider = `<figure class="slider">
<figcaption>Expected <input class="split" type="range" aria-label="Split between expected and actual"> Actual</figcaption>
<div class="view"><div class="stage"></div></div>
</figure>`;
  return `<section>
<h2>${escapeHtml(name)}</h2>
<pre>${escapeHtml(description)}</pre>
<label>Zoom <input class="zoom" type="range" min="-4" max="5" step="any"> <output></output></label>
<div class="figures">
${figure('Expected', expected)}${figure('Actual', actual)}${figure('Difference', diff)}${expected && actual ? slider : ''}
</div>
</section>`;
}

function figure(caption: string, png: Uint8Array | undefined): string {
  if (!png) return '';
  const image = `<img alt="${caption}" src="data:image/png;base64,${Buffer.from(png).toString('base64')}">`;
  return `<figure><figcaption>${caption}</figcaption><div class="view"><div class="stage">${image}</div></div></figure>\n`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
