import { describe, expect, test } from 'vitest';
import { parseSvg } from '../../src/svg/index.ts';
import {
  BLUE,
  type Equivalence,
  LIME,
  LIME_SQUARE,
  box,
  draw,
  drawFile,
  expectEquivalent,
  square,
  svg,
} from './draw.ts';

const FLOOD = box(-99, -99, 300, 300);

describe('viewports', () => {
  const fitted = (ratio: string) =>
    `<svg y="10" width="40" height="20" viewBox="5 5 1 1" preserveAspectRatio="${ratio}">${box(5, 5, 1, 1)}</svg>`;
  test.each<Equivalence>([
    ['a nested svg clips', `<svg x="10" y="10" width="20" height="20">${FLOOD}</svg>`, LIME_SQUARE],
    ['overflow lifts the clip', `<svg width="1" height="1" overflow="visible">${LIME_SQUARE}</svg>`, LIME_SQUARE],
    [
      'percentages follow the nearest viewport',
      '<svg x="10" y="10" width="200" height="200" viewBox="0 0 10 10"><rect width="10%" height="10%" fill="lime"/></svg>',
      LIME_SQUARE,
    ],
    [
      'CSS does not size a nested svg',
      `<svg x="10" y="10" width="20" height="20" style="width: 100%">${FLOOD}</svg>`,
      LIME_SQUARE,
    ],
    ['the default alignment is the centre', fitted(''), LIME_SQUARE],
    ['xMaxYMid', fitted('xMaxYMid'), box(20, 10, 20, 20)],
    ['slice', fitted('xMinYMin slice'), box(0, 10, 40, 20)],
    ['none', fitted('none'), box(0, 10, 40, 20)],
    ['an empty viewBox hides', `${LIME_SQUARE}<svg viewBox="0 0 0 9">${FLOOD}</svg>`, LIME_SQUARE],
  ])('%s', expectEquivalent);

  test('a size that was rounded leaves slivers bare, as in a browser, unless the picture is to fill its size', async () => {
    const source = svg(box(0, 0, 99.75, 200), 'width="100" height="200" viewBox="0 0 99.75 200"');
    const edges = async (fit: 'contain' | 'fill') => {
      const { at } = await drawFile(source, { width: 200, height: 400, fit });
      return [0, 1, 198, 199].map((x) => at(x, 50)[3]);
    };
    expect(await edges('contain')).toEqual([191, 255, 255, 191]);
    expect(await edges('fill')).toEqual([255, 255, 255, 255]);
  });

  test('viewport units refer to the size that a file is shown at, if it has none of its own', async () => {
    const content = '<rect width="10vw" height="10vmin"/>';
    const measure = async (attributes: string, shown: object) =>
      (await parseSvg(svg(`<g id="a">${content}</g>`, `viewBox="0 0 40 20" ${attributes}`), shown)).elementBox('a');
    expect(await measure('', {})).toEqual([0, 0, 4, 2]);
    expect(await measure('', { width: 200 })).toEqual([0, 0, 20, 10]);
    expect(await measure('', { width: 100, height: 300 })).toEqual([0, 0, 10, 10]);
    expect(await measure('width="40"', { width: 200 })).toEqual([0, 0, 4, 2]);
  });

  test('the root turns about its centre, and its opacity spares its background', async () => {
    const css = 'transform: rotate(180deg); opacity: 0.2; background: blue';
    const { at } = await drawFile(svg(box(0, 0, 9, 9), `width="40" height="40" style="${css}"`));
    expect([at(4, 4), at(35, 35)]).toEqual([BLUE, [0, 51, 204, 255]]);
  });

  test('a background on the root fills the whole picture', async () => {
    const { at } = await drawFile(svg('', 'width="40" height="20" viewBox="0 0 1 1" style="background: blue"'));
    expect([at(0, 0), at(39, 19)]).toEqual([BLUE, BLUE]);
  });
});

describe('use', () => {
  test.each<Equivalence>([
    [
      'inherits from the use, not from the place of the original',
      '<defs fill="red"><rect id="a" width="20" height="20"/></defs><use href="#a" x="10" y="10" fill="lime"/>',
      LIME_SQUARE,
    ],
    [
      'selectors see the original',
      `<style>defs rect{fill:lime} use rect{fill:red}</style><defs>${square('id="a"')}</defs><use xlink:href="#a"/>`,
      LIME_SQUARE,
    ],
    [
      'x and y come after the transform',
      '<defs><rect id="a" width="10" height="10"/></defs><use href="#a" x="5" y="5" transform="scale(2)" fill="lime"/>',
      LIME_SQUARE,
    ],
    [
      'sizes a symbol',
      `<symbol id="a" viewBox="0 0 1 1" width="3">${FLOOD}</symbol><use href="#a" x="10" y="10" width="20" height="20"/>`,
      LIME_SQUARE,
    ],
    [
      'the first of two ids wins',
      `<defs>${square('id="a" fill="lime"')}${square('id="a"')}</defs><use href="#a"/>`,
      LIME_SQUARE,
    ],
    ['escaped ids', `<defs>${square('id="é 1" fill="lime"')}</defs><use href="#%C3%A9%201"/>`, LIME_SQUARE],
  ])('%s', expectEquivalent);
});

describe('conditions and visibility', () => {
  test.each<Equivalence>([
    [
      'switch takes the first child that passes',
      `<switch><desc/>${square('systemLanguage="fr"')}${square('requiredExtensions="x:y"')}${square('systemLanguage="de, en-GB" fill="lime"')}${square()}</switch>`,
      LIME_SQUARE,
    ],
    ['display hides a subtree', `${LIME_SQUARE}<g display="none">${square('display="inline"')}</g>`, LIME_SQUARE],
    [
      'a child can be visible in a hidden group',
      `<g visibility="hidden">${square('fill="lime" visibility="visible"')}${square()}</g>`,
      LIME_SQUARE,
    ],
    ['links are groups', `<a href="page.html" fill="lime">${square()}</a>`, LIME_SQUARE],
  ])('%s', expectEquivalent);

  test('languages chooses among translations', async () => {
    const content = `<switch>${square('systemLanguage="fr" fill="lime"')}${square()}</switch>`;
    expect((await draw(content, { languages: ['fr-CA'] })).at(20, 20)).toEqual(LIME);
  });

  test('what is skipped is a warning', async () => {
    const { warnings } = await draw('<script>x</script><flowRoot/><rect><set attributeName="x"/></rect><title/>');
    expect(warnings.map((warning) => /<(\w+)>/.exec(warning)?.[1])).toEqual(['script', 'flowRoot', 'set']);
  });
});

describe('markers', () => {
  const marker = (attributes: string, content = box(0, -1, 6, 2)) =>
    `<marker id="m" markerUnits="userSpaceOnUse" overflow="visible" ${attributes}>${content}</marker>`;
  const dot = marker('', box(-1, -1, 2, 2));
  const dots = (...points: [number, number][]) => points.map(([x, y]) => box(x - 1, y - 1, 2, 2)).join('');
  const marked = (d: string, css = 'marker') => `<path d="${d}" fill="none" style="${css}: url(#m)"/>`;
  test.each<Equivalence>([
    ['go on every vertex', dot + marked('M5 5H20M9 30H30'), dots([5, 5], [20, 5], [9, 30], [30, 30])],
    ['an arc has no vertices inside it', dot + marked('M5 20A10 10 0 0 1 25 20H35', 'marker-mid'), dots([25, 20])],
    ['follow the path', marker('orient="auto"') + marked('M20 5V20', 'marker-end'), box(19, 20, 2, 6)],
    ['bisect a corner', marker('orient="auto"') + marked('M10 10L20 20L10 30', 'marker-mid'), box(19, 20, 2, 6)],
    [
      'bisect the join of a closed path',
      marker('orient="auto"') + marked('M20 20L10 30V10z', 'marker-start'),
      box(19, 20, 2, 6),
    ],
    [
      'reverse at the start',
      marker('orient="auto-start-reverse"') + marked('M10 20H30'),
      box(4, 19, 6, 2) + box(30, 19, 6, 2),
    ],
    [
      'turn anticlockwise where a path doubles back',
      marker('orient="auto"') + marked('M5 20H20H9', 'marker-mid'),
      box(19, 14, 2, 6),
    ],
    ['take a fixed angle', marker('orient="-0.25turn"') + marked('M0 0L20 20', 'marker-end'), box(19, 14, 2, 6)],
    [
      'scale with the stroke, fit their viewBox and clip',
      `<marker id="m" viewBox="0 0 8 8" markerWidth="4" markerHeight="4" refX="4" refY="center">${FLOOD}</marker><path d="M0 0L20 20" stroke-width="5" marker-end="url(#m)"/>`,
      LIME_SQUARE,
    ],
    [
      'follow paint-order',
      `${marker('', box(1, 1, 5, 5, 'fill="red"'))}<path d="M10 10H30V30H10z" fill="lime" marker-start="url(#m)" paint-order="markers"/>`,
      LIME_SQUARE,
    ],
    [
      'may hold another copy of the shape that they mark',
      `<defs><path id="p" d="M0 0h2v2H0z" fill="lime" marker-start="url(#m)"/></defs>${marker('', '<use href="#p" x="10"/>')}<use href="#p"/>`,
      box(0, 0, 2, 2) + box(10, 0, 2, 2),
    ],
    ['are not drawn on a rect', `${dot}<g marker-start="url(#m)">${square('fill="lime"')}</g>`, LIME_SQUARE],
  ])('%s', expectEquivalent);
});

describe('cycles are broken with a warning', () => {
  test.each([
    ['use of itself', `<use id="a" href="#a"/>${LIME_SQUARE}`],
    ['use of an ancestor', `<g id="a">${LIME_SQUARE}<use href="#a" x="5"/></g>`],
    ['two uses', `<use id="a" href="#b"/><use id="b" href="#a"/>${LIME_SQUARE}`],
    [
      'clip',
      `<clipPath id="a" clip-path="url(#a)">${square('clip-path="url(#a)"')}</clipPath><g clip-path="url(#a)">${FLOOD}</g>`,
    ],
    ['mask', `<mask id="a">${square('fill="white" mask="url(#a)"')}</mask><g mask="url(#a)">${FLOOD}</g>`],
    ['mask of a mask', `<mask id="a" mask="url(#a)">${square('fill="white"')}</mask><g mask="url(#a)">${FLOOD}</g>`],
    [
      'pattern',
      `<pattern id="a" width="1" height="1">${FLOOD}${square('fill="url(#a)"')}</pattern>${square('fill="url(#a)"')}`,
    ],
    [
      'gradient',
      `<linearGradient id="a" href="#b"/><linearGradient id="b" href="#a"><stop stop-color="lime"/></linearGradient>${square('fill="url(#a)"')}`,
    ],
    [
      'marker',
      `<marker id="a" overflow="visible">${box(10, 10, 20, 20, 'fill="lime" marker-start="url(#a)"')}</marker><path d="M0 0H1" marker-start="url(#a)"/>`,
    ],
  ])('%s', async (name, content) => {
    await expectEquivalent(name, content, LIME_SQUARE);
    expect((await draw(content)).warnings.join()).toMatch(/refers to/);
  });
});
