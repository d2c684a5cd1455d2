// Pictures that unmodified libraries draw through any Canvas 2D context of 320 × 240.
import { Chart } from 'chart.js/auto';
import { geoCircle, geoGraticule10, geoOrthographic, geoPath } from 'd3-geo';
import { seeded } from '../../support/random.ts';

Chart.defaults.font.family = 'Arimo';

const labels = ['Jan', 'Feb', 'Mar', 'Apr', 'May'];
const rain = { label: 'Rain', data: [12, 19, 3, 5, 14] };
const sun = { label: 'Sun', data: [2, -3, 11, 16, 9] };

const chart = (type, data) => (context) => {
  const plugins = { title: { display: true, text: `A ${type} chart` } };
  const scales = type === 'doughnut' ? {} : { y: { title: { display: true, text: 'Days' } } };
  const options = { responsive: false, animation: false, devicePixelRatio: 1, plugins, scales };
  return new Chart(context, { type, data: structuredClone(data), options });
};

const random = seeded(7);
const cloud = (label, pointStyle) => ({
  label,
  pointStyle,
  data: Array.from({ length: 40 }, () => ({ x: random(), y: random() })),
});

function globe(context) {
  const trace = geoPath(
    geoOrthographic()
      .rotate([20, -30])
      .fitExtent(
        [
          [5, 5],
          [315, 235],
        ],
        { type: 'Sphere' },
      ),
    context,
  );
  const draw = (shape, style) => {
    context.beginPath();
    trace(shape);
    Object.assign(context, style);
    if (style.fillStyle) context.fill();
    if (style.strokeStyle) context.stroke();
  };
  draw({ type: 'Sphere' }, { fillStyle: 'aliceblue', strokeStyle: 'navy', lineWidth: 1.5 });
  draw(geoGraticule10(), { strokeStyle: 'rgba(0, 0, 80, 0.3)', lineWidth: 0.5 });
  const centers = [
    [0, 50],
    [-70, 10],
    [60, -10],
  ];
  for (const center of centers)
    draw(geoCircle().center(center).radius(25)(), { fillStyle: '#6b4a', strokeStyle: '#240', lineWidth: 1 });
  context.setLineDash([6, 3]);
  draw({ type: 'LineString', coordinates: centers }, { strokeStyle: 'crimson', lineWidth: 2 });
  draw({ type: 'MultiPoint', coordinates: centers }, { fillStyle: 'crimson' });
}

export const DRAWINGS = {
  line: chart('line', {
    labels,
    datasets: [
      { ...rain, tension: 0.4, fill: true },
      { ...sun, borderDash: [6, 4] },
    ],
  }),
  bar: chart('bar', {
    labels,
    datasets: [
      { ...rain, borderWidth: 2 },
      { ...sun, borderRadius: 6 },
    ],
  }),
  doughnut: chart('doughnut', { labels, datasets: [rain] }),
  scatter: chart('scatter', {
    datasets: [cloud('Oak', 'circle'), cloud('Elm', 'triangle'), cloud('Ash', 'rectRounded')],
  }),
  globe,
};
