// The script that a cold `tilewright render` is timed against: node resvg-script.cjs IN.svg WIDTH OUT.png
const { readFileSync, writeFileSync } = require('node:fs');
const { Resvg } = require('@resvg/resvg-js');

const [input, width, output] = process.argv.slice(2);
const options = { font: { loadSystemFonts: false }, fitTo: { mode: 'width', value: Number(width) } };
writeFileSync(output, new Resvg(readFileSync(input), options).render().asPng());
