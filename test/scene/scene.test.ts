import { expect, test } from 'vitest';

import { Segment } from '../../src/generated/scene/draw.ts';
import { Path, Scene, scaling, translation } from '../../src/index.ts';
import { encodeScene } from '../../src/scene/encode/encoding.ts';

const VIEW = { width: 64, height: 64, camera: scaling(1) };
const square = new Path().rect(0, 0, 9, 9);

test.each([
  [(scene) => scene.fill(square, 'reddish'), '"reddish" is not a colour'],
  [(scene) => scene.fill(square, undefined), 'A paint is a CSS colour'],
  [(scene) => scene.fill(square, 'red', { rule: 'odd' }), 'rule is "odd", but must be one of nonzero, evenodd'],
  [(scene) => scene.fill(square, { kind: 'linear', stops: [], spread: 'wrap' }), 'spread is "wrap"'],
  [(scene) => scene.stroke(square, 'red', { width: -1 }), 'width is -1'],
  [(scene) => scene.drawImage({ width: 2, height: 2, data: new Uint8Array(4) }, 0, 0), 'needs 16 bytes, but has 4'],
  [(scene) => scene.fillInstances(square, { positions: [0, 0], colors: [1] }), 'need 4 colors, but 1 were given'],
  [(scene) => scene.pop(), 'pop() has no pushClip() or pushLayer() to end'],
  [(scene) => scene.setPaint(3, 'red'), 'this scene has no draw 3'],
])('a wrong call says what is wrong, and adds nothing: %#', (call, message) => {
  const scene = new Scene();
  expect(() => call(scene)).toThrow(message);
  expect(scene.items).toEqual([]);
});

test('a scene cannot hold itself', () => {
  const [outer, inner] = [new Scene(), new Scene()];
  outer.place(inner);
  inner.fill(square, { kind: 'pattern', content: outer, cell: [0, 0, 9, 9] });
  expect(() => encodeScene(outer, VIEW)).toThrow('cannot be placed in, or painted with, itself');
});

test('a path is stored once, however often and wherever it is drawn', () => {
  const [scene, inner] = [new Scene(), new Scene()];
  const triangle = Path.parse('M0 0H9V9z');
  inner.stroke(square, 'red');
  for (let count = 0; count < 50; count++) {
    scene.fill(count % 2 ? square : triangle, 'red', { transform: translation(count, 0) });
    scene.place(inner);
  }
  const { segments, levels } = encodeScene(scene, VIEW);
  expect([segments.length / Segment.words, levels[0].count]).toEqual([7, 100]);
});

test('what is not finite, flat or empty makes no draw', () => {
  const scene = new Scene();
  scene.fill(Path.parse('M0 0H9').lineTo(NaN, 4).lineTo(3, 3), 'red');
  scene.fill(new Path().rect(0, 0, Infinity, 9), 'red');
  scene.fill(square, 'red', { transform: scaling(0, 1) });
  scene.fill(square, 'red', { transform: translation(NaN, 0) });
  scene.stroke(new Path().moveTo(1, 1), 'red', { cap: 'round' });
  scene.fill(new Path(), 'red');
  expect(encodeScene(scene, VIEW).levels[0].count).toBe(0);
});

test('rectangles and circles in a row are stored and encoded as they are one by one', () => {
  const [inRuns, single] = [new Scene(), new Scene()];
  const options = [undefined, { opacity: 0.5 }, { transform: [2, 1, 0, 3, 4, 5] }, { blend: 'screen' }, {}];
  for (const scene of [inRuns, single]) {
    for (let at = 0; at < 40; at++) {
      const [paint, style] = [`rgb(${at} 0 0)`, options[at >> 3]];
      if (at & 4) scene.fillCircle(at, 2, at / 2, paint, style);
      else scene.fillRect(at, 1, 2, 3, paint, style);
      // An empty scene between the shapes keeps them from making a run.
      if (scene === single) scene.place(new Scene());
    }
    scene.setPaint(scene === single ? 4 : 2, 'blue');
  }
  expect(inRuns.entries.filter(({ kind }) => kind === 'run')).toHaveLength(23);
  const [actual, expected] = [inRuns, single].map((scene) => encodeScene(scene, VIEW).levels[0]);
  for (const stream of ['tags', 'pathBoxes', 'shapes']) expect(actual[stream].used).toEqual(expected[stream].used);
  expect(inRuns.items).toEqual(single.items.filter(({ kind }) => kind === 'shape'));
});

test('edits are listed only while nothing else has changed', () => {
  const scene = new Scene();
  const ids = [scene.fill(square, 'red'), scene.fill(square, 'red')];
  const { version } = scene;
  expect(scene.editsSince(version)).toEqual([]);
  scene.setPaint(ids[1], 'blue');
  scene.setTransform(ids[0], scaling(2));
  expect([scene.editsSince(version), scene.editsSince(version + 1)]).toEqual([[1, 0], [0]]);
  expect(scene.editsSince(version - 1)).toBeUndefined();
  scene.fill(square, 'red');
  scene.setPaint(ids[1], 'blue');
  expect(scene.editsSince(version)).toBeUndefined();
});
