// A few centimetres of a map in metres, 20,000 km from its origin, beside the edge of a disc 2,000 km wide.
import { Path, Scene } from 'tilewright';
import { type Picture, star, stops } from './parts/figures.ts';

const [X, Y, ZOOM] = [2e7, 5e6, 1e4];

export default function deepZoom(): Picture {
  const scene = new Scene();
  scene.fillCircle(X + 1e6 + 0.012, Y, 1e6, 'lightblue');
  scene.stroke(new Path().moveTo(X - 3e5, Y - 1e5 + 0.01).lineTo(X + 3e5, Y + 1e5 + 0.01), 'gray', { width: 0.001 });
  const paint = { kind: 'linear', from: [X, Y], to: [X + 0.014, Y + 0.014], stops: stops('gold', 'crimson') } as const;
  scene.fill(new Path().addPath(star(5, 2, 0.006), [1, 0, 0, 1, X + 0.008, Y + 0.008]), paint);
  scene.stroke(new Path().circle(X + 0.008, Y + 0.008, 0.0068), 'black', { width: 0.0003, dash: [0.001, 0.0005] });
  return { width: 200, height: 180, background: 'white', camera: [ZOOM, 0, 0, ZOOM, -X * ZOOM, -Y * ZOOM], scene };
}
