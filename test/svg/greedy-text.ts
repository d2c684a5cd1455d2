// Small files whose text asks for far too much. test/svg-text/work.test.ts has more kinds, under a lower limit.
import { blockFont } from '../text/block-font.ts';
import type { GREEDY_FILES } from './greedy-files.ts';

const svg = (content: string) => `<svg width="40" height="40">${content}</svg>`;
const each = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join('');
const copies = (leaf: string) => svg(`<g id="a">${leaf}</g>${'<use href="#a"/>'.repeat(1e4)}`);
const html = (content: string) =>
  `<foreignObject width="9" height="9"><div xmlns="http://www.w3.org/1999/xhtml">${content}</div></foreignObject>`;
const fontFace = () =>
  `@font-face{font-family:a;src:url(data:;base64,${Buffer.from(blockFont({ characters: ' ' })).toString('base64')})}`;

export const GREEDY_TEXT: typeof GREEDY_FILES = {
  longText: ['work', () => svg(`<text>${'l'.repeat(9e5)}</text>`)],
  longFamily: [
    'work',
    () => svg(`<g font-family="${'a'.repeat(1e6)}">${each(2e4, (size) => `<text font-size="${size}">a</text>`)}</g>`),
  ],
  languages: ['work', () => svg(each(5e4, (index) => `<text xml:lang="en-a${index}">a</text>`))],
  fallbackFaces: [
    'work',
    () =>
      svg(
        `<style>${fontFace().repeat(2000)}</style><text font-family="a">${each(2e4, (index) => `&#${0x4e00 + index};`)}</text>`,
      ),
  ],
  emptySpans: ['work', () => copies(`<text>${'<tspan/>'.repeat(1e4)}</text>`)],
  deepSpans: [
    'work',
    () => svg(`<text>${'<tspan>'.repeat(900)}${'<a>l</a>'.repeat(5e4)}${'</tspan>'.repeat(900)}</text>`),
  ],
  longPositions: ['work', () => copies(`<text rotate="${'1 '.repeat(1e5)}">a</text>`)],
  embeddedDigits: ['work', () => svg(`<text>\u202b${'1,'.repeat(1e5)}</text>`)],
  unspacedWords: ['work', () => svg(html('ไทย'.repeat(5e4)))],
  emptyBlocks: ['work', () => copies(html('<div/>'.repeat(5e3)))],
};
