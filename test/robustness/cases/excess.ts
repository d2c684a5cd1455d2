// Small files that ask for far too much, each with the default limit that must refuse it.
import { crc32, gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';

const svg = (content: string, attributes = 'width="100" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${content}</svg>`;
const SQUARE = '<rect width="90" height="90"/>';

/** Thirty levels, each of which holds the one before it twice or more. */
const doubling = (level: (id: string, previous: string) => string) =>
  Array.from({ length: 30 }, (_, depth) => level(`n${depth + 1}`, `n${depth}`)).join('');

const throughUse = (leaf: string) =>
  svg(
    `<defs><g id="n0">${leaf}</g>${doubling((id, previous) => `<g id="${id}">${`<use href="#${previous}"/>`.repeat(2)}</g>`)}</defs><use href="#n30"/>`,
  );

const throughProperty = (tag: string, property: string, attributes = '') => {
  const user = (id: string) => `<path d="M0 0H90V90H0Z" ${property}="url(#${id})"/>`;
  const level = (id: string, content: string) => `<${tag} id="${id}" ${attributes}>${content}</${tag}>`;
  return svg(level('n0', SQUARE) + doubling((id, previous) => level(id, user(previous).repeat(2))) + user('n30'));
};

/** A PNG whose header claims a size that its data does not have. */
function pngClaiming(side: number) {
  const bytes = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  bytes.writeUInt32BE(side, 16);
  bytes.writeUInt32BE(side, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return `data:image/png;base64,${bytes.toString('base64')}`;
}

export const EXCESSES: Record<string, [limits: string[], make: () => string | Uint8Array]> = {
  'gzip that grows to 4 GiB': [
    ['inputBytes'],
    () => Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(1 << 20, ' ')))),
  ],
  'doubling entities': [
    ['entityGrowth'],
    () =>
      `<!DOCTYPE svg [<!ENTITY n0 "ha">${doubling((id, previous) => `<!ENTITY ${id} "&${previous};&${previous};">`)}]>${svg('&n30;')}`,
  ],
  'doubling variables': [
    ['entityGrowth'],
    () =>
      svg(
        `<g style="--n0:1;${doubling((id, previous) => `--${id}:var(--${previous}) var(--${previous});`)}stroke-dasharray:var(--n30)"/>`,
      ),
  ],
  'deep nesting': [['nesting'], () => svg('<g>'.repeat(200_000) + '</g>'.repeat(200_000))],
  'many elements': [['elements'], () => svg('<g/>'.repeat(3_000_000))],
  'doubling use': [['elements'], () => throughUse(SQUARE)],
  'doubling use of a long path': [['work'], () => throughUse(`<path d="M0 0${'l1 1-1 0'.repeat(5000)}"/>`)],
  'doubling use of text': [['elements', 'work'], () => throughUse(`<text y="20">${'word '.repeat(200)}</text>`)],
  'doubling markers': [['elements'], () => throughProperty('marker', 'marker-mid')],
  'doubling masks': [['elements'], () => throughProperty('mask', 'mask')],
  'doubling clips': [['elements'], () => throughProperty('clipPath', 'clip-path')],
  'doubling patterns': [['elements'], () => throughProperty('pattern', 'fill', 'width="1" height="1"')],
  'tiny dashes': [['dashes'], () => svg('<path d="M0 50H100" stroke="red" stroke-dasharray="1e-7"/>')],
  'many rules for many elements': [
    ['work'],
    () =>
      svg(
        `<style>${Array.from({ length: 20_000 }, (_, n) => `:not(.c${n}) > *{fill:red}`).join('')}</style>${SQUARE.repeat(50_000)}`,
      ),
  ],
  'a vast image': [['imagePixels'], () => svg(`<image width="9" height="9" href="${pngClaiming(60_000)}"/>`)],
  'a vast output': [['outputPixels'], () => svg(SQUARE, 'width="1e6" height="1e6"')],
  'much overdraw': [
    ['rasterWork'],
    () =>
      svg(
        `<g id="a" fill="#f008">${SQUARE.repeat(300)}</g>${'<use href="#a"/>'.repeat(300)}`,
        'viewBox="0 0 90 90" width="4000"',
      ),
  ],
  'many filters': [
    ['filterPixels'],
    () =>
      svg(
        `<filter id="f"><feTurbulence baseFrequency="0.1" numOctaves="4"/></filter>${`<g filter="url(#f)">${SQUARE}</g>`.repeat(5000)}`,
        'viewBox="0 0 100 100" width="500"',
      ),
  ],
  'a vast filter': [
    ['filterPixels'],
    () =>
      svg(
        `<filter id="f" x="-1000" y="-1000" width="2000" height="2000"><feTurbulence baseFrequency="0.1"/><feDisplacementMap scale="1e5"/></filter><g filter="url(#f)">${SQUARE}</g>`,
      ),
  ],
};
