import { Path, Scene } from 'tilewright';

/** Draws 0 to 2 fill 160 × 120. One is translucent, so wrong alpha shows against the page. */
export function sampleScene() {
  const scene = new Scene();
  scene.fillRect(10, 10, 80, 60, 'steelblue');
  scene.fillCircle(100, 70, 40, 'rgb(255 99 71 / 60%)');
  scene.stroke(Path.parse('M15 105C50 40 90 140 150 15'), '#123', { width: 5, cap: 'round' });
  return scene;
}
