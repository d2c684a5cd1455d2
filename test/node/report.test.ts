import { expect, test } from 'vitest';
import { htmlReport } from '../../src/node/report/report.ts';

test('names and descriptions stay text', () => {
  const page = htmlReport([{ name: '<b>a & "b"</b>', description: '</pre><i>' }]);
  expect(page).toContain('<h2>&#60;b&#62;a &#38; &#34;b&#34;&#60;/b&#62;</h2>');
  expect(page).toContain('<pre>&#60;/pre&#62;&#60;i&#62;</pre>');
});

test('the page holds its images, and links to nothing', () => {
  const png = Uint8Array.of(1, 2, 3);
  const page = htmlReport([{ name: 'a', description: '', expected: png, actual: png, diff: png }]);
  expect(page.match(/(?<=(src|href)=")[^"]*/g)).toEqual(Array(3).fill('data:image/png;base64,AQID'));
});
