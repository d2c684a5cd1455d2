import { describe, expect, test } from 'vitest';
import { LIME, LIME_SQUARE, type Equivalence, box, dataUrl, draw, expectEquivalent, square } from './draw.ts';

/** Each case makes the square lime. */
const turnsLime = (_name: string, css: string, attributes = '') =>
  expectEquivalent(
    '',
    `<style>${css}</style><g class="outer"><desc/>${square(`id="it" class="a  b" data-kind="bar" ${attributes}`)}</g>`,
    LIME_SQUARE,
  );

describe('the cascade', () => {
  test('any white space parts classes', () =>
    expectEquivalent('', `<style>.b { fill: lime }</style>${square('class="a&#10;b&#9;c"')}`, LIME_SQUARE));

  test.each([
    ['a rule beats an attribute', 'rect { fill: lime }', 'fill="red"'],
    ['the style attribute beats a rule', '#it { fill: red }', 'style="fill:lime"'],
    ['important beats the style attribute', '* { fill: lime !important }', 'style="fill:red"'],
    ['an important style attribute beats all', '#it { fill: red !important }', 'style="fill: lime ! important"'],
    ['important may be in capitals', '* { fill: lime !IMPORTANT }', 'style="fill:red"'],
    ['a hack for old browsers drops its declaration', 'rect { fill: lime; fill: red !ie }', ''],
    ['so it does in the style attribute', '', 'style="fill: lime; fill: red !ie"'],
    ['and in a shorthand', 'rect { fill: lime; font-size: 10px; font: 5px serif !ie; width: 2em }', ''],
    ['specificity beats order', '#it { fill: lime } g .a.b[id] { fill: red }', ''],
    ['order settles ties', '.b { fill: red } .a { fill: lime }', ''],
    ['what :nth-child counts adds specificity', ':nth-child(1 of .a) { fill: lime } .a { fill: red }', ''],
    [':where has no specificity', 'rect { fill: lime } :where(#it) { fill: red }', ''],
    ['a bad value leaves the one before it', 'rect { fill: lime; fill: bogus }', 'style="fill: 12"'],
    ['a bad selector drops only its rule', 'rect { fill: lime } rect, :bogus { fill: red }', ''],
    ['a plain rule beats a layer', 'rect { fill: lime } @layer a { #it { fill: red } }', ''],
    ['layers rank as first named', '@layer a, b; @layer b { * { fill: lime } } @layer a { #it { fill: red } }', ''],
    ['a layer beats those within it', '@layer a { * { fill: lime } @layer b { #it { fill: red } } }', ''],
    ['a dot names an inner layer', '@layer a.x, b; @layer b { * { fill: lime } } @layer a { #it { fill: red } }', ''],
    [
      'inner names are apart',
      '@layer a { @layer c {} } @layer b { * { fill: red } } @layer c { * { fill: lime } }',
      '',
    ],
    ['important reverses layers', '@layer a { * { fill: lime !important } } #it { fill: red !important }', ''],
    ['inherit', 'g { fill: lime } rect { fill: inherit }', 'fill="red"'],
    ['initial and unset', 'g { fill: lime; stroke: red } rect { fill: unset; stroke: initial }', 'fill="red"'],
    ['currentColor is resolved where it is used', 'g { color: red; fill: currentColor }', 'color="lime"'],
    ['letter case, comments and CDATA', '<![CDATA[ g > rect /* a */ { FILL: /* b */ LIME } ]]>', ''],
    ['semicolons in strings', '', `style="font-family:'a;fill:red';/* ; */fill:lime;;"`],
    ['em follows a later font-size', 'rect { width: 2em; font: bold 10px/2 serif; fill: lime }', ''],
  ])('%s', turnsLime);
});

describe('@import', () => {
  const sheet = (css: string) => `url(${dataUrl(css, 'text/css')})`;
  const [lime, red] = [sheet('* { fill: lime }'), sheet('#it { fill: red }')];
  test.each([
    ['into a named layer', `@import ${lime} layer(x);`],
    ['into a layer with no name', `@import ${red} layer; @import ${lime} LAYER;`],
    ['into a layer loses to plain rules', `@import ${lime}; @import ${red} layer(x);`],
    ['into layers that were named before', `@layer a, b; @import ${lime} layer(b); @import ${red} layer(a);`],
    ['within an import keeps its layer', `@import ${lime}; @import ${sheet(`@import ${red};`)} layer(x);`],
    ['with conditions that hold', `@import ${lime} layer(x) supports(fill: red) screen;`],
    ['with conditions that fail', `@import ${lime}; @import ${red} supports(not (fill: red)); @import ${red} print;`],
    ['after a character set and comments', `@charset "utf-8"; /*! a */ &lt;!-- @import ${lime}; -->`],
  ])('%s', (name, css) => turnsLime(name, css));

  test('after a rule is skipped, with a warning', async () => {
    const { at, warnings } = await draw(`<style>* { fill: lime } @import ${red};</style>${square('id="it"')}`);
    expect(at(20, 20)).toEqual(LIME);
    expect(warnings).toEqual([expect.stringContaining('@import after other rules')]);
  });
});

describe('elements with the same attributes', () => {
  const left = (attributes: string) => `<rect width="10" height="10" ${attributes}/>`;
  const right = (attributes: string) => left(`x="20" ${attributes}`);
  const LIME_AND_BLUE = box(0, 0, 10, 10) + box(20, 0, 10, 10, 'fill="blue"');
  const BAR = '<path d="M0 5h10" stroke="lime" stroke-width="10%"/>';
  test.each<Equivalence>([
    ['inherit from their own parents', `<g fill="lime">${left('')}</g><g fill="blue">${right('')}</g>`, LIME_AND_BLUE],
    [
      'follow their own rules',
      `<style>rect { fill: lime } rect + rect { fill: blue }</style>${left('')}${right('')}`,
      LIME_AND_BLUE,
    ],
    [
      'see their own variables',
      `<g style="--c:lime">${left('fill="var(--c)"')}</g><g style="--c:blue">${right('fill="var(--c)"')}</g>`,
      LIME_AND_BLUE,
    ],
    [
      "inherit their own parents' transforms",
      [5, 10]
        .map((x) => `<g transform="translate(${x} 0)">${left('fill="lime" style="transform:inherit"')}</g>`)
        .join(''),
      box(10, 0, 20, 10),
    ],
    [
      'measure percentages in their own viewports',
      `<svg width="20" height="20">${BAR}</svg><svg x="20" width="40" height="40">${BAR}</svg>`,
      box(0, 4, 10, 2) + box(20, 3, 10, 4),
    ],
    [
      'have no paint in a clip path',
      `<g>${left('fill="none"')}</g><g><clipPath id="c">${left('fill="none"')}</clipPath></g>${box(0, 0, 40, 40, 'fill="lime" clip-path="url(#c)"')}`,
      box(0, 0, 10, 10),
    ],
  ])('%s', expectEquivalent);

  test('are each warned about', async () => {
    expect((await draw(square('fill="limee"').repeat(3))).warnings).toHaveLength(3);
  });
});

describe('selectors', () => {
  test.each([
    '.a.b',
    '.outer > rect',
    'svg rect',
    'desc + rect',
    'desc ~ *',
    '[data-kind^="b"]',
    'rect:last-child',
    'rect:nth-child(2n)',
    'rect:nth-last-child(1):nth-of-type(1):nth-last-of-type(odd)',
    ':nth-child(1 of .a)',
    '[data-kind=bar]',
    '[data-kind=BAR i]',
    '[class="a  b"]',
    '.outer *',
    '.outer > desc + rect',
    ':root rect:not(.c)',
    ':is(.x, .b)',
    'g:has(desc)',
    'a:hover, rect::after, .b',
    '*|rect',
    ':is(*|rect)',
    ':is(:bogus, .2b, rect)',
    'rect:defined',
    'rect, :invalid, :host(.a)',
    'rect:not(:focus)',
    ':nth-child(1 of #it:not(:focus), [x="1"])',
    '[x="10"]',
    'rect, #\\31 a, .a\\.5',
  ])('%s selects', (selector) => turnsLime('', `${selector} { fill: lime }`));

  test.each(['RECT', '.A', 'svg > rect', 'rect:hover', 'rect:focus', 'rect:first-child'])('%s does not', (selector) =>
    turnsLime('', `${selector} { fill: red }`, 'fill="lime"'),
  );

  test.each([
    'rect, #1a',
    'rect, .-5',
    '[x=10]',
    'rect:not([fill^=#f])',
    'rect[x!=a]',
    'g:parent rect',
    'rect, :contains(a)',
    ':matches(rect)',
    'rect &lt; g rect',
    'g >',
  ])('%s is not valid in a browser, and drops its rule with a warning', async (selector) => {
    const { at, warnings } = await draw(`<style>${selector} { fill: red }</style><g>${square('fill="lime"')}</g>`);
    expect(at(20, 20)).toEqual(LIME);
    expect(warnings).toEqual([expect.stringContaining('was not understood')]);
  });

  test.each([
    '.outer { fill: lime } .outer, :bogus { rect { fill: red } }',
    '.outer { fill: red; &amp; > rect { fill: lime } }',
    '.outer { fill: red; .a { fill: lime } }',
    '.outer { > rect { fill: lime; } }',
    '.outer { rect:last-child { fill: lime } }',
    '.outer { #none { fill: red } desc, #it { fill: lime } }',
    '.outer { #none { fill: red } fill: lime }',
    '.a { .outer &amp; { fill: lime } }',
    'svg { g { rect { fill: lime } } }',
    '.outer { @media screen { .a { fill: lime } } }',
    '.a { font-family: "{"; fill: lime; .outer { fill: red } }',
  ])('nested rules: %s', (css) => turnsLime('', css));
});

describe('custom properties', () => {
  test.each([
    ['are inherited', ':root { --c: red } g { --c: lime } rect { fill: var(--c) }', ''],
    ['work in attributes', 'g { --c: lime }', 'fill="var(--c)"'],
    ['fall back', '', 'fill="var(--x, var(--y, rgb(0, 255, 0)))"'],
    ['chain where they are declared', ':root { --a: lime; --b: var(--a) } rect { --a: red; fill: var(--b) }', ''],
    ['fill in part of a value', 'rect { --g: 255; --w: 10px; fill: rgb(0 var(--g) 0); width: calc(var(--w)*2) }', ''],
    ['work in shorthands', 'rect { --f: 10px serif; font: var(--f); width: 2em; fill: lime }', ''],
    ['keep their letter case', 'rect { --c: lime; --C: red; fill: var(--c) }', ''],
    ['on a cycle are all invalid', 'rect { --a: var(--b, red); --b: var(--a, red); fill: var(--a, lime) }', ''],
    ['that are missing unset the property', 'g { fill: lime } rect { fill: red; fill: var(--none) }', ''],
  ])('%s', turnsLime);
});

test.each([
  'rect:nth-child(1)',
  'rect:nth-last-child(2)',
  'rect:nth-of-type(2)',
  ':nth-child(bogus)',
  '.outer + rect',
  '.a rect',
  '.A',
  '[data-kind=b]',
])('%s does not select', (selector) => turnsLime('', `${selector} { fill: red }`, 'fill="lime"'));

describe('conditional rules', () => {
  test.each([
    '@media screen',
    '@media not print',
    '@media print, (min-width: 40px)',
    '@media (30px &lt; width &lt;= 40px)',
    '@media only screen and (prefers-color-scheme: light)',
    '@supports (fill: red)',
    '@layer base',
  ])('%s applies', (rule) => turnsLime('', `${rule} { rect { fill: lime } }`));

  test.each([
    '@media print',
    '@media (prefers-color-scheme: dark)',
    '@media (max-width: 2em)',
    '@media (bogus: 1)',
    '@supports not (fill: red)',
    '@keyframes spin',
  ])('%s does not', (rule) => turnsLime('', `${rule} { rect { fill: red } }`, 'fill="lime"'));
});

test("the caller's style sheet comes after the file's", async () => {
  const { at } = await draw(`<style>rect { fill: red }</style>${square()}`, { styleSheet: 'rect { fill: lime }' });
  expect(at(20, 20)).toEqual(LIME);
});

test('a value that is not understood is a warning with its place', async () => {
  const { warnings } = await draw(`\n  ${square('fill="limee"')}`, { fileName: 'logo.svg' });
  expect(warnings).toEqual(['logo.svg:2:3: <rect> has fill: "limee", which was not understood']);
});
