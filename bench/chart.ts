/** Draws docs/speed.png from the summary table of docs/performance.md: `npx tsx bench/chart.ts`. */
import { readFileSync, writeFileSync } from 'node:fs';
import { svgToPng } from 'tilewright/node';

const [WIDTH, ROW, TOP, LEFT, RIGHT] = [880, 34, 56, 430, 70];

const summary = readFileSync('docs/performance.md', 'utf8').split('\n## ')[1];
const rows = summary
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()))
  .filter((cells) => cells[4]?.endsWith('×'))
  .map(([, where, what, against, mean]) => ({ where, label: `${what}, against ${against}`, ratio: parseFloat(mean) }));

const height = TOP + rows.length * ROW + 30;
const unit = (WIDTH - LEFT - RIGHT) / Math.max(...rows.map(({ ratio }) => ratio));
const bars = rows.map(({ where, label, ratio }, index) => {
  const color = ratio < 1 ? '#b5533c' : where === 'H100' ? '#4b3fa7' : '#15817d';
  return `<g transform="translate(0 ${TOP + index * ROW})">
    <text x="20" y="17" fill="${color}" font-weight="bold">${where}</text><text x="84" y="17">${label}</text>
    <rect x="${LEFT}" width="${ratio * unit}" height="24" rx="3" fill="${color}"/>
    <text x="${LEFT + Math.max(ratio, 1) * unit + 8}" y="17" font-weight="bold">${ratio}×</text>
  </g>`;
});
const chart = `<svg width="${WIDTH}" height="${height}" font-size="14" fill="#222">
  <text x="20" y="32" font-size="18" font-weight="bold">Times as fast (geometric mean)</text>
  ${bars.join('')}
  <path d="M${LEFT + unit} ${TOP - 8}V${height - 30}" stroke="#222" stroke-dasharray="3 3"/>
  <text x="${LEFT + unit}" y="${height - 14}" text-anchor="middle" font-size="12">as fast</text>
</svg>`;
writeFileSync('docs/speed.png', await svgToPng(chart, { zoom: 1.5, background: 'white', fonts: { system: false } }));
