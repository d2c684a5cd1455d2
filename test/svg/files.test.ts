import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { SvgError, parseSvg } from '../../src/svg/index.ts';
import { LIME_SQUARE, draw, drawFile, expectSamePicture, square, svg } from './draw.ts';

/** The square is lime only if the class name is decoded alike in both of its spellings. */
const FILE = svg(`\n<style>.caf\\e9\\20ac { fill: lime }</style>\n${square('class="café€"')}\n`);
const declared = (encoding: string) => `<?xml version="1.0" encoding="${encoding}"?>\n${FILE}`;
const withEntities = (entities: string, content: string) => `<!DOCTYPE svg [${entities}]>${svg(content)}`;

test('an encoding that browsers refuse is an error that says what to do', async () => {
  await expect(parseSvg(Buffer.from(declared('ISO-2022-KR')))).rejects.toThrow(/input.svg:1:1: .*save it as UTF-8/);
});

describe('one picture, as it may be saved', () => {
  test.each<[string, string | Uint8Array]>([
    ['UTF-8', Buffer.from(FILE)],
    ['gzip', gzipSync(FILE)],
    ['gzip and a newline', Buffer.concat([gzipSync(FILE), Buffer.from('\n')])],
    ['gzip and CRLF', Buffer.concat([gzipSync(FILE), Buffer.from(' \r\n')])],
    ['gzip padded to a block', Buffer.concat([gzipSync(FILE)], 512)],
    ['gzip in two members', Buffer.concat([gzipSync(FILE.slice(0, 50)), gzipSync(FILE.slice(50))])],
    ['a byte order mark', Buffer.from(`\ufeff${declared('UTF-8')}`)],
    ['a byte order mark in a string', `\ufeff${declared('UTF-8')}`],
    ['UTF-16LE', Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${FILE}`, 'utf16le').swap16()],
    ['UTF-16 with no byte order mark', Buffer.from(declared('UTF-16'), 'utf16le')],
    [
      "UTF-8 that holds another encoding's HTML",
      Buffer.from(declared('UTF-8').replace('<style>', '<metadata><meta charset="latin1"/></metadata><style>')),
    ],
    ['Windows-1252', Buffer.from(declared('windows-1252').replace('€', '\x80'), 'latin1')],
    [
      'Shift_JIS',
      Buffer.from(declared('Shift_JIS').replace('\\e9\\20ac', '\\3042').replace('é€', '\x82\xa0'), 'latin1'),
    ],
    ['path data over several lines, with a reference', svg('<path fill="lime" d="M10 10\r\n\th20\nv20&#10;h-20z"/>')],
    ['CRLF', declared('UTF-8').replaceAll('\n', '\r\n')],
    ['a blank line first', `\n  ${declared('UTF-8')}`],
    ['single quotes', FILE.replaceAll('"', "'")],
    ['no xmlns', FILE.replaceAll(/ xmlns\S+/g, '')],
    [
      'xlink with no declaration',
      `<svg width="40" height="40"><defs>${square('id="a" fill="lime"')}</defs><use xlink:href="#a"/></svg>`,
    ],
    ['a prefix for SVG', FILE.replaceAll(/<(\/?)/g, '<$1s:').replace('xmlns=', 'xmlns:s=')],
    [
      "an editor's namespace",
      svg(
        `${LIME_SQUARE}<i:rect xmlns:i="urn:editor" width="9" height="9">${square()}</i:rect><rect xmlns="urn:x" width="9" height="9"/>`,
      ),
    ],
    ['a public doctype', `<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">${FILE}`],
    [
      'entities in attributes',
      withEntities(`<!ENTITY c "&#108;ime"><!-- <!ENTITY st "x"> --><!ENTITY st 'fill:&c;'>`, square('style="&st;"')),
    ],
    [
      'entities that hold elements',
      withEntities(`<!ENTITY r '${square()}'><!ENTITY g '<g fill="lime">&r;</g>'>`, '&g;'),
    ],
  ])('%s', async (_name, source) => {
    const picture = await drawFile(source);
    expect(picture.warnings).toEqual([]);
    expectSamePicture(picture, await draw(LIME_SQUARE));
  });
});

describe('a file that cannot be read is an error with its place', () => {
  test.each<[string | Uint8Array, RegExp]>([
    ['', /^bad\.svg:1:1: .*root element/],
    ['<svg>\n<g>\n</svg>', /^bad\.svg:3:6: unexpected close tag/],
    ['<svg>\r\n  <g a="1" a="2"/></svg>', /^bad\.svg:2:\d+: duplicate attribute: a/],
    ['<svg><text>a&nbsp;b</text></svg>', /^bad\.svg:1:18: the entity &nbsp; is not defined/],
    ['<svg id="ab<c"/>', /^bad\.svg:1:12: disallowed character/],
    ['<svg><path d="M0 0<g"/></svg>', /^bad\.svg:1:19: disallowed character/],
    ['<svg><rect', /^bad\.svg:1:10: /],
    ['\n<html></html>', /^bad\.svg:2:1: the root element <html> is not <svg>/],
    ['<svg xmlns="urn:other"/>', /is not in the namespace/],
    [withEntities('<!ENTITY a "&b;"><!ENTITY b "&a;">', '<g id="&a;"/>'), /refers to itself/],
    [withEntities('<!ENTITY a "<g>&a;</g>">', '&a;'), /refers to itself/],
    [gzipSync(FILE).subarray(0, 40), /gzip data is damaged/],
    [Buffer.concat([gzipSync(FILE).subarray(0, -2), Buffer.from('\n')]), /gzip data is damaged/],
  ])('%#', async (source, message) => {
    const error: unknown = await parseSvg(source, { fileName: 'bad.svg' }).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(SvgError);
    expect((error as SvgError).message).toMatch(message);
  });
});
